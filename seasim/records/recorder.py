"""Writing a record while a game is played."""

from itertools import islice
from typing import Any

from seasim.records.header import Header
from seasim.records.notation import Move, write_move
from simulator.cards import NAMES
from simulator.events import Event
from simulator.moves import Ending, Phase
from simulator.native import lowest_bit, members
from simulator.observations import Log, Observation, Verb, logged_step
from simulator.play import Lineup, logged_round
from simulator.rules import Rules
from simulator.state import Game

_ENDINGS = [ending.label for ending in Ending]
_EVENTS = [event.label for event in Event]


class Recorder:
    """Follows a match that is played through `step` or `play_round`.

    Attributes:
        moves: all so far, with every card.
        ended: the state at the end of each round.
    """

    def __init__(self, game: Game, rules: Rules) -> None:
        self.game, self.moves, self.ended = game, list[Observation](), list[Game]()
        self._header = Header(rules, game.match.setup.players, game.match.starter)
        self._log = Log()

    def step(self, action: int) -> bool:
        """The engine's `step`, for every action, the phases with no choice included."""
        legal = bool(logged_step(self.game, self._log, action))
        if legal:
            self._empty_log()
        return legal

    def play_round(self, lineup: Lineup) -> int:
        """Let the strategies play until a round ends. Returns the phase, which may be FAULT."""
        phase = logged_round(self.game, lineup, self._log)
        self._empty_log()
        return phase

    def _empty_log(self) -> None:
        log = self._log
        self.moves += map(Observation.from_buffer_copy, islice(log.moves, log.count))
        log.count = 0
        if self.game.match.phase in (Phase.ROUND_OVER, Phase.MATCH_OVER):
            self.ended.append(Game.from_buffer_copy(self.game))

    def record(self, **details: object) -> dict[str, Any]:
        """The match so far, up to its last whole move. `details` become extra keys."""
        rounds, winners = list[dict[str, Any]](), winners_of(self.game)
        for move in map(Move.of, self.moves):
            if move.verb == Verb.DEAL:
                ended = self.ended[len(rounds) :]
                state, piles = [*ended, self.game][0], [NAMES[card] for card in move.cards]
                results = round_results(state) if ended else {}
                rounds.append(_events(state) | {"piles": piles, "moves": []} | results)
            elif move.verb <= Verb.LAST_CHANCE:
                rounds[-1]["moves"].append(write_move(move))
        over = {} if winners is None else {"winners": winners}
        return self._header.to_dict() | details | {"rounds": rounds} | over


def _events(game: Game) -> dict[str, Any]:
    match = game.match
    return {"event": _EVENTS[match.event], "held": held_events(game)} if match.setup.pepper else {}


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
