"""What translated code calls. These are compiled with the user's functions, checks included."""

from collections.abc import Iterable, Sequence
from typing import Any

from simulator.cards import CARD_NUMBERS, NAMES
from simulator.view import View

MOST_LAPS = 10_000_000
"""How often the `while` loops of one function may go round."""


def whole(answer: int) -> int:
    """Compiles only for whole numbers, where a plain conversion would round 0.7 down to 0."""
    return answer | 0


def plain(answer: int) -> int:
    """Larger numbers name cards to the engine, and negative ones stand for an exception."""
    if not 0 <= answer < CARD_NUMBERS:
        raise ValueError
    return answer


def inherited(view: View) -> int:
    return plain(view.inherited())


def contains(items: Iterable[Any], wanted: Any) -> bool:
    for candidate in items:  # noqa: SIM110
        if candidate == wanted:
            return True
    return False


def item(keys: Sequence[Any], values: Sequence[Any], key: Any) -> Any:
    for at in range(len(keys)):
        if keys[at] == key:
            return values[at]
    raise KeyError


def get(keys: Sequence[Any], values: Sequence[Any], key: Any, default: Any) -> Any:
    for at in range(len(keys)):
        if keys[at] == key:
            return values[at]
    return default


def assigned(is_set: bool, value: Any) -> Any:
    if not is_set:
        raise UnboundLocalError
    return value


def lap(laps: int) -> int:
    if laps > MOST_LAPS:
        raise RuntimeError
    return laps + 1


def name_of(card: int) -> str:
    """A card in words, such as `shell:black`, to print with --debug. It is never compiled."""
    return NAMES.get(card, "no card")


FUNCTIONS = (whole, plain, inherited, contains, item, get, assigned, lap)
