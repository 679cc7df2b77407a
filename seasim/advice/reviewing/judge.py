"""Measuring what one decision cost.

The best of several options is flattered by the sample that chose it. So one sample only names a
rival to the option played, and a fresh and larger one measures the gap between the two. The gap is
then free of bias, whatever its sign, and gaps can be added up.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple, Self

from reports.results.estimate import Estimate
from seasim.advice.judging.assumptions import (
    DEFAULT_OPPONENT,
    DEFAULT_STRATEGY,
    Assumptions,
    Specs,
    contenders_for,
)
from seasim.advice.judging.budget import MIN_SAMPLES, Budget
from seasim.advice.judging.ranking import Ranking, view_margin
from seasim.advice.judging.recorded import weigh_views
from seasim.reading.inputs import choose_seed, parse_count, without_search
from seasim.records.alternatives import Alternative, alternatives
from seasim.records.replay import Decision
from seasim.running.jobs import set_table
from seasim.running.pools import thread_count
from seasim.statistics.intervals import Z95, ratio
from simulator.chance import derive
from simulator.moves import option_of
from simulator.play import decide
from simulator.rollouts.judge import CERTAIN
from simulator.rules import Rules
from simulator.state import Game
from strategies.catalog import Contender, Spec

SAMPLES, MAX_SAMPLES = 1000, 10**7
# The sample that names the rival is so many times smaller. Play-outs need more, being noisier.
_FIRST_SHARE, _FIRST_SHARE_PLAYED_OUT = 8, 4
_USUAL_DEVIATION = 0.14  # of one sample's gap, in an even match
_PLAIN = 4  # a gap of one in so many deviations is plain to see
_LEAST_SHARE, _MOST_SHARE = 0.25, 4
NO_LOSS = Estimate(0.0, 0.0, 0.0)


def _gap(ranking: Ranking, option: int, played: int) -> Estimate:
    if option == played:
        return NO_LOSS
    wins, samples = ranking.counts["win"] / CERTAIN, ranking.counts["samples"]
    gap = ratio(wins[:, option] - wins[:, played], samples)
    gap = gap if gap.low <= gap.high else Estimate.exactly(gap.value)  # a few views, all alike
    return gap.widened(view_margin(ranking.counts, option, played))


class Judged(NamedTuple):
    decision: Decision
    views: tuple[Alternative, ...]
    played: int
    rival: int  # the option played, if it has none
    ranking: Ranking  # of the fresh sample, if there is a rival
    usual: int  # what `me` would have played

    @property
    def gap(self) -> Estimate:
        """How much more often the rival wins."""
        return _gap(self.ranking, self.rival, self.played)

    @property
    def shortfall(self) -> Estimate:
        """How much more often the usual option wins. Nothing was selected, so none is flattered."""
        return _gap(self.ranking, self.usual, self.played)

    @property
    def loss(self) -> Estimate:
        """Nothing, if the fresh sample clears the option played."""
        return self.gap if self.gap.value > 0 else NO_LOSS

    @property
    def best(self) -> int:
        return self.rival if self.loss.value else self.played


@dataclass(frozen=True)
class Judge:
    """How decisions are judged. See `seasim.review` for the meanings."""

    me: Spec
    opponent: Specs
    samples: int
    play_out: bool
    seed: int
    threads: int

    @classmethod
    def of(
        cls,
        me: Spec = DEFAULT_STRATEGY,
        opponent: Specs = DEFAULT_OPPONENT,
        samples: int | str = SAMPLES,
        play_out: bool = False,
        seed: int | None = None,
        threads: int | None = None,
    ) -> Self:
        count = max(MIN_SAMPLES, parse_count(samples, "samples", MAX_SAMPLES))
        return cls(me, opponent, count, bool(play_out), choose_seed(seed), thread_count(threads))

    def contenders(self, players: int) -> tuple[Contender, ...]:
        return without_search(contenders_for(self.me, self.opponent, players))

    def assumptions(self, players: int, rules: Rules) -> Assumptions:
        return Assumptions.of(self.contenders(players), rules, self.play_out)

    def judge(self, decision: Decision, rules: Rules) -> Judged:
        """The rival is what `me` would play, unless the first sample shows a better option."""
        views, played = alternatives(decision), decision.option or 0
        assumed = self.assumptions(decision.game.match.setup.players, rules)
        first = self.samples // (_FIRST_SHARE if assumed.estimated else _FIRST_SHARE_PLAYED_OUT)
        ranking = self._weigh(decision, views, assumed, first, stream=0)
        usual = _usual_choice(decision.game, assumed)
        usual = usual if usual in views[0].options else ranking.best.option
        rival = ranking.best.option if ranking[usual].loss.low > 0 else usual
        judged = Judged(decision, views, played, rival, ranking, usual)
        if rival == played == usual:
            return judged
        samples = math.ceil(self.samples * _share_needed(judged))
        return judged._replace(ranking=self._weigh(decision, views, assumed, samples, stream=1))

    def shortfall(self, decision: Decision, rules: Rules) -> Estimate:
        """That of `judge` alone, for a decision of a whole record, which is much quicker."""
        assumed = self.assumptions(decision.game.match.setup.players, rules)
        usual, played = _usual_choice(decision.game, assumed), decision.option or 0
        if usual == played:
            return NO_LOSS
        ranking = self._weigh(decision, alternatives(decision), assumed, self.samples, stream=1)
        return _gap(ranking, usual, played)

    def _weigh(
        self,
        decision: Decision,
        views: Sequence[Alternative],
        assumed: Assumptions,
        samples: int,
        stream: int,
    ) -> Ranking:
        game = decision.game
        # By its place and its piles, so that one round, or one match among many, is judged alike.
        place = decision.round, decision.move, game.match.phase, game.table.ever_listed, stream
        seed = reduce(derive, place, self.seed)
        return weigh_views(views, assumed, Budget(samples), seed, self.threads)


def _share_needed(first: Judged) -> float:
    """Of the full sample. Less will do where outcomes vary little, or little beside the gap.

    Where a round decides the match they vary so much that a blunder could hide, and it takes more.
    """
    gap, samples = first.gap, first.ranking.samples
    deviation = gap.margin / Z95 * math.sqrt(samples)
    share = (deviation / max(_USUAL_DEVIATION, _PLAIN * abs(gap.value))) ** 2
    return max(_LEAST_SHARE, min(share, 1), min(share / _MOST_SHARE, _MOST_SHARE))


def _usual_choice(game: Game, assumed: Assumptions) -> int:
    _, lineup = set_table([assumed.contenders[0]] * assumed.players, assumed.rules)
    return option_of(decide(Game.from_buffer_copy(game), lineup))
