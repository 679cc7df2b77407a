"""Laying a document out on pages: the findings first, the facts last."""

from collections.abc import Sequence
from dataclasses import replace

from reports import wording
from reports.document import Chart, Document, Labels, Section, Table
from reports.drawing import palette
from reports.drawing.lettering import Font
from reports.drawing.sheet import (
    BODY,
    CAPTION,
    MARGIN,
    NOTE,
    PAGE_HEIGHT,
    WIDTH,
    Sheet,
    height_of,
)

_TITLE = Font(19, palette.PAPER, "bold")
_SUBTITLE = Font(9, palette.FAINT)
_VERDICT = Font(13, palette.SEA, "bold")
_HEADING = Font(14, palette.SEA, "bold")
_WARNING = Font(10.5, palette.WARNING, "bold")
_LABEL = Font(9.5, palette.MUTED)
_CODE = Font(9.5, family="monospace")
_GAP, _CHART_GAP, _CELL_GAP, _ROW_PADDING = 0.26, 0.16, 0.16, 0.06
_ROWS_KEPT_TOGETHER = 14
_CREDIT = (
    "seasim is an unofficial tool. Sea Salt & Paper is a game by Bruno Cathala and Théo Rivière, "
    "published by Bombyx."
)


def lay_out(document: Document) -> list[Sheet]:
    pages = _Pages()
    pages.open_with(document)
    if document.opening and len(pages.sheets) > 1:
        pages, document = _Pages(), _with_charts_moved(document)
        pages.open_with(document)
    if document.opening and len(pages.sheets) == 1:
        pages.sheets.append(Sheet())
    for section in document.sections:
        pages.add_section(section)
    pages.close_with(document)
    footer, *cut = NOTE.wrap(("PARTIAL · " if document.partial else "") + document.title, WIDTH - 1)
    for number, sheet in enumerate(pages.sheets, 1):
        top = PAGE_HEIGHT - 0.45
        sheet.put(footer + "…" * bool(cut), NOTE, MARGIN, top)
        sheet.put(f"{number} of {len(pages.sheets)}", NOTE, MARGIN + WIDTH, top, "right")
    return pages.sheets


def _with_charts_moved(document: Document) -> Document:
    """Long names leave page one less room."""
    opening, moved = [], []
    for section in document.opening:
        charts = [item for item in section.items if isinstance(item, Chart) and item.movable]
        titles = [f"{chart.title}." for chart in charts]
        rest = [item for item in section.items if item not in charts]
        opening.append(replace(section, items=[*titles, *rest]))
        moved += [replace(section, items=charts)] if charts else []
    return replace(document, opening=opening, sections=[*moved, *document.sections])


class _Pages:
    def __init__(self) -> None:
        self.sheets = [Sheet()]
        self._heading = ""  # held back until it is known on which page its section starts

    def _sheet_for(self, height: float) -> Sheet:
        """The page on which the next `height` inches go."""
        needed = height + (_HEADING.leading + 0.2 if self._heading else 0)
        if needed > self.sheets[-1].room and self.sheets[-1].top > MARGIN:
            self.sheets.append(Sheet())
        sheet = self.sheets[-1]
        if self._heading:
            sheet.write(self._heading, _HEADING)
            sheet.shade(palette.SEA, sheet.top + 0.02, 0.012)
            sheet.top += 0.16
            self._heading = ""
        return sheet

    def open_with(self, document: Document) -> None:
        sheet = self.sheets[0]
        sheet.top = 0.5
        sheet.write("SEA SALT & PAPER, SIMULATED", _SUBTITLE)
        sheet.write(
            document.title, _TITLE if len(document.title) < 80 else _TITLE._replace(size=13)
        )
        sheet.write(document.subtitle, _SUBTITLE)
        sheet.shade(palette.SEA, 0, sheet.top + 0.3, margin=0)
        sheet.top += 0.55
        if document.partial:
            self._paragraph(wording.PARTIAL, _WARNING)
        if document.opening:
            self._fill_page(document.opening)
            return
        for verdict in document.findings[:1]:
            self._paragraph(verdict, _VERDICT)
        for finding in document.findings[1:]:
            sheet = self._sheet_for(height_of(finding, BODY, WIDTH - 0.2))
            sheet.put("•", BODY, MARGIN, sheet.top)
            sheet.write(finding, indent=0.2)
            sheet.top += 0.06
        self._paragraph(wording.INTERVALS, NOTE)
        self.sheets[-1].top += 0.1

    def _fill_page(self, sections: Sequence[Section]) -> None:
        """Give the sections the rest of this page, with their charts lowered to fit if they can."""
        items = [item for section in sections for item in section.items if item]
        charts = [item for item in items if isinstance(item, Chart)]
        text = len(sections) * (_HEADING.leading + 0.2)
        text += sum(height_of(item, BODY) + 0.12 for item in items if isinstance(item, str))
        text += sum(_frame_of(chart) + _CHART_GAP for chart in charts) - 0.3  # one has no legend
        excess = text + sum(chart.height for chart in charts) - self.sheets[-1].room
        spare = sum(chart.height - chart.least_height for chart in charts)
        part = excess / spare if 0 < excess <= spare else 0
        for section in sections:
            lowered = [
                replace(item, height=item.height - part * (item.height - item.least_height))
                if isinstance(item, Chart)
                else item
                for item in section.items
            ]
            self.add_section(replace(section, items=lowered))

    def add_section(self, section: Section) -> None:
        self._heading = section.heading
        for item in filter(None, section.items):
            if isinstance(item, str):
                self._paragraph(item, BODY)
            elif isinstance(item, Chart):
                self._chart(item)
            elif item.pdf and item.columns and item.rows:
                self._table(item)

    def close_with(self, document: Document) -> None:
        self._heading, indent = "How this was made", 1.3
        width = WIDTH - indent
        facts = [(name, BODY.wrap(text, width), BODY) for name, text in document.facts]
        if document.command:
            facts.append(
                (
                    "Run it again",
                    wording.shell_lines(document.command, int(width / _CODE.width("x"))),
                    _CODE,
                )
            )
        self._sheet_for(sum(len(lines) * font.leading + 0.06 for _, lines, font in facts) + 0.4)
        for name, lines, font in facts:
            for number, line in enumerate(lines):
                sheet = self._sheet_for(font.leading)
                sheet.put("" if number else name, _LABEL, MARGIN, sheet.top)
                sheet.put(line, font, MARGIN + indent, sheet.top)
                sheet.top += font.leading
            sheet.top += 0.06
        self.sheets[-1].top += 0.1
        self._paragraph(_CREDIT, NOTE)

    def _paragraph(self, text: str, font: Font) -> None:
        sheet = self._sheet_for(height_of(text, font))
        sheet.write(text, font)
        sheet.top += 0.12

    def _chart(self, chart: Chart) -> None:
        sheet = self._sheet_for(_frame_of(chart) + chart.height)
        sheet.draw(chart, bottom=PAGE_HEIGHT - MARGIN)
        sheet.top += _CHART_GAP

    def _table(self, table: Table) -> None:
        rows = table.written()
        font, widths = _fit_columns(rows)
        head, *body = [
            [font.wrap(cell, width) for cell, width in zip(row, widths, strict=True)]
            for row in rows
        ]

        def height(row: list[list[str]]) -> float:
            return max(map(len, row)) * font.leading + _ROW_PADDING

        def put(sheet: Sheet, row: list[list[str]], font: Font, shaded: bool) -> None:
            if shaded:
                sheet.shade(palette.FOAM, sheet.top, height(row))
            left, spare = MARGIN + _CELL_GAP / 2, (WIDTH - sum(widths) - _CELL_GAP)
            for column, lines, width in zip(table.columns, row, widths, strict=True):
                edge, align = (
                    (left, "left") if isinstance(column, Labels) else (left + width, "right")
                )
                for at, line in enumerate(lines):
                    sheet.put(
                        line, font, edge, sheet.top + _ROW_PADDING / 2 + at * font.leading, align
                    )
                left += width + spare / max(1, len(widths) - 1)
            sheet.top += height(row)

        together = sum(map(height, [head, *body[:_ROWS_KEPT_TOGETHER]]))
        text = height_of(table.title, CAPTION) + height_of(table.note, NOTE)
        sheet = self._sheet_for(text + together + 0.1)
        sheet.write(table.title, CAPTION)
        sheet.top += 0.04
        for number, row in enumerate(body):
            if not number or height(row) > sheet.room:
                sheet = self._sheet_for(height(head) + height(row))
                put(sheet, head, font._replace(colour=palette.MUTED), shaded=False)
            put(sheet, row, font, shaded=number % 2 == 0)
        sheet.top += 0.05
        sheet.write(table.note, NOTE)
        sheet.top += _GAP


def _frame_of(chart: Chart) -> float:
    """The inches of a chart's title and note, and of a usual legend."""
    return height_of(chart.title, CAPTION) + height_of(chart.note, NOTE) + 0.4


def _fit_columns(rows: Sequence[Sequence[str]]) -> tuple[Font, list[float]]:
    """The font and column widths of a table. Headings wrap first, then the widest cells."""
    room = WIDTH - _CELL_GAP * len(rows[0])
    for font in (Font(8.5), Font(7.5)):
        for heading_words in (lambda heading: [heading], str.split):
            widths = [
                max(map(font.width, [*heading_words(heading), *cells]))
                for heading, *cells in zip(*rows, strict=True)
            ]
            if sum(widths) <= room:
                return font, widths
    limit = max(widths)
    while sum(min(width, limit) for width in widths) > room and limit > 0.2:
        limit *= 0.95
    return font, [min(width, limit) for width in widths]
