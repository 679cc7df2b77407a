"""The report of `seasim run`."""

from reports import declarations
from reports.document import Document
from reports.results.run import RunResult
from reports.run import betting, sections, sentences
from reports.wording import counted


def document(data: RunResult) -> Document:
    findings = [
        sentences.endings(data),
        sentences.bets(data),
        sentences.sources(data),
        sentences.events(data) if data.events else "",
        sentences.starter(data),
        sentences.pace(data),
        sentences.mermaids(data),
    ]
    played = (
        f"{counted(data.games, 'match')}: {counted(data.deals, 'deal')}, "
        "each played once with every strategy starting"
    )
    if data.fresh_deals:
        played = f"{counted(data.games, 'match')}, each on its own deal"
    return Document.of(
        data,
        " v ".join(row.name for row in data.strategies),
        [
            sentences.verdict(data),
            sentences.unfinished(data),
            sentences.shortfall(data),
            declarations.finding(data.declarations),
            *(f"{f}." for f in findings if f),
        ],
        [
            sections.wins(data),
            betting.call_values(data),
            sections.calls(data),
            betting.bets(data),
            sections.points(data),
            sections.events(data),
            sections.lengths(data),
            sections.luck(data),
        ],
        [("Played", played)],
        games=data.games,
        strategies=data.strategies,
    )
