"""The report of `seasim guide`, with the cheat sheet in print and as a strategy beside it."""

from pathlib import Path

from reports.document import Bullets, Document
from reports.guide import advice, calls, cards, game, rules_of_thumb, sets, sheet_calls, sheet_cards
from reports.results.guide import GuideResult
from reports.wording import counted
from simulator.rules import Rules

SHEET_PDF, SHEET_TOML = "cheat-sheet.pdf", "cheat-sheet.toml"


def document(data: GuideResult) -> Document:
    def write_page(path: Path) -> None:
        from reports.guide import printable

        printable.write(data, path, rough=data.quick and data.rules != Rules().to_dict())

    def write_strategy(path: Path) -> None:
        path.write_text(data.cheat_sheet.toml, encoding="utf-8")

    played = (
        f"{counted(data.games_per_test, 'match')} for each test, and "
        f"{data.forced_games:,} with every choice forced"
    )
    findings = [
        rules_of_thumb.cost(data),
        sheet_calls.finding(data),
        calls.finding(data),
        *cards.findings(data),
        sets.finding(data),
        advice.finding(data),
        *game.findings(data),
    ]
    return Document.of(
        data,
        "A quick strategy guide" if data.quick else "A strategy guide",
        findings,
        [
            part.section(data)
            for part in (rules_of_thumb, sheet_cards, calls, cards, sets, advice, game)
        ],
        [Bullets("", findings[1:])],
        [
            ("Studied", f"{data.player}, against itself and with its habits changed"),
            ("Played", played),
            ("Cheat sheet", f"{SHEET_PDF} to print, and {SHEET_TOML} to play with seasim run"),
        ],
        {SHEET_PDF: write_page, SHEET_TOML: write_strategy},
        data.games,
    )
