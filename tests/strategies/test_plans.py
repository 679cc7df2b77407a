"""The chains of crabs and boats that are played out for the master's network."""

import pytest

from simulator.cards import KIND_OF, NO_CARD
from simulator.kinds import Kind
from simulator.moves import Place
from simulator.play import view_of
from simulator.view import View
from strategies.master.plans import Plan
from tests.positions import Position


def plan_in(position):
    plan = Plan()
    plan.begin(view_of(position.game, View()))
    return plan


def kinds_of(cards):
    return " ".join(Kind(KIND_OF[card]).label for card in cards)


def fetched(plan):
    return kinds_of(iter(lambda: plan.fetch(plan.duo), NO_CARD))


@pytest.mark.parametrize(
    ("hand", "left", "right", "expected"),
    [
        ("crab crab octopus", "octopus fish", "shell", "octopus"),
        ("boat boat octopus", "octopus fish", "shell", ""),  # it is buried, so the boats draw
        ("boat boat octopus", "fish octopus", "shell", "octopus"),
        ("crab crab boat octopus", "boat fish", "octopus", "boat octopus"),
        ("crab crab crab shell", "shell crab fish", "penguin", "crab shell"),
        ("crab octopus", "octopus", "crab", ""),
    ],
)
def test_a_chain_fetches_what_a_player_would(hand, left, right, expected):
    assert fetched(plan_in(Position(hand, left=left, right=right))) == expected


def test_taking_a_top_can_start_a_chain_and_uncovers_the_next_card():
    position = Position("boat shell", left="fish shell boat", right="penguin")
    plan = plan_in(position)
    plan.take(Place.LEFT)
    assert fetched(plan) == "shell" and plan.holding.points == 3
    assert kinds_of(map(plan.top, range(2))) == "fish penguin"
    assert position.game.seats[0].holding.points == 0


def test_crabs_fetch_back_a_rejected_card():
    position = Position("crab crab octopus", "octopus", left="fish", right="shell")
    plan = plan_in(position)
    plan.reject(position.game.seats[1].holding.hand.bit_length() - 1)
    assert fetched(plan) == "octopus"
    assert kinds_of(map(plan.top, range(2))) == "fish shell"
