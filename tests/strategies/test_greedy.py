"""The reference strategy: each of its rules, then its published figures."""

import math

import pytest

from seasim.reading.inputs import lineup_of
from seasim.records.options import option_key
from seasim.running.jobs import Matches, Stop, set_table
from simulator.moves import PROCEED, Place
from simulator.play import decide
from simulator.rules import Rules
from simulator.tally import WIN
from tests.positions import Position

TAKE = "0 take left captain"
DUOS = "boat boat swimmer shark"


def move_of(position, spec="greedy"):
    _, lineup = set_table(lineup_of([spec] * len(position.seats)), position.rules)
    return option_key(position.game, decide(position.game, lineup))


@pytest.mark.parametrize(
    ("hand", "piles", "expected"),
    [
        ("shell octopus", {"left": "shell", "right": "octopus"}, "right"),
        ("crab boat", {"left": "crab", "right": "boat"}, "left"),
        ("", {"left": "shell", "right": "octopus"}, "deck"),
        ("", {"left": "", "right": "octopus", "deck": ""}, "right"),
    ],
)
def test_it_takes_the_better_top_if_that_gains_anything(hand, piles, expected):
    assert move_of(Position(hand, **piles)) == expected


@pytest.mark.parametrize(("hand", "expected"), [("shell:black", "shell:grey"), ("", "shoal:grey")])
def test_it_keeps_the_higher_gain_or_the_first_drawn(hand, expected):
    position = Position(hand, deck="shoal shell:grey")
    position.director.act(Place.DECK)
    position.director.deal(position.game.secrets.deck.cards[:2])
    assert move_of(position) == expected


@pytest.mark.parametrize(("left", "expected"), [("crab crab", "right"), ("crab", "left")])
def test_it_discards_on_the_lower_pile(left, expected):
    position = Position(left=left)
    position.director.act(Place.DECK)
    position.director.act(PROCEED)
    position.director.act(position.game.seats[0].offered[0])
    assert move_of(position) == expected


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        (f"{DUOS} crab crab fish fish", "fish"),
        (f"{DUOS} crab crab", "crabs"),
        (DUOS, "swimmer-shark"),
        ("boat boat", "boats"),
    ],
)
def test_it_lays_duos_in_a_fixed_order(hand, expected):
    assert move_of(Position(hand).play(TAKE)) == expected


def test_its_crabs_search_the_higher_pile_for_the_best_card_nearest_the_top():
    right = "shell:green shell:black shell:yellow shoal"
    position = Position("crab:grey crab:green shell:grey", left="boat captain", right=right)
    assert move_of(position.play(TAKE, "0 duo crab:grey crab:green")) == "right"
    position.director.act(Place.RIGHT)
    assert move_of(position) == "shell:yellow"


def test_it_steals_from_the_fullest_hand_that_plays_soonest():
    position = Position("swimmer:black shark:black", "crab", "crab boat", "fish shell")
    assert move_of(position.play(TAKE, "0 duo swimmer:black shark:black")) == "seat-2"


def test_it_calls_at_the_first_chance():
    position = Position("octopus octopus octopus penguin").play(TAKE)
    assert move_of(position) == "stop"
    assert move_of(position, "greedy:call=last-chance") == "last-chance"


def assert_near(counts, totals, expected, rounding):
    """Within four standard errors, judged by the spread between the tally's batches."""
    ratios = counts / totals
    error = ratios.std(ddof=1) / math.sqrt(len(ratios))
    assert abs(counts.sum() / totals.sum() - expected) < 4 * error + rounding


def play(*specs):
    return Matches(lineup_of(specs), Rules(), 1).play(0, 32_000 // len(specs), Stop())


@pytest.mark.parametrize(
    ("players", "call", "rounds", "turns", "starter_wins", "bets_won"),
    [
        (2, "stop", 6.676, 12.331, 0.545, None),
        (2, "last-chance", 5.879, 13.330, 0.541, 0.890),
        (3, "stop", 6.267, 16.906, 0.367, None),
        (4, "stop", 5.614, 21.289, 0.276, None),
    ],
)
def test_self_play_gives_the_reference_figures(
    players, call, rounds, turns, starter_wins, bets_won
):
    counts = play(*[f"greedy:call={call}"] * players)
    assert_near(counts["rounds"], counts["matches"], rounds, 0.001)
    assert_near(counts["goes"], counts["rounds"], turns, 0.001)
    assert_near(counts["seat_wins"][:, 0], WIN * counts["matches"], starter_wins, 0.001)
    if bets_won:
        assert_near(counts["bets_won"].sum(axis=1), counts["bets"].sum(axis=1), bets_won, 0.001)


def test_betting_beats_stopping_as_often_as_the_reference_says():
    counts = play("greedy:call=last-chance", "greedy")
    assert_near(counts["wins"][:, 0], WIN * counts["matches"], 0.752, 0.001)
