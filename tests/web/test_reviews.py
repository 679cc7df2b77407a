"""Stored reviews, and the puzzles that come of them."""

import json
import time
from types import SimpleNamespace

import pytest

from seasim.advice.reviewing import identity
from seasim.web import puzzles, reviewed, reviews
from seasim.web.library import Library
from tests.web.conftest import NOTES, imported, play_on, review, start


class Trainee:
    """Has reviewed a game in which it played at random."""

    def __init__(self, client, record):
        self.client, self.game = client, imported(client, record)
        self.review()

    def review(self):
        *progress, answer = review(self.client, self.game, seat=1)
        self.rows = reviewed.rows_by_key(answer)
        return bool(progress)

    def state(self, **query):
        return self.client.get("/api/puzzle", params=query).json()

    def answer(self, which="best", **query):
        key = self.state(**query)["puzzle"]["key"]
        path, option = f"/api/games/{self.game}/puzzles/{key}", self.rows[key][which]
        assert self.client.post(path, json={"option": option}).json()["right"] == (which == "best")
        return key


@pytest.fixture
def trainee(client, record, monkeypatch):
    monkeypatch.setattr(reviews, "SAMPLES", 256)
    return Trainee(client, record)


def test_a_review_is_kept_until_its_game_changes_and_goes_with_it(client, data_folder):
    match = play_on(client, start(client).json()["id"], until=lambda match: match["step"] > 5)
    *progress, first = review(client, match["id"])
    assert progress
    assert review(client, match["id"]) == [first]
    [file] = (data_folder / "games").glob("*.review-*")
    file.write_text(file.read_text().replace('"decisions"', '"derisions"'))
    assert client.get("/api/progress").json()["review"] is None
    assert review(client, match["id"])[-1]["positions"] == first["positions"]
    play_on(client, match["id"], until=lambda match: match["step"] > 9)
    assert len(review(client, match["id"])[-1]["positions"]) > len(first["positions"])
    client.delete(f"/api/games/{match['id']}")
    assert list((data_folder / "games").iterdir()) == []


def test_a_closer_look_is_at_the_decision_that_the_review_numbers_so(client, record):
    name = imported(client, record)
    rows = review(client, name, seat=1)[-1]["review"]["decisions"]
    for row in rows[:2]:
        hint = client.post(f"/api/games/{name}/decisions/{row['number']}/hint").json()
        labels = [{key: o["label"] for key, o in each["options"].items()} for each in (row, hint)]
        assert labels[0] == labels[1]
    assert client.post(f"/api/games/{name}/decisions/{len(rows) + 1}/hint").status_code == 422


def test_the_judge_is_known_by_its_method_and_its_weights(monkeypatch, tmp_path):
    monkeypatch.setattr(identity, "NETWORKS", tmp_path)
    monkeypatch.setattr(identity, "_weights", identity._weights.__wrapped__)
    seen = set()
    for method, weights in ((1, b"a"), (1, b"b"), (2, b"b"), (2, b"b")):
        monkeypatch.setattr(identity, "METHOD", method)
        (tmp_path / "two.bin").write_bytes(weights)
        seen.add(identity.judge_identity())
    assert len(seen) == 3


def test_another_judge_reviews_again_and_what_was_solved_stays_solved(trainee, monkeypatch):
    solved = trainee.answer()
    monkeypatch.setattr(identity, "METHOD", identity.METHOD + 1)
    state = trainee.state()
    assert (state["puzzle"], state["solved"], state["outdated"]) == (None, 1, [trainee.game])
    assert trainee.review()
    state = trainee.state()
    assert (state["solved"], state["outdated"]) == (1, [])
    assert not state["puzzle"] or state["puzzle"]["key"] != solved


def test_puzzles_come_back_until_they_are_solved_and_then_ever_later(trainee, monkeypatch):
    first = trainee.state()
    assert "win_probability" not in json.dumps(first) and "best" not in json.dumps(first)
    wrong = [trainee.answer("played") for _ in range(first["of"])]
    assert wrong == [key for key in trainee.rows if key in wrong]  # the costliest first
    assert [trainee.answer() for _ in wrong] == wrong
    trainee.answer(early=True)  # which does not put it off
    now, days = time.time(), []
    for day in range(15):
        clock = SimpleNamespace(time=lambda day=day: now + day * (reviewed.DAY + 60))
        monkeypatch.setattr(puzzles, "time", clock)
        while trainee.state()["puzzle"]:
            days.append(day)
            trainee.answer()
    assert days == sorted([1, 4, 13] * len(wrong))


def test_the_order_of_a_puzzles_answers_does_not_show_which_was_played(trainee, client):
    positions = review(client, trainee.game, seat=1)[-1]["positions"]
    orders = {tuple(option["key"] for option in each["options"]) for each in positions}
    assert ("deck", "left", "right") in orders
    assert len(orders) == len(set(map(frozenset, orders)))


def test_a_habit_or_a_game_serves_its_own_positions(trainee, client, close_reviews):
    [other] = client.post("/api/games/import", content=NOTES).json()["games"]
    review(client, other)

    def served(**query):
        passed = []
        while puzzle := trainee.state(passed=passed, **query)["puzzle"]:
            passed.append(puzzle["id"])
        return [tuple(each.split("/")) for each in passed]

    assert {game for game, _ in served()} == {trainee.game, other}
    assert {game for game, _ in served(game=other)} == {other}
    habit = next(iter(trainee.rows.values()))["habit"]
    its = [key for key, row in trainee.rows.items() if row.get("habit") == habit and row["loss"]]
    assert [key for game, key in served(habit=habit) if game == trainee.game] == its


def test_the_opponents_play_is_only_looked_at(trainee, client):
    trainee.answer()
    paths = ("games", "progress", "puzzle", f"games/{trainee.game}/export")
    before = [client.get(f"/api/{path}").json() for path in paths]
    assert review(client, trainee.game, seat=0)[-1]["review"]["seat"] == 0
    assert [client.get(f"/api/{path}").json() for path in paths] == before
    for seat in (0, 1):
        client.post(f"/api/games/{trainee.game}/seat", json={"seat": seat})
        review(client, trainee.game)
        assert trainee.state()["solved"] == seat


def test_a_new_version_of_a_game_loses_nothing_that_still_holds(trainee, client, record):
    trainee.answer()
    assert imported(client, record | {"comment": "close"}) == trainee.game
    assert not trainee.review()
    correction = imported(client, record | {"seed": 2, "names": ["Ann", "Bob"]})
    client.post(f"/api/games/{trainee.game}/replace", json={"correction": correction})
    assert trainee.review()
    assert trainee.state()["solved"] == 1


def test_moves_that_are_dropped_take_their_puzzles_with_them(trainee, data_folder):
    trainee.answer()
    with Library(data_folder / "games").changing(trainee.game) as saved:
        saved.record["rounds"] = []
    state = trainee.state()
    assert (state["puzzle"], state["of"]) == (None, 0)
