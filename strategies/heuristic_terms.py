"""The terms of the heuristic's sums, worked out beforehand for each way to hold a card's family.

Its decisions follow one another in a chain, so every conversion and product spared is time saved.
Each term is rounded as it would be if it were worked out on the spot.
"""

from functools import lru_cache
from typing import Annotated, Any, cast

import numpy as np

from simulator.cards import CARD_NUMBERS, KIND_COPIES, KIND_OF
from simulator.kinds import (
    FAMILY_FIELD,
    FAMILY_SHIFT,
    KIND_FIELD,
    KIND_SHIFT,
    KINDS,
    NO_KIND,
    Kind,
    count,
)
from simulator.native import Lookup, Row, Short, Struct, struct, switched, until_switched
from simulator.scoring import CELLS, HOLDINGS, cell, plain_gain, with_one_more

_FOLLOWS = {
    Kind.SWIMMER: Kind.SHARK,
    Kind.SHARK: Kind.SWIMMER,
    Kind.JELLYFISH: Kind.SWIMMER,
    Kind.LOBSTER: Kind.CRAB,
    Kind.LIGHTHOUSE: Kind.BOAT,
    Kind.SHOAL: Kind.FISH,
    Kind.BASKET: Kind.CRAB,
    Kind.COLONY: Kind.PENGUIN,
    Kind.CAPTAIN: Kind.SAILOR,
}
PARTNER = Lookup([*(_FOLLOWS.get(kind, kind) for kind in Kind), NO_KIND])
"""The kind that a card most wants to be followed by."""


def _has_waiting_partner(hand: int, kind: Kind) -> int:
    """Whether a card would make the duo whose effect it is valued for."""
    partners = count(hand, PARTNER[kind])
    return partners % 2 if PARTNER[kind] == kind else int(partners > count(hand, kind))


def _cells() -> list[Any]:
    """Arrays by cell: whether it makes a duo, its gain, and the number of its case.

    Then by case: a kind, and its partner's gain after it.
    """
    facts = np.zeros((CELLS, 3), int)
    for at, kinds, kind in HOLDINGS:
        follow_up = min(plain_gain(with_one_more(kinds, kind), PARTNER[kind]), _FOLLOW_UPS - 1)
        facts[at] = _has_waiting_partner(kinds, kind), plain_gain(kinds, kind), follow_up
    paired, gains, follow_ups = facts.T
    occurring, case = np.unique(_KIND_AT * _FOLLOW_UPS + follow_ups, return_inverse=True)
    return [paired, gains, case, *np.divmod(occurring[:, None], _FOLLOW_UPS)]


_FOLLOW_UPS = 16
_COUNTS = max(KIND_FIELD) + 2  # odd, or the rows would compete for the same cache lines
_KIND_AT = np.repeat(np.arange(KINDS + 1), np.add(FAMILY_FIELD, 1))
_CELL_FACTS = switched(_cells)


@struct
class _Card(Struct):
    """Where a card's terms are. In one record, they cost no register each."""

    row: int
    shift: int
    field: int
    partner_shift: int
    partner_field: int

    def cell(self, kinds: int) -> int:
        return self.row + (kinds >> self.shift & self.field)


@struct
class Terms(Struct):
    cards: Annotated[Row[_Card], CARD_NUMBERS]
    effects: Annotated[Row[float], CELLS]
    lures: Annotated[Row[float], CELLS]
    denials: Annotated[Row[float], CELLS]
    cases: Annotated[Row[Short], CELLS]  # where each cell's outlooks begin
    # For each kind and partner's gain that occur together, by the partners placed.
    outlooks: Annotated[Row[float], (KINDS + 1) * _FOLLOW_UPS * _COUNTS]

    def effect(self, card: int, hand: int) -> float:
        """What the effect is worth of the duo that a card makes with a hand, if it makes one."""
        return self.effects[self._card(card).cell(hand)]

    def lure(self, card: int, kinds: int) -> float:
        """A card's appetite, plus what it adds to these kinds."""
        return self.lures[self._card(card).cell(kinds)]

    def denial(self, card: int, kinds: int) -> float:
        """What it is worth to keep a card from a player with these kinds."""
        return self.denials[self._card(card).cell(kinds)]

    def outlook(self, card: int, kinds: int, placed: int) -> float:
        """A card's appetite, plus the hope of what each unseen partner would then add."""
        where = self._card(card)
        partners = placed >> where.partner_shift & where.partner_field
        return self.outlooks[self.cases[where.cell(kinds)] + partners]

    def _card(self, card: int) -> _Card:
        if card < 0 or card >= CARD_NUMBERS:
            raise IndexError("no such card")
        return self.cards[card]


@until_switched
@lru_cache(maxsize=64)
def terms_for(
    appetites: tuple[float, ...], effects: tuple[float, ...], hope: float, denial: float
) -> Terms:
    """The first two are by kind. Players who differ only in calling share them, and the cache."""
    terms: Any = Terms()
    for card, kind in enumerate(KIND_OF):
        partner = KIND_SHIFT[PARTNER[kind]], KIND_FIELD[PARTNER[kind]]
        terms.cards[card] = _Card(cell(0, card), FAMILY_SHIFT[kind], FAMILY_FIELD[kind], *partner)
    paired, gains, case, kinds, follow_up = _CELL_FACTS
    appetite = np.array(appetites)
    np.asarray(terms.effects)[:] = np.array(effects)[_KIND_AT] * paired
    np.asarray(terms.lures)[:] = appetite[_KIND_AT] + gains
    np.asarray(terms.denials)[:] = denial * gains
    np.asarray(terms.cases)[:] = case * _COUNTS
    unseen = np.maximum(0, np.take(KIND_COPIES, PARTNER)[kinds] - np.arange(_COUNTS))
    outlooks = (appetite[kinds] + hope * (unseen * follow_up)).ravel()
    np.asarray(terms.outlooks)[: len(outlooks)] = outlooks
    return cast(Terms, terms)
