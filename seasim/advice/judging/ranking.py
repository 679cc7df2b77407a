"""From the counts of branched samples to options ranked by their chance to win the match."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reports.results.estimate import Estimate
from seasim.running.jobs import Counts
from seasim.statistics.intervals import Z95, mean_share, proportion, ratio
from simulator.moves import Call
from simulator.rollouts.judge import CERTAIN

CLOSES_OF = "closes_of_"
"""With an option's number, the name of its counts by batch, `Close` and field of `CloseBin`."""

WIN_BY_VIEW, SAMPLES_BY_VIEW = "win_by_view", "samples_by_view"
"""Where a record leaves several views open, the names of those counts by view and batch."""

_NO_LOSS = Estimate(0.0, 0.0, 0.0)
_UNSEEN_RATE = 3  # what never happened in n samples has a chance below 3/n, with 95% confidence


@dataclass(frozen=True)
class Valued:
    """What one option is worth."""

    option: int
    win: Estimate
    loss: Estimate  # against the best option, paired sample by sample
    points: Estimate  # scored in this round
    margin: Estimate  # those less the best opponent's
    bet_won: Estimate  # of this seat's bets that were played out to a score
    bet_settled: Estimate  # how often such a bet was
    certain: bool = False  # `win` is proved, whatever the hidden cards

    def to_dict(self) -> dict[str, Any]:
        return {
            **self.win.fields("win_probability", "ci95"),
            **self.loss.fields("loss"),
            **self.points.fields("round_points"),
            **self.margin.fields("round_margin"),
            "certain": self.certain,
        }


@dataclass(frozen=True)
class Ranking:
    options: tuple[Valued, ...]  # the best first
    counts: Counts

    def __getitem__(self, option: int) -> Valued:
        return {valued.option: valued for valued in self.options}[option]

    @property
    def best(self) -> Valued:
        return self.options[0]

    @property
    def samples(self) -> int:
        return int(self.counts["samples"].sum())

    @property
    def close(self) -> tuple[Valued, ...]:
        """The other options that the samples cannot separate from the best."""
        if self.best.certain and self.best.win.value == 1:
            return ()
        return tuple(valued for valued in self.options[1:] if not valued.loss.low > 0)

    def widened(self, margin: float) -> "Ranking":
        """The same, with a further doubt about every chance to win."""
        options = [
            replace(v, win=v.win.widened(margin, least=0), loss=v.loss.widened(margin))
            for v in self.options
        ]
        return replace(self, options=tuple(options))

    def with_certain(self, option: int) -> "Ranking":
        """The same, once an option's result has been proved."""
        proved = self[option]
        exact = replace(proved, win=Estimate(*[proved.win.value] * 3), certain=True)
        return replace(self, options=tuple(exact if v is proved else v for v in self.options))


def rank(counts: Counts, options: Iterable[int], calling: bool) -> Ranking:
    """Rank `options`, which are `Call`s if `calling`."""
    samples, wins = counts["samples"], counts["win"] / CERTAIN

    def merit(option: int) -> tuple[int, int, int]:
        won = int(counts["win"][:, option].sum())
        # Of equals, a STOP that always wins risks nothing, and one that always loses hopes nothing.
        ends = calling and option == Call.STOP and won in (0, CERTAIN * int(samples.sum()))
        return won, ends * (1 if won else -1), int(counts["margin"][:, option].sum())

    best, *others = sorted(options, key=merit, reverse=True)

    def loss(option: int) -> Estimate:
        behind = gap(wins[:, best] - wins[:, option], samples)
        return behind.widened(view_margin(counts, best, option))

    valued = [
        Valued(
            option,
            win=mean_share(wins[:, option], samples).widened(view_margin(counts, option), least=0),
            loss=_NO_LOSS if option == best else loss(option),
            points=ratio(counts["points"][:, option], samples),
            margin=ratio(counts["margin"][:, option], samples),
            bet_won=proportion(counts["bets_won"][:, option], counts["bets"][:, option]),
            bet_settled=proportion(counts["bets"][:, option], samples),
        )
        for option in (best, *others)
    ]
    return Ranking(tuple(valued), counts)


def gap(differences: NDArray[np.float64], samples: NDArray[np.int64]) -> Estimate:
    if differences.any():
        return Estimate(*np.clip(ratio(differences, samples), -1, 1).tolist())
    unseen = min(1.0, _UNSEEN_RATE / int(samples.sum()))
    return Estimate(0.0, -unseen, unseen)


def view_margin(counts: Counts, option: int, less: int | None = None) -> float:
    """How far a win chance, or a gap, may be from its mean over views in the one that was real.

    This is the spread between the views that their sampling noise does not explain.
    """
    if WIN_BY_VIEW not in counts:
        return 0
    wins = counts[WIN_BY_VIEW] / CERTAIN
    figures = wins[..., option] if less is None else wins[..., option] - wins[..., less]
    each = [ratio(*batches) for batches in zip(figures, counts[SAMPLES_BY_VIEW], strict=True)]
    between = Z95**2 * np.var([view.value for view in each], ddof=1)
    return math.sqrt(max(0, between - np.mean([view.margin**2 for view in each])))
