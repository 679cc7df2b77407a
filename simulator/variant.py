"""What the cards are and what they score. The standard game is the variant that changes nothing.

Compiled code reads both from tables, of which a process has one set. So one `CardSet` is *in force*
at a time, and whatever plays, scores or names cards begins with `with rules.in_force():`.
"""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from simulator.errors import SeasimError
from simulator.kinds import KIND_FIELD, MULTIPLIERS, SALT_KINDS, SETS, Colour, Kind
from simulator.native import tables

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
STANDARD_POINTS: dict[Kind, tuple[int, ...]] = {
    Kind.SHELL: (0, 2, 4, 6, 8, 10),
    Kind.OCTOPUS: (0, 3, 6, 9, 12),
    Kind.PENGUIN: (1, 3, 5),
    Kind.SAILOR: (0, 5),
    **dict.fromkeys((Kind.CRAB, Kind.BOAT, Kind.FISH, Kind.SWIMMER), (1,)),
    **dict.fromkeys((Kind.LIGHTHOUSE, Kind.SHOAL, Kind.BASKET), (1,)),
    Kind.COLONY: (2,),
    Kind.CAPTAIN: (3,),
    Kind.STARFISH: (2,),
}
"""A set's for 1, 2... cards; a duo's; a multiplier's for each card; and a starfish's in a trio."""

MAX_CARDS, BAG_BITS = 66, 62  # the second without the mermaids' two
_LEAST_CARDS, _MOST_ALIKE, _MOST_OF_A_COLOUR, _MOST_MERMAIDS = 20, 3, 11, 7
_MOST_FOR_A_SET, _MOST_EACH = 60, 8


class Face(NamedTuple):
    kind: Kind
    colour: Colour

    @property
    def words(self) -> str:
        return f"{self.colour.label} {self.kind.label}"


_STANDARD_CARDS = Counter(
    Face(kind, Colour(_LETTERS.index(letter)))
    for kind, letters in _COLOURS_OF.items()
    for letter in letters
)


@dataclass(frozen=True)
class Variant:
    """Only what differs from the standard game."""

    points: tuple[tuple[Kind, tuple[int, ...]], ...] = ()
    remove: tuple[Face, ...] = ()
    add: tuple[Face, ...] = ()
    name: str = ""


class CardSet(NamedTuple):
    """A variant in full, with Extra Salt's cards unless others have taken their room."""

    faces: tuple[tuple[Face, int, int], ...]  # with its copies and its bits, in the order of a bag
    points: tuple[tuple[int, ...], ...]  # by kind; empty for those without any of their own


@cache
def card_set(variant: Variant, salt: bool) -> CardSet:
    """It refuses a variant that is beyond the packed layout, naming the entry."""
    copies = _STANDARD_CARDS.copy()
    for entry, face in [("remove", f) for f in variant.remove] + [("add", f) for f in variant.add]:
        if face.kind in SALT_KINDS and not salt:
            raise SeasimError(f"{entry}: the {face.words} needs Extra Salt; add that expansion")
        if entry == "remove" and not copies[face]:
            raise SeasimError(f"remove: the deck has no more of the {face.words}")
        copies[face] += 1 if entry == "add" else -1
        if entry == "add":
            _check_room(
                face, Counter({f: n for f, n in copies.items() if salt or f.kind not in SALT_KINDS})
            )
    if sum(n for face, n in copies.items() if salt or face.kind not in SALT_KINDS) < _LEAST_CARDS:
        raise SeasimError(f"remove: leave at least {_LEAST_CARDS} cards")
    points = STANDARD_POINTS | {kind: _checked(kind, figures) for kind, figures in variant.points}
    return CardSet(
        _laid_out(copies, salt, bool(variant.add)), tuple(points.get(k, ()) for k in Kind)
    )


def _laid_out(copies: Counter[Face], salt: bool, adds: bool) -> tuple[tuple[Face, int, int], ...]:
    """Cards keep their standard numbers unless some are added."""
    if adds:
        kept = [(f, n) for f, n in copies.items() if n and (salt or f.kind not in SALT_KINDS)]
        faces = [(face, n, min(n, 2)) for face, n in sorted(kept, key=lambda item: item[0].kind)]
    else:
        faces = [(face, copies[face], min(n, 2)) for face, n in _STANDARD_CARDS.items()]
    others = (entry for entry in faces if entry[0] != _MERMAID)
    return *others, (_MERMAID, copies[_MERMAID], 2)


_MERMAID = Face(Kind.MERMAID, Colour.WHITE)


def _check_room(face: Face, copies: Counter[Face]) -> None:
    copies = +copies
    of_kind = [n for other, n in copies.items() if other.kind == face.kind]
    of_colour = sum(n for other, n in copies.items() if other.colour == face.colour)
    bits = sum(min(n, 2) for other, n in copies.items() if other != _MERMAID)
    most_alike = _MOST_MERMAIDS if face == _MERMAID else _MOST_ALIKE
    # A seat can count a card twice if it has an identical one (see tracking.py).
    counted = 2 * sum(of_kind) - len(of_kind)
    limits = {
        "mermaids are white": face.kind == Kind.MERMAID and face != _MERMAID,
        f"at most {most_alike} cards may be identical": copies[face] > most_alike,
        f"at most {_MOST_OF_A_COLOUR} cards may share a colour": of_colour > _MOST_OF_A_COLOUR,
        f"there is room for {KIND_FIELD[face.kind]} of a kind, where a repeat counts twice": (
            counted > KIND_FIELD[face.kind]
        ),
        "the deck is full; remove other cards, or play without Extra Salt": (
            copies.total() > MAX_CARDS or bits > BAG_BITS
        ),
    }
    for limit, broken in limits.items():
        if broken:
            raise SeasimError(f"add: the {face.words} does not fit: {limit}")


def _checked(kind: Kind, figures: tuple[int, ...]) -> tuple[int, ...]:
    where = f"points.{kind.label}"
    if kind not in STANDARD_POINTS:
        raise SeasimError(
            f"{where}: only sets, duos, multipliers and the starfish have points to set"
        )
    most = _MOST_FOR_A_SET if kind in SETS else _MOST_EACH
    if kind not in SETS and len(figures) != 1:
        what = "for each card" if kind in MULTIPLIERS else "for one"
        raise SeasimError(f"{where}: give one number, the points {what}")
    if not figures or not 0 <= min(figures) <= max(figures) <= most:
        raise SeasimError(f"{where}: give whole numbers from 0 to {most}")
    if list(figures) != sorted(figures):
        raise SeasimError(f"{where}: more cards may not score less")
    return figures


STANDARD = card_set(Variant(), True)


class _InForce:
    cards = STANDARD
    users = 0  # of those cards, in all threads
    changed = threading.Condition()
    own = threading.local()


def cards_in_force() -> CardSet:
    return _InForce.cards


@contextmanager
def in_force(cards: CardSet) -> Iterator[None]:
    """It waits until no other thread uses other cards. They stay in force until others are."""
    depth = getattr(_InForce.own, "depth", 0)
    with _InForce.changed:
        if cards != _InForce.cards and depth:
            raise SeasimError("one variant cannot be used while another is being played")
        _InForce.changed.wait_for(lambda: cards == _InForce.cards or not _InForce.users)
        if cards != _InForce.cards:
            _InForce.cards = cards
            tables.switch(None if cards == STANDARD else cards)
        _InForce.users, _InForce.own.depth = _InForce.users + 1, depth + 1
    try:
        yield
    finally:
        with _InForce.changed:
            _InForce.users, _InForce.own.depth = _InForce.users - 1, depth
            _InForce.changed.notify_all()
