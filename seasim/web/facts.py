"""What the page needs to know of the game: its cards, events and strategies."""

from collections.abc import Collection
from typing import Any

from seasim.advice.assumptions import DEFAULT_STRATEGY
from simulator.cards import CARDS, COPIES, KIND_OF, NAMES, SALT_KINDS, Kind
from simulator.errors import unknown
from simulator.events import Event
from simulator.rules import EXPANSIONS
from strategies.catalog import BUILT_IN, PRESETS, Contender

QUICK = ("random", "greedy", *PRESETS, "expert")
"""The strategies that advice can assume: it plays thousands of matches, so none that searches."""

# The deck in rows of at most six different cards, which is what a phone has room for.
_ROWS = (
    (Kind.CRAB,),
    (Kind.BOAT, Kind.LIGHTHOUSE),
    (Kind.FISH, Kind.SHOAL),
    (Kind.SHELL,),
    (Kind.SWIMMER,),
    (Kind.SHARK, Kind.MERMAID),
    (Kind.OCTOPUS, Kind.COLONY),
    (Kind.PENGUIN, Kind.SAILOR, Kind.CAPTAIN),
    (Kind.JELLYFISH, Kind.LOBSTER, Kind.BASKET),
    (Kind.STARFISH, Kind.SEAHORSE),
)
_EVENTS = {
    Event.KRAKEN: "Octopuses score 1 each.",
    Event.TORNADO: "Mermaids score nothing, though four still win.",
    Event.TREASURE_CHEST: "A call needs 10 points.",
    Event.DIODON: "STOP is not allowed.",
    Event.HERMIT_CRAB: "Crabs search both piles.",
    Event.SUNFISH: "Fish take two cards from the deck.",
    Event.WATER_RODEO: "Two swimmers swap a card, and two sharks take a laid duo.",
    Event.SHELL_DANCE: "Shells score 2 each.",
    Event.MERMAID_DANCE: "Three mermaids win.",
    Event.ANGELFISH: "If the pile tops share a colour after you take, you get one of them.",
    Event.DOLPHINS: "Discarding a collector card earns the top card of the deck.",
    Event.CORAL_REEF: "A shell laid face down shields you for the round.",
}


def facts() -> dict[str, Any]:
    return {
        "expansions": EXPANSIONS,
        "deck": [
            [_card(card) for kind in row for card in CARDS if KIND_OF[card] == kind]
            for row in _ROWS
        ],
        "events": {event.label: effect for event, effect in _EVENTS.items()},
        "strategies": [
            {"name": name, "description": built_in(name).description} for name in BUILT_IN
        ],
        "quick_strategies": QUICK,
        "default_strategy": DEFAULT_STRATEGY,
    }


def _card(card: int) -> dict[str, Any]:
    expansion = "salt" if KIND_OF[card] in SALT_KINDS else None
    return {"name": NAMES[card], "copies": COPIES[card], "expansion": expansion}


def built_in(name: str, allowed: Collection[str] = BUILT_IN) -> Contender:
    """The only way from a request to a strategy: never a file, code or parameters."""
    if name not in allowed:
        raise unknown("built-in strategy", name, allowed)
    return Contender(name)
