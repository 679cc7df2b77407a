"""Estimates with 95% intervals. The deal, never the match, is the independent unit.

Counts arrive split into batches of deals, along the first axis. Batches are independent, so their
spread gives an interval for any ratio of two counts.
"""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from reports.results.estimate import UNKNOWN, Estimate

Z95 = 1.959963984540054
_VERY_SMALL = 10
_ROUNDING = 1e-18
_FEW_BATCHES = 16  # fewer than this may agree closely by mere chance
# For up to 32 batches, so that most commands need not wait for scipy to load.
_T95 = (
    *(12.706204736174694, 4.302652729749462, 3.1824463052837078, 2.7764451051977934),
    *(2.5705818356363146, 2.4469118511449786, 2.364624251592784, 2.306004135204166),
    *(2.262157162798205, 2.228138851986274, 2.200985160091639, 2.1788128296672284),
    *(2.1603686564627913, 2.144786687917804, 2.131449545559776, 2.1199052992212546),
    *(2.1098155778333156, 2.1009220402410382, 2.0930240544083087, 2.085963447265864),
    *(2.0796138447276795, 2.0738730679040254, 2.0686576104190486, 2.0638985616280245),
    *(2.0595385527532972, 2.0555294386428735, 2.0518305164802846, 2.0484071417952454),
    *(2.045229642132703, 2.0422724563012378, 2.039513446396408),
)


@cache
def t95(degrees: int) -> float:
    """Student's two-sided 95% quantile."""
    if 0 < degrees <= len(_T95):
        return _T95[degrees - 1]
    from scipy.special import stdtrit

    return float(stdtrit(degrees, 0.975))


def bounded_mean(
    mean: float, variance: float, size: float, least: float = 0, most: float = 1, step: float = 0
) -> Estimate:
    """The mean of `size` independent values from `least` to `most`, such as wins in a deal.

    Each end is the mean that the data just rejects, were the sample mixed with unseen values at
    that extreme. For values of 0 and 1 this is Wilson's interval. Unlike the usual interval it
    does not collapse when a few values happen to agree. A very small sample moves in jumps, so its
    interval is widened by half of one, given the `step` between possible values.
    """
    if not size:
        return UNKNOWN
    spread, k = max(0.0, min(variance, (most - mean) * (mean - least))), Z95**2 / size

    def shift(reach: float) -> float:
        if reach <= 0:
            return 0
        half = k * (reach - spread / reach) / 2
        return (half + math.sqrt(half**2 + k * (1 + k) * spread)) / (1 + k)

    slack = step / size / 2 if size < _VERY_SMALL else 0
    low, high = mean - shift(mean - least) - slack, mean + shift(most - mean) + slack
    return Estimate(mean, max(least, low), min(most, high))


def ratio(numerators: ArrayLike, denominators: ArrayLike) -> Estimate:
    """The sum of `numerators` over the sum of `denominators`, each given by batch."""
    top, bottom = np.asarray(numerators, dtype=float), np.asarray(denominators, dtype=float)
    batches = int(np.count_nonzero(bottom))
    if not batches:
        return UNKNOWN
    value = float(top.sum() / bottom.sum())
    squares = float(((top - value * bottom) ** 2).sum())
    if squares < _ROUNDING:
        margin = math.nan if batches < _FEW_BATCHES else 0
    elif batches == 1:
        margin = math.nan
    else:
        margin = t95(batches - 1) * math.sqrt(squares * batches / (batches - 1)) / bottom.sum()
    return Estimate(value, value - float(margin), value + float(margin))


def sum_of(estimates: Sequence[Estimate], scale: float = 1) -> Estimate:
    """Of independent estimates, times `scale`."""
    total = scale * math.fsum(estimate.value for estimate in estimates)
    margin = scale * math.hypot(*(estimate.margin for estimate in estimates))
    return Estimate(total, total - margin, total + margin)


def joint_gaps(pairs: Sequence[tuple[Estimate, Estimate]]) -> list[tuple[Estimate, float]]:
    """How far the second of each independent pair exceeds the first, and a slack.

    The intervals hold all at once, by Bonferroni's rule. Four times in five, a gap falls short of
    the true one by less than its slack.
    """
    from scipy.special import stdtrit

    gaps, degrees = [after.minus(before) for before, after in pairs], len(_T95)
    looks = max(1, sum(gap.margin >= 0 for gap in gaps))
    wider, slack = (float(stdtrit(degrees, p)) / t95(degrees) for p in (1 - 0.025 / looks, 0.8))
    return [
        (Estimate(value, value - wider * margin, value + wider * margin), slack * margin)
        for value, margin in ((gap.value, gap.margin) for gap in gaps)
    ]


def mean_share(shares: ArrayLike, trials: ArrayLike) -> Estimate:
    """A `proportion` in which one trial may be partly won, so that a constant result is precise."""
    value, low, high = ratio(shares, trials)
    if not 0 <= value <= 1:  # shares from which luck was taken can overshoot
        return Estimate(*np.clip((value, low, high), 0, 1).tolist())
    if low == high and 0 < value < 1:
        return bounded_mean(value, 0, float(np.sum(trials)))
    return proportion(shares, trials)


def proportion(successes: ArrayLike, trials: ArrayLike, repeats: int = 1) -> Estimate:
    """A `ratio` between 0 and 1, as a Wilson interval, which stays honest near either end.

    Where the batches show no spread, every `repeats` trials count as one, since the rotations of
    a deal may be copies of each other.
    """
    value, low, high = ratio(successes, trials)
    if math.isnan(value):
        return UNKNOWN
    variance = value * (1 - value)
    if high > low:
        # The number of independent trials that would vary as much as the batches do.
        size = variance * (2 * Z95 / (high - low)) ** 2
        if np.count_nonzero(trials) < _FEW_BATCHES:
            size = min(size, float(np.sum(trials)))
    else:
        size = max(1, float(np.sum(trials)) / repeats)
    return bounded_mean(value, variance, size)
