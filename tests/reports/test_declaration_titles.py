import pytest

import seasim
from reports.declarations import run_section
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
