"""Where a position has one plain cause, the reasons name it, whatever cards are sampled."""

import pytest

import seasim

SALT, PEPPER = {"rules": seasim.Rules("salt")}, {"rules": seasim.Rules("pepper")}
LEVEL, TAKE, LAY = {"score": [10, 10]}, {"decision": "take"}, {"decision": "lay"}
BLUES = "light-blue crab, light-blue fish, light-blue shell"
VICTIM = {"played": "swimmer, shark", "decision": "victim", "players": 3}


def bet_of(points):
    return {"caller": 1, "opponent_points": points, "score": [20, 20]}


PLAIN_CAUSES = [
    # Calls
    ("the bet holds", {"points": 10, "opponent_cards": 6, **LEVEL}),
    ("the bet holds", {"points": 10, "players": 3, "score": [5, 5, 5], "opponent_cards": [5, 5]}),
    ("next round's start", {"points": 7, "opponent_cards": 8, "colour_bonus": 2, **LEVEL}),
    ("win the match this round", {"points": 7, "score": [34, 30], "opponent_cards": 8}),
    ("you reach 40", {"points": 8, "score": [32, 20], "opponent_cards": 9}),
    ("the deck runs out", {"points": 9, "deck": 0, "opponent_cards": 3, **LEVEL}),
    ("a last mermaid", {"points": 7, "left": "mermaid", "opponent_known": "3 mermaids", **LEVEL}),
    # Taking
    ("wins the match at once", {"hand": "3 mermaids", "left": "mermaid", **TAKE}),
    ("the sailor adds 5 points", {"hand": "sailor", "left": "sailor", "right": "fish", **TAKE}),
    (
        "the captain adds 6 points",
        {"hand": "2 sailors", "left": "boat", "right": "captain", **TAKE},
    ),
    (
        "take the captain",
        {
            "hand": "crab, 2 sailors",
            "left": "crab",
            "left_under": "captain",
            "right": "shell",
            **TAKE,
        },
    ),
    (
        "gives another go",
        {"hand": "boat, 2 shells", "drawn": "boat, captain"},
    ),
    ("a choice of two", {"hand": "shell", "left": "shoal", "right": "captain", **TAKE}),
    (
        "known cards",
        {
            "hand": "shell",
            "left": "captain",
            "right": "empty",
            "opponent_known": "2 sailors",
            **TAKE,
        },
    ),
    # Keeping
    (
        "a last mermaid",
        {"hand": "octopus", "drawn": "mermaid, octopus", "opponent_known": "3 mermaids", **LEVEL},
    ),
    (
        "steals a card",
        {"hand": "shark, shell", "drawn": "swimmer, penguin", "opponent_hand_size": 4},
    ),
    ("the octopus adds 3 points", {"hand": "2 octopus", "drawn": "octopus, shoal"}),
    ("draws a deck card", {"hand": "fish", "drawn": "fish, captain"}),
    (
        "the sailor is left for the opponent",
        {"hand": "shell", "drawn": "sailor, shoal", "opponent_known": "sailor"},
    ),
    ("the next octopus adds 3 points", {"hand": "none", "drawn": "octopus, shoal"}),
    (
        "the angelfish gives you",
        {
            "hand": "shell",
            "drawn": "green octopus, yellow octopus",
            "left": "green crab",
            "right": "black fish",
            "event": "angelfish",
            **PEPPER,
        },
    ),
    ("under the dolphins", {"hand": "boat", "drawn": "shell, crab", "event": "dolphins", **PEPPER}),
    # Discarding
    (
        "the octopus is left for",
        {
            "hand": "shell",
            "drawn": "boat",
            "left": "octopus",
            "right": "fish",
            "opponent_known": "2 octopus",
        },
    ),
    (
        "a last mermaid",
        {
            "hand": "shell",
            "drawn": "boat",
            "left": "fish",
            "right": "mermaid",
            "opponent_known": "3 mermaids",
            **LEVEL,
        },
    ),
    (
        "makes a duo there",
        {
            "hand": "3 octopus",
            "drawn": "shoal",
            "left": "shark",
            "right": "captain",
            "opponent_known": "swimmer",
        },
    ),
    (
        "take the captain",
        {"hand": "2 boats, 2 sailors", "drawn": "shoal", "left": "captain", "right": "lighthouse"},
    ),
    # Laying
    (
        "take the captain",
        {"hand": "2 crabs, 2 sailors", "left": "shell", "left_under": "captain", **LAY},
    ),
    ("take the colony", {"hand": "2 boats, 3 penguins", "right": "colony", **LAY}),
    ("you can still call", {"hand": "2 boats, 4 shells", **LAY, **LEVEL}),
    ("no card to steal", {"hand": "swimmer, shark", "opponent_hand_size": 0, **LAY}),
    (
        "steals a card",
        {
            "hand": "swimmer, shark, 2 shells",
            "opponent_known": "3 octopus",
            "opponent_hand_size": 3,
            **LAY,
        },
    ),
    # A last go
    (
        "colour bonus from 3 to 4",
        {"hand": BLUES, "left": "light-blue boat", "right": "yellow octopus", **bet_of(12)},
    ),
    ("no later go", {"hand": "2 fish, 2 sailors", **LAY, **bet_of(7)}),
    ("beat the bet of 7", {"hand": "2 sailors", "left": "captain", "right": "shell", **bet_of(7)}),
    ("beat the bet of 7", {"hand": "4 shells", "drawn": "penguin, shell", **bet_of(7)}),
    # The duos' and events' own choices
    (
        "the captain adds 6 points",
        {
            "hand": "2 sailors",
            "decision": "pile",
            "left": "shoal",
            "left_under": "captain",
            "left_size": 2,
            "right": "lighthouse",
            "right_size": 1,
        },
    ),
    (
        "the octopus adds 3 points",
        {"hand": "octopus", "pile": "left", "left": "shoal", "left_under": "octopus"},
    ),
    (
        "holds the octopus",
        {
            "hand": "octopus",
            "opponent_known": ["2 octopus", "crab"],
            "opponent_hand_size": [2, 4],
            **VICTIM,
        },
    ),
    (
        "only 3, so this slows the greater threat; they hold 5 and 5 cards",
        {"hand": "shell", "score": [20, 3, 28], "opponent_hand_size": [5, 5], **VICTIM},
    ),
    ("the sailor adds 5 points", {"hand": "sailor", "drawn": "sailor, shoal, captain", **SALT}),
    (
        "the sailor adds 5 points",
        {"hand": "sailor, shoal", "victim": 1, "opponent_known": "sailor, boat", **PEPPER},
    ),
    (
        "costs you nothing",
        {
            "hand": "2 octopus, shoal",
            "victim": 1,
            "wanted": "boat",
            "opponent_known": "boat",
            **PEPPER,
        },
    ),
    (
        "more points",
        {"hand": "lighthouse", "decision": "rob", "opponent_played": "2 boats, 2 crabs", **PEPPER},
    ),
    (
        "the captain adds 6 points",
        {
            "hand": "2 sailors",
            "decision": "angelfish",
            "left": "captain",
            "right": "light-orange swimmer",
            "score": [20, 0],
            **PEPPER,
        },
    ),
    (
        "under the dolphins",
        {"held_event": "sunfish", "new_event": "dolphins", "score": [5, 15], **PEPPER},
    ),
]


@pytest.mark.parametrize(("cause", "said"), PLAIN_CAUSES)
def test_a_plain_cause_is_named(cause, said):
    told = seasim.advise(**said, samples=800, flip=False).why
    assert cause in " ".join(text.lower() for text in told if not text.startswith("On the other"))
