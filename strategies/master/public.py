"""The features that are the same to everyone, which both networks start from."""

from simulator.engine import best_rival_total
from simulator.moves import Phase
from simulator.native import Lookup, choose, entry, kernel, members
from simulator.state import NOBODY, Match, Table
from strategies.features import Marks
from strategies.master.features import (
    CALL_POINTS,
    CALLER,
    DECK_SIZE,
    EVENT_APPLIES,
    GAME,
    HAND_SIZE,
    HEIGHT,
    MATCH_LEAD,
    MELD,
    NEED,
    STINGER,
)

_FAR = 130
_NEED_BAND = Lookup(
    min(need, 8 + need // 2, 20 + need // 5, 31 + need // 20) for need in range(_FAR + 1)
)
_HORIZON = Lookup((need > 9) + (need > 21) + (need > 45) for need in range(_FAR + 1))


@kernel
def between_rounds(match: Match) -> bool:
    """Whether the table still shows a round that is over."""
    return match.phase == Phase.ROUND_OVER or match.phase == Phase.EVENT


@kernel
def next_to_act(match: Match) -> int:
    return choose(match.phase == Phase.ROUND_OVER, match.starter, match.turn)


@kernel
def place_of(match: Match, viewer: int, seat: int) -> int:
    """Where `seat` sits from `viewer`. NOBODY stays as it is."""
    return choose(seat == NOBODY, NOBODY, seat - viewer + (seat < viewer) * match.setup.players)


@kernel
def companded(lead: int, exact: int) -> int:
    """A lead as it is up to `exact` either way, and in steps of three beyond."""
    near = max(-exact, min(lead, exact))
    return near + (lead - near + 1) // 3


@entry
def describe_public(match: Match, table: Table, viewer: int, marks: Marks) -> int:
    setup, seat, playing = match.setup, viewer, not between_rounds(match)
    marks.count = 0
    marks.mark(GAME, setup.players, setup.salt, setup.pepper)
    marks.mark(CALL_POINTS, setup.call_points)
    for place in range(setup.players):
        total, best = match.totals[seat], best_rival_total(match, seat)
        marks.mark(NEED, place, _NEED_BAND[min(setup.target - total, _FAR)])
        horizon = _HORIZON[min(setup.target - max(total, best), _FAR)]
        marks.mark(MATCH_LEAD, place, max(0, 24 + companded(total - best, 14)), horizon)
        for event in members(match.events_of(seat)):
            marks.mark(EVENT_APPLIES, place, event, match.held[seat] >> event & 1)
        marks.mark(HAND_SIZE, place, table.shown[seat].hand_size, table.shielded >> seat & 1)
        marks.only_if(playing)
        seat = setup.next_seat(seat)
    if playing:
        marks.mark(DECK_SIZE, min(table.deck_size, 6 + table.deck_size // 3))
        marks.mark(CALLER, place_of(match, viewer, table.caller))
        marks.mark(STINGER, place_of(match, viewer, table.stinger))
        marks.only_if(table.stinger != NOBODY)
        for side in range(2):
            marks.mark(HEIGHT, table.piles[side].height)
        for number in range(table.meld_count):
            meld = table.melds[number]
            marks.mark(MELD, place_of(match, viewer, meld.owner), meld.play)
    return 0
