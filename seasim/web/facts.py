"""What the page needs to know of the game: its cards, events and strategies."""

from collections.abc import Collection
from typing import Any

from seasim.web.form import fields
from seasim.web.lessons import CARD_LESSONS, EVENT_LESSONS, lessons
from simulator.cards import CARDS, COPIES, KIND_OF, NAMES
from simulator.errors import unknown
from simulator.kinds import SALT_KINDS, Kind
from simulator.rules import EXPANSIONS
from strategies.catalog import BUILT_IN, LISTED, PRESETS, STYLES, Contender

QUICK = ("random", "greedy", *PRESETS, *STYLES, "expert", "master")
"""The strategies that advice can assume: it plays thousands of matches, so none that searches."""

_LEVELS = ("beginner", "collector", "gambler", "regular", "expert", "master", "grandmaster")
"""Opponents from the weakest up."""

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


def facts() -> dict[str, Any]:
    return {
        "expansions": EXPANSIONS,
        "deck": [
            [_card(card) for kind in row for card in CARDS if KIND_OF[card] == kind]
            for row in _ROWS
        ],
        "kinds": {kind.label: lesson for kind, lesson in CARD_LESSONS.items()},
        "events": {event.label: lesson for event, lesson in EVENT_LESSONS.items()},
        "lessons": lessons(),
        "fields": fields(QUICK),
        "strategies": [
            {"name": name, "description": built_in(name).description} for name in LISTED
        ],
        "levels": _LEVELS,
    }


def _card(card: int) -> dict[str, Any]:
    expansion = "salt" if KIND_OF[card] in SALT_KINDS else None
    return {"name": NAMES[card], "copies": COPIES[card], "expansion": expansion}


def built_in(name: str, allowed: Collection[str] = BUILT_IN) -> Contender:
    """The only way from a request to a strategy: never a file, code or parameters."""
    if name not in allowed:
        raise unknown("built-in strategy", name, allowed)
    return Contender(name)
