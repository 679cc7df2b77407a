"""Rounds of a one-seat record that were not followed to their end, and going on after one."""

from collections.abc import Mapping, Sequence
from typing import Any

from seasim.records.header import MOST_POINTS, ONE_SEAT_FORMAT, required_list
from simulator.errors import SeasimError, whole_number
from simulator.events import ALL_EVENTS, NO_EVENT, Event
from simulator.moves import Ending, Phase
from simulator.rounds import deserved_events, dictate_start, end_round
from simulator.state import Game


def is_skipped(entry: object) -> bool:
    return isinstance(entry, Mapping) and entry.get("scores") is not None


def is_partial(record: Mapping[str, Any]) -> bool:
    """Whether a sound record lacks the end of a round, or of a match that will not go on."""
    skips = record["format"] == ONE_SEAT_FORMAT and any(map(is_skipped, record["rounds"]))
    return skips or bool(record.get("abandoned"))


def skip_to_end(game: Game, entry: Mapping[str, Any]) -> None:
    """End the round with its stated `scores`, from wherever its moves stop."""
    match, table = game.match, game.table
    if match.phase >= Phase.ROUND_OVER:
        raise SeasimError("the moves reach the end of the round, so leave out 'scores'")
    for seat, score in enumerate(required_list(entry, "scores", match.setup.players)):
        table.scored[seat] = whole_number("each of 'scores'", score, 0, MOST_POINTS)
    end_round(game, Ending.EMPTY_DECK)  # the one ending that scores nothing of its own


def take_up(game: Game, first: int, event: int, held: Sequence[int], names: Sequence[str]) -> None:
    """Begin a round whose starter and events do not follow from the one before."""
    match, unturned = game.match, game.match.event_deck or ALL_EVENTS
    for seat, its in enumerate(held):
        match.held[seat] = ALL_EVENTS & 1 << its
        if match.held[seat] & ~deserved_events(match, seat) or its == event != NO_EVENT:
            raise SeasimError(f"'held' is wrong: {names[seat]} cannot hold {Event(its).label}")
    match.round += 1
    dictate_start(game, first, event)
    in_play = 1 << event | sum(match.held)
    match.event_deck, match.event_discards = unturned & ~in_play, ALL_EVENTS & ~unturned & ~in_play
