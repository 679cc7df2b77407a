"""The kinds and colours of the cards, and the *kinds* word that counts each kind.

Kinds that score together are neighbours in it, a *family*, so a few bits decide what a card adds.

    bit   0..4    5        6..7     8..12   13..14       15..19  20..21
        | crab | lobster | basket | boat  | lighthouse | fish  | shoal | ...
"""

from itertools import accumulate

from simulator.native import Code, Lookup, kernel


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
NO_KIND, NO_COLOUR = KINDS, COLOURS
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

FAMILY_OF = {kind: family for family in FAMILIES for kind in family}
MULTIPLIERS = (Kind.LIGHTHOUSE, Kind.SHOAL, Kind.COLONY, Kind.CAPTAIN, Kind.BASKET)
SETS = (Kind.SHELL, Kind.OCTOPUS, Kind.PENGUIN, Kind.SAILOR)

_WIDTH = dict.fromkeys(Kind, 4)  # in bits, with room for a variant's cards
_WIDTH |= dict.fromkeys((Kind.CRAB, Kind.BOAT, Kind.FISH), 5)
_WIDTH |= dict.fromkeys((*MULTIPLIERS, Kind.JELLYFISH), 2)
_WIDTH |= {Kind.LOBSTER: 1, Kind.STARFISH: 3, Kind.SEAHORSE: 1}
_ORDER = [kind for family in FAMILIES for kind in family]
_SHIFT = dict(zip(_ORDER, accumulate(map(_WIDTH.__getitem__, _ORDER), initial=0), strict=False))
KIND_SHIFT = Lookup([*(_SHIFT[kind] for kind in Kind), 0])
KIND_FIELD = Lookup([*((1 << _WIDTH[kind]) - 1 for kind in Kind), 0])
FAMILY_SHIFT = Lookup([*(_SHIFT[FAMILY_OF[kind][0]] for kind in Kind), 0])
FAMILY_FIELD = Lookup([*((1 << sum(_WIDTH[k] for k in FAMILY_OF[kind])) - 1 for kind in Kind), 0])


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
