"""The cheat sheet on one page, in type that can be read across a table."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from reports.drawing import palette
from reports.drawing.fonts import Font
from reports.drawing.sheet import BODY, MARGIN, NOTE, WIDTH, Sheet, house_style
from reports.guide import rules_of_thumb, sheet_calls
from reports.results.guide import SheetResult
from reports.tables import Table
from simulator.moves import Call

_TITLE = Font(15, palette.SEA, "bold")
_HEADING = Font(12, palette.SEA, "bold")
_CAPTION = Font(9.5, weight="bold")
_CELL = Font(8)
_LABEL = Font(7.5, palette.MUTED)
_MARKS = {Call.CONTINUE: "", Call.STOP: "S", Call.LAST_CHANCE: "L"}
_FILLS = {call: palette.CALLS[call.label] for call in Call} | {Call.CONTINUE: palette.FAINT}
# In inches.
_PADDING, _GAP = 0.03, 0.25
_SQUARE, _ROW_LABELS = 0.19, 0.34
_BONUS_WIDTH = 3.5
EDGE = 0.4  # at the top and the bottom


def write(data: SheetResult, path: Path, rough: bool = False) -> None:
    """In the format that the file's name ends in."""
    undated = {"CreationDate": None} if path.suffix == ".pdf" else None
    with house_style():
        draw(data, rough).figure.savefig(path, metadata=undated)


def draw(data: SheetResult, rough: bool = False) -> Sheet:
    sheet = Sheet()
    sheet.top = EDGE
    sheet.write("Sea Salt & Paper: cheat sheet", _TITLE)
    sheet.write(data.rules_text, BODY._replace(colour=palette.MUTED))

    _heading(sheet, "STOP, LAST CHANCE or play on?")
    _table(sheet, sheet_calls.lead_table(data), (0.5, 0.16, 0.16, 0.18))
    if sheet_calls.grids(data):
        _grids(sheet, data)

    _heading(sheet, "Which card?")
    start, beside = sheet.top, WIDTH - _BONUS_WIDTH - _GAP
    bonuses = rules_of_thumb.bonus_table(data)
    _table(sheet, rules_of_thumb.worth_table(data), (0.17, 0.83), MARGIN, beside)
    sheet.write(bonuses.note, _CELL, MARGIN, beside)
    end, sheet.top = sheet.top + 0.09, start
    shares = (0.22, 0.12, 0.18, 0.12, 0.18, 0.18)
    _table(sheet, replace(bonuses, note=""), shares, MARGIN + beside + _GAP, _BONUS_WIDTH)
    sheet.top = max(sheet.top, end)

    _table(sheet, rules_of_thumb.threshold_table(data), (0.33, *[0.08] * 7, 0.11))
    for step, rule in rules_of_thumb.steps(data):
        sheet.put(step, _CELL._replace(weight="bold"), MARGIN, sheet.top)
        sheet.write(rule, _CELL, left=MARGIN + 0.65)
        sheet.top += 0.02

    sheet.top += 0.06
    caution = " It is from a quick run, so its numbers are rough." * rough
    exceptions = "These rules have exceptions, which seasim advise finds for a given position."
    sheet.write(f"{exceptions} {rules_of_thumb.cost(data)}{caution} Made by: {data.command}", NOTE)
    return sheet


def _heading(sheet: Sheet, words: str) -> None:
    sheet.top += 0.06
    sheet.write(words, _HEADING)
    sheet.shade(palette.SEA, sheet.top, 0.012)
    sheet.top += 0.07


def _square(sheet: Sheet, call: Call, left: float, top: float) -> None:
    sheet.shade(_FILLS[call], top + 0.008, _SQUARE - 0.016, left + 0.008, _SQUARE - 0.016)
    font = Font(8.5, palette.PAPER if call == Call.STOP else palette.INK, "bold")
    sheet.put(_MARKS[call], font, left + _SQUARE / 2, top + 0.02, "center")


def _grids(sheet: Sheet, data: SheetResult) -> None:
    best = "your opponent's" if data.players == 2 else "the best opponent's"
    sheet.write(f"Otherwise, compare your total with {best}, and read that grid", _CAPTION)
    sheet.write(f"Down: your card points. Across: the cards of {sheet_calls.rival(data)}.", _CELL)
    top = sheet.top + 0.05
    for standing, grid in sheet_calls.grids(data).items():
        left = MARGIN + standing * WIDTH / 3 + _ROW_LABELS
        sheet.put(sheet_calls.STANDING_WORDS[standing], _CELL._replace(weight="bold"), left, top)
        for column, label in enumerate(sheet_calls.column_labels(data)):
            middle = left + (column + 0.5) * _SQUARE
            sheet.put(label, _LABEL._replace(size=6.5), middle, top + 0.19, "center")
        for row, (label, calls) in enumerate(zip(sheet_calls.row_labels(data), grid, strict=True)):
            sheet.top = top + 0.32 + row * _SQUARE
            sheet.put(label, _LABEL, left - 0.04, sheet.top + 0.03, "right")
            for column, call in enumerate(calls):
                _square(sheet, call, left + column * _SQUARE, sheet.top)
    sheet.top += _SQUARE + 0.06
    for call, words in sheet_calls.CALL_WORDS.items():
        left = MARGIN + _ROW_LABELS + call * 0.95
        _square(sheet, call, left, sheet.top)
        sheet.put(words, _CELL, left + _SQUARE + 0.06, sheet.top + 0.02)
    sheet.top += _SQUARE


def _table(
    sheet: Sheet, table: Table, shares: Sequence[float], left: float = MARGIN, width: float = WIDTH
) -> None:
    sheet.write(table.title, _CAPTION, left, width)
    for number, row in enumerate(table.written()):
        font = _CELL if number else _LABEL
        cells = [
            font.wrap(cell, share * width - 0.08) for cell, share in zip(row, shares, strict=True)
        ]
        height = max(map(len, cells)) * font.leading
        if number % 2:
            sheet.shade(palette.FOAM, sheet.top, height, left, width)
        for column, lines in enumerate(cells):
            start = left + _PADDING + sum(shares[:column]) * width
            for at, line in enumerate(lines):
                sheet.put(line, font, start, sheet.top + at * font.leading)
        sheet.top += height
    sheet.top += 0.03
    sheet.write(table.note, NOTE, left, width)
    sheet.top += 0.06
