"""A practice match: one person against built-in strategies."""

import threading
from collections.abc import Sequence
from typing import Any

from seasim.advice.review import HUMAN
from seasim.records.narration import narrate
from seasim.records.options import option_key, question
from seasim.records.recorder import Recorder
from seasim.running.jobs import set_table
from seasim.web.table import card_to_discard, is_scored, names_of, options_seen, table_seen
from simulator.chance import derive
from simulator.errors import SeasimError, listed, unknown
from simulator.moves import DECISIONS, PROCEED, Ending, Phase
from simulator.native import lowest_bit, members, popcount
from simulator.play import decide
from simulator.rounds import start_match
from simulator.rules import Rules
from simulator.state import NOBODY, Game
from strategies.catalog import Contender

NEXT_ROUND = "next-round"


class OutOfDate(SeasimError):
    """The request does not fit the match as it now stands."""


class Practice:
    """It always rests at a choice of the person's, at the end of a round, or at the end."""

    def __init__(self, opponents: Sequence[Contender], rules: Rules, seed: int) -> None:
        self._rules, self._lock = rules, threading.Lock()
        self._seat = derive(seed, 2) % (len(opponents) + 1)  # seat 0 starts
        self._strategies = self._seated(HUMAN, [opponent.spec for opponent in opponents])
        self._names = names_of(self._strategies)
        # The person's seat needs a strategy too, though it is never asked.
        self._game, self._lineup = set_table(self._seated(opponents[0], opponents), rules)
        start_match(self._game, derive(seed, 0), derive(seed, 1))
        self._recorder = Recorder(self._game, rules)
        self._choices = 0  # the person's; the engine's steps would betray the others' options
        self._told = 0  # the lines of the story that are no longer news
        self._advance()

    @property
    def over(self) -> bool:
        return self._game.match.phase == Phase.MATCH_OVER

    def choose(self, step: int, key: str) -> None:
        """Answer the state whose `step` this is, so that a double tap is not played twice."""
        with self._lock:
            if step != self._choices or self.over:
                raise OutOfDate("the match has moved on; reload the page")
            actions = {NEXT_ROUND: PROCEED}
            if self._game.match.phase < DECISIONS:
                actions = {option_key(self._game, o): o for o in members(self._game.match.legal)}
            if key not in actions:
                raise unknown("option", key, actions)
            told, self._choices = len(self._story), step + 1
            self._recorder.step(actions[key])
            self._advance()
            if len(self._story) > told:  # in the middle of a move, the last news still stands
                self._told = told

    def position(self) -> tuple[Game, Sequence[str]]:
        """A copy of the game to give a hint on, and the players' names."""
        with self._lock:
            if self._game.match.phase >= DECISIONS:
                raise OutOfDate("there is no decision to make just now")
            return Game.from_buffer_copy(self._game), self._names

    def record(self) -> dict[str, Any]:
        with self._lock:
            if not self.over:
                raise OutOfDate("a record shows every card, so it waits until the match is over")
            return self._recorder.record(strategies=self._strategies)

    def seen(self) -> dict[str, Any]:
        """All that the browser is told."""
        with self._lock:
            game, story = self._game, self._story
            deciding = game.match.phase < DECISIONS
            waiting = [] if self.over else [{"key": NEXT_ROUND}]
            return {
                "step": self._choices,
                "rules_text": self._rules.describe(len(self._names)),
                "table": table_seen(game, self._seat, self._names),
                "question": question(game) if deciding else None,
                "warning": self._warning() if deciding else None,
                "discarding": card_to_discard(game),
                "options": options_seen(game, self._names) if deciding else waiting,
                "news": [text for _, text in story[self._told :]],
                "log": [text for number, text in story if number == game.match.round + 1],
                "result": None if deciding else self._result(),
                "over": self._outcome() if self.over else None,
            }

    def _seated(self, mine: Any, others: Sequence[Any]) -> list[Any]:
        """By seat, with the others following the person in the order given."""
        order = [mine, *others]
        return order[-self._seat :] + order[: -self._seat]

    def _advance(self) -> None:
        match = self._game.match
        while match.phase not in (Phase.ROUND_OVER, Phase.MATCH_OVER):
            if popcount(match.legal) == 1:
                action = lowest_bit(match.legal)
            elif match.turn == self._seat:
                break
            else:
                action = decide(self._game, self._lineup)
            if not self._recorder.step(action):
                raise RuntimeError(f"{self._names[match.turn]} chose an illegal move")
        self._story = self._tell()

    def _tell(self) -> list[tuple[int, str]]:
        """The deals and moves as the person saw them, by round. `_result` gives the scores."""
        lines = narrate(self._recorder.record(), self._seat, self._names)
        moved = set()
        story = []
        for line in lines:
            if line.move:
                moved.add(line.round)
            is_result = not line.move and line.round in moved
            if not is_result and not line.text.endswith("ended the go."):
                story.append((line.round, line.text))
        return story

    def _warning(self) -> str | None:
        caller = self._game.table.caller
        if caller == NOBODY or self._game.match.phase == Phase.EVENT:
            return None
        return f"{self._names[caller]} called LAST CHANCE: this is your last go"

    def _result(self) -> dict[str, Any]:
        game, table = self._game, self._game.table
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
        winners = [self._names[seat] for seat in members(self._game.match.winners)]
        if not winners:
            return "the match was given up"
        return f"{listed(winners)} {'won' if len(winners) == 1 else 'shared'} the match"
