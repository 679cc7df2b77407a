"""Laying a document out on pages: the findings first, the facts last."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from reports import wording
from reports.document import Chart, Document, Section
from reports.drawing import blocks, palette
from reports.drawing.blocks import Block
from reports.drawing.fonts import Font
from reports.drawing.framing import Placed
from reports.drawing.sheet import BODY, MARGIN, NOTE, PAGE_HEIGHT, WIDTH, Sheet

_VERDICT = Font(13, palette.SEA, "bold")
_WARNING = Font(10.5, palette.WARNING, "bold")
_ROOM = PAGE_HEIGHT - 2 * MARGIN
_LAST_PAGE = 0.3  # how much its empty space counts, beside another page's, in a short report
_CREDIT = (
    "seasim is an unofficial tool. Sea Salt & Paper is a game by Bruno Cathala and Théo Rivière, "
    "published by Bombyx."
)


class Pages(NamedTuple):
    sheets: list[Sheet]
    charts: list[Placed]


def lay_out(document: Document) -> Pages:
    if document.opening and _least([*_front(document)]) > _ROOM:
        document = _with_charts_moved(document)
    front, rest = [*_front(document)], [*_sections(document.sections), *_facts(document)]
    parts = [front, rest] if document.opening and _least(front) <= _ROOM else [front + rest]
    last_page = 1 if document.opening else _LAST_PAGE
    pages = [page for part in parts for page in _paginate(part, last_page)]
    footer, *cut = NOTE.wrap(("PARTIAL · " if document.partial else "") + document.title, WIDTH - 1)
    done = Pages([Sheet() for _ in pages], [])
    for number, (sheet, page) in enumerate(zip(done.sheets, pages, strict=True), 1):
        done.charts.extend(_fill(sheet, page))
        sheet.put(footer + "…" * bool(cut), NOTE, MARGIN, PAGE_HEIGHT - 0.45)
        sheet.put(f"{number} of {len(pages)}", NOTE, MARGIN + WIDTH, PAGE_HEIGHT - 0.45, "right")
    return done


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


def _front(document: Document) -> Iterator[Block]:
    yield blocks.banner(document.title, document.subtitle)
    if document.partial:
        yield blocks.paragraph(wording.PARTIAL, _WARNING)
    if document.opening:
        yield from _sections(document.opening)
    else:
        yield blocks.paragraph(document.findings[0], _VERDICT)
        yield from map(blocks.bullet, document.findings[1:])
        yield blocks.paragraph(wording.INTERVALS, NOTE)


def _sections(sections: Sequence[Section]) -> Iterator[Block]:
    for section in sections:
        found: list[Block] = []
        for item in filter(None, section.items):
            if isinstance(item, str):
                found.append(blocks.paragraph(item, BODY))
            elif isinstance(item, Chart):
                found.append(blocks.chart(item))
            elif item.columns and item.rows:
                found += blocks.table(item)
        yield from blocks.headed(section.heading, found)


def _facts(document: Document) -> Iterator[Block]:
    facts = [*blocks.facts(document.facts, document.command), blocks.paragraph(_CREDIT, NOTE)]
    return blocks.headed("How this was made", [replace(b, break_cost=blocks.NEVER) for b in facts])


def _least(page: Sequence[Block]) -> float:
    return sum(block.height - block.shrink + block.gap for block in page) - page[-1].gap


def _spare(page: Sequence[Block]) -> float:
    return _ROOM - sum(block.height + block.gap for block in page) + page[-1].gap


def _paginate(all_blocks: Sequence[Block], last_page: float) -> list[list[Block]]:
    """The breaks that leave the least space to fill or to find, as TeX breaks a paragraph."""

    def page(start: int, end: int) -> list[Block]:
        return [*all_blocks[start].continuing, *all_blocks[start:end]]

    count = len(all_blocks)
    best: dict[int, tuple[float, list[int]]] = {0: (0, [0])}
    for end in range(1, count + 1):
        best[end] = (math.inf, [])
        for start in reversed(range(end)):
            if start < end - 1 and _least(page(start, end)) > _ROOM:
                break
            spare = _spare(page(start, end))
            cost = spare**2 * (last_page if end == count and spare > 0 else 1)
            cost += best[start][0] + all_blocks[start].break_cost * bool(start)
            best[end] = min(best[end], (cost, [*best[start][1], end]))
    return [page(start, end) for start, end in pairwise(best[count][1])]


def _fill(sheet: Sheet, page: Sequence[Block]) -> Iterator[Placed]:
    """Charts grow or shrink, so that the page is full."""
    spare = _spare(page)
    give = [block.stretch if spare > 0 else -block.shrink for block in page]
    share = min(1, spare / sum(give)) if any(give) else 0
    for block, extra in zip(page, give, strict=True):
        top, height = sheet.top, block.height + share * extra
        if isinstance(placed := block.draw(sheet, height), Placed):
            yield placed
        sheet.top = top + height + block.gap
