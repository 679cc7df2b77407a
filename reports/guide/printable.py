"""The cheat sheet to print: a page of rules of thumb, and then the full sheet."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from matplotlib.backends.backend_pdf import PdfPages

from reports.drawing import palette
from reports.drawing.fonts import Font
from reports.drawing.sheet import BODY, MARGIN, NOTE, WIDTH, Sheet, house_style
from reports.guide import rules_of_thumb, sheet_calls, sheet_cards
from reports.results.guide import RulesOfThumb, SheetResult
from reports.tables import Table
from reports.wording import INTERVALS, percent_gap
from simulator.moves import Call

_TITLE = Font(15, palette.SEA, "bold")
_HEADING = Font(12, palette.SEA, "bold")
_CAPTION = Font(9.5, weight="bold")
_RULE, _SMALL = Font(12), Font(8.5, palette.MUTED)
_CELL = Font(7.75)
_LABEL = Font(7.5, palette.MUTED)
_MARKS = {Call.CONTINUE: "", Call.STOP: "S", Call.LAST_CHANCE: "L"}
_FILLS = {call: palette.CALLS[call.label] for call in Call} | {Call.CONTINUE: palette.FAINT}
# In inches.
_PADDING, _GAP = 0.03, 0.25
_SQUARE, _ROW_LABELS = 0.165, 0.34
_BONUS_WIDTH, _NUMBER_WIDTH, _GAIN_WIDTH = 3.7, 0.45, 1.65
EDGE = 0.35  # at the top and the bottom


def write(data: SheetResult, path: Path, rough: bool = False) -> None:
    with house_style(), PdfPages(path, metadata={"CreationDate": None}) as pdf:
        for sheet in draw(data, rough):
            pdf.savefig(sheet.figure)


def draw(data: SheetResult, rough: bool = False) -> list[Sheet]:
    first = [_rules_page(data, data.rules_of_thumb)] if data.rules_of_thumb else []
    return [*first, _full_page(data, rough)]


def _page(data: SheetResult, title: str) -> Sheet:
    sheet = Sheet()
    sheet.top = EDGE
    sheet.write(f"Sea Salt & Paper: {title}", _TITLE)
    sheet.write(data.rules_text, BODY._replace(colour=palette.MUTED))
    return sheet


def _rules_page(data: SheetResult, rules: RulesOfThumb) -> Sheet:
    sheet, gains = _page(data, rules_of_thumb.TITLE.lower()), MARGIN + WIDTH - _GAIN_WIDTH
    sheet.top += 0.15
    for number, rule in enumerate(rules.rules, 1):
        sheet.shade(palette.FAINT, sheet.top, 0.01)
        top = sheet.top = sheet.top + 0.1
        sheet.put(str(number), _TITLE, MARGIN, top)
        sheet.write(
            rule.rule, _RULE, MARGIN + _NUMBER_WIDTH, WIDTH - _NUMBER_WIDTH - _GAIN_WIDTH - _GAP
        )
        bottom, sheet.top = sheet.top, top
        gain, _, interval = percent_gap.estimate(rule.gain).partition(" ")
        sheet.put(interval, _SMALL, gains + 0.62, top + 0.04)
        sheet.write(gain, _HEADING, gains)
        sheet.write(f"over {rule.instead}", _SMALL, gains)
        if rule.gain.side() < 0:
            sheet.write("Skip it in this game.", _CAPTION._replace(colour=palette.WARNING), gains)
        sheet.top = max(sheet.top, bottom) + 0.12
    sheet.shade(palette.FAINT, sheet.top, 0.01)
    sheet.top += 0.1
    sheet.write(rules.otherwise, _RULE)
    sheet.top += 0.12
    note = rules_of_thumb.table(rules).note
    sheet.write(f"{note} {INTERVALS} {rules_of_thumb.cost(data)}", _SMALL)
    return sheet


def _full_page(data: SheetResult, rough: bool) -> Sheet:
    sheet = _page(data, "the full cheat sheet")
    _heading(sheet, "STOP, LAST CHANCE or play on?")
    _table(sheet, sheet_calls.lead_table(data), (0.52, 0.16, 0.16, 0.16))
    _grids(sheet, data)

    _heading(sheet, "Which card?")
    start, beside = sheet.top, WIDTH - _BONUS_WIDTH - _GAP
    bonuses = sheet_cards.bonus_table(data)
    _table(sheet, sheet_cards.worth_table(data), (0.17, 0.83), MARGIN, beside)
    sheet.write(bonuses.note, _CELL, MARGIN, beside)
    end, sheet.top = sheet.top + 0.09, start
    shares = (0.21, 0.16, 0.17, 0.11, 0.17, 0.18)
    _table(sheet, replace(bonuses, note=""), shares, MARGIN + beside + _GAP, _BONUS_WIDTH)
    sheet.top = max(sheet.top, end)

    _table(sheet, sheet_cards.threshold_table(data), (0.33, *[0.08] * 7, 0.11))
    for step, rule in sheet_cards.steps(data):
        sheet.put(step, _CELL._replace(weight="bold"), MARGIN, sheet.top)
        sheet.write(rule, _CELL, left=MARGIN + 0.65)
        sheet.top += 0.02

    sheet.top += 0.06
    caution = " It is from a quick run, so its numbers are rough." * rough
    exceptions = "seasim advise finds the exceptions, for a given position."
    sheet.write(f"{sheet_calls.OPPONENT} {exceptions}{caution} Made by: {data.command}", NOTE)
    return sheet


def _heading(sheet: Sheet, words: str) -> None:
    sheet.top += 0.06
    sheet.write(words, _HEADING)
    sheet.shade(palette.SEA, sheet.top, 0.012)
    sheet.top += 0.07


def _square(sheet: Sheet, call: Call, left: float, top: float) -> None:
    sheet.shade(_FILLS[call], top + 0.008, _SQUARE - 0.016, left + 0.008, _SQUARE - 0.016)
    font = Font(8.5, palette.PAPER if call == Call.STOP else palette.INK, "bold")
    sheet.put(_MARKS[call], font, left + _SQUARE / 2, top + 0.01, "center")


def _grids(sheet: Sheet, data: SheetResult) -> None:
    best = "your opponent's" if data.players == 2 else "the best opponent's"
    sheet.write(f"Otherwise, compare your total with {best}, and read that grid", _CAPTION)
    key = "L: LAST CHANCE. S: STOP. Blank: play on."
    sheet.write(f"Down: your points. Across: the cards of {sheet_calls.rival(data)}. {key}", _CELL)
    top = sheet.top + 0.05
    for grid, rows in sheet_calls.grids(data).items():
        left = MARGIN + grid * WIDTH / 3 + _ROW_LABELS
        sheet.put(sheet_calls.GRID_WORDS[grid], _CELL._replace(weight="bold"), left, top)
        for column, label in enumerate(sheet_calls.column_labels(data)):
            middle = left + (column + 0.5) * _SQUARE
            sheet.put(label, _LABEL._replace(size=6), middle, top + 0.19, "center")
        for row, (label, calls) in enumerate(zip(sheet_calls.row_labels(data), rows, strict=True)):
            sheet.top = top + 0.32 + row * _SQUARE
            sheet.put(label, _SMALL, left - 0.04, sheet.top + 0.01, "right")
            for column, call in enumerate(calls):
                _square(sheet, call, left + column * _SQUARE, sheet.top)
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
