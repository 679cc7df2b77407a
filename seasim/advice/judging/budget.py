"""How long to sample: a number of samples, a precision or a time."""

import contextlib
import math
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from seasim.advice.judging.ranking import Ranking
from seasim.reading.inputs import parse_count
from seasim.running.jobs import Counts
from seasim.running.precision import COARSEST, parse_precision
from simulator.errors import SeasimError, quoted

MIN_SAMPLES, MAX_SAMPLES = 32, 10**9
MIN_SECONDS, MAX_SECONDS = 0.01, 86_400
_FIRST_LOOK, _ROUGH_PRECISION = 2048, 0.01
_MOST_GROWTH = 8  # a variance from few samples is too rough to plan further on


@dataclass(frozen=True)
class Budget:
    """Sampling ends at the first limit that is reached. Only `seconds` depends on the machine."""

    samples: int | None = None
    precision: float | None = None  # the half-width of each loss's interval, as a fraction
    seconds: float | None = None
    first_look: int = _FIRST_LOOK  # the samples after which the precision is first checked
    share_of_loss: float = 0  # a margin up to this share of an option's loss is also enough

    @classmethod
    def of(cls, samples: object, precision: object, seconds: object) -> "Budget":
        """Check a user's limits. With none, it is the default precision."""
        if samples is None and precision is None and seconds is None:
            return DEFAULT_BUDGET
        return cls(
            None
            if samples is None
            else max(MIN_SAMPLES, parse_count(samples, "samples", MAX_SAMPLES)),
            _within("the precision, as a fraction,", precision, 0.0001, 0.2),
            _within("the time in seconds", seconds, MIN_SECONDS, MAX_SECONDS),
        )

    def leaving_time(self, share: float) -> "Budget":
        """With a share of any time limit set aside for other work."""
        return replace(self, seconds=self.seconds and max(MIN_SECONDS, self.seconds * (1 - share)))

    def for_one_of(self, parts: int) -> "Budget":
        """For each of so many samples that will be pooled."""
        return replace(
            self,
            samples=self.samples and max(MIN_SAMPLES, math.ceil(self.samples / parts)),
            precision=self.precision and self.precision * math.sqrt(parts),
            seconds=self.seconds and self.seconds / parts,
            share_of_loss=self.share_of_loss * math.sqrt(parts),
        )

    def for_a_rough_answer(self) -> "Budget":
        """Its doubt is far larger than the default precision, so that one is relaxed."""
        is_default = replace(self, first_look=_FIRST_LOOK) == DEFAULT_BUDGET
        return replace(self, precision=_ROUGH_PRECISION) if is_default else self

    def spend(
        self,
        play: Callable[[int], Counts],
        ranked: Callable[[Counts], Ranking],
        samples_per_deal: float = 1.0,
        least_deals: int = 1,
    ) -> Ranking:
        """Ask `play` for the counts of more and more deals, until a limit is reached."""
        first_look = (
            MIN_SAMPLES if self.seconds else self.first_look if self.precision else MAX_SAMPLES
        )
        deals, most = (
            max(least_deals, math.ceil(samples / samples_per_deal))
            for samples in (first_look, self.samples or MAX_SAMPLES)
        )
        started = time.perf_counter()
        while True:
            deals = min(deals, most)
            ranking = ranked(play(deals))
            if self.samples and ranking.samples < self.samples:  # a deal's yield was only a guess
                most = max(most, math.ceil(deals * self.samples / ranking.samples))
            growth = self._growth(ranking, time.perf_counter() - started)
            if deals >= most or growth <= 1:
                return ranking
            deals = math.ceil(deals * growth)

    def _growth(self, ranking: Ranking, elapsed: float) -> float:
        """By what factor the sample should grow next."""
        growth: float = _MOST_GROWTH
        if self.precision and ranking.samples >= min(self.first_look, _FIRST_LOOK) // 2:
            margins, losses = np.transpose([(v.loss.margin, v.loss.value) for v in ranking.options])
            needed = np.max(margins / np.maximum(self.precision, self.share_of_loss * losses)) ** 2
            # An estimated variance is noisy: approach the goal rather than overshoot it.
            growth = 1 if needed <= 1 else min(growth, max(1.1, 0.8 * needed))
        if self.seconds:
            affordable = self.seconds / elapsed
            growth = min(growth, affordable if affordable > 1.05 else 1)
        return growth


DEFAULT_BUDGET = Budget(150_000, 0.005, share_of_loss=1 / 6)
"""The samples are enough for that precision in all but rare positions.

An option that trails by six margins is out, and stopping for it is too late to bias anything.
"""


def fraction_of(precision: object) -> float | None:
    """A precision as `seasim run` takes it. A number too large to be a fraction is a percentage."""
    if precision is None:
        return None
    with contextlib.suppress(ValueError):
        if float(str(precision)) >= COARSEST:
            precision = f"{precision}%"
    return parse_precision(precision)


def _within(what: str, value: object, low: float, high: float) -> float | None:
    if value is None:
        return None
    if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
        raise SeasimError(f"{what} must be a number from {low:g} to {high:,g}, not {quoted(value)}")
    return float(value)
