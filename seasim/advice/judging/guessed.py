"""Ranking the options of any decision in a game, from the acting seat's knowledge alone."""

import math
from dataclasses import dataclass
from functools import partial

from seasim.advice.judging import certainty
from seasim.advice.judging.assumptions import (
    DEFAULT_OPPONENT,
    DEFAULT_STRATEGY,
    Assumptions,
    Specs,
    contenders_for,
)
from seasim.advice.judging.budget import DEFAULT_BUDGET, Budget
from seasim.advice.judging.ranking import Ranking, rank
from seasim.advice.judging.sampling import Sampling
from seasim.running.jobs import Counts
from seasim.running.pools import thread_count
from seasim.running.runner import Runner
from simulator.errors import SeasimError
from simulator.moves import DECISIONS, Call, Phase
from simulator.native import members
from simulator.play import Lineup
from simulator.rollouts.guessed import weigh_guesses
from simulator.rollouts.tally import Weighing
from simulator.state import Game
from simulator.stepping import rules_of
from strategies.catalog import Spec
from strategies.unknown.conduct import Seen

_BRIEF = 1024  # samples, which are played in one chunk for each thread


@dataclass(frozen=True)
class _Guesses(Sampling):
    """A job whose deals are guesses at one position."""

    asked: bytes
    seen: bytes

    def sample(
        self, game: Game, lineup: Lineup, weighing: Weighing, first: int, end: int
    ) -> tuple[int, Counts]:
        opponents = self.assumptions.opponents(self.turn, Seen.from_buffer_copy(self.seen))
        asked = Game.from_buffer_copy(self.asked)
        return weigh_guesses(game, lineup, opponents, weighing, asked, self.seed, first, end), {}


def weigh(
    game: Game,
    budget: Budget = DEFAULT_BUDGET,
    *,
    me: Spec = DEFAULT_STRATEGY,
    opponent: Specs = DEFAULT_OPPONENT,
    play_out: bool = False,
    seen: Seen | None = None,
    seed: int = 0,
    threads: int | None = None,
) -> Ranking:
    """Rank the acting seat's options. `game` is left alone, and its secrets are never read.

    Args:
        budget: without `seconds`, the answer depends on the seed alone, whatever the threads.
        me, opponent: the strategies that play on; one opponent for all, or each in turn order.
        play_out: play every match to its end, even where `Assumptions.of` allows a quicker way.
        seen: how everyone has played so far, from which unknown opponents' styles are inferred.
    """
    match = game.match
    if match.phase >= DECISIONS:
        raise SeasimError("there is no decision to make at this point")
    contenders = contenders_for(me, opponent, match.setup.players)
    assumptions = Assumptions.of(contenders, rules_of(match.setup), play_out)
    job = _Guesses(assumptions, seed, match.turn, match.legal, bytes(game), bytes(seen or Seen()))
    if budget.seconds:
        job.prepare()  # so that compiling is not counted against them
    calling = match.phase == Phase.CALL
    brief = 1 if budget.seconds else min(budget.samples or _BRIEF, _BRIEF)
    runner = Runner(threads, least_deals=math.ceil(brief / thread_count(threads)))
    ranking = budget.spend(
        partial(runner.play, job),
        lambda counts: rank(counts, members(match.legal), calling),
    )
    if calling and certainty.is_unanimous(ranking) and certainty.stop_is_certain(game):
        return ranking.with_certain(Call.STOP)
    return ranking
