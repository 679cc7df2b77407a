"""The job behind all advice: games from a source are played on, judged and counted."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from seasim.advice.judging.assumptions import Assumptions
from seasim.advice.judging.ranking import CLOSES_OF
from seasim.running.faults import fault_error
from seasim.running.jobs import Counts, Stop, set_table
from seasim.running.tallies import counts_of
from simulator.native import members
from simulator.play import Lineup
from simulator.rollouts.loop import Rollouts
from simulator.rollouts.tally import Weighing
from simulator.state import NOBODY, Game

CASE, STYLE = "case_", "style_"
"""These begin the names of the counts of a `Weighing`'s `cases` and `styles`."""


@dataclass(frozen=True)
class Sampling(ABC):
    assumptions: Assumptions
    seed: int
    turn: int  # the advised player's seat
    options: int  # a bit for each

    @abstractmethod
    def sample(
        self, game: Game, lineup: Lineup, weighing: Weighing, first: int, end: int
    ) -> tuple[int, Counts]:
        """Weigh some deals. Returns NOBODY or the one that stopped it, and any further counts."""

    def prepare(self) -> None:
        self.play(0, 0, Stop())

    def play(self, first: int, end: int, stop: Stop) -> Counts:
        contenders, rules = self.assumptions.contenders, self.assumptions.rules
        seated = contenders[-self.turn :] + contenders[: -self.turn]
        game, lineup = set_table(seated, rules)
        judge = self.assumptions.judge()
        weighing = Weighing(Rollouts(judge))
        with stop.watching(lineup):
            stopped_at, counts = self.sample(game, lineup, weighing, first, end)
        if stopped_at != NOBODY:
            raise fault_error(game, lineup, seated, rules, self.seed, stopped_at)
        counts |= counts_of(weighing.batches)
        for start, bins in ((CASE, weighing.cases), (STYLE, weighing.styles)):
            counts |= {start + name: sums for name, sums in counts_of(bins).items()}
        for option in members(self.options):
            closes = counts_of(weighing.closes[option])
            counts[f"{CLOSES_OF}{option}"] = np.stack(list(closes.values()), axis=-1)
        return counts
