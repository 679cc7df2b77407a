"""Fitting a line-up's table of win chances between rounds, by Newton's method.

Each step is taken on new matches. The first few give a table to play with. The last and largest
corrects the figures afterwards, batch by batch, so that batches differ by the table's error too.
"""

from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from seasim.experiments.challenge import fresh_seed
from seasim.running.jobs import Counts, LineupJob, Stop
from seasim.running.runner import Runner
from simulator.events import EVENTS
from simulator.rollouts.standings import (
    BY_EVENT,
    BY_NEEDS,
    BY_TURN,
    MOST_KNOTS,
    UNIT,
    Scores,
    WinTable,
    score_matches,
)

PILOTS = (250, 500, 1000, 3000)
"""The matches for each of the first steps of a fit."""
SMOOTHING = 0.001
"""A margin for what the table misses between its knots, which no number of matches takes away."""
_KNOTS = {2: MOST_KNOTS, 3: 14, 4: 12}  # by players
_DAMPING, _LONGEST_STEP = 1, 1  # keep weights near their last guess where matches seldom go
_LEAST_STANDINGS, _MOST_UNFINISHED = 1.5, 0.001  # for each match
_FIRST_STAGE = 10  # of the fresh seeds
_GRAIN = 2**-12  # coarse enough to hide how machines differ in solving equations
Array = NDArray[np.float64]


@dataclass(frozen=True)
class TableJob(LineupJob):
    """A job of one match a deal, which may judge standings by a table."""

    replayable: ClassVar[bool] = False  # a fault is not in a match of the run

    table: bytes = b""  # a `WinTable`

    @property
    def model(self) -> WinTable:
        return WinTable.from_buffer_copy(self.table)

    @property
    def knots(self) -> int:
        return min(_KNOTS[len(self.contenders)], self.target)

    @property
    def target(self) -> int:
        return self.rules.target_for(len(self.contenders))

    @property
    def used(self) -> NDArray[np.intp]:
        """Which of a model's weights matter in these matches."""
        players = len(self.contenders)
        rows = [BY_TURN + MOST_KNOTS * wait for wait in range(players)]
        if "pepper" in self.rules.expansions:
            rows += [BY_EVENT + MOST_KNOTS * event for event in range(EVENTS)]
        needs = BY_NEEDS + np.arange(self.knots**2 * (players if players > 2 else 1))
        return np.concatenate([np.add.outer(rows, range(self.knots)).ravel(), needs])

    def counts_in(self, scores: Scores) -> Counts:
        return {
            "standings": np.array(scores.standings),
            "unfinished": np.array(scores.unfinished),
            "changes": np.asarray(scores.changes)[:, self.used],
            "change_slopes": np.asarray(scores.slopes)[np.ix_(self.used, self.used)],
        }


@dataclass(frozen=True)
class Forecasts(TableJob):
    """How the table fares."""

    def play(self, first: int, end: int, stop: Stop) -> Counts:
        scores = Scores(model=self.model)
        self.run(score_matches, [scores], first, end, stop)
        return self.counts_in(scores)


def forecasts(runner: Runner, job: TableJob, deals: int, stage: int = len(PILOTS)) -> Counts:
    """How a job's table does in matches that are not the job's own."""
    seed = fresh_seed(job.seed, _FIRST_STAGE + stage)
    return runner.play(Forecasts(job.contenders, job.rules, seed, job.table), deals)


def first_table(runner: Runner, job: TableJob) -> bytes:
    """A `WinTable` for a job's line-up, or nothing if its matches are better played out."""
    if job.knots < 2 or any(contender.remembers for contender in job.contenders):
        return b""  # to a player who remembers, the totals are not all that a round leaves
    weights = _first_guess(job)
    for stage, deals in enumerate(PILOTS):
        counts = forecasts(runner, replace(job, table=_packed(job, weights)), deals, stage)
        # Short matches show too few of the standings that another call could lead to.
        short = counts["standings"] < _LEAST_STANDINGS * deals
        if short or counts["unfinished"] > _MOST_UNFINISHED * deals:
            return b""
        weights += steps_of(counts).sum(0).clip(-_LONGEST_STEP, _LONGEST_STEP)
    return _packed(job, weights)


def steps_of(counts: Counts) -> Array:
    """Each batch's part in the next step of the weights."""
    slopes = counts["change_slopes"] / UNIT
    slopes += _DAMPING * np.eye(len(slopes))
    return np.asarray(np.linalg.solve(slopes, counts["changes"].T / UNIT).T, float)


def _first_guess(job: TableJob) -> Array:
    """A lead counts for more, the nearer the match is to its end. Nothing else counts."""
    theirs = np.linspace(1, np.sqrt(job.target), job.knots) ** 2
    mine, weights, needs = theirs[:, None], np.zeros(len(job.used)), job.used >= BY_NEEDS
    lead = np.clip((theirs - mine) / np.sqrt(np.minimum(mine, theirs) + 6) / 4, -4, 4)
    weights[needs] = np.resize(lead, needs.sum()) * (2 if len(job.contenders) == 2 else 1)
    return weights


def _packed(job: TableJob, weights: Array) -> bytes:
    """The knots are evenly spaced in the square root of the points needed."""
    model = WinTable(knots=job.knots)
    roots = np.sqrt(np.arange(len(model.places)))
    places = np.interp(roots, [1, np.sqrt(job.target)], [0, job.knots - 1 - _GRAIN])
    np.asarray(model.places)[:] = _rounded(places)
    np.asarray(model.weights)[job.used] = _rounded(weights)
    return bytes(model)


def _rounded(values: Array) -> Array:
    return np.round(values / _GRAIN) * _GRAIN + 0.0  # without -0.0, whose bytes differ
