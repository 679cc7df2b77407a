"""What cards score, as the rulebook says it, and the table of gains that is built from that."""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import accumulate, product

from simulator.cards import (
    FAMILIES,
    FAMILY_FIELD,
    FAMILY_OF,
    FAMILY_SHIFT,
    KIND_COPIES,
    KIND_OF,
    KIND_SHIFT,
    Kind,
    count,
    family_state,
)
from simulator.events import Event
from simulator.native import Code, Lookup, kernel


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
STARFISH_POINTS = 2
COLLECTIONS = sum(1 << kind for kind in (Kind.SHELL, Kind.OCTOPUS, Kind.PENGUIN, Kind.SAILOR))

# Each table repeats its last value once, for a seahorse beside a complete set.
_SHELLS = Lookup((0, 0, 2, 4, 6, 8, 10, 10))
_OCTOPUSES = Lookup((0, 0, 3, 6, 9, 12, 12))
_PENGUINS = Lookup((0, 1, 3, 5, 5))
_SAILORS = Lookup((0, 0, 5, 5))


@kernel
def duos(kinds: int) -> int:
    """The most duos that these cards make."""
    crabs = count(kinds, Kind.CRAB) + count(kinds, Kind.LOBSTER)
    partners = count(kinds, Kind.SHARK) + count(kinds, Kind.JELLYFISH)
    pairs = (crabs >> 1) + (count(kinds, Kind.BOAT) >> 1) + (count(kinds, Kind.FISH) >> 1)
    return pairs + min(count(kinds, Kind.SWIMMER), partners)


@kernel
def set_points(kind: int, size: int, events: int) -> int:
    """What `size` shells, octopuses, penguins or sailors score."""
    if kind == Kind.SHELL:
        dancing = events >> Event.SHELL_DANCE & 1
        return 2 * min(size, KIND_COPIES[kind]) if dancing else _SHELLS[size]
    if kind == Kind.OCTOPUS:
        return min(size, KIND_COPIES[kind]) if events >> Event.KRAKEN & 1 else _OCTOPUSES[size]
    return _PENGUINS[size] if kind == Kind.PENGUIN else _SAILORS[size]


@kernel
def collection_points(kinds: int, kind: int, events: int) -> int:
    return set_points(kind, count(kinds, kind), events)


@kernel
def multiplier_points(kinds: int) -> int:
    return (
        count(kinds, Kind.LIGHTHOUSE) * count(kinds, Kind.BOAT)
        + count(kinds, Kind.SHOAL) * count(kinds, Kind.FISH)
        + count(kinds, Kind.BASKET) * count(kinds, Kind.CRAB)
        + 2 * count(kinds, Kind.COLONY) * count(kinds, Kind.PENGUIN)
        + 3 * count(kinds, Kind.CAPTAIN) * count(kinds, Kind.SAILOR)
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
_CELL_ROW = Lookup(_KIND_ROW[kind] for kind in KIND_OF)
_CELL_SHIFT = Lookup(FAMILY_SHIFT[kind] for kind in KIND_OF)
_CELL_FIELD = Lookup(FAMILY_FIELD[kind] for kind in KIND_OF)


def tabulate(value: Callable[[int, Kind], int]) -> Lookup:
    """`value(kinds, kind)` for each way to hold a kind's family that leaves one of it to take."""
    table = [0] * _KIND_ROW[-1]
    for family in FAMILIES:
        for counts in product(*(range(KIND_COPIES[kind] + 1) for kind in family)):
            kinds = sum(n << KIND_SHIFT[kind] for kind, n in zip(family, counts, strict=True))
            for kind in family:
                if count(kinds, kind) < KIND_COPIES[kind]:
                    table[_KIND_ROW[kind] + family_state(kinds, kind)] = value(kinds, kind)
    return Lookup(table)


@kernel
def cell(kinds: int, card: int) -> int:
    """Where a table made by `tabulate` has the value for taking `card`."""
    return _CELL_ROW[card] + (kinds >> _CELL_SHIFT[card] & _CELL_FIELD[card])


def with_one_more(kinds: int, kind: int) -> int:
    return kinds + (1 << KIND_SHIFT[kind])


@cache
def _plain_points(kinds: int) -> int:
    return duos(kinds) + set_and_multiplier_points(kinds, 0)


_GAINS = tabulate(lambda kinds, k: _plain_points(with_one_more(kinds, k)) - _plain_points(kinds))


@kernel
def plain_gain(kinds: int, kind: int) -> int:
    """What one more of `kind` adds, leaving out mermaids, starfish, the seahorse and events."""
    return _GAINS[_KIND_ROW[kind] + family_state(kinds, kind)]


@kernel
def card_gain(kinds: int, card: int) -> int:
    """The `plain_gain` of a card's kind, a step sooner."""
    return _GAINS[cell(kinds, card)]


UNTABLED = (Kind.LOBSTER, Kind.STARFISH, Kind.SEAHORSE)
_TABLED = [kind for kind in Kind if kind not in (*UNTABLED, Kind.JELLYFISH)]
_SHIFTS: dict[int, int] = {kind: 4 * slot for slot, kind in enumerate(_TABLED)}
_SHIFTS[Kind.JELLYFISH] = _SHIFTS[Kind.SHARK]
_ALWAYS_ZERO = 4 * len(_TABLED)
GAIN_SHIFT = Lookup(_SHIFTS.get(kind, _ALWAYS_ZERO) for kind in KIND_OF)
"""Where a card's gain is, in a word of sixteen gains. A jellyfish gains what a shark does."""
MERMAID_GAIN_SHIFT = _SHIFTS[Kind.MERMAID]


def _packed_gains(kinds: int, among: Iterable[Kind]) -> int:
    gains = {plain_gain(kinds, kind) << _SHIFTS[kind] for kind in among if kind in _SHIFTS}
    return sum(gains)  # of a set, so that the shark and the jellyfish count once


def _change(kinds: int, kind: Kind) -> int:
    family = FAMILY_OF[kind]
    return _packed_gains(with_one_more(kinds, kind), family) - _packed_gains(kinds, family)


FIRST_GAINS = _packed_gains(0, Kind)
_CHANGES = tabulate(_change)


@kernel
def change_in_gains(kinds: int, card: int) -> int:
    """What taking `card` adds to the word of gains."""
    return _CHANGES[cell(kinds, card)]
