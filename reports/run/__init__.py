"""The report of `seasim run`: `figures` from the counts, `sentences` and `sections` from those."""

from reports import declarations
from reports.document import Document, Row
from reports.run import sections, sentences
from reports.wording import counted

DECLARATION_TABLES = {
    "by_points": "declarations",
    "by_points_and_cards": "declarations_by_position",
    "by_strategy": "declarations_by_strategy",
}
"""The tables of `seasim declarations` that a run has too, and their keys in its result."""


def document(data: Row) -> Document:
    valued = {table: data.get(key, []) for table, key in DECLARATION_TABLES.items()}
    findings = [
        sentences.endings(data),
        sentences.bets(data),
        sentences.sources(data),
        sentences.events(data) if data["events"] else "",
        sentences.starter(data),
        sentences.pace(data),
        sentences.mermaids(data),
    ]
    played = (
        f"{counted(data['games'], 'match')}: {counted(data['deals'], 'deal')}, "
        "each played once with every strategy starting"
    )
    return Document.of(
        data,
        " v ".join(row["name"] for row in data["strategies"]),
        [
            sentences.verdict(data),
            sentences.unfinished(data),
            sentences.shortfall(data),
            declarations.finding(valued),
            *(f"{f}." for f in findings if f),
        ],
        [
            sections.wins(data),
            sections.calls(data),
            declarations.run_section(valued),
            sections.bets(data),
            sections.points(data),
            sections.events(data),
            sections.lengths(data),
            sections.luck(data),
        ],
        [("Played", played)],
    )
