"""What translated code calls. These are compiled with the user's functions, checks included."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

from simulator.cards import CARD_NUMBERS, NAMES
from simulator.native import RAISED
from simulator.view import View
from strategies.custom.limits import Halt

EXACT = 2**53
"""Fractions can hold every whole number up to this."""


def stop(code: int) -> None:
    """End the decision for a `Halt`. Compiled, no `try` around the call catches it."""
    raise RuntimeError(code)


def multiply_add(a: float, b: float, c: float) -> float:
    """Compiled, it is rounded only once."""
    return a * b + c


def whole(answer: int) -> int:
    """Compiles only for whole numbers, where a plain conversion would round 0.7 down to 0."""
    return answer | 0


def rating(value: float) -> float:
    """What a built-in may be given by a helper that rates cards or options."""
    if math.isnan(value):
        stop(Halt.EXCEPTION)
    return value + 0


def plain(answer: int) -> int:
    """Larger numbers name cards to the engine, and negative ones stand for an exception."""
    if not 0 <= answer < CARD_NUMBERS:
        raise ValueError
    return answer


def inherited(view: View) -> int:
    answer = view.inherited()
    if answer < 0:
        stop(max(answer - RAISED, Halt.EXCEPTION))
    return answer


def member(members: Sequence[int], number: int) -> int:
    if not is_among(number, members):
        raise ValueError
    return whole(number)


def ordered(key: Any) -> Any:
    """With NaN among the keys, the result of a sort would depend on its method."""
    if key != key:
        stop(Halt.UNORDERED)
    return key


def is_among(wanted: Any, items: Iterable[Any]) -> bool:
    if wanted != wanted:  # Python would go by identity
        stop(Halt.UNORDERED)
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


def refill(row: Any, items: Sequence[Any]) -> None:
    """`row = items`, for a list in memory."""
    if len(items) != len(row):
        stop(Halt.LENGTH)
    for at in range(len(row)):
        row[at] = items[at]


def refill_rows(rows: Any, lists: Sequence[Any]) -> None:
    if len(lists) != len(rows):
        stop(Halt.LENGTH)
    for at in range(len(rows)):
        refill(rows[at], lists[at])


def whole_power(base: int, exponent: int) -> int:
    if exponent < 0:
        stop(Halt.NEGATIVE_POWER if base else Halt.EXCEPTION)
    result = 1
    while exponent:
        if exponent & 1:
            result *= base
        exponent >>= 1
        if exponent:
            base *= base
    return result


def signed_power(base: float, exponent: float) -> float:
    """For an exponent that may be negative, so that the power must be held as a fraction."""
    power: float = (base * 1.0) ** exponent
    if isinstance(base, int) and isinstance(exponent, int) and abs(power) >= EXACT:
        stop(Halt.INEXACT)
    return power


def rounded(number: float, digits: int) -> float:
    """As `round`, which goes by the exact value: 2.675 is stored as a little less, so is 2.67."""
    if abs(digits) > 22:  # larger powers of ten are not exact
        stop(Halt.DIGITS)
    scale = 10.0 ** abs(digits)
    scaled = number * scale if digits >= 0 else number / scale
    if not abs(scaled) < EXACT:
        return number
    nearest = float(round(scaled))
    if abs(scaled - nearest) == 0.5:
        lost = multiply_add(number, scale, -scaled)
        lost = lost if digits >= 0 else multiply_add(-scaled, scale, number)
        nearest = scaled + math.copysign(0.5, lost) if lost else nearest
    return math.copysign(nearest / scale if digits >= 0 else nearest * scale, number)


def lost_in_adding(total: float, term: float) -> float:
    """From Python 3.12, `sum` keeps what rounding drops (Neumaier's method)."""
    larger, smaller = (total, term) if abs(total) >= abs(term) else (term, total)
    return larger - (total + term) + smaller


def name_of(card: int) -> str:
    """A card in words, such as `shell:black`, to print with --debug. It is never compiled."""
    return NAMES.get(card, "no card")


FUNCTIONS = (
    *(whole, rating, plain, inherited, member, ordered, is_among, item, get, assigned),
    *(whole_power, signed_power, rounded, lost_in_adding, refill, refill_rows),
)
