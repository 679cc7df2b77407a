"""Measure the two-player base game afresh, and rewrite everything that quotes the result.

    python scripts/findings.py [--quick | --games N] [--threads N] [--root DIR]

That is docs/findings.md with its charts. The cheat sheet in it is the shipped one.
"""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PIL import Image

import seasim
from reports import wording
from reports.document import Chart, Document
from reports.drawing.output import save_chart
from reports.guide import SHEET_PDF, opponents
from reports.kinds import document_for
from reports.results.guide import GuideResult
from reports.tables import Labels, Table

SEED = 1
_COLOURS = 64  # of a picture, which then takes a third of the space


def image_of(chart: Chart) -> str:
    return f"images/guide_{chart.name}.png"


def table_lines(table: Table) -> Iterator[str]:
    rules = ["---" if isinstance(column, Labels) else "--:" for column in table.columns]
    headings, *rows = table.written()
    for cells in [headings, rules, *rows]:
        yield f"| {' | '.join(cells)} |"


def blocks(document: Document) -> Iterator[str]:
    yield "# Findings"
    yield (
        f"{document.subtitle}. `python scripts/findings.py` writes this page from "
        f"`{document.command}`; [guide.md](guide.md) has the methods. {wording.INTERVALS} "
        f"The cheat sheet is also [one page to print]({SHEET_PDF})."
    )
    yield "\n".join(f"- {finding}" for finding in document.findings)
    for section in document.sections:
        yield f"## {section.heading}"
        for item in section.items:
            if isinstance(item, str):
                yield item
            elif isinstance(item, Chart):
                yield f"![{item.title}]({image_of(item)})"
            elif item.columns and item.rows:
                yield from (f"### {item.title}", "\n".join(table_lines(item)), item.note)


def write_images(document: Document, docs: Path) -> None:
    (docs / "images").mkdir(parents=True, exist_ok=True)
    for stale in docs.glob("images/guide_*.png"):
        stale.unlink()
    for chart in document.charts:
        path = docs / image_of(chart)
        save_chart(chart, path, document.command)
        with Image.open(path) as picture:
            small = picture.convert("RGB").quantize(_COLOURS, Image.Quantize.MAXCOVERAGE)
        small.save(path, optimize=True)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    size = parser.add_mutually_exclusive_group()
    size.add_argument("--quick", action="store_true")
    size.add_argument("--games", help="matches for each test")
    parser.add_argument("--threads", type=int)
    parser.add_argument("--root", type=Path, default=Path(__file__).parents[1])
    options = parser.parse_args(arguments)

    measure = partial(seasim.guide, seed=SEED, threads=options.threads)
    data = measure(quick=options.quick, games=options.games).to_dict()
    other = measure(strategy="expert", games=data["games_per_test"]).to_dict()
    document, docs = document_for(data), options.root / "docs"
    differences = opponents.section(*map(GuideResult.from_json, (data, other)))
    document = replace(document, sections=[*document.sections, differences])
    write_images(document, docs)
    page = "\n\n".join(filter(None, blocks(document)))
    (docs / "findings.md").write_text(f"{page}\n", encoding="utf-8")
    print(document.findings[0])


if __name__ == "__main__":
    main()
