"""A review says how often such play would beat the master. scripts/check.py measures how well."""

import json

import pytest

import seasim
from reports.advice.review import document
from reports.results.review import MatchReview
from scripts.checks.predictions import shortfalls
from seasim.advice.reviewing.prediction import stake_in, win_rate
from seasim.advice.reviewing.scale import measured
from seasim.records.replay import decisions
from simulator.moves import Phase
from tests.output.examples import stored


def predicted(name, games):
    return win_rate(shortfalls(name, games, seed=2)[1], measured()["steepness"])


def test_the_master_is_charged_nothing_and_beginner_about_what_it_really_loses():
    real = seasim.run(["beginner", "master"], 1000, seed=1, declarations=False).to_dict()
    assert predicted("master", 2).value == pytest.approx(0.5, abs=0.06)
    assert abs(predicted("beginner", 4).value - real["strategies"][0]["win_rate"]) < 0.1


def test_a_go_is_at_stake_once_however_many_decisions_it_has():
    made = decisions(seasim.regenerate(["duos", "master"], seed=1, game=1))
    counted = {(d.game.match.phase, stake_in(d.game, seasim.Rules()) > 0) for d in made}
    assert {phase for phase, counts in counted if counts} == {Phase.TAKE}
    assert len(counted) > 3


def test_the_rounds_add_up_as_they_are_shown():
    tables = document(MatchReview.from_json(stored("review")), False, True).tables
    rows = next(table for table in tables if table.name == "rounds").rows
    for row in rows:
        start, *moves, end = (
            round(100 * row[k]) for k in ("start", "luck", "skill", "rest", "end")
        )
        assert start + sum(moves) == end
    assert len(rows) > 2


def reviewed_together(records, folder):
    (folder / "games.jsonl").write_text("\n".join(map(json.dumps, records)))
    return seasim.review(
        folder / "games.jsonl", all_games=True, player="random", samples=32
    ).to_dict()


def first_round_of(game, **rules):
    record = seasim.regenerate(["random", "greedy"], seed=1, game=game, rules=seasim.Rules(**rules))
    if len(record["rounds"]) > 1:
        del record["winners"], record["rounds"][1:]
    return record


def test_a_few_decisions_predict_nothing_until_they_add_up(tmp_path):
    short = [first_round_of(game) for game in range(1, 7)]
    assert "predicted_win_rate" not in seasim.review(short[0], samples=32).to_dict()
    together = reviewed_together(short, tmp_path)
    assert max(match["decisions"] for match in together["matches"]) < 40
    assert together["predicted_win_rate"] < 0.5


@pytest.mark.parametrize("rules", [{"target": 5}, {"call_points": 10}])
def test_matches_of_another_length_predict_nothing(tmp_path, rules):
    together = reviewed_together([first_round_of(game, **rules) for game in range(1, 7)], tmp_path)
    assert together["decision_count"] >= 40
    assert "predicted_win_rate" not in together
