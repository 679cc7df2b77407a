"""Whose decisions a review is of."""

from collections.abc import Mapping
from typing import Any

from seasim.records.header import Header, names_of, seats_named, strategies_of
from simulator.errors import SeasimError, listed, printable, quoted, whole_number

HUMAN = "human"
"""What a record's `strategies` calls a person."""


def seat_to_review(record: Mapping[str, Any], header: Header, seat: object, player: object) -> int:
    """The one that is asked for, or else the record's own, or else 0."""
    if player is not None:
        seat = _seat_of(record, header, str(player))
    elif seat is None:
        seat = own_seat(record, header) or 0
    seat = whole_number("the seat", seat, 0, header.players - 1)
    if header.viewer not in (None, seat):
        names = names_of(record, header.players)
        viewer = names[header.viewer or 0] if names else f"seat {header.viewer}"
        raise SeasimError(f"the record holds only what {viewer} saw, so nobody else can be judged")
    return seat


def own_seat(record: Mapping[str, Any], header: Header) -> int | None:
    """A one-seat record's viewer, an importer's `me`, or the person in a practice match."""
    if header.viewer is not None:
        return header.viewer
    if record.get("me") is not None:
        return whole_number("'me'", record["me"], 0, header.players - 1)
    return next(iter(seats_named(HUMAN, strategies_of(record, header.players) or [])), None)


def stand_in_from(record: Mapping[str, Any], seat: int) -> tuple[int, int] | None:
    """The round and move from which a site played for a seat whose player had left."""
    try:
        places = (each for each in record.get("stand_ins", ()) if each["seat"] == seat)
        return min(((int(each["round"]), int(each["move"])) for each in places), default=None)
    except (ArithmeticError, LookupError, TypeError, ValueError):
        raise SeasimError("each of 'stand_ins' needs a 'seat', a 'round' and a 'move'") from None


def _seat_of(record: Mapping[str, Any], header: Header, player: str) -> int:
    """By name, or else by strategy. Of several alike, the viewer or the first."""
    callings = [each(record, header.players) or [] for each in (names_of, strategies_of)]
    for names in callings:
        if seats := seats_named(printable(player), names):
            return header.viewer if header.viewer in seats else seats[0]
    if not any(callings):
        raise SeasimError("the record names no players; choose a --seat instead")
    others = listed(map(quoted, callings[0] or callings[1]))
    raise SeasimError(f"nobody is called {quoted(player)}: the players are {others}")
