from dataclasses import replace

import numpy as np
import pytest

import seasim
import seasim.strategy
from reports.declarations import finding
from reports.results.declarations import THIN
from seasim.experiments import run_calls, standings
from seasim.experiments.declarations import Calls, CallStudy
from seasim.running.runner import Runner
from simulator.rules import Rules
from strategies.catalog import resolve

TABLES = ["points", "points_and_cards", "opponent_cards", "colour_bonus", "deck", "score"]


@pytest.fixture(scope="module")
def study():
    return seasim.declarations("greedy", 12_000, players=2, seed=1).to_dict()


def test_greedy_wins_its_bets_as_often_as_the_rules_summary_says(study):
    for row, known in zip(study["by_points"], (0.844, 0.928, 0.975), strict=False):
        low, high = row["bet_won_ci95"]
        assert high - low < 0.02
        assert row["bet_won"] == pytest.approx(known, abs=high - low)


def test_stop_scores_the_card_points_and_each_gap_is_a_difference_of_win_chances(study):
    for row in study["by_points"][:-1]:
        assert row["stop_points"] == row["points"]
        assert row["last_chance_over_stop"] == pytest.approx(
            row["last_chance_win"] - row["stop_win"]
        )


def test_every_table_sorts_the_same_positions_and_marks_its_thin_cells(study):
    for name in TABLES:
        rows = study[f"by_{name}"]
        assert sum(row["positions"] for row in rows) == study["by_players"][0]["positions"]
        assert all(row["thin"] == (row["positions"] < THIN) for row in rows)
    assert {row["thin"] for row in study["by_points_and_cards"]} == {True, False}


def test_the_match_score_is_seen_from_the_callers_side(study):
    wins = {(row["needs"], row["opponent_needs"]): row["stop_win"] for row in study["by_score"]}
    assert wins[1, 21] > 0.9 > 0.3 > wins[21, 1]


def test_several_player_counts_make_one_study_that_threads_do_not_change():
    one, two = (seasim.declarations("greedy", 40, seed=2, threads=n).to_dict() for n in (1, 2))
    assert [row["players"] for row in one["by_players"]] == [2, 3, 4]
    assert one["by_points"] == two["by_points"]


def test_a_study_in_which_nobody_can_call_says_so():
    data = seasim.declarations("greedy", 2, players=4, rules=Rules(call_points=30), seed=1)
    assert "Nobody" in data.verdict


@pytest.mark.parametrize(("deals", "least", "most"), [(1, 1, 20), (10_000, 2000, 3000)])
def test_a_small_run_plays_a_few_calls_out(deals, least, most):
    tables = run_calls.sample_for_run(Runner(1), Calls((resolve("greedy"),) * 2, Rules(), 1), deals)
    assert least <= sum(row.positions for row in tables.by_points) <= most
    assert ("LAST CHANCE" in finding(tables.by_points, tables.by_points_and_cards)) == (deals > 1)


@pytest.fixture
def low_limits(monkeypatch):
    monkeypatch.setattr("seasim.experiments.declarations._SAMPLED_DEALS", [500, 2000] + [5000] * 7)
    monkeypatch.setattr("seasim.experiments.declarations._SAMPLED_FOR_THE_TABLE", 4000)
    monkeypatch.setattr(run_calls, "MOST_SAMPLED", 5000)


def test_a_run_values_rare_card_points_in_more_deals_and_pools_them_fairly(low_limits):
    found = seasim.run(LINEUP, 24_000, seed=1).to_dict()

    def positions(deals):
        study = seasim.declarations(LINEUP, deals, seed=1).to_dict()
        return [row["positions"] for row in study["by_points"]]

    few, more, most = map(positions, (500, 2000, 5000))
    assert [row["positions"] for row in found["declarations"]] == [few[0], more[1], *most[2:]]
    assert sum(row["positions"] for row in found["declarations_by_strategy"]) == sum(few)
    assert [row["weight"] for row in found["declarations"][:4]] == [1, 0.25, 0.1, 0.1]


@pytest.mark.parametrize(
    "options",
    [
        {"strategies": ["cautious", "greedy"], "fresh_deals": True},
        {"strategies": ["greedy", "octopus", "greedy"], "rules": Rules(["salt", "pepper"])},
    ],
)
def test_valuing_calls_during_the_matches_changes_no_figure(low_limits, monkeypatch, options):
    together = seasim.run(games=24_000, seed=1, **options).to_dict()
    monkeypatch.setattr("seasim.experiments.run.LEAST_GAMES", 10**9)
    apart = seasim.run(games=24_000, seed=1, **options).to_dict()
    assert not together["declarations"][0]["played_out"]
    assert together | {"timing": 0} == apart | {"timing": 0}


def test_a_run_that_values_calls_is_extended_without_playing_again(low_limits, tmp_path):
    seasim.run(LINEUP, 24_000, seed=1, threads=1, out=tmp_path)
    steps = []
    longer = seasim.resume(tmp_path, games=26_000, progress=lambda done, _: steps.append(done))
    assert steps[0] >= 12_000
    fresh = seasim.run(LINEUP, 26_000, seed=1, threads=3).to_dict()
    assert longer.to_dict() | {"timing": 0} == fresh | {"timing": 0}


def test_a_fault_in_a_large_run_names_a_match_that_can_be_replayed():
    class Faulty(seasim.strategy.Greedy):
        def call(self, view):
            return 9

    with pytest.raises(seasim.SeasimError, match=r"failed in match 1: .*seasim replay"):
        seasim.run([Faulty, "greedy"], 24_000, seed=1, threads=1)


def test_a_line_up_fixes_the_player_count(cli):
    refusal = cli("declarations", "--strategy", "greedy", "random", "--players", 3).refusal
    assert "2 strategies make 2 players" in refusal


LINEUP = ["greedy:call=last-chance", "greedy"]


def test_the_table_gives_what_playing_out_does():
    """A coarse table is 0.6 points out for these two, whose rounds come in steps of 7 points."""
    fitted, played = (
        seasim.declarations(LINEUP, games, play_out=way, seed=0).to_dict()["by_players"][0]
        for way, games in ((False, 25_000), (True, 80_000))
    )
    for key in ("last_chance_over_stop", "continue_over_stop", "stop_win"):
        margins = [np.ptp(row[f"{key}_ci95"]) / 2 for row in (fitted, played)]
        assert abs(fitted[key] - played[key]) < 1.3 * np.hypot(*margins) < 0.006


def test_the_error_of_the_table_is_in_the_intervals():
    """The same positions, judged by tables from few matches, differ only by that error."""
    job = Calls(tuple(map(resolve, LINEUP)), Rules(), 0)
    job = replace(job, table=standings.first_table(Runner(1), job))
    counts, found = Runner(1).play(job, 10_000), []
    counts |= {"changes": 0 * counts["changes"], "change_slopes": 0 * counts["change_slopes"]}
    for stage in range(10, 22):
        study = CallStudy(job, standings.forecasts(Runner(1), job, 200, stage))
        found.append(study.tables(counts).by_points[0].last_chance_over_stop)
    spread = 2 * np.std([figure.value for figure in found])
    assert spread > 0.007  # the positions alone leave a margin of 0.003
    assert 0.6 < np.mean([figure.margin for figure in found]) / spread < 1.6


def test_the_table_is_sharper_than_playing_out(study):
    played = seasim.declarations("greedy", 12_000, players=2, play_out=True, seed=1).to_dict()
    for sharp, noisy in zip(study["by_points"][:4], played["by_points"], strict=False):
        assert (sharp["played_out"], noisy["played_out"]) == (False, True)
        assert sharp["bet_won"] == noisy["bet_won"]
    widths = [
        np.ptp(data["by_points"][3]["last_chance_over_stop_ci95"]) for data in (study, played)
    ]
    assert widths[0] < 0.8 * widths[1]


@pytest.mark.parametrize(
    ("strategy", "rules"), [("greedy", Rules(target=7)), ("greedy", Rules(call_points=22))]
)
def test_short_or_endless_matches_are_played_out(strategy, rules):
    job = Calls((resolve(strategy),) * 4, rules, 1)
    assert CallStudy.prepare(Runner(1), job, 10**6) == (job, {})


def test_a_study_with_a_table_resumes_and_ignores_threads(tmp_path):
    seasim.declarations(LINEUP, 1000, seed=1, threads=1, out=tmp_path)
    longer = seasim.resume(tmp_path, games=1500, threads=1).to_dict()
    assert (
        longer["by_score"]
        == seasim.declarations(LINEUP, 1500, seed=1, threads=3).to_dict()["by_score"]
    )
