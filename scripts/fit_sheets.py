"""Make the shipped cheat sheets from nothing, test them, and draw them.

    python scripts/fit_sheets.py [--players N ...] [--teacher NAME] [--deals N] [--root DIR]

That writes strategies/guide/sheets/ and docs/cheat-sheet*.pdf.
"""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

from reports.guide import printable, rules_of_thumb
from reports.results.guide import CellCheck, SheetResult
from seasim.experiments.challenge import Opposition, fresh_seed
from seasim.experiments.guide import choices, sheet
from seasim.experiments.guide.fitting import sheet_parameters
from seasim.reading.inputs import conditions
from seasim.running.runner import Runner
from simulator.rules import Rules
from strategies.catalog import resolve

SEED = 1
TEACHER = "master"
DEALS = {2: 12_000, 3: 6_000, 4: 5_000}  # of the lesson; the other stages are in proportion
PASSES = 3
_TEST_DEALS = 4  # for each deal of the lesson
_TOLERANCE = 0.01  # of the chance to win


def make(runner: Runner, players: int, teacher_name: str, deals: int) -> SheetResult:
    rules, teacher, expert = Rules(), resolve(teacher_name), resolve("expert")
    forced = choices.ForcedChoices((teacher,) * players, rules, fresh_seed(SEED, 1))
    rough = sheet_parameters(runner.play(forced, deals // 4), rules)
    making = sheet.Making(runner, rules, players, SEED, teacher, expert, deals, PASSES)
    values = making.made(sheet.first_draft(rough, rules))
    print(summary(making.checked(values)))
    opposition = Opposition((expert,), players, rules)
    (counts,) = opposition.totals(runner, [sheet.player(values)], SEED, _TEST_DEALS * deals)
    options = f"--players {players} --teacher {teacher_name} --deals {deals}"
    return SheetResult(
        **conditions(rules, players, SEED),
        command=f"scripts/fit_sheets.py {options}",
        cheat_sheet=sheet.tested(values, counts, rules, players),
    )


def summary(cells: list[CellCheck]) -> str:
    """A cell's best call is chosen on the same deals, so these losses err on the high side."""
    cases = sum(cell.cases for cell in cells)
    over = [cell for cell in cells if cell.loss.value > _TOLERANCE]
    mean = sum(cell.loss.value * cell.cases for cell in cells) / cases
    lines = [
        f"{cases:,} fresh calls in {len(cells)} cells lose {100 * mean:.3f} points on average.",
        f"Cells more than 1 point behind: {len(over)}, with "
        f"{sum(cell.cases for cell in over) / cases:.3%} of the calls; "
        f"clearly so: {sum(cell.loss.low > _TOLERANCE for cell in over)}.",
    ]
    lines += [
        f"  {cell.standing}, {cell.points} points, {cell.opponent_cards} cards: {cell.call} trails "
        f"{cell.best} by {100 * cell.loss.value:.1f} ± {100 * cell.loss.margin:.1f} ({cell.cases})"
        for cell in over
    ]
    return "\n".join(lines)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--players", type=int, nargs="+", choices=DEALS, default=[*DEALS])
    parser.add_argument("--teacher", default=TEACHER)
    parser.add_argument("--deals", type=int)
    parser.add_argument("--threads", type=int)
    parser.add_argument("--root", type=Path, default=Path(__file__).parents[1])
    options = parser.parse_args(arguments)

    sheets, docs = options.root / "strategies" / "guide" / "sheets", options.root / "docs"
    for folder in (sheets, docs):
        folder.mkdir(parents=True, exist_ok=True)
    for players in options.players:
        deals = options.deals or DEALS[players]
        result = make(Runner(options.threads), players, options.teacher, deals)
        saved = {"format": 1, **result.to_json()}
        del saved["cheat_sheet"]["toml"]
        (sheets / f"{players}.json").write_text(json.dumps(saved, indent=1) + "\n", "utf-8")
        printable.write(result, docs / f"cheat-sheet{f'-{players}' * (players > 2)}.pdf")
        print(rules_of_thumb.cost(result), flush=True)


if __name__ == "__main__":
    main()
