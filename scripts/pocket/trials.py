"""What the pocket page learns from: described calls, each played out once in every way."""

from dataclasses import dataclass, field
from typing import Annotated, Any

import numpy as np

from seasim.advice.judging.asked import AskedCalls
from seasim.advice.judging.assumptions import DEFAULT_OPPONENT, DEFAULT_STRATEGY, contenders_for
from seasim.running.jobs import Counts, Stop
from seasim.running.runner import Runner
from simulator.moves import EVERY_CALL, Call
from simulator.native import Row, Struct, copy, entry, members, struct
from simulator.play import Lineup
from simulator.rollouts.loop import Outcome, Rollouts, branch
from simulator.rollouts.played import study_by
from simulator.rules import MAX_PLAYERS, Rules
from simulator.state import Game

_ROUNDS_AT_ONCE, _ROOM = 256, 8192  # a round has at most 32 trials


@struct
class Trial(Struct):
    """By seat, the player who may call comes first."""

    salt: int
    points: int
    colour: int
    cards: Annotated[Row[int], MAX_PLAYERS]
    totals: Annotated[Row[int], MAX_PLAYERS]
    outcomes: Annotated[Row[Outcome], len(Call)]


@struct
class _Trials(Struct):
    tried: Rollouts
    size: int
    of: Annotated[Row[Trial], _ROOM]


@entry
def _try(trials: _Trials, game: Game, lineup: Lineup, batch: int) -> int:
    if not branch(game, lineup, EVERY_CALL, trials.tried):
        return False
    trial, holding = trials.of[trials.size], game.seats[0].holding
    trial.salt = game.match.setup.salt
    trial.points, trial.colour = holding.points, holding.colour_bonus
    for seat in range(MAX_PLAYERS):
        shown = game.table.shown[seat]
        trial.cards[seat] = shown.hand_size + shown.laid_size
        trial.totals[seat] = game.match.totals[seat]
    for call in members(EVERY_CALL):
        copy(trial.outcomes[call], trials.tried.outcomes[call])
    trials.size += 1
    return True


@dataclass(frozen=True)
class _Tried(AskedCalls):
    """It counts nothing, but leaves the trials in `found`, by their first round."""

    found: dict[int, Any] = field(default_factory=dict, compare=False)

    def play(self, first: int, end: int, stop: Stop) -> Counts:
        judge = self.assumptions.judge()
        trials = _Trials(Rollouts(judge))
        for start in range(first, end, _ROUNDS_AT_ONCE):
            trials.size = 0
            self.study(study_by(_try, trials), start, min(start + _ROUNDS_AT_ONCE, end), stop)
            self.found[start] = np.frombuffer(trials.of, np.dtype(Trial), trials.size).copy()
        return {}


def play(runner: Runner, rules: Rules, players: int, seed: int, rounds: int) -> Any:
    """An array of `Trial`s."""
    job = _Tried(contenders_for(DEFAULT_STRATEGY, DEFAULT_OPPONENT, players), rules, seed)
    runner.play(job, rounds)
    return np.concatenate([job.found[first] for first in sorted(job.found)])
