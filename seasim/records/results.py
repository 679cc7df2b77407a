"""What the engine has made of a round and of the match, as a record states it."""

from typing import Any

from simulator.events import Event
from simulator.moves import Ending, Phase
from simulator.native import lowest_bit, members
from simulator.state import Game

_ENDINGS = [ending.label for ending in Ending]
_EVENTS = [event.label for event in Event]


def held_events(game: Game) -> list[str | None]:
    held = [game.match.held[seat] for seat in range(game.match.setup.players)]
    return [_EVENTS[lowest_bit(events)] if events else None for events in held]


def round_results(game: Game) -> dict[str, Any]:
    """What a record states of the round that has just ended."""
    ending, seats, totals = game.table.ending, game.seats, game.match.totals
    if ending == Ending.MERMAIDS:
        return {"ending": _ENDINGS[ending]}
    players = range(game.match.setup.players)
    return {
        "ending": _ENDINGS[ending],
        "card_points": [seats[seat].holding.points for seat in players],
        "totals": [totals[seat] for seat in players],
    }


def winners_of(game: Game) -> list[int] | None:
    """None while the match goes on, and nobody if it was given up."""
    return list(members(game.match.winners)) if game.match.phase == Phase.MATCH_OVER else None
