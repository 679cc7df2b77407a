"""Ranking the options of any decision in a game, from the acting seat's knowledge alone."""

import math
from dataclasses import dataclass
from functools import partial

from seasim.advice.judging import certainty
from seasim.advice.judging.assumptions import Assumptions
from seasim.advice.judging.budget import Budget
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
    assumptions: Assumptions,
    budget: Budget,
    seen: Seen | None = None,
    seed: int = 0,
    threads: int | None = None,
) -> Ranking:
    """Rank the acting seat's options. `game` is left alone, and its secrets are never read.

    Args:
        budget: without `seconds`, the answer depends on the seed alone, whatever the threads.
        seen: how everyone has played so far, from which unknown opponents' styles are inferred.
    """
    match = game.match
    if match.phase >= DECISIONS:
        raise SeasimError("there is no decision to make at this point")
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
