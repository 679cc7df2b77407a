"""A practice match: one person against built-in strategies."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any, Self

from reports.rounds import outcome, round_result
from seasim.advice.reviewing.seats import HUMAN
from seasim.records.header import read_header
from seasim.records.narration import ENDED_THE_GO, Line, tell
from seasim.records.options import question
from seasim.records.replay import Decision, seen_in
from seasim.stepping.game import keyed_game, recorder_of, state_of
from seasim.web.facts import built_in
from seasim.web.library import OutOfDate, Saved
from seasim.web.table import card_to_discard, names_of, options_seen, table_seen, warning
from simulator import state as engine
from simulator.chance import derive
from simulator.errors import SeasimError, unknown
from simulator.observations import Verb
from simulator.rules import Rules
from strategies.catalog import Contender

NEXT_ROUND = "next-round"


class Practice:
    """It always rests at a choice of the person's, at the end of a round, or at the end."""

    def __init__(
        self, opponents: Sequence[Contender], rules: Rules, seed: int, answers: Sequence[str] = ()
    ) -> None:
        players, self._seed = len(opponents) + 1, seed
        self._game = keyed_game(players, rules, seed)
        self.seat = derive(seed, 2) % players  # seat 0 starts
        self._opponents = {(self.seat + 1 + at) % players: one for at, one in enumerate(opponents)}
        specs = {seat: opponent.spec for seat, opponent in self._opponents.items()}
        self._strategies = [specs.get(seat, HUMAN) for seat in range(players)]
        self.names = names_of(self._strategies)
        self._answers: list[str] = []  # every seat's, so that resuming asks no strategy
        self._round = 1  # the one on show; once it ends, the game has already dealt the next
        self._choices = 0  # the person's; counting all would betray the others' options
        self._told = 0  # the lines of the story that are no longer news
        for answer in answers:
            self._play(answer)
        self._advance()

    @classmethod
    def resumed(cls, saved: Saved) -> Self:
        if saved.kind != "practice" or saved.seat is None:
            raise SeasimError("that game is not a practice match")
        seated, seat, play = saved.record["strategies"], saved.seat, saved.play
        opponents = [built_in(name) for name in seated[seat + 1 :] + seated[:seat]]
        match = cls(opponents, read_header(saved.record).rules, play["seed"], play["answers"])
        match._told = play["told"]
        return match

    def saved(self) -> dict[str, Any]:
        """What `resumed` needs besides the record, which stops at the last whole move."""
        return {"seed": self._seed, "answers": self._answers.copy(), "told": self._told}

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
        if step != self._choices or self.over:
            raise OutOfDate("the match has moved on; reload the page")
        keys = self._game.option_names if self._deciding else [NEXT_ROUND]
        if key not in keys:
            raise unknown("option", key, keys)
        told = len(self._story)
        self._play(key)
        self._advance()
        if any(line.seat != self.seat for line in self._story[told:]):
            self._told = told  # until then, what the others last did is still the news

    def decision(self) -> Decision:
        """A copy of the open one, to give a hint on."""
        if not self._deciding:
            raise OutOfDate("there is no decision to make just now")
        game, seen = engine.Game.from_buffer_copy(self._state), seen_in(self._game.record())
        return Decision(game, None, self._round, 0, seen=seen)

    def record(self) -> dict[str, Any]:
        """It shows every card, so it is not for the browser until the match is over."""
        return self._game.record() | {"strategies": self._strategies}

    def seen(self) -> dict[str, Any]:
        """All that the browser is told."""
        state, news, deciding = self._state, self._story[self._told :], self._deciding
        waiting = [] if self.over else [{"key": NEXT_ROUND}]
        return {
            "step": self._choices,
            "rules_text": self._game.rules.describe(len(self.names)),
            "table": table_seen(state, self.seat, self.names),
            "decision": self._game.decision if deciding else None,
            "question": question(state) if deciding else None,
            "warning": warning(state, self.names) if deciding else None,
            "discarding": card_to_discard(state),
            "options": options_seen(state, self.names) if deciding else waiting,
            "news": [line.text for line in news],
            "goes": [_go(seat, go) for seat, go in groupby(news, lambda line: line.seat)],
            "log": [line.text for line in self._story if line.round == self._round],
            "result": None if deciding else round_result(state, self.names),
            "over": outcome(self._game.winners, self.names) if self.over else None,
        }

    def _play(self, key: str) -> None:
        self._choices += key == NEXT_ROUND or self._game.seat == self.seat
        self._answers.append(key)
        if key == NEXT_ROUND:
            self._round += 1
        else:
            self._game.play(key)

    def _advance(self) -> None:
        game = self._game
        while self._deciding and game.seat != self.seat:
            answer = game.ask(self._opponents[game.seat])
            self._play(game.option_names[game.options.index(answer)])
        moves = [move for move in game.observations(self.seat) if move.verb < Verb.SHOW]
        self._story = [  # shown hands are on the table, and `round_result` gives the scores
            line
            for line in tell(moves, self.names)
            if line.round <= self._round and line.deed != ENDED_THE_GO
        ]


def _go(seat: int | None, lines: Iterable[Line]) -> dict[str, Any]:
    """One player's moves in a row, as briefly as a phone needs them."""
    if seat is None:
        return {"seat": None, "text": " ".join(line.text for line in lines)}
    return {"seat": seat, "text": f"{'; '.join(line.deed for line in lines)}."}
