"""The cards in force (see variant.py), and the *bag* that holds any collection of them.

A *card* is a number below 64 that stands for a kind and a colour. Identical cards share a number,
so nothing can tell them apart. A bag counts each card at the bit with its number: one bit for a
unique card, two for a card with copies. The 66 cards fit because the mermaids come last, where the
fourth, which ends the match, falls off the end.

    bit   0 1      2 3       4      5 6          61         62 63
        | crab:D | crab:L | crab:K | crab:Y | ... | seahorse | mermaid |

Bags, and the words of kinds.py, add and subtract as the collections do.
"""

from simulator.kinds import KIND_SHIFT, KINDS, NO_COLOUR, NO_KIND, SALT_KINDS, Colour, Kind
from simulator.native import Byte, Switched, kernel, popcount, switched
from simulator.variant import BAG_BITS, cards_in_force

CARD_NUMBERS, MERMAID_CARD, NO_CARD = 64, BAG_BITS, 63
_UNUSED = NO_KIND, NO_COLOUR, 0, NO_CARD


def _bits() -> list[tuple[int, int, int, int]]:
    """What each bit of a bag belongs to: a kind, a colour, its copies, and their number."""
    bits: list[tuple[int, int, int, int]] = []
    for (kind, colour), copies, width in cards_in_force().faces:
        if kind == Kind.MERMAID:
            bits += [_UNUSED] * (MERMAID_CARD - len(bits))
        bits += [(int(kind), int(colour), copies, len(bits))] * width
    return bits


_BITS = switched(_bits)
CARD_AT = Switched(lambda: (card for *_, card in _BITS), Byte)
CARDS = switched(lambda: sorted(set(CARD_AT) - {NO_CARD}))
_FACES = switched(lambda: [*_BITS[:NO_CARD], _UNUSED])
KIND_OF = Switched(lambda: (kind for kind, *_ in _FACES), Byte)
COLOUR_OF = Switched(lambda: (colour for _, colour, *_ in _FACES), Byte)
COPIES = Switched(lambda: (copies for _, _, copies, _ in _FACES), Byte)
BAG_FIELD = Switched(
    lambda: ((1 << CARD_AT.count(card)) - 1 if card != NO_CARD else 0 for *_, card in _FACES), Byte
)
_UPPER_BITS = Switched(
    lambda: [sum(1 << bit for bit, card in enumerate(CARD_AT) if card == bit - 1) - (1 << 64)]
)
BAG_OF_KIND = Switched(
    lambda: (
        sum(1 << bit for bit in range(NO_CARD) if KIND_OF[bit] == kind != NO_KIND)
        for kind in range(KINDS + 1)
    )
)
"""The bits of a bag that count a kind. The mermaids' upper bit is left out: they are never laid."""
KIND_COPIES = Switched(
    lambda: (sum(COPIES[c] for c in CARDS if KIND_OF[c] == kind) for kind in range(KINDS + 1)), Byte
)
UNIT = Switched(lambda: (0 if kind == NO_KIND else 1 << KIND_SHIFT[kind] for kind in KIND_OF))
"""What a card adds to a kinds word."""


def _deck(salt: bool) -> list[int]:
    return [c for c in CARDS if (KIND_OF[c] in SALT_KINDS) == salt for _ in range(COPIES[c])]


BASE_DECK = switched(lambda: _deck(salt=False))
FULL_DECK = switched(lambda: BASE_DECK + _deck(salt=True))
NAMES = switched(
    lambda: {c: f"{Kind(KIND_OF[c]).label}:{Colour(COLOUR_OF[c]).label}" for c in CARDS}
)
CARD_NAMED = switched(lambda: {name: card for card, name in NAMES.items()})


@kernel
def copies_in(bag: int, card: int) -> int:
    return bag >> card & BAG_FIELD[card]


@kernel
def bag_size(bag: int) -> int:
    return popcount(bag) + popcount(bag & _UPPER_BITS[0])


@kernel
def distinct(bag: int) -> int:
    """One bit for each different card in a bag."""
    return bag & ~_UPPER_BITS[0] | (bag & _UPPER_BITS[0]) >> 1 & ~_UPPER_BITS[0]


def unpack(bag: int) -> list[int]:
    """The cards in a bag, copies included."""
    return [card for card in CARDS for _ in range(copies_in(bag, card))]
