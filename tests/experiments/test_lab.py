"""Tournaments, comparisons and sweeps on real matches, and what all four commands share."""

import json
import shlex

import numpy as np
import pytest

import seasim
from seasim.experiments.challenge import alone
from seasim.experiments.compare import results_of
from seasim.running.jobs import Matches, Stop
from simulator.tally import WIN
from strategies.catalog import resolve

BOLD = "greedy:call=last-chance"
COMMANDS = {
    "tournament": "tournament greedy --strategy random cautious --games 120",
    "compare": f"compare greedy {BOLD} --games 600",
    "sweep": "sweep call_at=7,12 --parameter shell=0:1:1 --opponent greedy random --games 120",
    "tune": "tune draw=1:2 --parameter call_at --games 60 --generations 3 --population 4 "
    "--check-games 60",
}


def timeless(data):
    return {key: value for key, value in data.items() if key != "timing"}


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_tournament_cell_is_the_row_alone_against_a_table_of_the_column(players):
    result = seasim.tournament(["random", "greedy", BOLD], players=players, games=120, seed=4)
    assert result.strategies.name.iloc[-1] == "random"
    cell = result.matchups.set_index(["name", "opponent"]).win_rate["greedy", BOLD]
    table = seasim.run(["greedy", *[BOLD] * (players - 1)], 120, seed=4)
    assert cell == pytest.approx(table.strategies.win_rate[0])


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_comparison_stops_early_whichever_is_named_first(players):
    result = seasim.compare("greedy", "random", players=players, seed=1)
    mirror = seasim.compare("random", "greedy", players=players, seed=1)
    assert (result.outcome, mirror.outcome) == ("first", "second")
    assert result.winner == mirror.winner == "greedy"
    assert result.games < 500


def test_a_strategy_is_as_strong_as_itself():
    result = seasim.compare("random", "random", margin="10%", players=3, seed=1)
    assert (result.outcome, result.winner) == ("equal", None)


def test_a_comparison_gives_up_at_its_cap_and_can_be_extended(tmp_path):
    capped = seasim.compare("greedy", "random", games=10, seed=1, out=tmp_path)
    assert (capped.outcome, capped.games) == ("undecided", 10)
    assert seasim.resume(tmp_path, games=1000).winner == "greedy"


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_sums_that_the_test_reads_are_those_of_single_deals(players):
    pair, shares, tables = (resolve("greedy"), resolve(BOLD)), [], []
    for turn in range(1 if players == 2 else 2):
        job = Matches(alone(pair[turn], pair[1 - turn], players), seasim.Rules(), turn)
        tables.append(job.play(0, 32, Stop()))  # a deal to a batch
        lone = tables[-1]["wins"][:, 0] / WIN / players - 1 / players
        shares += list(-lone if turn else lone)
    results = results_of(tables, 32, players)
    assert results[:3] == pytest.approx((len(shares), sum(shares), np.square(shares).sum()))


def test_a_sweep_plays_every_point_on_the_same_deals_and_checks_on_others():
    result = seasim.sweep("greedy", "call", opponents=BOLD, games=200, seed=3)
    for point in result.points.itertuples():
        run = seasim.run([f"greedy:call={point.call}", BOLD], 200, seed=3)
        assert point.win_rate == pytest.approx(run.strategies.win_rate[0])
    assert result.check_seed != 3
    fresh = seasim.run([result.best_strategy, BOLD], 800, seed=result.check_seed)
    assert result.win_rate == pytest.approx(fresh.strategies.win_rate[0])


def test_a_sweep_does_not_check_its_start_against_itself():
    done = []
    result = seasim.sweep(BOLD, "call", games=200, seed=3, progress=lambda n, _: done.append(n))
    assert result.best == {"call": "last-chance"} and result.gain == 0
    assert max(done) == 100 * len(result.points)


def test_a_sweep_tells_a_parameter_that_matters_from_one_that_cannot(cli, tmp_path):
    words = "sweep call_at=7,40 jellyfish=0,1 --opponent greedy --games 200 --seed 1 --out s"
    assert "cannot be separated from 1 other" in cli(*words.split()).out
    points = seasim.load(tmp_path / "s").points
    assert list(points.surely_worse) == list(points.call_at == 40)
    assert "★" in (tmp_path / "s" / "charts" / "sweep.svg").read_text()


@pytest.mark.parametrize("kind", COMMANDS)
def test_the_printed_command_repeats_it_on_any_threads(cli, kind):
    options = ("--players", 3, "--rules", "bga", "--target", 20, "--threads", 1, "--json")
    first = cli(*COMMANDS[kind].split(), *options).json
    again = cli(*shlex.split(first["command"])[1:], "--threads", 3, "--json").json
    assert timeless(again) == timeless(first)
    assert (first["players"], first["rules"]["edition"]) == (3, "bga")


@pytest.mark.parametrize("kind", COMMANDS)
def test_an_interrupted_experiment_resumes_to_the_same_result(cli, kind, monkeypatch):
    words, play, calls = (*COMMANDS[kind].split(), "--seed", 5, "--threads", 1), Matches.play, []

    def interrupted(job, first, end, stop):
        calls.append(end > first)
        if sum(calls) == 3 and end > first:
            raise KeyboardInterrupt
        return play(job, first, end, stop)

    with monkeypatch.context() as patch:
        patch.setattr(Matches, "play", interrupted)
        assert cli(*words, "--out", "run").code == 130
    resumed = cli("resume", "run", "--json", "--no-report").json
    assert timeless(resumed) == timeless(cli(*words, "--json").json)


@pytest.mark.parametrize("kind", COMMANDS)
def test_a_single_deal_gives_a_result_without_false_certainty(cli, kind, tmp_path):
    words = (*COMMANDS[kind].split(), "--games", 1, "--seed", 1, "--out", "run", "--no-report")
    outcome = cli(*words, *["--check-games", 1] * (kind in ("sweep", "tune")))
    assert outcome.code == 0, outcome.err
    assert not any(claim in outcome.out for claim in ("is better", "is stronger", "Elo above"))
    json.dumps(seasim.load(tmp_path / "run").to_dict(), allow_nan=False)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("tournament greedy", "two or more"),
        ("tournament" + " greedy" * 25, "at most 24"),
        ("tournament --players 5", "from 2 to 4"),
        ("compare greedy", "name two"),
        ("compare greedy random --margin 1", "like 0.1% or 0.001"),
        ("compare greedy random --alpha nan", "alpha must be"),
        ("sweep", "--parameter NAME=LOW:HIGH"),
        ("sweep random", "or a house rule"),
        ("sweep greedy random", "--opponent"),
        ("sweep --parameter draw hope shell", "one or two"),
        ("sweep draw=0:1:0.01 shell=0:1:0.01", "at most 2,601"),
        ("tune greedy", "no numbers"),
        ("tune greedy --parameter call", "seasim sweep"),
        ("tune --self-play --opponent greedy", "not both"),
        ("tune call_at=9", "LOW:HIGH"),
        ("tune --population 2", "from 4 to 256"),
        ("tune --save tuned.json", ".toml"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(cli, tmp_path, words, message):
    assert message in cli(*words.split()).refusal
    assert not list(tmp_path.iterdir())
