"""The intervals of real matches, against a run that is large enough to stand for the truth."""

import numpy as np
import pytest

from reports.results.common import WinRate
from reports.results.run import contenders
from seasim.reading.inputs import conditions
from seasim.running.jobs import Matches, Stop, add
from seasim.statistics import run as figures
from seasim.statistics.intervals import proportion, ratio
from simulator.rules import Rules
from simulator.tally import WIN
from strategies.catalog import resolve

RUNS, DEALS = 300, 96


@pytest.fixture(scope="module")
def runs():
    job = Matches((resolve("greedy:call=last-chance"), resolve("greedy")), Rules(), seed=5)
    return [job.play(run * DEALS, (run + 1) * DEALS, Stop()) for run in range(RUNS)]


@pytest.mark.parametrize(
    "measure",
    [
        lambda counts: figures.win_rates(counts, 2)[0],
        lambda counts: ratio(counts["goes"], counts["rounds"]),
        lambda counts: proportion(counts["bets_won"][:, 0], counts["bets"][:, 0], 2),
        lambda counts: proportion(counts["seat_wins"][:, 0] / WIN, counts["matches"], 2),
    ],
    ids=["win rate", "turns per round", "bets won", "starter"],
)
def test_intervals_cover_the_truth_about_95_times_in_100(runs, measure):
    whole = {}
    for counts in runs:
        whole = add(whole, counts)
    truth = measure(whole).value
    assert 0.92 <= np.mean([low <= truth <= high for _, low, high in map(measure, runs)]) <= 0.985


def test_a_win_rate_uses_the_spread_between_deals():
    job = Matches((resolve("greedy:call=last-chance"), resolve("greedy")), Rules(), seed=6)
    shares = [job.play(d, d + 1, Stop())["wins"][:, 0].sum() / WIN / 2 for d in range(400)]
    rate = figures.win_rates(job.play(0, 400, Stop()), 2)[0]
    assert rate.value == pytest.approx(np.mean(shares))
    assert rate.margin == pytest.approx(1.96 * np.std(shares) / 20, rel=0.07)


@pytest.mark.parametrize("players", [2, 4])
def test_equals_are_seldom_told_apart(players):
    chance, names, wrong = np.random.default_rng(7), list("abcd")[:players], 0
    for _ in range(500):
        wins = WIN * chance.multinomial(players, [1 / players] * players, 200)
        counts = {"matches": np.full(200, players), "wins": wins, "win_products": wins.T @ wins}
        run = figures._Run(counts, names)
        rows = [WinRate(name=name, win_rate=run.win_rate(at)) for at, name in enumerate(names)]
        wrong += len(contenders(rows, run.leads())) == 1
    assert wrong <= 35


def test_the_parts_add_up_to_the_wholes():
    rules, names = Rules(["salt", "pepper"]), ["a", "b", "c"]
    job = Matches(tuple(map(resolve, ["greedy", "balanced", "aggressive"])), rules, seed=8)
    found = figures.summarise(job.play(0, 200, Stop()), names, conditions(rules, 3, 8)).to_json()

    def total(table, key, name=None):
        return sum(row[key] for row in found[table] if name in (None, row.get("name")))

    assert total("strategies", "win_rate") == pytest.approx(1)
    assert total("seats", "win_rate") == pytest.approx(1)
    assert total("endings", "rounds") == total("events", "rounds") == found["rounds"]
    assert total("bets_by_points", "bets") == total("bets_by_position", "bets") == found["bets"]
    assert total("round_lengths", "share") == pytest.approx(1)
    for row in found["strategies"]:
        name = row["name"]
        assert total("sources", "points_per_round", name) == pytest.approx(row["points_per_round"])
        assert total("final_scores", "share", name) == pytest.approx(1)
        last = [so_far for so_far in found["convergence"] if so_far["name"] == name][-1]
        assert [last["win_rate"], *last["ci95"]] == pytest.approx([row["win_rate"], *row["ci95"]])
