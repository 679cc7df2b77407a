"""The terms of the heuristic's sums, worked out beforehand for each way to hold a card's family.

Its decisions follow one another in a chain, so every conversion and product spared is time saved.
Each term is rounded as it would be if it were worked out on the spot.
"""

from typing import Annotated, Any

from simulator.cards import (
    CARD_NUMBERS,
    FAMILY_FIELD,
    FAMILY_SHIFT,
    KIND_COPIES,
    KIND_FIELD,
    KIND_OF,
    KIND_SHIFT,
    NO_KIND,
    Kind,
    count,
)
from simulator.native import Lookup, Row, Struct, struct
from simulator.scoring import cell, plain_gain, tabulate, with_one_more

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


_PAIRED = tabulate(_has_waiting_partner)
_GAINS = tabulate(plain_gain)
_FOLLOW_UPS = tabulate(lambda kinds, kind: plain_gain(with_one_more(kinds, kind), PARTNER[kind]))
_CELLS = len(_GAINS)
_KIND_AT = [kind for kind, field in enumerate(FAMILY_FIELD) for _ in range(field + 1)]
_CASES = sorted(set(zip(_KIND_AT, _FOLLOW_UPS, strict=True)))
_COUNTS = max(KIND_FIELD) + 1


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
    effects: Annotated[Row[float], _CELLS]
    lures: Annotated[Row[float], _CELLS]
    denials: Annotated[Row[float], _CELLS]
    cases: Annotated[Row[int], _CELLS]  # where each cell's outlooks begin
    outlooks: Annotated[Row[float], len(_CASES) * _COUNTS]  # by case, then by partners placed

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
    starts = {case: number * _COUNTS for number, case in enumerate(_CASES)}
    terms.effects[:] = [effects[kind] * _PAIRED[at] for at, kind in enumerate(_KIND_AT)]
    terms.lures[:] = [appetites[kind] + _GAINS[at] for at, kind in enumerate(_KIND_AT)]
    terms.denials[:] = [denial * gain for gain in _GAINS]
    terms.cases[:] = [starts[case] for case in zip(_KIND_AT, _FOLLOW_UPS, strict=True)]
    terms.outlooks[:] = [
        appetites[kind] + hope * (max(0, KIND_COPIES[PARTNER[kind]] - placed) * follow_up)
        for kind, follow_up in _CASES
        for placed in range(_COUNTS)
    ]
