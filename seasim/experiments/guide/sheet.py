"""Fitting a cheat sheet: its calls to default advice, and its cards to its own matches."""

from dataclasses import dataclass
from itertools import combinations_with_replacement, count, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from seasim.advice.judging.asked import AskedCalls
from seasim.advice.judging.assumptions import DEFAULT_OPPONENT, DEFAULT_STRATEGY, contenders_for
from seasim.experiments import standings
from seasim.experiments.challenge import alone, fresh_seed
from seasim.experiments.guide.choices import kinds_in
from seasim.running.jobs import Counts, Stop, add
from seasim.running.runner import Runner
from simulator.kinds import Kind
from simulator.measurements.choices import LEAD_BINS, MOST_LEAD
from simulator.measurements.situations import LATE_CARDS, Zone
from simulator.moves import Call
from simulator.rollouts.equity import equity_judge
from simulator.rollouts.judge import CERTAIN
from simulator.rollouts.loop import Rollouts
from simulator.rollouts.played import study_by, study_matches
from simulator.rollouts.standings import Scores, table_judge
from simulator.rules import Rules
from strategies.catalog import Contender, resolve
from strategies.expert.shipped import equity_for
from strategies.guide import form
from strategies.guide.cheat_sheet import Numbers
from strategies.guide.form import ALWAYS, CELLS, GAIN, GRID_COLUMNS, NEVER, NUMBERS, STEP
from strategies.guide.trials import AdviceTrials, SheetTrials, try_as_advice, try_sheet

Values = dict[str, Any]
"""A sheet's parameters."""
Array = NDArray[np.float64]

# Each pass over a sheet's own matches: its share of the deals, and the gap in worth that is close.
_ROUGH_PASSES, _FINE_PASSES = ((0.1, 3.0), (0.2, 2.0)), ((0.7, 1.5), (2.5, 1.3))
_THRESHOLDS = [*form.PILE_WORTHS, "pile_worth_last", *form.CRAB_WORTHS.values()]
_ROUNDS_PER_DEAL = 3  # in which calls are tried as advice does
_FIRST_STAGE = 20  # of the fresh seeds
_PRIOR_CASES = 200  # a number stays near where it was until it has about this many
_INERTIA = 1  # the matches that a new call or lead must have won over the old one
_CLOSE_CALL = 0.0075  # the most by which a sheet's own matches may overrule advice


@dataclass(frozen=True)
class AdviceTried(AskedCalls):
    """The counts are the fields of `Calls`."""

    def play(self, first: int, end: int, stop: Stop) -> Counts:
        judge = self.assumptions.judge()
        trials = AdviceTrials(Rollouts(judge))
        self.study(study_by(try_as_advice, trials), first, end, stop)
        return {"cases": np.array(trials.calls.cases), "wins": np.array(trials.calls.wins)}


@dataclass(frozen=True)
class SheetTried(standings.TableJob):
    """The first strategy is a sheet. The counts are the fields of `SheetTrials` and its `Calls`."""

    closer_than: float = 0

    def play(self, first: int, end: int, stop: Stop) -> Counts:
        if self.table:
            judge = table_judge(Scores(model=self.model))
        else:  # the matches are too short for the judge to matter, or never end
            judge = equity_judge(equity_for(self.rules, len(self.contenders)))
        numbers = Numbers((*_centred(self.contenders[0].settings),))
        trials = SheetTrials(Rollouts(judge), numbers, self.closer_than)
        self.run(study_matches, [study_by(try_sheet, trials)], first, end, stop)
        counts = {"cases": np.array(trials.calls.cases), "wins": np.array(trials.calls.wins)}
        return counts | {"products": np.array(trials.products), "gains": np.array(trials.gains)}


def player(values: Values) -> Contender:
    return resolve("cheat-sheet").with_values(values)


def first_draft(rules: Rules, known: Values | None = None) -> Values:
    """Where nothing is `known`, a card is worth its points, and a lead calls for a bet."""
    values: Values = dict.fromkeys(NUMBERS, 0.0) | dict.fromkeys(_THRESHOLDS, 1.0)
    # The first column is too rare to fit with more players, and a call can wait there.
    row = form.LETTERS[Call.CONTINUE].ljust(GRID_COLUMNS, form.BY_LEAD)
    values |= dict.fromkeys(form.ROWS, row)
    values.update(zip(form.FINISH_ROWS, (letter * GRID_COLUMNS for letter in "slp"), strict=True))
    for zone in Zone:
        values.update(zip(form.lead_names(zone), (ALWAYS, 0), strict=True))
    values |= known or {}
    absent = [kind.label for kind in Kind if kind not in kinds_in(rules)]
    return {name: value for name, value in values.items() if name.split("_")[0] not in absent}


def deals_to_fit(deals: int) -> int:
    passes = sum(int(share * deals) for share, _ in _ROUGH_PASSES + _FINE_PASSES)
    return _ROUNDS_PER_DEAL * deals + passes + 2 * sum(standings.PILOTS)


def fit(
    runner: Runner, values: Values, rules: Rules, players: int, seed: int, deals: int
) -> Values:
    """Improve a sheet. None of the deals are those of `seed` itself."""
    seeds = (fresh_seed(seed, stage) for stage in count(_FIRST_STAGE))

    def seats() -> tuple[Contender, ...]:
        return alone(player(values), resolve("expert"), players)

    unknown = contenders_for(DEFAULT_STRATEGY, DEFAULT_OPPONENT, players)
    advice = runner.play(AdviceTried(unknown, rules, next(seeds)), _ROUNDS_PER_DEAL * deals)
    values = values | best_calls(values, advice, advice, rules)
    for passes in (_ROUGH_PASSES, _FINE_PASSES):  # the sheet is far stronger after the first
        own = Counts()
        table = standings.first_table(runner, standings.Forecasts(seats(), rules, next(seeds)))
        for share, closer_than in passes:
            job = SheetTried(seats(), rules, next(seeds), table, closer_than)
            own = add(own, runner.play(job, int(share * deals)))
            values = values | best_numbers(values, own)
    return values | best_calls(values, advice, own, rules)


def best_calls(values: Values, advice: Counts, own: Counts, rules: Rules) -> Values:
    """Those of advice. Where it finds calls close, the sheet's `own` matches decide."""
    behind = (own["wins"].max(axis=1, keepdims=True) - own["wins"]) / CERTAIN
    behind = np.minimum(behind / np.maximum(own["cases"], 1)[:, None], _CLOSE_CALL)
    behind[len(form.ROWS) * GRID_COLUMNS : CELLS] = 0  # too few of them come to each finish
    wins = advice["wins"] / CERTAIN - advice["cases"][:, None] * behind
    return _best_grids(values, wins[:CELLS], rules) | _best_leads(values, wins[CELLS:])


def _best_grids(values: Values, wins: Array, rules: Rules) -> Values:
    """The smooth grids that won most, by dynamic programming. A finish is a grid of one row.

    A row has one run of bets, and ends in one of STOPs. With more points, the first can only
    grow and the second only shrink.
    """
    grids = [row for grid in form.grids_of(values, rules.call_points) for row in grid]
    calls = {letter: call for call, letter in form.LETTERS.items()}
    finishes = [[calls.get(letter, NEVER) for letter in values[n]] for n in form.FINISH_ROWS]
    before = np.array(grids + finishes)[..., None] == np.arange(len(Call))
    scores = wins.reshape(before.shape) + _INERTIA * before
    columns = np.arange(GRID_COLUMNS)
    edges = np.array([*combinations_with_replacement(range(GRID_COLUMNS + 1), 3)])
    bet_from, bet_to, stop_from = edges.T[..., None]
    bets, stops = (bet_from <= columns) & (columns < bet_to), stop_from <= columns
    shapes = np.select([bets, stops], [Call.LAST_CHANCE, Call.STOP], Call.CONTINUE)
    may_follow = (bets[:, None] >= bets).all(axis=2) & (stops[:, None] <= stops).all(axis=2)
    found, rows = Values(), dict(zip(form.ROWS + form.FINISH_ROWS, scores, strict=True))
    by_grid = [[name for name in form.ROWS if name.startswith(grid.label)] for grid in form.Grid]
    for names in by_grid + [[name] for name in form.FINISH_ROWS]:
        totals, paths = np.zeros(len(shapes)), np.zeros((len(shapes), 0), int)
        for name in names:
            above = np.where(may_follow, totals, -np.inf).argmax(axis=1)
            totals = totals[above] + rows[name][columns, shapes].sum(axis=1)
            paths = np.column_stack([paths[above], range(len(shapes))])
        for name, row in zip(names, shapes[paths[totals.argmax()]].tolist(), strict=True):
            found[name] = "".join(form.LETTERS[call] for call in row)
    return found


def _best_leads(values: Values, wins: Array) -> Values:
    """For the ends of the match and the deck, the leads that won most. Each number has a cost."""
    leads, found = range(-MOST_LEAD, MOST_LEAD + 1), Values()
    pairs: list[tuple[int, ...]] = [(NEVER, NEVER)]
    pairs += [pair for pair in product([ALWAYS, NEVER, *leads[1:]], repeat=2) if len({*pair}) > 1]
    calls = np.array([[form.call_for(lead, *pair) for lead in leads] for pair in pairs])
    for zone in list(Zone)[: Zone.USUAL]:
        names = form.lead_names(zone)
        before = tuple(values[name] for name in names)
        costs = [(pair != before) * (1 + sum(lead in leads for lead in pair)) for pair in pairs]
        won = wins[zone * LEAD_BINS + np.arange(LEAD_BINS), calls].sum(axis=1)
        found |= dict(zip(names, pairs[(won - _INERTIA * np.array(costs)).argmax()], strict=True))
    return found


def _centred(values: Values) -> Array:
    """By term. Worths come in steps, so a threshold really lies half a step below its number."""
    return np.array([*(values.get(n, 0) - STEP / 2 * (n in _THRESHOLDS) for n in NUMBERS), 1.0])


def best_numbers(values: Values, counts: Counts) -> Values:
    """One step of ridge regression, of what close choices gained on the terms that decide them.

    Only close choices count, so the numbers need fit only where they could change a decision.
    """
    products, gains, before = counts["products"], counts["gains"], _centred(values)
    if before @ gains <= 0:  # too few cases to show even that more worth is better
        return {}
    per_point = before @ gains / (before @ products @ before)
    curvature = products[:GAIN, :GAIN] + _PRIOR_CASES * np.eye(GAIN)
    slope = (gains / per_point - products @ before)[:GAIN]
    change, free = np.zeros(GAIN), np.argsort(-np.diag(curvature), kind="stable")
    while len(free):  # the commonest term is rounded first, and the others make up for that
        best = np.linalg.solve(curvature[np.ix_(free, free)], (slope - curvature @ change)[free])
        change[free[0]], free = round(best[0] / STEP) * STEP, free[1:]
    changes = zip(NUMBERS, change.tolist(), strict=True)
    return _tidied({name: values[name] + by for name, by in changes if name in values})


def _tidied(numbers: Values) -> Values:
    """No number is negative, and the lowest bonus of each stage is 0."""
    thresholds = [*enumerate(form.PILE_WORTHS), *form.CRAB_WORTHS.items()]
    for late in (False, True):
        bonuses = [name + "_late" * late for name in form.BONUSES if name in numbers]
        lowest = min(numbers[name] for name in bonuses)
        for name in bonuses + [n for cards, n in thresholds if (cards >= LATE_CARDS) == late]:
            numbers[name] -= lowest
    numbers["deny_swimmer"] = max(numbers["deny_swimmer"], numbers["deny"])
    return {name: float(np.clip(x, 0, 2 * form.MOST_BONUS)) for name, x in numbers.items()}
