"""Positions whose best play follows from the rules alone. The master and the advice must find it.

Whatever a position leaves out is sampled, so each is tried with many different irrelevant cards.
"""

import pytest

import seasim
from seasim.advice.explaining.question import Question
from seasim.running.jobs import set_table
from simulator.moves import option_of
from simulator.play import decide
from strategies.catalog import resolve

SALT, PEPPER = {"expansions": "salt"}, {"expansions": "pepper"}
THREE = "3 mermaids"
FIVE = "2 sailors"  # card points


def stop(**said):
    return "stop", said


def last_go(best, hand, **said):
    """The caller has 7 points and wins the match if the bet holds, but loses it if it fails."""
    shown = "yellow octopus, green octopus, purple octopus, black crab, yellow crab"
    said |= {"caller": 1, "opponent_known": shown, "opponent_played": "none", "score": [34, 33]}
    return best, {"hand": hand, **said}


WINNING_STOPS = [
    stop(points=7, score=[33, 5]),
    stop(points=7, score=[39, 30], opponent_cards=2),
    stop(points=9, score=[31, 20], opponent_cards=4),
    stop(points=8, score=[36, 39], opponent_cards=1),
    stop(points=14, score=[26, 25], opponent_cards=3),
    stop(points=7, score=[34, 33], opponent_known="3 octopus", opponent_cards=3),
    stop(points=7, score=[28, 10, 12]),
    stop(points=10, score=[25, 30, 29], opponent_cards=[1, 2]),
    stop(points=7, score=[23, 3, 8, 0]),
    stop(points=8, score=[35, 10], rules=SALT),
    stop(points=8, score=[35, 10], event="sunfish", rules=PEPPER),
    stop(points=7, score=[93, 70], rules={"target": 100}),
    stop(points=5, score=[36, 12], rules={"call_points": 5}),
]
LOSING_STOPS = [
    (
        "last-chance|continue",
        {"points": 7, "score": [10, 36], "opponent_known": "2 sailors", "opponent_cards": 4},
    ),
    (
        "last-chance|continue",
        {"points": 8, "score": [30, 38], "opponent_known": "2 octopus", "opponent_cards": 5},
    ),
    ("last-chance|continue", {"points": 7, "score": [33, 35], "opponent_known": "4 octopus"}),
    ("last-chance|continue", {"points": 9, "score": [5, 31, 8], "opponent_known": [FIVE, None]}),
]
FOURTH_MERMAIDS = [
    ("left", {"hand": THREE, "left": "mermaid", "decision": "take"}),
    (
        "right",
        {"hand": f"{THREE}, sailor", "left": "sailor", "right": "mermaid", "decision": "take"},
    ),
    ("left", {"hand": THREE, "left": "mermaid", "decision": "take", "players": 4}),
    ("right", {"hand": THREE, "right": "mermaid", "decision": "take", "score": [0, 39]}),
    ("mermaid", {"hand": THREE, "drawn": "mermaid, shell"}),
    ("mermaid", {"hand": f"{THREE}, {FIVE}", "drawn": "captain, mermaid"}),
    ("mermaid", {"hand": THREE, "drawn": "crab, mermaid", "players": 3}),
    ("mermaid", {"hand": THREE, "drawn": "shell, mermaid, boat, fish, shark", "rules": SALT}),
    ("mermaid", {"hand": THREE, "pile": "left", "left": "octopus", "left_under": "mermaid, boat"}),
    ("right", {"hand": THREE, "decision": "pile", "right": "fish", "right_under": "mermaid"}),
    ("crabs", {"hand": f"{THREE}, 2 crabs", "decision": "lay", "left": "mermaid"}),
    ("boats", {"hand": f"{THREE}, 2 boats", "decision": "lay", "right": "mermaid"}),
    (
        "mermaid",
        {"hand": "2 mermaids", "drawn": "mermaid, crab", "event": "mermaid-dance", "rules": PEPPER},
    ),
    (
        "left",
        {"hand": THREE, "left": "mermaid", "decision": "take", "event": "tornado", "rules": PEPPER},
    ),
]
_THEY_NEED_ONE = {"opponent_known": THREE, "score": [10, 10]}
DENIED_MERMAIDS = [
    (
        "left|deck",
        {
            "hand": "sailor",
            "left": "mermaid",
            "right": "sailor",
            "decision": "take",
            **_THEY_NEED_ONE,
        },
    ),
    ("mermaid", {"hand": "octopus", "drawn": "mermaid, octopus", **_THEY_NEED_ONE}),
    (
        "right",
        {"hand": "shell", "drawn": "boat", "left": "fish", "right": "mermaid", **_THEY_NEED_ONE},
    ),
]
_NO_HAND = {"decision": "lay", "opponent_hand_size": 0}
EMPTY_STEALS = [
    ("nothing", {"hand": "swimmer, shark", **_NO_HAND}),
    ("nothing", {"hand": "swimmer, shark, shell, octopus", **_NO_HAND}),
    ("nothing", {"hand": "swimmer, shark", **_NO_HAND, "opponent_hand_size": [0, 0], "players": 3}),
    ("crabs|fish|nothing", {"hand": "2 crabs, 2 fish, swimmer, shark", **_NO_HAND}),
]
LAST_GOES = [
    last_go("left", FIVE, left="captain", right="shell"),
    last_go("right", "sailor, 3 shells", left="boat", right="sailor"),
    last_go("right", "3 penguins", left="fish", right="colony"),
    last_go("left", "4 shells", left="shell", right="penguin"),
    last_go("captain", FIVE, drawn="captain, crab"),
    last_go("shell", "4 shells", drawn="penguin, shell"),
    last_go("colony", "2 penguins, 2 shells", drawn="colony, penguin"),
    last_go("crabs", f"{FIVE}, grey crab, green crab", decision="lay", left="captain"),
    last_go("boats", f"{FIVE}, 2 boats", decision="lay", right="captain"),
    last_go("fish", f"{FIVE}, 2 fish, penguin", decision="lay", deck=36),
    last_go("captain", FIVE, pile="left", left="shell", left_under="captain, fish"),
]
POSITIONS = WINNING_STOPS + LOSING_STOPS + FOURTH_MERMAIDS + DENIED_MERMAIDS + EMPTY_STEALS
POSITIONS += LAST_GOES


def parts(right, said):
    said = dict(said)
    return set(right.split("|")), seasim.Rules(**said.pop("rules", {})), said


def kind(key):
    return key.partition(":")[0]


@pytest.mark.parametrize(("right", "said"), POSITIONS)
def test_the_advice_and_the_master_are_right(right, said, monkeypatch):
    samples = 600 if (right, said) in DENIED_MERMAIDS + EMPTY_STEALS else 200  # closer choices
    right, rules, said = parts(right, said)
    asked, described = [], Question.described
    monkeypatch.setattr(Question, "described", lambda *a: asked.append(described(*a)) or asked[-1])
    advice = seasim.advise(**said, rules=rules, samples=samples, flip=False)
    assert kind(advice.best) in right

    (question,) = asked
    _, lineup = set_table([resolve("master")] * advice.players, rules)
    played = set()
    for game, actions, _ in question.examples:
        action = option_of(decide(game, lineup))
        played |= {kind(question.names[n].key) for n in actions if actions[n] == action}
    assert len(question.examples) > 8 and played and played <= right


@pytest.mark.parametrize("players", [2, 4])
def test_no_assumed_opponent_passes_up_a_fourth_mermaid(players):
    known = [THREE, *[None] * (players - 2)]
    said = {"hand": "octopus", "drawn": "mermaid, octopus", "opponent_known": known}
    said["players"] = players
    assert seasim.advise(**said, samples=100).options["octopus"]["win_probability"] == 0


def test_laying_the_fish_first_does_not_waste_the_steal():
    hand = "2 crabs, 2 fish, swimmer, shark"
    options = seasim.advise(hand=hand, **_NO_HAND, samples=2000, flip=False).options
    assert options["fish"]["loss"] < 0.025 < options["swimmer-shark"]["loss"]
