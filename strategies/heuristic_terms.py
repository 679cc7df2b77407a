"""The terms of the heuristic's sums, worked out beforehand for each way to hold a card's family.

Its decisions follow one another in a chain, so every conversion and product spared is time saved.
Each term is rounded as it would be if it were worked out on the spot.
"""

from typing import Annotated, Any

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
from simulator.native import Lookup, Row, Struct, struct, switched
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
    """As arrays: each cell that can arise, its duo, its gain, and its partner's gain after it."""
    rows = [
        (
            at,
            _has_waiting_partner(kinds, kind),
            plain_gain(kinds, kind),
            min(plain_gain(with_one_more(kinds, kind), PARTNER[kind]), _FOLLOW_UPS - 1),
        )
        for at, kinds, kind in HOLDINGS
    ]
    return list(np.transpose(rows))


_FOLLOW_UPS, _COUNTS = 16, max(KIND_FIELD) + 1
_CELL_FACTS = switched(_cells)
_KIND_AT = np.repeat(np.arange(KINDS + 1), np.add(FAMILY_FIELD, 1))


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
    cases: Annotated[Row[int], CELLS]  # where each cell's outlooks begin
    outlooks: Annotated[
        Row[float], (KINDS + 1) * _FOLLOW_UPS * _COUNTS
    ]  # by kind, partner's gain, partners placed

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


def fill(
    terms: Any, appetites: Row[float], effects: Row[float], hope: float, denial: float
) -> None:
    """Work out the terms for a heuristic's parameters, the first two of which are by kind."""
    for card, kind in enumerate(KIND_OF):
        partner = KIND_SHIFT[PARTNER[kind]], KIND_FIELD[PARTNER[kind]]
        terms.cards[card] = _Card(cell(0, card), FAMILY_SHIFT[kind], FAMILY_FIELD[kind], *partner)
    at, *facts = _CELL_FACTS
    paired, gains, follow_ups = np.zeros((3, CELLS), int)
    paired[at], gains[at], follow_ups[at] = facts
    appetite = np.array(appetites)
    np.asarray(terms.effects)[:] = np.array(effects)[_KIND_AT] * paired
    np.asarray(terms.lures)[:] = appetite[_KIND_AT] + gains
    np.asarray(terms.denials)[:] = denial * gains
    np.asarray(terms.cases)[:] = (_KIND_AT * _FOLLOW_UPS + follow_ups) * _COUNTS
    unseen = np.maximum(0, np.take(KIND_COPIES, PARTNER)[:, None, None] - np.arange(_COUNTS))
    hopes = hope * (unseen * np.arange(_FOLLOW_UPS)[:, None])
    np.asarray(terms.outlooks)[:] = (appetite[:, None, None] + hopes).ravel()
