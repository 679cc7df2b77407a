"""The pieces that pages are filled with. Each knows its height before it is drawn."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from reports import wording
from reports.document import Chart
from reports.drawing import framing, palette
from reports.drawing.fonts import Font
from reports.drawing.sheet import BODY, CAPTION, MARGIN, NOTE, PAGE_WIDTH, WIDTH, Sheet
from reports.tables import Labels, Table

NEVER = 1000.0
_TITLE = Font(19, palette.PAPER, "bold")
_SUBTITLE = Font(9, palette.FAINT)
_HEADING = Font(14, palette.SEA, "bold")
_LABEL = Font(9.5, palette.MUTED)
_CODE = Font(9.5, family="monospace")
_CELL_GAP, _ROW_PADDING = 0.16, 0.06
_ROWS_KEPT_TOGETHER = 14


@dataclass(frozen=True)
class Block:
    draw: Callable[[Sheet, float], object]  # at the sheet's `top`, in the height that it is given
    height: float  # in inches
    gap: float = 0  # below it
    shrink: float = 0
    stretch: float = 0
    break_cost: float = 1  # of starting a page with it, beside square inches of empty space
    continuing: Sequence["Block"] = ()  # what then goes above it


def banner(title: str, subtitle: str) -> Block:
    font = _TITLE if len(title) < 80 else _TITLE._replace(size=13)
    lines = [("SEA SALT & PAPER, SIMULATED", _SUBTITLE), (title, font), (subtitle, _SUBTITLE)]

    def draw(sheet: Sheet, height: float) -> None:
        sheet.shade(palette.SEA, 0, MARGIN + height, 0, PAGE_WIDTH)
        sheet.top -= 0.25
        for text, font in lines:
            sheet.write(text, font)

    return Block(draw, sum(font.height(text, WIDTH) for text, font in lines), 0.22)


def headed(heading: str, blocks: Sequence[Block]) -> Iterator[Block]:
    def draw(sheet: Sheet, _height: float) -> None:
        sheet.write(heading, _HEADING)
        sheet.shade(palette.SEA, sheet.top + 0.02, 0.012)

    if blocks:
        yield Block(draw, _HEADING.height(heading, WIDTH), 0.14, break_cost=0)
        yield replace(blocks[0], break_cost=NEVER)
        yield from blocks[1:]


def paragraph(text: str, font: Font, gap: float = 0.14) -> Block:
    return Block(lambda sheet, _: sheet.write(text, font), font.height(text, WIDTH), gap, 0, 0, 4)


def bullet(text: str) -> Block:
    return _labelled("•", BODY.wrap(text, WIDTH - 0.2), BODY, 0.2)


def facts(named: Sequence[tuple[str, str]], command: str) -> Iterator[Block]:
    indent = 1.3
    for name, text in named:
        yield _labelled(name, BODY.wrap(text, WIDTH - indent), BODY, indent)
    if command:
        lines = wording.shell_lines(
            _CODE.legible(command), int((WIDTH - indent) / _CODE.width("x"))
        )
        yield _labelled("Run it again", lines, _CODE, indent)


def _labelled(label: str, lines: Sequence[str], font: Font, indent: float) -> Block:
    def draw(sheet: Sheet, _height: float) -> None:
        sheet.put(label, _LABEL, MARGIN, sheet.top)
        for number, line in enumerate(lines):
            sheet.put(line, font, MARGIN + indent, sheet.top + number * font.leading)

    return Block(draw, len(lines) * font.leading, 0.06)


def chart(item: Chart) -> Block:
    shrink = item.height - item.least_height if item.least_height else 0.18 * item.height
    height = framing.frame_of(item) + item.height
    return Block(partial(framing.place, item), height, 0.2, shrink, 0.6 * item.height)


def table(item: Table) -> Iterator[Block]:
    font, widths = _fit_columns(written := item.written())
    between = (WIDTH - sum(widths) - _CELL_GAP) / max(1, len(widths) - 1)

    def row(cells: Sequence[str], font: Font, shaded: bool) -> Block:
        wrapped = [font.wrap(cell, width) for cell, width in zip(cells, widths, strict=True)]

        def draw(sheet: Sheet, height: float) -> None:
            if shaded:
                sheet.shade(palette.FOAM, sheet.top, height)
            left, top = MARGIN + _CELL_GAP / 2, sheet.top + _ROW_PADDING / 2
            for column, lines, width in zip(item.columns, wrapped, widths, strict=True):
                edge = (left, "left") if isinstance(column, Labels) else (left + width, "right")
                for number, line in enumerate(lines):
                    sheet.put(line, font, edge[0], top + number * font.leading, edge[1])
                left += width + between

        return Block(draw, max(map(len, wrapped)) * font.leading + _ROW_PADDING, break_cost=NEVER)

    headings, *rows = written
    head = [row(headings, font._replace(colour=palette.MUTED), shaded=False)] * any(headings)
    yield replace(paragraph(item.title, CAPTION, 0.04), break_cost=1)
    yield from head
    for number, cells in enumerate(rows):
        may_break = len(rows) > _ROWS_KEPT_TOGETHER and 3 <= number < len(rows) - 2
        cost = (4 if "".join(rows[number - 1]).strip() else 1) if may_break else NEVER
        yield replace(row(cells, font, number % 2 == 0), break_cost=cost, continuing=head)
    yield Block(lambda *_: None, 0.05, break_cost=NEVER)
    yield replace(paragraph(item.note, NOTE, 0.24), break_cost=NEVER)


def _fit_columns(rows: Sequence[Sequence[str]]) -> tuple[Font, list[float]]:
    """The font and column widths of a table. Headings wrap first, then the widest cells."""
    room = WIDTH - _CELL_GAP * len(rows[0])
    for font in (Font(8.5), Font(7.5)):
        columns = list(zip(*rows, strict=True))
        whole = [max(map(font.width, column)) for column in columns]
        widths = [max(map(font.width, [*head.split(), *cells])) for head, *cells in columns]
        if sum(whole) <= room:
            return font, whole
        if sum(widths) <= room:  # what is left goes to the headings that wrap
            share = (room - sum(widths)) / (sum(whole) - sum(widths))
            return font, [w + share * (most - w) for w, most in zip(widths, whole, strict=True)]
    limit = max(widths)
    while sum(min(width, limit) for width in widths) > room and limit > 0.2:
        limit *= 0.95
    return font, [min(width, limit) for width in widths]
