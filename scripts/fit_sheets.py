"""Make the shipped cheat sheets from nothing, test them, and draw them.

    python scripts/fit_sheets.py [--players N ...] [--deals N] [--size X] [--threads N] [--root DIR]

That writes strategies/guide/sheets/ and docs/cheat-sheet*.pdf.
"""

import argparse
import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from reports.guide import printable, rules_of_thumb
from reports.results.guide import SheetResult
from seasim.experiments.guide import sheet
from seasim.experiments.guide.matches import Tests
from seasim.reading.inputs import conditions
from seasim.running.runner import Runner
from simulator.rules import Rules

SEED = 1
DEALS = {2: 30_000, 3: 12_000, 4: 9_000}  # each stage of the fit, and each test, is in proportion


def make(runner: Runner, players: int, deals: int) -> SheetResult:
    values = sheet.fit(runner, sheet.first_draft(Rules()), Rules(), players, SEED, deals)
    tests = Tests(runner, "expert", players, Rules(), SEED, deals)
    return SheetResult(
        **conditions(Rules(), players, SEED),
        command=f"scripts/fit_sheets.py --players {players} --deals {deals}",
        cheat_sheet=replace(tests, deals=4 * deals).cheat_sheet(values),
        rules_of_thumb=replace(tests, deals=deals // 2).rules_of_thumb(),
    )


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--players", type=int, nargs="+", choices=DEALS, default=[*DEALS])
    parser.add_argument("--deals", type=int)
    parser.add_argument("--size", type=float, default=1, help="as a share of the usual deals")
    parser.add_argument("--threads", type=int)
    parser.add_argument("--root", type=Path, default=Path(__file__).parents[1])
    options = parser.parse_args(arguments)

    sheets, docs = options.root / "strategies" / "guide" / "sheets", options.root / "docs"
    for folder in (sheets, docs):
        folder.mkdir(parents=True, exist_ok=True)
    for players in options.players:
        deals = options.deals or round(options.size * DEALS[players])
        result = make(Runner(options.threads), players, deals)
        saved = {"format": 1, **result.to_json()}
        del saved["cheat_sheet"]["toml"]
        (sheets / f"{players}.json").write_text(json.dumps(saved, indent=1) + "\n", "utf-8")
        printable.write(result, docs / f"cheat-sheet{f'-{players}' * (players > 2)}.pdf")
        print(rules_of_thumb.cost(result), flush=True)


if __name__ == "__main__":
    main()
