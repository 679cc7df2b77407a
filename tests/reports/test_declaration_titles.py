import re
from dataclasses import replace
from itertools import product

import pytest

from reports.declarations import advice, exceptions, run_section
from reports.document import Chart
from reports.kinds import document_for
from reports.moves import CALL_DEEDS
from reports.results.estimate import Estimate
from reports.results.run import RunResult
from tests.output.examples import stored


@pytest.mark.parametrize(
    ("gain", "best", "words"),
    [
        ([0.02, 0.04], "last-chance", ["LAST CHANCE beats STOP at 7", "LAST CHANCE is best"]),
        ([-0.04, -0.02], "stop", ["LAST CHANCE loses to STOP at 7", "STOP is best"]),
    ],
)
def test_the_charts_of_calls_are_titled_by_what_they_show(gain, best, words):
    result = RunResult.from_json(stored("run"))
    tables = result.declarations, result.declarations_by_position
    for row in (*tables[0], *tables[1]):
        row.thin, row.too_close, row.best = False, [], best
        row.last_chance_over_stop = Estimate(sum(gain) / 2, *gain)
    titles = [item.title for item in run_section(*tables, []).items if isinstance(item, Chart)]
    assert all(said in title for said, title in zip(words, titles, strict=True))


def test_what_to_call_is_told_by_points_and_then_where_the_cards_overrule_it():
    any_row = RunResult.from_json(stored("run")).declarations[0]

    def row(points, best, *too_close, cards="0", thin=False):
        bins = {"points": int(points.rstrip("+")), "points_label": points}
        bins |= {"opponent_cards": int(cards.rstrip("+")), "opponent_cards_label": cards}
        return replace(any_row, bins=bins, best=best, too_close=[*too_close], thin=thin)

    rows = [
        row("7", "continue"),
        row("8", "last-chance", "stop"),
        row("9", "stop"),
        row("10+", "stop"),
    ]
    assert advice(rows) == (
        "With 7 points, play on; with 8 points, call STOP or LAST CHANCE; "
        "with 9 or more points, call STOP"
    )
    grid = [
        row("7", "stop", "continue", cards="13"),
        row("7", "stop", cards="14"),
        row("7", "continue", "stop", cards="15+", thin=True),
        row("8", "stop", cards="14"),
        row("9", "continue", cards="2", thin=True),
        *(row(points, "last-chance", cards="5") for points in ("9", "10+")),
    ]
    assert exceptions(rows, grid).endswith(
        ": call STOP with 7 points against 14 or more; "
        "call LAST CHANCE with 9 or more points against 5."
    )
    assert exceptions(rows, grid[3:5]) == ""


@pytest.mark.parametrize("name", ["run", "run-three"])
def test_the_summary_names_every_clear_cell_of_the_map_that_goes_against_its_rule(name):
    data = RunResult.from_json(stored(name))
    usual = {row.least("points"): {row.best, *row.too_close} for row in data.declarations}
    clear = [cell for cell in data.declarations_by_position if not (cell.thin or cell.too_close)]
    against = {
        (CALL_DEEDS[cell.best], cell.least("points"), cell.least("opponent_cards"))
        for cell in clear
        if cell.best not in usual[cell.least("points")]
    }

    def numbers(words):
        ends = [*map(int, re.findall(r"\d+", words))]
        return range(0 if "fewer" in words else ends[0], 99 if "more" in words else ends[-1] + 1)

    span = r"(\d+(?: to \d+| or more| or fewer)?)"
    said = {
        (part.partition(" with")[0], points, cards)
        for part in document_for(stored(name)).findings[-1].partition("laid: ")[2].split("; ")
        for where in re.findall(f"with {span} points against {span}", part)
        for points, cards in product(*map(numbers, where))
    }
    on_the_map = {(cell.least("points"), cell.least("opponent_cards")) for cell in clear}
    assert against and against == {case for case in said if case[1:] in on_the_map}
