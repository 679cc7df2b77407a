from dataclasses import replace

import pytest

import seasim
from reports.declarations import advice, exceptions, run_section
from reports.document import Chart
from reports.results.estimate import Estimate
from reports.results.run import RunResult


@pytest.mark.parametrize(
    ("gain", "best", "words"),
    [
        ([0.02, 0.04], "last-chance", ["LAST CHANCE beats STOP at 7", "LAST CHANCE is best"]),
        ([-0.04, -0.02], "stop", ["LAST CHANCE loses to STOP at 7", "STOP is best"]),
    ],
)
def test_the_charts_of_calls_are_titled_by_what_they_show(gain, best, words):
    result = RunResult.from_json(seasim.run(["greedy", "greedy"], 400, seed=1).to_dict())
    tables = result.declarations, result.declarations_by_position
    for row in (*tables[0], *tables[1]):
        row.thin, row.too_close, row.best = False, [], best
        row.last_chance_over_stop = Estimate(sum(gain) / 2, *gain)
    titles = [item.title for item in run_section(*tables, []).items if isinstance(item, Chart)]
    assert all(said in title for said, title in zip(words, titles, strict=True))


def test_what_to_call_is_told_by_points_and_then_where_the_cards_overrule_it():
    any_row = RunResult.from_json(seasim.run(["greedy"] * 2, 16, seed=1).to_dict()).declarations[0]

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
        row("7", "stop", cards="15+", thin=True),
        row("8", "stop", cards="14"),
        row("9", "continue", cards="2", thin=True),
    ]
    assert exceptions(rows, grid).endswith(": with 7 points against 14 or more cards, call STOP.")
    assert exceptions(rows, grid[3:]) == ""
