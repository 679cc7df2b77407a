import pytest

import seasim
from reports.declarations import finding
from reports.results.declarations import THIN
from seasim.experiments.declarations import Calls, sample_for_run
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


@pytest.mark.parametrize(("games", "least", "most"), [(2, 1, 20), (10**9, 70_000, 95_000)])
def test_a_run_values_a_bounded_sample(games, least, most):
    tables = sample_for_run(Runner(1), Calls((resolve("greedy"),) * 2, Rules(), 1), games)
    assert least <= sum(row.positions for row in tables.by_points) <= most
    assert ("LAST CHANCE" in finding(tables.by_points)) == (games > 2)


def test_a_line_up_fixes_the_player_count(cli):
    refusal = cli("declarations", "--strategy", "greedy", "random", "--players", 3).refusal
    assert "2 strategies make 2 players" in refusal
