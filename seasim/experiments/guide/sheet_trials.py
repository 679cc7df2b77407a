"""Trying a cheat sheet's decisions every way, and the numbers and calls that this favours."""

import itertools
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from seasim.experiments.guide.choices import CASES, TOTAL
from seasim.experiments.guide.fitting import STEP, call_leads
from seasim.running.jobs import Counts, LineupJob, Stop
from simulator.measurements.choices import LEAD_BINS
from simulator.measurements.sheet import (
    BONUSES,
    CELLS,
    CRAB_WORTHS,
    GAIN,
    GRID_COLUMNS,
    GRID_ROWS,
    LATE_CARDS,
    LETTERS,
    MOST_BONUS,
    NUMBERS,
    PILE_WORTHS,
    ROWS,
)
from simulator.measurements.situations import Zone, lead_names
from simulator.moves import Call
from simulator.rollouts.equity import equity_judge
from simulator.rollouts.judge import CERTAIN
from simulator.rollouts.loop import Rollouts
from simulator.rollouts.played import study_by, study_matches
from strategies.expert.shipped import equity_for
from strategies.guide.cheat_sheet import Numbers
from strategies.guide.trials import Trials, try_sheet

Values = dict[str, Any]
"""A sheet's parameters."""
Array = NDArray[np.float64]

POINT = CERTAIN / 100  # of the chance to win
_THRESHOLDS = [*PILE_WORTHS, "pile_worth_last", *CRAB_WORTHS.values()]
_PRIOR_CASES = 200  # a number stays near where it was until it has about this many
# For a cell, in points times cases: what it takes to leave its old call, and a neighbour's.
_INERTIA, _NEIGHBOURLINESS = 100, 25
_TIDINESS = 0.04  # the points that a cell may give up to agree with a neighbour
_NEAR_BEST = 0.5  # the points by which a call may trail the teacher's best


def _centred(values: Mapping[str, Any]) -> Values:
    """Worths come in steps, so a threshold really lies half a step below its number."""
    return {name: values.get(name, 0) - STEP / 2 * (name in _THRESHOLDS) for name in NUMBERS}


@dataclass(frozen=True)
class SheetTrials(LineupJob):
    """The counts are the fields of `Trials`."""

    replayable = False

    numbers: tuple[float, ...] = ()  # of the sheet, in the order of `NUMBERS`
    closer_than: float = 0  # the gap in worth under which choices of cards are tried too
    studied: int = 1  # how many of the line-up, from the first

    def play(self, first: int, end: int, stop: Stop) -> Counts:
        tried = Rollouts(equity_judge(equity_for(self.rules, len(self.contenders))))
        numbers = Numbers.named(_centred(dict(zip(NUMBERS, self.numbers, strict=False))))
        trials = Trials(tried, numbers, self.closer_than, self.studied)
        self.run(study_matches, [study_by(try_sheet, trials)], first, end, stop)
        counts = np.frombuffer(trials, dtype=np.dtype(Trials))[0]  # type: ignore[call-overload]
        calls = np.stack([counts["stops"], counts["bets"]])
        calls = np.stack([calls["cases"], calls["total"]], -1)
        return {"stops": calls[0], "bets": calls[1]} | {n: counts[n] for n in ("products", "gains")}


def better_numbers(values: Values, counts: Counts) -> Values:
    """One step of ridge regression, of what close choices gained on the terms that decide them.

    Only close choices count, so the numbers need fit only where they could change a decision.
    """
    products, gains = counts["products"].astype(float), counts["gains"].astype(float)
    before = np.array([*_centred(values).values(), 1.0])
    if before @ gains <= 0:  # too few cases to show even that more worth is better
        return {}
    per_point = before @ gains / (before @ products @ before)
    curvature = products[:GAIN, :GAIN] + _PRIOR_CASES * np.eye(GAIN)
    slope = (gains / per_point - products @ before)[:GAIN]
    changes = dict(zip(NUMBERS, _in_steps(curvature, slope).tolist(), strict=True))
    return _from_zero({name: values[name] + changes[name] for name in NUMBERS if name in values})


def _in_steps(curvature: Array, slope: Array) -> Array:
    """The least-squares change, rounded, then moved a step at a time while that fits better."""
    change = np.round(np.linalg.solve(curvature, slope) / STEP).astype(np.float64) * STEP
    while True:
        rest = slope - curvature @ change
        benefit = abs(rest) - np.diag(curvature) * STEP / 2
        if benefit[term := benefit.argmax()] <= 1e-6:
            return change
        change[term] += np.sign(rest[term]) * STEP


def _from_zero(numbers: Values) -> Values:
    """Shift each stage's bonuses and thresholds together, so that its lowest bonus is 0."""
    thresholds = [*enumerate(PILE_WORTHS), *CRAB_WORTHS.items()]
    for late in (False, True):
        bonuses = [name + "_late" * late for name in BONUSES if name in numbers]
        lowest = min(numbers[name] for name in bonuses)
        for name in bonuses + [n for cards, n in thresholds if (cards >= LATE_CARDS) == late]:
            numbers[name] -= lowest
    return {name: float(np.clip(x, -MOST_BONUS, 2 * MOST_BONUS)) for name, x in numbers.items()}


def call_totals(counts: Counts) -> tuple[Array, Array]:
    """By batch and spot: the cases, and the points that each `Call` gained over playing on."""
    totals = np.zeros((*counts["stops"].shape[:2], len(Call)))
    totals[..., Call.STOP] = counts["stops"][..., TOTAL] / POINT
    totals[..., Call.LAST_CHANCE] = counts["bets"][..., TOTAL] / POINT
    return counts["stops"][..., CASES].astype(float), totals


def calls_in(values: Values) -> NDArray[np.int64]:
    """The `Call` in each cell."""
    calls = {letter: call for call, letter in LETTERS.items()}
    return np.array([calls[letter] for name in ROWS for letter in values[name]])


def better_grids(values: Values, counts: Counts, taught: Counts | None = None) -> Values:
    """Each cell's best call, of those that did nearly best in `taught`.

    Where cases are few or calls are as good, a cell keeps its call or follows its neighbours.
    """
    shape = (-1, GRID_ROWS, GRID_COLUMNS)
    cases, totals = (array.sum(axis=0)[:CELLS] for array in call_totals(counts))
    calls = calls_in(values)
    scores = totals + _INERTIA * np.eye(len(Call))[calls]
    if taught:
        seen, gains = (array.sum(axis=0)[:CELLS] for array in call_totals(taught))
        behind = gains.max(axis=1, keepdims=True) - gains
        allowed = behind <= _NEAR_BEST * seen[:, None]
        scores[~allowed & (np.arange(len(Call)) != calls[:, None])] = -np.inf
    pull = (_NEIGHBOURLINESS + _TIDINESS * cases).reshape(shape)
    grids, scores = scores.argmax(axis=1).reshape(shape), scores.reshape(*pull.shape, len(Call))
    for _, (grid, row, column) in itertools.product(range(3), list(np.ndindex(grids.shape))):
        beside = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
        near = [
            grids[grid, r, c] for r, c in beside if 0 <= r < GRID_ROWS and 0 <= c < GRID_COLUMNS
        ]
        agreeing = np.bincount(near, minlength=len(Call))
        at = grid, row, column
        grids[at] = (scores[at] + pull[at] * agreeing).argmax()
    rows = grids.reshape(len(ROWS), GRID_COLUMNS).tolist()
    return {name: "".join(LETTERS[c] for c in row) for name, row in zip(ROWS, rows, strict=True)}


def better_leads(values: Values, counts: Counts) -> Values:
    """The rules for the end of the match and of the deck. Without evidence, each stays."""
    found: Values = {}
    for zone in (Zone.FINISH, Zone.DANGER, Zone.SHORT_DECK):
        spots = slice(CELLS + zone * LEAD_BINS, CELLS + (zone + 1) * LEAD_BINS)
        stop, bet = lead_names(zone)
        before = values[stop], values[bet]
        leads = call_leads(counts["stops"][:, spots], counts["bets"][:, spots], before)
        found[stop], found[bet] = leads
    return found
