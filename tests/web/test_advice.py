import shlex

import pytest

from seasim.advice.describing.keys import DESCRIBABLE, KEYS
from seasim.web import positions
from simulator.rules import Rules

NINE = ["octopus:yellow", "octopus:green", "octopus:purple", "octopus:grey"]


@pytest.mark.parametrize(
    ("position", "points", "obstacle"),
    [
        ({"hand": []}, 0, "7 more points"),
        ({"hand": NINE[:3]}, 6, "1 more point"),
        ({"hand": NINE}, 9, None),
        ({"hand": NINE, "played": ["crab:black", "crab:grey"]}, 10, None),
        ({"hand": NINE, "played": ["crab:black"]}, 9, "no partner"),
        ({"hand": NINE, "opponent_played": "boat:black"}, 9, "no partner"),
        ({"hand": NINE, "expansions": ["pepper"], "event": "kraken"}, 4, "3 more points"),
        (
            {"hand": NINE, "expansions": ["pepper"], "held_event": "treasure-chest"},
            9,
            "1 more point",
        ),
        ({"hand": ["mermaid:white"] * 4}, 4, "win the match"),
        ({"hand": NINE, "score": [30, None]}, 9, None),
        ({"hand": NINE, "score": [31, None]}, 9, "everyone's total"),
        ({"hand": NINE, "score": [None, "33"]}, 9, "everyone's total"),
    ],
)
def test_points_come_with_what_stands_in_the_way_of_advice(client, position, points, obstacle):
    reply = client.post("/api/points", json=position).json()
    assert reply["points"] == sum(reply["breakdown"].values()) == points
    assert obstacle in reply["obstacle"] if obstacle else reply["obstacle"] is None


def test_advice_equals_the_commands_for_the_same_seed_and_budget(client, cli):
    position = {
        "hand": NINE,
        "score": [20, 31],
        "opponent_hand_size": [3],
        "opponent_played": ["boat:black,boat:yellow"],
        "left": "crab:black",
        "opponent": "greedy",
    }
    page = client.post("/api/advice", json=position).json()
    words = ["advise", "--hand", ",".join(NINE), "--score", 20, 31, "--left", "crab:black"]
    words += ["--opponent-hand-size", 3, "--opponent-played", "boat:black,boat:yellow"]
    words += ["--opponent", "greedy", "--seed", positions.SEED]
    words += ["--samples", positions.EFFORT // 2 // positions.PLAYED_OUT]
    assert set(page["options"]) == {"stop", "last-chance", "continue"}
    assert cli(*words, "--json").json["options"] == page["options"]
    assert cli(*shlex.split(page["command"])[1:], "--json").json["options"] == page["options"]


@pytest.mark.parametrize(("deck", "is_said"), [(1, True), (30, False)])
def test_the_odds_of_a_bet_say_if_it_may_never_be_scored(client, monkeypatch, deck, is_said):
    monkeypatch.setattr(positions, "EFFORT", 2000)
    position = {"points": 9, "hand": None, "deck": deck}
    assert (
        "empty deck" in client.post("/api/advice", json=position).json()["if_scored"]
    ) == is_said


def test_leaving_out_the_flip_changes_nothing_else(client, monkeypatch):
    monkeypatch.setattr(positions, "EFFORT", 2000)
    position = {"points": 9, "hand": None, "score": [30, 20]}  # one more point, and STOP wins
    quick, whole = (
        client.post("/api/advice", json=position | {"flip": flip}).json() for flip in (False, True)
    )
    assert whole["flip"]["sentence"].startswith("With ")
    apart = dict.fromkeys(("timing", "flip", "changes_tried"))
    assert quick | apart == whole | apart


def test_thinking_longer_narrows_the_intervals(client, monkeypatch):
    monkeypatch.setattr(positions, "EFFORT", 1000)

    def width(thorough):
        position = {"hand": NINE, "thorough": thorough}
        low, high = client.post("/api/advice", json=position).json()["options"]["stop"]["ci95"]
        return high - low

    assert width(True) < width(False) / 2


def test_an_impossible_position_is_refused_with_the_reason(client):
    reply = client.post("/api/advice", json={"hand": NINE, "left": NINE[0]})
    assert reply.status_code == 422
    assert "octopus" in reply.json()["error"]


@pytest.mark.parametrize(
    ("position", "answer"),
    [
        ({"decision": "lay", "hand": NINE}, "lay nothing"),
        (
            {"decision": "discard", "drawn": "shell:grey", "left": "none"},
            "discard on the empty pile",
        ),
        ({"decision": "pile", "right": "none"}, "search what there is"),
        ({"decision": "keep", "drawn": "2 mermaids"}, "keep either"),
        (
            {"decision": "keep", "drawn": "2 mermaids", "left": "none"},
            "keep one, and discard on the empty pile",
        ),
    ],
)
def test_a_question_with_one_answer_gets_it_and_is_no_fault(client, position, answer):
    reply = client.post("/api/points", json=position).json()
    assert (reply["plain"]["answer"], reply["fault"]) == (answer, None)


def test_the_form_has_a_field_for_every_key_and_rule(client):
    fields = {field["key"]: field for field in client.get("/api/game").json()["fields"]}
    assert {*fields, "players", "expansions"} == {*KEYS, *Rules().to_dict(), "me", "opponent"}
    questions = {value for value, *_ in fields["decision"]["choices"]}
    assert questions ^ {"call", "last-go"} == {decision.label for decision in DESCRIBABLE}


@pytest.mark.parametrize("decision", [decision.label for decision in DESCRIBABLE])
def test_a_question_just_chosen_is_no_fault(client, decision):
    position = {"decision": decision, "hand": None, "players": 3, "expansions": ["salt", "pepper"]}
    reply = client.post("/api/points", json=position).json()
    assert reply["fault"] is None
    assert reply["obstacle"] or client.post("/api/advice", json=position).json()["best"]


def test_house_rules_reach_the_advice(client):
    rules = {"target": "60", "call_points": "5", "white_is_colour": False, "edition": "bga"}
    position = {"hand": NINE[:3], "score": [50, 0], "me": "greedy", "opponent": "greedy"}
    reply = client.post("/api/advice", json=position | rules).json()
    assert reply["rules"] == Rules(**rules).to_dict()


@pytest.mark.parametrize(
    ("position", "causes"),
    [
        ({"deck": 57}, [["deck", None]]),
        ({"points": 8}, [["points", None], ["hand", None]]),
        ({"score": [3, 4, 50]}, [["score", 2]]),
        ({"players": 3, "opponent_hand_size": [2, "x"], "deck": 99}, [["deck", None]]),
        (
            {"hand": [], "opponent_hand_size": [0], "opponent_known": ["crab"]},
            [["opponent_hand_size", 0], ["opponent_known", 0]],
        ),
    ],
)
def test_a_fault_names_the_entries_that_cause_it(client, position, causes):
    reply = client.post("/api/points", json={"hand": NINE} | position).json()
    assert sorted(reply["fault"]["causes"]) == sorted(causes)


def test_a_take_with_one_place_left_gets_the_plain_answer(client):
    position = {"decision": "take", "left": "empty", "right": "empty"}
    found = client.post("/api/points", json=position).json()
    assert (found["plain"]["answer"], found["fault"]) == ("take what there is", None)
