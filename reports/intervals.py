"""Estimates with 95% intervals. The deal, never the match, is the independent unit.

Counts arrive split into batches of deals, along the first axis. Batches are independent, so their
spread gives an interval for any ratio of two counts.
"""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

Z95 = 1.959963984540054


class Estimate(NamedTuple):
    """A figure and its interval. What the data cannot tell is NaN."""

    value: float
    low: float
    high: float

    @classmethod
    def of(cls, row: Mapping[str, Any], name: str, interval: str | None = None) -> "Estimate":
        """Read back what `fields` wrote."""
        low, high = row.get(interval or f"{name}_ci95") or (math.nan, math.nan)
        return cls(math.nan if row[name] is None else row[name], low, high)

    @property
    def margin(self) -> float:
        return (self.high - self.low) / 2

    def fields(self, name: str, interval: str | None = None) -> dict[str, Any]:
        """For JSON: `name`, and `name_ci95` as a pair. What is unknown is None."""
        bounds = None if math.isnan(self.low) else [self.low, self.high]
        return {
            name: None if math.isnan(self.value) else self.value,
            interval or f"{name}_ci95": bounds,
        }


UNKNOWN = Estimate(math.nan, math.nan, math.nan)


def t95(degrees: int) -> float:
    """Student's two-sided 95% quantile."""
    from scipy.special import stdtrit

    return float(stdtrit(degrees, 0.975))


def ratio(numerators: ArrayLike, denominators: ArrayLike) -> Estimate:
    """The sum of `numerators` over the sum of `denominators`, each given by batch."""
    top, bottom = np.asarray(numerators, dtype=float), np.asarray(denominators, dtype=float)
    batches = int(np.count_nonzero(bottom))
    if not batches:
        return UNKNOWN
    value = float(top.sum() / bottom.sum())
    if batches == 1:
        return Estimate(value, math.nan, math.nan)
    variance = ((top - value * bottom) ** 2).sum() * batches / (batches - 1)
    margin = t95(batches - 1) * math.sqrt(variance) / float(bottom.sum())
    return Estimate(value, value - margin, value + margin)


def proportion(successes: ArrayLike, trials: ArrayLike) -> Estimate:
    """A `ratio` between 0 and 1, as a Wilson interval, which stays honest near either end."""
    value, low, high = ratio(successes, trials)
    if math.isnan(value):
        return UNKNOWN
    # The number of independent trials that would vary as much as the batches do.
    size = float(np.sum(trials))
    if high > low:
        size = value * (1 - value) * (2 * Z95 / (high - low)) ** 2
    centre = (value + Z95**2 / (2 * size)) / (1 + Z95**2 / size)
    margin = (
        Z95 * math.sqrt(value * (1 - value) / size + (Z95 / size) ** 2 / 4) / (1 + Z95**2 / size)
    )
    return Estimate(
        value, max(0.0, min(value, centre - margin)), min(1.0, max(value, centre + margin))
    )
