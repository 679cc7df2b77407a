"""Ranking the options of any decision in a game, from the acting seat's knowledge alone."""

import math
from dataclasses import dataclass
from functools import partial

from seasim.advice.explaining.outcomes import explanation_counts
from seasim.advice.judging import certainty
from seasim.advice.judging.assumptions import (
    DEFAULT_OPPONENT,
    DEFAULT_STRATEGY,
    Assumptions,
    Opponents,
    contenders_for,
    counts_of,
)
from seasim.advice.judging.budget import Budget
from seasim.advice.judging.ranking import Ranking, rank
from seasim.running.faults import fault_error
from seasim.running.jobs import Counts, Stop, set_table
from seasim.running.pools import thread_count
from seasim.running.runner import Runner
from simulator.errors import SeasimError
from simulator.inference.belief import Belief
from simulator.moves import DECISIONS, Call, Phase
from simulator.native import members
from simulator.rollouts.guessed import Rollouts, weigh_samples
from simulator.state import NOBODY, Game
from simulator.stepping import rules_of
from strategies.catalog import Spec
from strategies.unknown.conduct import Seen

_BRIEF = 1024  # samples, which are played in one chunk for each thread


@dataclass(frozen=True)
class _Guesses:
    """A job whose deals are guesses at one position."""

    game: bytes
    assumptions: Assumptions
    belief: bytes
    seen: bytes
    seed: int

    def prepare(self) -> None:
        self.play(0, 0, Stop())

    def play(self, first: int, end: int, stop: Stop) -> Counts:
        game, rules = Game.from_buffer_copy(self.game), self.assumptions.rules
        contenders, turn = self.assumptions.contenders, game.match.turn
        seated = contenders[-turn:] + contenders[:-turn]
        _, lineup = set_table(seated, rules)
        rollouts = Rollouts()
        belief, seen = Belief.from_buffer_copy(self.belief), Seen.from_buffer_copy(self.seen)
        self.assumptions.set_up(rollouts, belief, turn, seen)
        with stop.watching(lineup):
            stopped_at = weigh_samples(game, lineup, rollouts, self.seed, first, end)
        if stopped_at != NOBODY:
            raise fault_error(game, lineup, seated, rules, self.seed, stopped_at)
        explained = explanation_counts(rollouts.explanation, game.match.legal)
        return {**counts_of(rollouts.batches), **explained}


def weigh(
    game: Game,
    *,
    me: Spec = DEFAULT_STRATEGY,
    opponent: Opponents = DEFAULT_OPPONENT,
    samples: int | None = None,
    precision: float | None = None,
    seconds: float | None = None,
    play_out: bool = False,
    belief: Belief | None = None,
    seen: Seen | None = None,
    seed: int = 0,
    threads: int | None = None,
) -> Ranking:
    """Rank the acting seat's options. `game` is left alone, and its secrets are never read.

    Args:
        me, opponent: the strategies that play on; one opponent for all, or each in turn order.
        samples, precision, seconds: see `Budget`. Without `seconds`, the answer depends on the
            seed alone, whatever the threads.
        play_out: play every match to its end, even where `Assumptions.of` allows a quicker way.
        belief: how hidden cards are guessed; by default, as learnt from watching the strategies.
        seen: how everyone has played so far, from which unknown opponents' styles are inferred.
    """
    match = game.match
    if match.phase >= DECISIONS:
        raise SeasimError("there is no decision to make at this point")
    contenders = contenders_for(me, opponent, match.setup.players)
    assumptions = Assumptions.of(contenders, rules_of(match.setup), play_out)
    known = bytes(belief or assumptions.belief), bytes(seen or Seen())
    job = _Guesses(bytes(game), assumptions, *known, seed)
    if seconds:
        job.prepare()  # so that compiling is not counted against them
    budget, calling = Budget.of(samples, precision, seconds), match.phase == Phase.CALL
    brief = 1 if seconds else min(budget.samples or _BRIEF, _BRIEF)
    runner = Runner(threads, least_deals=math.ceil(brief / thread_count(threads)))
    ranking = budget.spend(
        partial(runner.play, job),
        lambda counts: rank(counts, members(match.legal), calling),
    )
    may_stop = calling and match.legal >> Call.STOP & 1
    if may_stop and certainty.is_unanimous(ranking) and certainty.stop_is_certain(game):
        return ranking.with_certain_stop()
    return ranking
