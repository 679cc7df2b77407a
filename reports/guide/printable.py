"""The cheat sheet on one page, in type that can be read across a table."""

from collections.abc import Sequence
from pathlib import Path

from reports.document import Table
from reports.drawing import palette
from reports.drawing.lettering import Font
from reports.drawing.sheet import BODY, CAPTION, MARGIN, NOTE, WIDTH, Sheet, house_style
from reports.guide import rules_of_thumb
from reports.results.guide import (
    GuideResult,
)

_TITLE = Font(18, palette.SEA, "bold")
_HEADING = Font(13, palette.SEA, "bold")
_CELL = Font(9)
_PADDING = 0.06
_LOWEST_GRID, _TALLEST_GRID, _GRID_HEADING = 1.2, 2.4, 0.7  # inches


def write(data: GuideResult, path: Path) -> None:
    """In the format that the file's name ends in."""
    undated = {"CreationDate": None} if path.suffix == ".pdf" else None
    with house_style():
        draw(data).figure.savefig(path, metadata=undated)


def draw(data: GuideResult) -> Sheet:
    """The grid only pictures a rule that is also in words, so it gets the room that is left."""
    plain = _draw(data, None)
    height = min(plain.room - _GRID_HEADING, _TALLEST_GRID)
    return _draw(data, height) if height >= _LOWEST_GRID else plain


def _draw(data: GuideResult, grid_height: float | None) -> Sheet:
    sheet = Sheet()
    sheet.top = 0.4
    sheet.write("Sea Salt & Paper: cheat sheet", _TITLE)
    sheet.write(data.rules_text, BODY._replace(colour=palette.MUTED))

    _heading(sheet, "STOP, LAST CHANCE or play on?")
    _table(sheet, rules_of_thumb.call_table(data), (0.5, 0.16, 0.16, 0.18))
    if grid_height:
        sheet.draw(rules_of_thumb.call_grid(data, grid_height))

    _heading(sheet, "Which card?")
    _table(sheet, rules_of_thumb.bonus_table(data), (0.09, 0.33, 0.58))
    for step, rule in rules_of_thumb.steps(data):
        sheet.put(step, _CELL._replace(weight="bold"), MARGIN, sheet.top)
        sheet.write(rule, _CELL, indent=0.7)
        sheet.top += 0.03

    sheet.top += 0.08
    rough = " It is from a quick run, so its numbers are rough." * data.quick
    exceptions = "These rules have exceptions, which seasim advise finds for a given position."
    sheet.write(f"{exceptions} {rules_of_thumb.cost(data)}{rough} Made by: {data.command}", NOTE)
    return sheet


def _heading(sheet: Sheet, words: str) -> None:
    sheet.top += 0.1
    sheet.write(words, _HEADING)
    sheet.shade(palette.SEA, sheet.top, 0.012)
    sheet.top += 0.08


def _table(sheet: Sheet, table: Table, shares: Sequence[float]) -> None:
    sheet.write(table.title, CAPTION)
    for number, row in enumerate([[column.heading for column in table.columns], *table.cells()]):
        font = _CELL if number else _CELL._replace(colour=palette.MUTED)
        cells = [
            font.wrap(cell, share * WIDTH - 0.1) for cell, share in zip(row, shares, strict=True)
        ]
        height = max(map(len, cells)) * font.leading + _PADDING
        if number % 2:
            sheet.shade(palette.FOAM, sheet.top, height)
        for column, lines in enumerate(cells):
            left = MARGIN + _PADDING + sum(shares[:column]) * WIDTH
            for at, line in enumerate(lines):
                sheet.put(line, font, left, sheet.top + _PADDING / 2 + at * font.leading)
        sheet.top += height
    sheet.top += 0.03
    sheet.write(table.note, NOTE)
    sheet.top += 0.1
