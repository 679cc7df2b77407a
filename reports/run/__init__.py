"""The report of `seasim run`."""

import re
from dataclasses import replace

from reports import declarations
from reports.document import Document
from reports.results.run import RunResult
from reports.run import betting, sections, sentences
from reports.wording import counted

_LONGEST_TITLE = 80


def document(data: RunResult) -> Document:
    played = (
        f"{counted(data.games, 'match')}: {counted(data.deals, 'deal')}, "
        "each played once with every strategy starting"
    )
    if data.fresh_deals:
        played = f"{counted(data.games, 'match')}, each on its own deal"
    what_to_call, call_values = betting.call_values(data)
    calls = data.declarations, data.declarations_by_position
    report = Document.of(
        data,
        _title(data),
        [
            sentences.verdict(data),
            sentences.unfinished(data),
            sentences.shortfall(data),
            f"{sentences.scoring(data)}. {sentences.reasons(data)}",
            f"{declarations.finding(calls[0])} {declarations.exceptions(*calls)}".strip(),
        ],
        [
            call_values,
            sections.calls(data),
            betting.bets(data),
            sections.scores(data),
            sections.events(data),
            sections.lengths(data),
            sections.luck(data),
        ],
        [("Played", played)],
        games=data.games,
        strategies=data.strategies,
    )
    opening = [sections.wins(data), sections.why(data), what_to_call]
    return replace(report, opening=[section for section in opening if section.items])


def _title(data: RunResult) -> str:
    """Without parameters if they would fill it, since the charts tell the variants apart."""
    names = [row.name for row in data.strategies]
    if len(" v ".join(names)) >= _LONGEST_TITLE:
        names = [re.sub(r":\w+=.*", "", name) for name in names]
    return " v ".join(names)
