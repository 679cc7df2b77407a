"""How much the cards moved a seat's chance to win, round by round."""

from collections import defaultdict
from collections.abc import Mapping
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from reports.results.estimate import Estimate
from seasim.records.alternatives import games_at_end
from seasim.records.replay import Replay
from seasim.statistics.intervals import ratio
from simulator.cards import NO_CARD
from simulator.chance import derive
from simulator.inference.belief import Belief
from simulator.moves import Phase
from simulator.rollouts.judge import CERTAIN
from simulator.rollouts.luck import is_chance, luck_of
from simulator.rollouts.seen_luck import open_chance, seen_chance, seen_luck
from simulator.state import Game
from strategies.master.evaluator import judge_of
from strategies.master.shipped import evaluator_for

_BATCHES = 16
_OUTCOMES, _GUESSES = 28, 4  # of an event, in each batch
_GUESSES_AT_THE_END = 1000


class RoundLuck(NamedTuple):
    start: float  # the chance to win the match before the round
    luck: Estimate
    end: float


def luck_by_round(
    record: Mapping[str, Any], seat: int, belief: Belief, seed: int
) -> dict[int, RoundLuck]:
    """A one-seat record has only the events that its viewer saw, and `belief` guesses the rest."""
    return _Account(record, seat, belief, seed).by_round()


class _Account(Replay):
    def __init__(self, record: Mapping[str, Any], seat: int, belief: Belief, key: int) -> None:
        super().__init__(record)
        self.seat, self.belief, self.key = seat, belief, key
        self.judge = judge_of(evaluator_for(self.header.rules, self.header.players))
        self.starts: dict[int, float] = {}
        self.luck: dict[int, np.ndarray] = defaultdict(lambda: np.zeros(_BATCHES))
        self.director.watch = self._note

    def by_round(self) -> dict[int, RoundLuck]:
        self.run()
        _, *ends = *self.starts.values(), self._chance_at_end()
        return {
            number: RoundLuck(start, ratio(self.luck[number], [CERTAIN] * _BATCHES), end)
            for (number, start), end in zip(self.starts.items(), ends, strict=True)
        }

    def _note(self, action: int) -> None:
        game = self.game
        if self.round not in self.starts:
            self.starts[self.round] = self._chance(game)
        if is_chance(game) and self._is_known():
            place = self.round, self.move, game.match.phase, action
            key = reduce(derive, place, self.key)
            self.luck[self.round] += [self._luck(action, derive(key, n)) for n in range(_BATCHES)]

    def _is_known(self) -> bool:
        """Whether the record says what the awaited event gave, and would have whatever it was."""
        match, viewer = self.game.match, self.header.viewer
        if viewer is None or match.phase >= Phase.ROUND_OVER:
            return True
        robbed = match.phase == Phase.STEAL and self.game.table.victim == viewer
        named = not self.open or NO_CARD not in self.open.written.moves[self.move].cards
        return named and (match.turn == viewer or robbed)

    def _luck(self, action: int, key: int) -> int:
        if self._hides_cards(self.game):
            return seen_luck(self.judge, self.belief, self.game, action, self.seat, _GUESSES, key)
        return luck_of(self.judge, self.game, action, self.seat, _OUTCOMES, key)

    def _hides_cards(self, game: Game) -> bool:
        return self.header.viewer is not None and game.match.phase < Phase.ROUND_OVER

    def _chance_at_end(self) -> float:
        return float(np.mean([self._chance(game) for game in games_at_end(self.record)]))

    def _chance(self, game: Game) -> float:
        if self._hides_cards(game):
            how = self.seat, _GUESSES_AT_THE_END, self.key
            return seen_chance(self.judge, self.belief, game, *how) / CERTAIN
        return open_chance(self.judge, game, self.seat) / CERTAIN
