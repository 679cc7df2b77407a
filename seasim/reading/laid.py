"""Sorting a flat list of laid cards into the duos, trios and shield that they were laid as."""

from collections.abc import Iterable
from typing import NamedTuple

from seasim.reading.card_text import Face
from simulator.errors import SeasimError
from simulator.events import Event
from simulator.kinds import Kind
from simulator.moves import PLAY_KINDS, Play

# Mixed duos come first: what they leave over can still pair up among itself.
_PAIRING_ORDER = (
    Play.CRAB_LOBSTER,
    Play.SWIMMER_JELLYFISH,
    Play.SWIMMER_SHARK,
    Play.CRABS,
    Play.BOATS,
    Play.FISH,
    Play.SWIMMERS,
    Play.SHARKS,
)


class LaidDuo(NamedTuple):
    play: Play
    first: Face
    second: Face
    starfish: Face | None = None  # makes it a trio


class Laid(NamedTuple):
    duos: list[LaidDuo]
    shield: Face | None  # the coral reef's shell, face down


def group_played(played: Iterable[Face], events: Iterable[int] = ()) -> Laid:
    """Group one player's laid cards, refusing any that cannot have been laid under `events`.

    Two swimmers or two sharks need the water rodeo, and a shell the coral reef.
    """
    rest, active = list(played), set(events)
    duos = []
    for play in _PAIRING_ORDER:
        if play < Play.SWIMMERS or Event.WATER_RODEO in active:
            while pair := _take(rest, *PLAY_KINDS[play]):
                duos.append(LaidDuo(play, *pair, *_take(rest, Kind.STARFISH)))
    shield = _take(rest, Kind.SHELL) if Event.CORAL_REEF in active else []
    if rest:
        raise SeasimError(f"the {rest[0].words()} cannot have been laid: {_why(rest[0].kind)}")
    return Laid(duos, shield[0] if shield else None)


def _take(faces: list[Face], *kinds: int) -> list[Face]:
    """Remove one card of each kind, or none if any is missing."""
    rest, taken = faces.copy(), []
    for kind in kinds:
        face = next((face for face in rest if face.kind == kind), None)
        if face is None:
            return []
        rest.remove(face)
        taken.append(face)
    faces[:] = rest
    return taken


def _why(kind: Kind) -> str:
    if kind == Kind.SHELL:
        return "only the coral-reef event lets a shell be laid, and only one"
    if kind == Kind.STARFISH:
        return "each starfish is laid with a duo"
    if kind in (Kind.SWIMMER, Kind.SHARK):
        return "it has no partner (two of a kind pair up only in the water-rodeo event)"
    if any(kind in kinds for kinds in PLAY_KINDS.values()):
        return "it has no partner; list both cards of each duo"
    return "only duos are laid, so list it with the hand"
