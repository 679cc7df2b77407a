"""A confidence sequence: an interval that holds however often, and whenever, one looks at it.

Suppose that results have mean m, and let x be a result less m, scaled to be at least -1. For any
stake s in (0, 1), exp(s x - (-log(1 - s) - s) x^2) is at most 1 + s x, so it has a mean of at most
1. Its product over the deals is the fortune of someone making fair bets against m, and by Ville's
inequality the chance that it ever reaches 1/p is at most p. The interval is every m against which
no such fortune has been made. Nothing here assumes a normal distribution or a large sample.
"""

import math
from typing import NamedTuple

import numpy as np

from reports.results.lab import EQUAL, FIRST, SECOND, UNDECIDED

# Small differences are best found with small stakes, so the money is split among many. Up to a
# half, the fortune grows steadily with the distance from m, and the interval is in one piece.
_STAKES = 0.5 ** np.arange(1, 12)
_COSTS = -np.log1p(-_STAKES) - _STAKES

_FIRST_LOOK, _GROWTH = 16, 1.2


class Results(NamedTuple):
    """Independent results, each given as its distance from a half."""

    size: int
    total: float
    squares: float
    reach: float = 0.5  # no result is further from a half than this

    @property
    def mean(self) -> float:
        return 0.5 + self.total / self.size


def interval(results: Results, alpha: float) -> tuple[float, float]:
    """Bounds for a mean between 0 and 1. The chance that they ever miss it is at most `alpha`."""
    from scipy.optimize import brentq

    scale = 0.5 + results.reach
    spread = max(0.0, results.squares - results.total**2 / results.size) / scale**2
    enough = math.log(2 / alpha * len(_STAKES))

    def surplus(distance: float) -> float:
        gains = _STAKES * results.size * distance - _COSTS * (spread + results.size * distance**2)
        return float(np.logaddexp.reduce(gains)) - enough

    radius = scale * (brentq(surplus, 0.0, 1.0) if surplus(1.0) > 0 else 1.0)
    return max(0.0, results.mean - radius), min(1.0, results.mean + radius)


def outcome(bounds: tuple[float, float], margin: float) -> str:
    """What an interval for the first side's share of the wins proves."""
    low, high = bounds
    if low > 0.5:
        return FIRST
    if high < 0.5:
        return SECOND
    return EQUAL if 0.5 - margin < low and high < 0.5 + margin else UNDECIDED


def looks(most: int) -> list[int]:
    """After how many deals to look. It is fixed, so that threads cannot change a verdict."""
    schedule = [min(_FIRST_LOOK, most)]
    while schedule[-1] < most:
        schedule.append(min(math.ceil(schedule[-1] * _GROWTH), most))
    return schedule
