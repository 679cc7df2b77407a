"""What the cards are and what they score. The standard game is the variant that changes nothing.

Compiled code reads both from tables, of which a process has one set. So one `CardSet` is *in force*
at a time, and whatever plays, scores or names cards begins with `with rules.in_force():`.
"""

import json
from collections import Counter
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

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
SAME_DUO = {Kind.LOBSTER: Kind.CRAB, Kind.SHARK: Kind.SWIMMER, Kind.JELLYFISH: Kind.SWIMMER}
_IN_DUOS = (Kind.CRAB, Kind.BOAT, Kind.FISH, Kind.SWIMMER, *SAME_DUO)

FORMAT = 1
MAX_CARDS, MAX_MELDS, BAG_BITS = 66, 21, 62  # the last without the mermaids' two
_LEAST_CARDS, _MOST_ALIKE, _MOST_OF_A_KIND, _MOST_OF_A_COLOUR, _MOST_MERMAIDS = 20, 3, 15, 11, 7
MOST_FOR_A_SET, MOST_EACH = 60, 8


class Face(NamedTuple):
    kind: Kind
    colour: Colour

    @property
    def words(self) -> str:
        return f"{self.colour.label} {self.kind.label}"


STANDARD_CARDS = Counter(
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

    def to_dict(self) -> dict[str, Any]:
        """As in its file."""
        points = {k.label: list(figures) if k in SETS else figures[0] for k, figures in self.points}
        faces = {"remove": self.remove, "add": self.add}
        cards = {entry: ", ".join(_counted(faces[entry])) for entry in faces if faces[entry]}
        keys = {"format": FORMAT, "name": self.name, "points": points, "cards": cards}
        return {key: value for key, value in keys.items() if value}

    def lines(self) -> list[str]:
        """Its file, with a line that stands alone for each change."""
        data = self.to_dict()
        keys = {f"{t}.{k}": v for t in ("points", "cards") for k, v in data.get(t, {}).items()}
        keys = ({"name": self.name} if self.name else {}) | keys or data
        text = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
        return [f"{key}={text(value)}" for key, value in keys.items()]

    def describe(self) -> str:
        changes = [f"{kind.label} {'/'.join(map(str, figures))}" for kind, figures in self.points]
        for word, faces in (("less", self.remove), ("plus", self.add)):
            for kind in dict.fromkeys(face.kind for face in faces):
                named = _counted(alike := tuple(face for face in faces if face.kind == kind))
                changes.append(f"{word} {f'{len(alike)}x {kind.label}' if named[1:] else named[0]}")
        return (
            f'variant "{self.name}"' if self.name else f"variant ({', '.join(changes) or 'empty'})"
        )


def _counted(faces: tuple[Face, ...]) -> list[str]:
    return [f"{n}x " * (n > 1) + face.words for face, n in Counter(faces).items()]


class CardSet(NamedTuple):
    """A variant in full, with Extra Salt's cards unless others have taken their room."""

    faces: tuple[tuple[Face, int, int], ...]  # with its copies and its bits, in the order of a bag
    points: tuple[tuple[int, ...], ...]  # by kind; empty for those without any of their own


_VARIANTS: dict[tuple[CardSet, bool], Variant] = {}


@cache
def card_set(variant: Variant, salt: bool) -> CardSet:
    """It refuses a variant that is beyond the packed layout, naming the entry."""
    copies = STANDARD_CARDS.copy()
    for entry, face in [("remove", f) for f in variant.remove] + [("add", f) for f in variant.add]:
        if face.kind in SALT_KINDS and not salt:
            raise SeasimError(
                f"cards.{entry}: the {face.words} needs Extra Salt; add that expansion"
            )
        if entry == "remove" and not copies[face]:
            raise SeasimError(
                f"cards.remove: the deck has only {STANDARD_CARDS[face]} of the {face.words}"
            )
        copies[face] += 1 if entry == "add" else -1
        if entry == "add":
            _check_room(
                face, Counter({f: n for f, n in copies.items() if salt or f.kind not in SALT_KINDS})
            )
    if sum(n for face, n in copies.items() if salt or face.kind not in SALT_KINDS) < _LEAST_CARDS:
        raise SeasimError(f"cards.remove: leave at least {_LEAST_CARDS} cards")
    points = STANDARD_POINTS | {
        k: checked_points(k, n, f"points.{k.label}") for k, n in variant.points
    }
    cards = CardSet(
        _laid_out(copies, salt, bool(variant.add)), tuple(points.get(k, ()) for k in Kind)
    )
    _VARIANTS.setdefault((cards, salt), variant)
    return cards


def _laid_out(copies: Counter[Face], salt: bool, adds: bool) -> tuple[tuple[Face, int, int], ...]:
    """Cards keep their standard numbers unless some are added."""
    if adds:
        kept = [(f, n) for f, n in copies.items() if n and (salt or f.kind not in SALT_KINDS)]
        faces = [(face, n, min(n, 2)) for face, n in sorted(kept, key=lambda item: item[0].kind)]
    else:
        faces = [(face, copies[face], min(n, 2)) for face, n in STANDARD_CARDS.items()]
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
        f"at most {_MOST_OF_A_KIND} cards may share a kind": sum(of_kind) > _MOST_OF_A_KIND,
        f"there is room for {KIND_FIELD[face.kind]} of its kind, where a repeat counts twice": (
            counted > KIND_FIELD[face.kind]
        ),
        f"at most {2 * MAX_MELDS} cards may make duos": (
            sum(n for other, n in copies.items() if other.kind in _IN_DUOS) > 2 * MAX_MELDS
        ),
        "the deck is full; remove other cards, or leave out Extra Salt if it is in": (
            copies.total() > MAX_CARDS or bits > BAG_BITS
        ),
    }
    for limit, broken in limits.items():
        if broken:
            raise SeasimError(f"cards.add: the {face.words} does not fit: {limit}")


def checked_points(kind: Kind, figures: tuple[int, ...], where: str) -> tuple[int, ...]:
    if kind not in STANDARD_POINTS:
        raise SeasimError(
            f"{where}: only sets, duos, multipliers and the starfish have points to set"
        )
    most = MOST_FOR_A_SET if kind in SETS else MOST_EACH
    if kind not in SETS and len(figures) != 1:
        what = (
            "for each card"
            if kind in MULTIPLIERS
            else "that it adds to a duo"
            if kind == Kind.STARFISH
            else "of a duo"
        )
        raise SeasimError(f"{where}: give one number, the points {what}")
    if not figures or not 0 <= min(figures) <= max(figures) <= most:
        raise SeasimError(f"{where}: give whole numbers from 0 to {most}")
    if len(figures) > _MOST_OF_A_KIND:
        raise SeasimError(f"{where}: give at most {_MOST_OF_A_KIND} figures")
    if list(figures) != sorted(figures):
        raise SeasimError(f"{where}: more cards may not score less")
    return figures


STANDARD = card_set(Variant(), True)
tables.begin_with(STANDARD)
in_force = tables.Held


def cards_in_force() -> CardSet:
    cards: CardSet = tables.current_key()
    return cards


def variant_in_force(salt: bool) -> Variant | None:
    """One that gives those cards."""
    return None if cards_in_force() == STANDARD else _VARIANTS[cards_in_force(), salt]
