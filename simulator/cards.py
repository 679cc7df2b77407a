"""The cards, and the two packed words that hold any collection of them.

A *card* is a number below 64 that stands for a kind and a colour. Identical cards share a number,
so nothing can tell them apart. Both words add and subtract as the collections do.

A **bag** counts each card at the bit with its number: one bit for a unique card, two for a card
with copies. The 66 cards fit because the mermaids come last, where the fourth, which ends the
match, falls off the end.

    bit   0 1      2 3       4      5 6          61         62 63
        | crab:D | crab:L | crab:K | crab:Y | ... | seahorse | mermaid |

A **kinds** word counts each kind. Kinds that score together are neighbours, a *family*, so one
byte of the word decides what a card adds.

    bit   0..3    4        5      6..9    10           11..14   15
        | crab | lobster | basket | boat | lighthouse | fish  | shoal | ...
"""

from collections import Counter
from itertools import accumulate

from simulator.native import Code, Lookup, kernel, popcount


class Kind(Code):
    CRAB = 0
    BOAT = 1
    FISH = 2
    SWIMMER = 3
    SHARK = 4
    SHELL = 5
    OCTOPUS = 6
    PENGUIN = 7
    SAILOR = 8
    LIGHTHOUSE = 9
    SHOAL = 10
    COLONY = 11
    CAPTAIN = 12
    JELLYFISH = 13
    LOBSTER = 14
    BASKET = 15
    STARFISH = 16
    SEAHORSE = 17
    MERMAID = 18


class Colour(Code):
    DARK_BLUE = 0
    LIGHT_BLUE = 1
    BLACK = 2
    YELLOW = 3
    GREEN = 4
    PURPLE = 5
    GREY = 6
    LIGHT_ORANGE = 7
    PINK = 8
    ORANGE = 9
    WHITE = 10


KINDS, COLOURS = len(Kind), len(Colour)
NO_KIND, NO_COLOUR, NO_CARD = KINDS, COLOURS, 63
CARD_NUMBERS = 64

_LETTERS = "DLKYGPESIOW"  # one for each Colour
_COLOURS_OF = {
    Kind.CRAB: "DDLLKYYGE",
    Kind.BOAT: "DDLLKKYY",
    Kind.FISH: "DDLKKYG",
    Kind.SWIMMER: "DLKYS",
    Kind.SHARK: "DLKGP",
    Kind.SHELL: "DLKYGE",
    Kind.OCTOPUS: "LYGPE",
    Kind.PENGUIN: "PSI",
    Kind.SAILOR: "IO",
    Kind.LIGHTHOUSE: "P",
    Kind.SHOAL: "E",
    Kind.COLONY: "G",
    Kind.CAPTAIN: "S",
    Kind.JELLYFISH: "PI",
    Kind.LOBSTER: "K",
    Kind.BASKET: "G",
    Kind.STARFISH: "DLY",
    Kind.SEAHORSE: "W",
    Kind.MERMAID: "WWWW",
}
SALT_KINDS = (Kind.JELLYFISH, Kind.LOBSTER, Kind.BASKET, Kind.STARFISH, Kind.SEAHORSE)
FAMILIES = (
    (Kind.CRAB, Kind.LOBSTER, Kind.BASKET),
    (Kind.BOAT, Kind.LIGHTHOUSE),
    (Kind.FISH, Kind.SHOAL),
    (Kind.SWIMMER, Kind.SHARK, Kind.JELLYFISH),
    (Kind.SHELL,),
    (Kind.OCTOPUS,),
    (Kind.PENGUIN, Kind.COLONY),
    (Kind.SAILOR, Kind.CAPTAIN),
    (Kind.STARFISH,),
    (Kind.SEAHORSE,),
    (Kind.MERMAID,),
)

# What each bit of a bag belongs to: a kind, a colour, and how many such cards there are.
_BITS = [
    (int(kind), _LETTERS.index(letter), copies)
    for kind, letters in _COLOURS_OF.items()
    for letter, copies in Counter(letters).items()
    for _ in range(min(copies, 2))
]
CARD_AT = Lookup(_BITS.index(face) for face in _BITS)
CARDS = tuple(sorted(set(CARD_AT)))
MERMAID_CARD = CARD_AT[-1]
_UPPER_BITS = sum(1 << bit for bit, card in enumerate(CARD_AT) if bit != card) - (1 << 64)
_FACES = [*_BITS[:NO_CARD], (NO_KIND, NO_COLOUR, 0)]
KIND_OF = Lookup(kind for kind, _, _ in _FACES)
COLOUR_OF = Lookup(colour for _, colour, _ in _FACES)
COPIES = Lookup(copies for _, _, copies in _FACES)
BAG_FIELD = Lookup(3 if copies > 1 else copies for copies in COPIES)
BAG_OF_KIND = Lookup(
    sum(1 << bit for bit in range(NO_CARD) if KIND_OF[bit] == kind) for kind in range(KINDS + 1)
)
"""The bits of a bag that count a kind. The mermaids' upper bit is left out: they are never laid."""

KIND_COPIES = Lookup([*(len(letters) for letters in _COLOURS_OF.values()), 0])
# A kind with identical cards gets room for more: a seat can count one twice (see tracking.py).
_WIDTH = {
    kind: (len(letters) if len(set(letters)) == len(letters) else len(letters) + 3).bit_length()
    for kind, letters in _COLOURS_OF.items()
}
_ORDER = [kind for family in FAMILIES for kind in family]
_SHIFT = dict(zip(_ORDER, accumulate(map(_WIDTH.__getitem__, _ORDER), initial=0), strict=False))
FAMILY_OF = {kind: family for family in FAMILIES for kind in family}
KIND_SHIFT = Lookup([*(_SHIFT[kind] for kind in Kind), 0])
KIND_FIELD = Lookup([*((1 << _WIDTH[kind]) - 1 for kind in Kind), 0])
FAMILY_SHIFT = Lookup([*(_SHIFT[FAMILY_OF[kind][0]] for kind in Kind), 0])
FAMILY_FIELD = Lookup([*((1 << sum(_WIDTH[k] for k in FAMILY_OF[kind])) - 1 for kind in Kind), 0])
UNIT = Lookup(0 if kind == NO_KIND else 1 << KIND_SHIFT[kind] for kind in KIND_OF)
"""What a card adds to a kinds word."""

BASE_DECK = tuple(c for c in CARDS if KIND_OF[c] not in SALT_KINDS for _ in range(COPIES[c]))
FULL_DECK = Lookup([*BASE_DECK, *(c for c in CARDS if KIND_OF[c] in SALT_KINDS)])
MAX_CARDS = len(FULL_DECK)

NAMES = {card: f"{Kind(KIND_OF[card]).label}:{Colour(COLOUR_OF[card]).label}" for card in CARDS}
CARD_NAMED = {name: card for card, name in NAMES.items()}


def fields_of(*kinds: int) -> int:
    """The bits of a kinds word that count these kinds."""
    return sum(KIND_FIELD[kind] << KIND_SHIFT[kind] for kind in kinds)


@kernel
def count(kinds: int, kind: int) -> int:
    return kinds >> KIND_SHIFT[kind] & KIND_FIELD[kind]


@kernel
def family_state(kinds: int, kind: int) -> int:
    """The counts of all the kinds that score together with `kind`, as one byte."""
    return kinds >> FAMILY_SHIFT[kind] & FAMILY_FIELD[kind]


@kernel
def copies_in(bag: int, card: int) -> int:
    return bag >> card & BAG_FIELD[card]


@kernel
def bag_size(bag: int) -> int:
    return popcount(bag) + popcount(bag & _UPPER_BITS)


@kernel
def distinct(bag: int) -> int:
    """One bit for each different card in a bag."""
    return bag & ~_UPPER_BITS | (bag & _UPPER_BITS) >> 1 & ~_UPPER_BITS


def unpack(bag: int) -> list[int]:
    """The cards in a bag, copies included."""
    return [card for card in CARDS for _ in range(copies_in(bag, card))]
