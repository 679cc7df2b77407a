"""What cards score, as the rulebook says it, and the table of gains that is built from that."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import accumulate, product

from simulator.cards import KIND_COPIES, KIND_OF
from simulator.events import Event
from simulator.kinds import (
    FAMILIES,
    FAMILY_FIELD,
    FAMILY_OF,
    FAMILY_SHIFT,
    KIND_SHIFT,
    SETS,
    Kind,
    count,
    family_state,
)
from simulator.native import Byte, Code, Lookup, Switched, kernel, switched
from simulator.variant import SAME_DUO, cards_in_force


class Source(Code):
    """Where points come from."""

    DUOS = 0
    SHELLS = 1
    OCTOPUSES = 2
    PENGUINS = 3
    SAILORS = 4
    MULTIPLIERS = 5
    MERMAIDS = 6
    STARFISH = 7
    SEAHORSE = 8
    COLOUR_BONUS = 9


SOURCES = len(Source)
COLLECTIONS = sum(1 << kind for kind in SETS)
_SIZES = 17  # of a set: any that a kinds word can count, and one more for the seahorse


def _set_points() -> Iterator[int]:
    """A set's last figure holds for more cards, and so does that of all that there are."""
    for kind in SETS:
        figures = (0, *cards_in_force().points[kind][: KIND_COPIES[kind]])
        yield from (figures[min(size, len(figures) - 1)] for size in range(_SIZES))


_SET_POINTS = Switched(_set_points, Byte)
WORTH = Switched(
    lambda: (max(cards_in_force().points[SAME_DUO.get(k, k)], default=0) for k in Kind), Byte
)
"""By kind: its duo's points, a multiplier's for each card, or a starfish's in a trio."""


@kernel
def duos(kinds: int) -> int:
    """The most duos that these cards make."""
    crabs = count(kinds, Kind.CRAB) + count(kinds, Kind.LOBSTER)
    partners = count(kinds, Kind.SHARK) + count(kinds, Kind.JELLYFISH)
    pairs = (crabs >> 1) + (count(kinds, Kind.BOAT) >> 1) + (count(kinds, Kind.FISH) >> 1)
    return pairs + min(count(kinds, Kind.SWIMMER), partners)


@kernel
def duo_points(kinds: int) -> int:
    """What those duos score."""
    crabs = count(kinds, Kind.CRAB) + count(kinds, Kind.LOBSTER)
    partners = count(kinds, Kind.SHARK) + count(kinds, Kind.JELLYFISH)
    return (
        WORTH[Kind.CRAB] * (crabs >> 1)
        + WORTH[Kind.BOAT] * (count(kinds, Kind.BOAT) >> 1)
        + WORTH[Kind.FISH] * (count(kinds, Kind.FISH) >> 1)
        + WORTH[Kind.SWIMMER] * min(count(kinds, Kind.SWIMMER), partners)
    )


@kernel
def set_points(kind: int, size: int, events: int) -> int:
    """What `size` shells, octopuses, penguins or sailors score."""
    if kind == Kind.SHELL and events >> Event.SHELL_DANCE & 1:
        return 2 * min(size, KIND_COPIES[kind])
    if kind == Kind.OCTOPUS and events >> Event.KRAKEN & 1:
        return min(size, KIND_COPIES[kind])
    return _SET_POINTS[(kind - Kind.SHELL) * _SIZES + size]


@kernel
def collection_points(kinds: int, kind: int, events: int) -> int:
    return set_points(kind, count(kinds, kind), events)


@kernel
def _multiplied(kinds: int, multiplier: int, kind: int) -> int:
    return WORTH[multiplier] * count(kinds, multiplier) * count(kinds, kind)


@kernel
def multiplier_points(kinds: int) -> int:
    return (
        _multiplied(kinds, Kind.LIGHTHOUSE, Kind.BOAT)
        + _multiplied(kinds, Kind.SHOAL, Kind.FISH)
        + _multiplied(kinds, Kind.BASKET, Kind.CRAB)
        + _multiplied(kinds, Kind.COLONY, Kind.PENGUIN)
        + _multiplied(kinds, Kind.CAPTAIN, Kind.SAILOR)
    )


@kernel
def _one_more(kinds: int, kind: int, events: int) -> int:
    size = count(kinds, kind)
    return (size > 0) * (set_points(kind, size + 1, events) - set_points(kind, size, events))


@kernel
def seahorse_points(kinds: int, events: int) -> int:
    if not count(kinds, Kind.SEAHORSE):
        return 0
    return max(
        max(_one_more(kinds, Kind.SHELL, events), _one_more(kinds, Kind.OCTOPUS, events)),
        max(_one_more(kinds, Kind.PENGUIN, events), _one_more(kinds, Kind.SAILOR, events)),
    )


@kernel
def set_and_multiplier_points(kinds: int, events: int) -> int:
    return (
        collection_points(kinds, Kind.SHELL, events)
        + collection_points(kinds, Kind.OCTOPUS, events)
        + collection_points(kinds, Kind.PENGUIN, events)
        + collection_points(kinds, Kind.SAILOR, events)
        + multiplier_points(kinds)
    )


# Rows are packed end to end. At a round distance apart, they would compete for cache lines.
_KIND_ROW = Lookup(accumulate((field + 1 for field in FAMILY_FIELD), initial=0))
CELLS = _KIND_ROW[-1]
_CELL_ROW = Switched(lambda: (_KIND_ROW[kind] for kind in KIND_OF))
_CELL_SHIFT = Switched(lambda: (FAMILY_SHIFT[kind] for kind in KIND_OF), Byte)
_CELL_FIELD = Switched(lambda: (FAMILY_FIELD[kind] for kind in KIND_OF))


def _holdings() -> list[tuple[int, int, Kind]]:
    """Each way to hold a kind's family that leaves one of it to take: its cell, word and kind."""
    return [
        (_KIND_ROW[kind] + family_state(kinds, kind), kinds, kind)
        for family in FAMILIES
        for counts in product(*(range(KIND_COPIES[kind] + 1) for kind in family))
        for kinds in [sum(n << KIND_SHIFT[kind] for kind, n in zip(family, counts, strict=True))]
        for kind in family
        if count(kinds, kind) < KIND_COPIES[kind]
    ]


HOLDINGS = switched(_holdings)


def tabulate(value: Callable[[int, Kind], int]) -> list[int]:
    """`value(kinds, kind)` in the cell of each of `HOLDINGS`."""
    table = [0] * CELLS
    for at, kinds, kind in HOLDINGS:
        table[at] = value(kinds, kind)
    return table


@kernel
def cell(kinds: int, card: int) -> int:
    """Where a table made by `tabulate` has the value for taking `card`."""
    return _CELL_ROW[card] + (kinds >> _CELL_SHIFT[card] & _CELL_FIELD[card])


def with_one_more(kinds: int, kind: int) -> int:
    return kinds + (1 << KIND_SHIFT[kind])


@kernel
def plain_points(kinds: int) -> int:
    """Leaving out mermaids, starfish, the seahorse and events."""
    return duo_points(kinds) + set_and_multiplier_points(kinds, 0)


def _gains() -> list[int]:
    points = cache(plain_points)
    return tabulate(lambda kinds, kind: points(with_one_more(kinds, kind)) - points(kinds))


_GAINS = Switched(_gains, Byte)


@kernel
def plain_gain(kinds: int, kind: int) -> int:
    """What one more of `kind` adds to `plain_points`."""
    return _GAINS[_KIND_ROW[kind] + family_state(kinds, kind)]


@kernel
def card_gain(kinds: int, card: int) -> int:
    """The `plain_gain` of a card's kind, a step sooner."""
    return _GAINS[cell(kinds, card)]


_NEVER_PACKED = (Kind.LOBSTER, Kind.STARFISH, Kind.SEAHORSE)
_TABLED = [kind for kind in Kind if kind not in (*_NEVER_PACKED, Kind.JELLYFISH)]
_SHIFTS: dict[int, int] = {kind: 4 * slot for slot, kind in enumerate(_TABLED)}
_SHIFTS[Kind.JELLYFISH] = _SHIFTS[Kind.SHARK]
_ALWAYS_ZERO = 4 * len(_TABLED)
_MOST_PACKED = 15
GAIN_SHIFT = Switched(lambda: (_SHIFTS.get(kind, _ALWAYS_ZERO) for kind in KIND_OF), Byte)
"""Where a card's gain is, in a word of sixteen gains. A jellyfish gains what a shark does."""
MERMAID_GAIN_SHIFT = _SHIFTS[Kind.MERMAID]


def _packed_gains(kinds: int, among: Iterable[Kind]) -> int:
    gains = {
        min(plain_gain(kinds, kind), _MOST_PACKED) << _SHIFTS[kind]
        for kind in among
        if kind in _SHIFTS
    }
    return sum(gains)  # of a set, so that the shark and the jellyfish count once


def _change(kinds: int, kind: Kind) -> int:
    family = FAMILY_OF[kind]
    return _packed_gains(with_one_more(kinds, kind), family) - _packed_gains(kinds, family)


def unpacked_kinds() -> set[int]:
    """Those whose gain is not, or not always, in the word of gains."""
    too_large = (kind for at, _, kind in HOLDINGS if _GAINS[at] > _MOST_PACKED)
    # A shark's gain stands for a jellyfish's, and is not tabled if there is no shark left to take.
    sharks = [Kind.JELLYFISH, Kind.SHARK] * (KIND_COPIES[Kind.SHARK] < KIND_COPIES[Kind.SWIMMER])
    return {*_NEVER_PACKED, *too_large, *sharks}


FIRST_GAINS = Switched(lambda: [_packed_gains(0, Kind)])
_CHANGES = Switched(lambda: tabulate(_change))


@kernel
def change_in_gains(kinds: int, card: int) -> int:
    """What taking `card` adds to the word of gains."""
    return _CHANGES[cell(kinds, card)]
