"""Writing a record while a game is played."""

from itertools import islice
from typing import Any

from seasim.records.header import Header
from seasim.records.notation import Move, write_move
from simulator.cards import NAMES
from simulator.events import Event
from simulator.moves import Ending, Phase
from simulator.native import lowest_bit, members
from simulator.observations import Log, Verb, logged_step
from simulator.play import Lineup, logged_round
from simulator.rules import Rules
from simulator.state import Game

_ENDINGS = [ending.label for ending in Ending]
_EVENTS = [event.label for event in Event]


class Recorder:
    """Records a match that has just been started. Play it through `step` or `play_round`."""

    def __init__(self, game: Game, rules: Rules) -> None:
        self.game = game
        self._header = Header(rules, game.match.setup.players, game.match.starter)
        self._log = Log()
        self._rounds: list[dict[str, Any]] = []

    def step(self, action: int) -> bool:
        """The engine's `step`, for every action, the phases with no choice included."""
        legal = bool(logged_step(self.game, self._log, action))
        if legal:
            self._note_round_end()
        return legal

    def play_round(self, lineup: Lineup) -> int:
        """Let the strategies play until a round ends. Returns the phase, which may be FAULT."""
        phase = logged_round(self.game, lineup, self._log)
        self._note_round_end()
        return phase

    def record(self, **details: object) -> dict[str, Any]:
        """The match so far, up to its last whole move. `details` become extra keys."""
        phase, winners = self.game.match.phase, winners_of(self.game)
        playing = (phase < Phase.ROUND_OVER and phase != Phase.EVENT) or phase == Phase.FAULT
        return {
            **self._header.to_dict(),
            **details,
            "rounds": [*self._rounds, self._round()] if playing else self._rounds.copy(),
            **({} if winners is None else {"winners": winners}),
        }

    def _note_round_end(self) -> None:
        if self.game.match.phase in (Phase.ROUND_OVER, Phase.MATCH_OVER):
            self._rounds.append(self._round() | round_results(self.game))

    def _round(self) -> dict[str, Any]:
        match, moves = (
            self.game.match,
            [Move.of(m) for m in islice(self._log.moves, self._log.count)],
        )
        entry = {
            "piles": [
                NAMES[card] for move in moves if move.verb == Verb.DEAL for card in move.cards
            ],
            "moves": [write_move(move) for move in moves if move.verb <= Verb.LAST_CHANCE],
        }
        if match.setup.pepper:
            return {"event": _EVENTS[match.event], "held": held_events(self.game), **entry}
        return entry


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
