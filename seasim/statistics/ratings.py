"""Ranking many strategies: Elo, who surely beats whom, circles, and the equilibrium mix."""

import importlib
import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from reports.results.lab import AVERAGE_ELO
from seasim.statistics.intervals import Z95, t95

Array = NDArray[np.float64]
_ELO_SCALE = 400 / math.log(10)
_PRIOR_MATCHES = 0.5  # of even results at each table, which keep a clean sweep finite
_RESAMPLES, _FEWEST_TO_RESAMPLE = 200, 16


def preload(*parts: str) -> None:
    """Parts of scipy take most of a second to import, which should not be spent after Ctrl-C."""
    for part in parts:
        importlib.import_module(f"scipy.{part}")


def surely_positive(differences: ArrayLike, comparisons: int) -> bool:
    """Whether a difference, given by batch, is beyond luck even as one of many that were tried."""
    from scipy.special import stdtrit

    values, level = np.asarray(differences, dtype=float), 0.025 / comparisons
    # A few batches can all agree by luck, and their spread would then suggest certainty.
    if 0.5 ** np.count_nonzero(values) > level:
        return False
    error = values.std(ddof=1) / math.sqrt(len(values))
    return bool(values.mean() > stdtrit(len(values) - 1, 1 - level) * error)


def _fit(won: Array, lost: Array, players: int) -> tuple[Array, Array]:
    """The likeliest log-strengths, with a mean of 0, and their covariance for independent matches.

    Each seat wins in proportion to its strength. For two players, that is Elo's own model.
    """
    from scipy.optimize import minimize
    from scipy.special import expit, log_expit

    size = len(won)
    prior = _PRIOR_MATCHES * (1 - np.eye(size))
    total = (won + lost + prior).sum()
    won, lost = (won + prior / players) / total, (lost + prior * (1 - 1 / players)) / total

    def odds(strengths: Array) -> Array:
        return strengths[:, None] - strengths - math.log(players - 1)

    def cost(strengths: Array) -> float:
        likelihood = won * log_expit(odds(strengths)) + lost * log_expit(-odds(strengths))
        return float(strengths.mean() ** 2 * size / 2 - likelihood.sum())

    def slope(strengths: Array) -> Array:
        excess = (won + lost) * expit(odds(strengths)) - won
        return np.asarray(excess.sum(1) - excess.sum(0) + strengths.mean())

    def curvature(strengths: Array) -> Array:
        weights = (won + lost) * expit(odds(strengths)) * expit(-odds(strengths))
        weights = weights + weights.T
        return np.asarray(np.diag(weights.sum(1)) - weights + 1 / size)

    best = minimize(cost, np.zeros(size), jac=slope, hess=curvature, method="trust-exact", tol=1e-9)
    return best.x, (np.linalg.inv(curvature(best.x)) - 1 / size) / total


class Elo:
    """Ratings from `won[batch, one, other]`: the matches that one won alone against the other."""

    def __init__(self, won: Array, lost: Array, players: int) -> None:
        all_won, all_lost = won.sum(0), lost.sum(0)
        strengths, self._covariance = _fit(all_won, all_lost, players)
        self.ratings = AVERAGE_ELO + _ELO_SCALE * strengths
        self._without_each_batch = np.array(
            [_fit(all_won - w, all_lost - x, players)[0] for w, x in zip(won, lost, strict=True)]
        )

    def margin(self, weights: Array) -> float:
        """The 95% margin of a weighted sum of ratings, by the jackknife.

        That sees no spread in a clean sweep, so independent matches set the least margin.
        """
        batches = len(self._without_each_batch)
        if batches < 2:
            return math.nan
        jackknife = math.sqrt((batches - 1) * (self._without_each_batch @ weights).var())
        independent = math.sqrt(weights @ self._covariance @ weights)
        return _ELO_SCALE * max(t95(batches - 1) * jackknife, Z95 * independent)


def equilibrium(edges: Array) -> Array:
    """The mix that no strategy has an edge on. `edges[one, other]` is `-edges[other, one]`."""
    from scipy.optimize import linprog

    size = len(edges)
    beats_all = (edges > 0).sum(axis=1) == size - 1
    if beats_all.any():
        return np.asarray(beats_all, dtype=float)
    solved = linprog(
        np.zeros(size),
        A_ub=edges / (np.abs(edges).max() or 1),
        b_ub=np.zeros(size),
        A_eq=np.ones((1, size)),
        b_eq=[1],
    )
    return np.asarray(np.asarray(solved.x).round(9).clip(0, 1) + 0.0)


def equilibrium_bounds(edges: Array, seed: int) -> Array:
    """The low and the high share of each strategy, over resamples of `edges[batch]`."""
    if len(edges) < _FEWEST_TO_RESAMPLE:
        return np.full((2, edges.shape[1]), math.nan)
    picks = np.random.default_rng(seed).integers(len(edges), size=(_RESAMPLES, len(edges)))
    mixes = [equilibrium(edges[pick].sum(0)) for pick in picks]
    return np.quantile(mixes, [0.025, 0.975], axis=0)


def circles(beats: NDArray[np.bool_]) -> list[list[int]]:
    """A shortest circle through each strategy that is in one. Each beats the next in it."""
    from scipy.sparse.csgraph import shortest_path

    distances, previous = shortest_path(beats.astype(float), return_predecessors=True)
    found: list[list[int]] = []
    for first in range(len(beats)):
        closing = np.where(beats[:, first], distances[first], math.inf)
        if math.isfinite(closing.min()) and not any(first in circle for circle in found):
            circle = [int(closing.argmin())]
            while circle[0] != first:
                circle.insert(0, int(previous[first, circle[0]]))
            found.append(circle)
    return found
