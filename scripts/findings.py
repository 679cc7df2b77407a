"""Measure the two-player base game afresh, and other games briefly.

    python scripts/findings.py [--games N] [--threads N] [--root DIR]

That rewrites docs/findings.md and its charts, one of which the README shows. The cheat sheets in
it are the shipped ones, so run scripts/fit_sheets.py first.
"""

import argparse
import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PIL import Image

import seasim
from reports import declarations, wording
from reports.document import Chart, Document, Section
from reports.drawing.output import save_chart
from reports.guide import SHEET_PDF, cards, opponents, rules_of_thumb
from reports.kinds import document_for
from reports.results.declarations import DeclarationsResult
from reports.results.guide import GuideResult, SheetResult
from reports.tables import Labels, Table
from seasim.experiments.guide import choices
from seasim.running.runner import Runner
from simulator.rules import Rules
from strategies.catalog import resolve
from strategies.guide.cheat_sheet import SHIPPED

SEED, GAMES = 1, 4000
_OTHER_GAMES = {
    "Three players": (3, Rules()),
    "Four players": (4, Rules()),
    "Extra Salt": (2, Rules(["salt"])),
    "Extra Pepper": (2, Rules(["pepper"])),
}
_COLOURS = 64  # of a picture, which then takes a third of the space


def shipped_sheet(players: int) -> dict[str, Any]:
    saved: dict[str, Any] = json.loads((SHIPPED / f"{players}.json").read_text(encoding="utf-8"))
    saved["cheat_sheet"]["toml"] = ""
    return saved


def other_game(name: str, games: int, threads: int | None) -> str:
    """Its calls and its best cards among masters, and what its shipped sheet wins."""
    players, rules = _OTHER_GAMES[name]
    found = seasim.declarations(
        "master", games // 2, players=players, rules=rules, seed=SEED, threads=threads
    )
    calls = DeclarationsResult.from_json(found.to_dict()).tables
    forced = choices.ForcedChoices((resolve("master"),) * players, rules, SEED)
    values = choices.tables(Runner(threads).play(forced, games // (8 * players)), rules).cards
    sentences = [declarations.rule(calls.by_points, calls.by_points_and_cards)]
    sentences += [cards.best(values, stage) for stage in ("early", "late")]
    told = " ".join(f"{sentence}." for sentence in sentences if sentence)
    if players > 2:
        told += f" {rules_of_thumb.cost(SheetResult.from_json(shipped_sheet(players)))}"
    return f"**{name}.** {told}"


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
        f"`{document.command}`; [methods.md](methods.md#the-guide) says how. {wording.INTERVALS} "
        f"The [cheat sheet to print]({SHEET_PDF}) and its figures are from `scripts/fit_sheets.py`."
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
    parser.add_argument("--games", type=int, default=GAMES, help="matches for each test")
    parser.add_argument("--threads", type=int)
    parser.add_argument("--root", type=Path, default=Path(__file__).parents[1])
    options = parser.parse_args(arguments)

    measure = partial(seasim.guide, games=options.games, seed=SEED, threads=options.threads)
    data, other = measure().to_dict(), measure(strategy="expert").to_dict()
    # The same figures as in print, which are from more matches.
    data |= {key: shipped_sheet(2)[key] for key in ("cheat_sheet", "rules_of_thumb")}
    document, docs = document_for(data), options.root / "docs"
    differences = opponents.section(*map(GuideResult.from_json, (data, other)))
    briefs = [other_game(name, options.games, options.threads) for name in _OTHER_GAMES]
    others = Section("More players, and the expansions with two", briefs)
    document = replace(document, sections=[*document.sections, others, differences])
    write_images(document, docs)
    page = "\n\n".join(filter(None, blocks(document)))
    (docs / "findings.md").write_text(f"{page}\n", encoding="utf-8")
    print(document.findings[0])


if __name__ == "__main__":
    main()
