from collections import Counter
from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import seasim
from tests.twin import cards

TWIN = cards.Deck()
DECK = TWIN.cards


def colourings(named, vague):
    """Every way to give colours to the kinds in `vague`."""
    spare = list((Counter(DECK) - Counter(named)).elements())
    choices = [
        set(combinations([card for card in spare if cards.kind(card) == kind], number))
        for kind, number in Counter(vague).items()
    ]
    return [[*named, *(card for some in way for card in some)] for way in product(*choices)]


@given(st.permutations(DECK[:49] + DECK[58:]), st.integers(0, 4), st.integers(0, 4), st.booleans())
def test_ranges_are_those_of_trying_every_colour(shuffled, mermaids, missing, white):
    named = shuffled[missing:7] + ["mermaid:white"] * mermaids
    vague = [cards.kind(card) for card in shuffled[:missing]]
    hands = colourings(named, vague)
    points = [TWIN.points(hand, white=white) for hand in hands]
    bonuses = [cards.colour_bonus(hand, white) for hand in hands]
    score = seasim.score(named + vague, rules=seasim.Rules(white_is_colour=white))
    assert score.points_range == (min(points), max(points))
    assert score.colour_bonus_range == (min(bonuses), max(bonuses))
    assert sum(score.breakdown.values()) == score.points == min(points)


def test_the_even_spread_moves_an_earlier_card_out_of_the_way():
    assert seasim.score("penguin, sailor, sailor:orange, lighthouse").colour_bonus_range == (1, 2)
    assert seasim.score("penguin, jellyfish, sailor:pink").colour_bonus_range == (1, 3)


def test_the_whole_deck_without_colours_has_only_one_score():
    score = seasim.score([cards.kind(card) for card in DECK])
    assert (score.points, score.exact) == (TWIN.points(DECK), True)


def test_a_starfish_in_hand_needs_an_unlaid_duo():
    assert seasim.score("starfish, 2 fish").points == 3
    assert seasim.score("starfish", played="2 fish").points == 1
    assert seasim.score("", played="2 fish, starfish").points == 3


def test_the_shield_counts_for_nothing():
    score = seasim.score(["shell:black", "crab:grey"], ["shell:grey"], ["coral-reef"])
    assert (score.points, score.colour_bonus) == (0, 1)


def test_whether_a_call_is_allowed_can_depend_on_colours():
    assert seasim.score("3 octopus").can_call is False
    assert seasim.score("3 octopus, penguin").can_call is True
    assert (
        seasim.score("2 sailors, penguin, mermaid", rules=seasim.Rules(call_points=8)).can_call
        is None
    )


@pytest.mark.parametrize(
    ("hand", "played", "events", "message"),
    [
        ("", "3 crabs", "", "no partner"),
        ("", "2 sharks", "", "water-rodeo"),
        ("", "shell", "", "coral-reef"),
        ("", "starfish", "", "with a duo"),
        ("", "2 octopus", "", "only duos are laid"),
        ("crab:grey", "crab:grey, crab", "", "only 1 grey crab"),
        ("crab", "", "kraken, tornado, diodon", "at most two events"),
    ],
)
def test_an_impossible_holding_is_refused(hand, played, events, message):
    with pytest.raises(seasim.SeasimError, match=message):
        seasim.score(hand, played, events)
