"""A practice match: one person against built-in strategies."""

import threading
from collections.abc import Sequence
from typing import Any

from seasim.advice.review import HUMAN
from seasim.records.narration import tell
from seasim.records.options import question
from seasim.stepping.game import keyed_game, recorder_of, state_of
from seasim.web.table import card_to_discard, is_scored, names_of, options_seen, table_seen
from simulator import state as engine
from simulator.chance import derive
from simulator.errors import SeasimError, listed, unknown
from simulator.moves import Ending, Phase
from simulator.observations import Verb
from simulator.rules import Rules
from strategies.catalog import Contender

NEXT_ROUND = "next-round"


class OutOfDate(SeasimError):
    """The request does not fit the match as it now stands."""


class Practice:
    """It always rests at a choice of the person's, at the end of a round, or at the end."""

    def __init__(self, opponents: Sequence[Contender], rules: Rules, seed: int) -> None:
        players, self._lock = len(opponents) + 1, threading.Lock()
        self._game = keyed_game(players, rules, seed)
        self._seat = derive(seed, 2) % players  # seat 0 starts
        self._opponents = {(self._seat + 1 + at) % players: one for at, one in enumerate(opponents)}
        specs = {seat: opponent.spec for seat, opponent in self._opponents.items()}
        self._strategies = [specs.get(seat, HUMAN) for seat in range(players)]
        self._names = names_of(self._strategies)
        self._round = 1  # the one on show; once it ends, the game has already dealt the next
        self._choices = 0  # the person's; the engine's steps would betray the others' options
        self._told = 0  # the lines of the story that are no longer news
        self._advance()

    @property
    def over(self) -> bool:
        return self._game.over and self._game.round == self._round

    @property
    def _deciding(self) -> bool:
        return not self._game.over and self._game.round == self._round

    @property
    def _state(self) -> engine.Game:
        if self._deciding:
            return state_of(self._game)
        return recorder_of(self._game).ended[self._round - 1]

    def choose(self, step: int, key: str) -> None:
        """Answer the state whose `step` this is, so that a double tap is not played twice."""
        with self._lock:
            if step != self._choices or self.over:
                raise OutOfDate("the match has moved on; reload the page")
            keys = self._game.option_names if self._deciding else [NEXT_ROUND]
            if key not in keys:
                raise unknown("option", key, keys)
            told, self._choices = len(self._story), step + 1
            if key == NEXT_ROUND:
                self._round += 1
            else:
                self._game.play(key)
            self._advance()
            if len(self._story) > told:  # in the middle of a move, the last news still stands
                self._told = told

    def position(self) -> tuple[engine.Game, Sequence[str]]:
        """A copy of the game to give a hint on, and the players' names."""
        with self._lock:
            if not self._deciding:
                raise OutOfDate("there is no decision to make just now")
            return engine.Game.from_buffer_copy(self._state), self._names

    def record(self) -> dict[str, Any]:
        with self._lock:
            if not self.over:
                raise OutOfDate("a record shows every card, so it waits until the match is over")
            return self._game.record() | {"strategies": self._strategies}

    def seen(self) -> dict[str, Any]:
        """All that the browser is told."""
        with self._lock:
            state, story, deciding = self._state, self._story, self._deciding
            waiting = [] if self.over else [{"key": NEXT_ROUND}]
            return {
                "step": self._choices,
                "rules_text": self._game.rules.describe(len(self._names)),
                "table": table_seen(state, self._seat, self._names),
                "question": question(state) if deciding else None,
                "warning": self._warning() if deciding else None,
                "discarding": card_to_discard(state),
                "options": options_seen(state, self._names) if deciding else waiting,
                "news": [line.text for line in story[self._told :]],
                "log": [line.text for line in story if line.round == self._round],
                "result": None if deciding else self._result(),
                "over": self._outcome() if self.over else None,
            }

    def _advance(self) -> None:
        game = self._game
        while self._deciding and game.seat != self._seat:
            game.play(game.ask(self._opponents[game.seat]))
        moves = [move for move in game.observations(self._seat) if move.verb < Verb.FINISH]
        self._story = [  # `_result` gives the scores
            line
            for line in tell(moves, self._names)
            if line.round <= self._round and not line.text.endswith("ended the go.")
        ]

    def _warning(self) -> str | None:
        caller = self._state.table.caller
        if caller == engine.NOBODY or self._state.match.phase == Phase.EVENT:
            return None
        return f"{self._names[caller]} called LAST CHANCE: this is your last go"

    def _result(self) -> dict[str, Any]:
        game, table = self._state, self._state.table
        caller, bet = self._names[table.caller], "won" if table.bet_won else "lost"
        headlines = {
            Ending.STOP: f"{caller} called STOP.",
            Ending.LAST_CHANCE: f"{caller} called LAST CHANCE, and {bet} the bet.",
            Ending.EMPTY_DECK: "the deck ran out, so nobody scores.",
            Ending.MERMAIDS: "the mermaids win the match at once.",
        }
        rows = [
            {
                "name": name,
                "card_points": game.seats[seat].holding.points if is_scored(game) else None,
                "scored": table.scored[seat],
                "total": game.match.totals[seat],
            }
            for seat, name in enumerate(self._names)
        ]
        return {"headline": headlines[Ending(table.ending)], "rows": rows}

    def _outcome(self) -> str:
        winners = [self._names[seat] for seat in self._game.winners]
        if not winners:
            return "the match was given up"
        return f"{listed(winners)} {'won' if len(winners) == 1 else 'shared'} the match"
