"""Making a cheat sheet: it learns from a teacher's matches, and is then tuned in its own."""

from dataclasses import dataclass

import numpy as np

from reports.results.guide import CellCheck, CheatSheet
from seasim.experiments.challenge import Opposition, alone, fresh_seed, gain, win_rate
from seasim.experiments.guide import sheet_trials as trials
from seasim.experiments.guide.choices import kinds_in
from seasim.experiments.guide.sheet_trials import SheetTrials, Values
from seasim.running.jobs import Counts, add
from seasim.running.runner import Runner
from seasim.statistics.intervals import ratio
from simulator.cards import Kind
from simulator.measurements.sheet import (
    BONUSES,
    CELLS,
    CRAB_WORTHS,
    GRID_COLUMNS,
    GRID_ROWS,
    LETTERS,
    NUMBERS,
    ROWS,
    fewest_cards,
    upgraded,
)
from simulator.measurements.situations import Zone, call_for, lead_names
from simulator.moves import Call
from simulator.rules import Rules
from strategies.catalog import Contender, resolve
from strategies.guide.cheat_sheet import shipped

_CLOSE_AT_FIRST, _CLOSE = 3.0, 1.6  # gaps in worth
_CALLS, _PASS = 10, 2  # deals of the teacher's calls and of a pass, for each deal of the lesson
_TEACHING, _CHECKING, _TUNING = 10, 11, 12  # stages, for their seeds


def player(values: Values) -> Contender:
    return resolve("cheat-sheet").with_values(values)


def tested(values: Values, counts: Counts, rules: Rules, players: int) -> CheatSheet:
    """A sheet with the counts of its matches."""
    description = f"The cheat sheet for {rules.describe(players)}."
    toml = player(values).to_toml(description=description)
    return CheatSheet(win_rate=win_rate(counts), parameters=values, toml=toml)


def _for_deck(values: Values, rules: Rules) -> Values:
    absent = [kind.label for kind in Kind if kind not in kinds_in(rules)]
    return {name: value for name, value in values.items() if name.split("_")[0] not in absent}


def first_draft(rough: Values, rules: Rules) -> Values:
    """Today's form filled in from `fitting.sheet_parameters`, which has one number for many."""
    values = _for_deck(upgraded(rough), rules)
    values |= dict.fromkeys(CRAB_WORTHS.values(), values["pile_worth"])
    leads = [values[name] for name in lead_names(Zone.USUAL)]
    cards = range(fewest_cards(rules.call_points), fewest_cards(rules.call_points) + GRID_COLUMNS)
    for number, name in enumerate(ROWS):
        points = rules.call_points + number % GRID_ROWS
        values[name] = "".join(LETTERS[Call(call_for(points - n, *leads))] for n in cards)
    return values


def from_shipped(rough: Values, rules: Rules, players: int) -> Values:
    """The base game's sheet, with rough bonuses for the cards that it lacks."""
    base = _for_deck(shipped(players), Rules())
    most = max(base[name] for name in BONUSES if name in base)  # a small run's can be wild
    draft = first_draft(rough, rules)
    return {name: base[name] if name in base else min(draft[name], most) for name in draft}


@dataclass(frozen=True)
class Making:
    runner: Runner
    rules: Rules
    players: int
    seed: int
    teacher: Contender
    opponent: Contender  # of the sheet, while it is tuned
    deals: int  # of a lesson; the other stages are in proportion
    passes: int = 2

    @property
    def total_deals(self) -> int:
        a_pass = _PASS * self.deals + 2 * self._trial_deals
        return (1 + _CALLS) * self.deals + self.passes * a_pass

    def made(self, start: Values) -> Values:
        calls = self._teacher_calls(_TEACHING)
        return self._tuned(self._taught(start, calls), calls)

    @property
    def _trial_deals(self) -> int:
        return _PASS * self.deals // self.players

    def _teacher_calls(self, stage: int) -> Counts:
        """Every call of the teacher's matches, tried each way with the teacher playing on."""
        seats, seed = (self.teacher,) * self.players, fresh_seed(self.seed, stage)
        job = SheetTrials(seats, self.rules, seed, studied=self.players)
        return self.runner.play(job, _CALLS * self.deals)

    def _taught(self, values: Values, calls: Counts) -> Values:
        """The sheet that does best in the teacher's place, with the teacher playing on."""
        seats = (self.teacher,) * self.players
        counts = self._trials(values, seats, self.players, _CLOSE_AT_FIRST, _TUNING, self.deals)
        values = values | trials.better_numbers(values, counts)
        return values | trials.better_leads(values, calls) | trials.better_grids(values, calls)

    def _tuned(self, values: Values, calls: Counts) -> Values:
        """Each pass tries the sheet's decisions in its own matches, and proposes a new sheet.

        That takes over unless it wins fewer whole matches, on other deals that both play.
        """
        opposition, own = Opposition((self.opponent,), self.players, self.rules), Counts()
        for stage in range(_TUNING + 1, _TUNING + 1 + 2 * self.passes, 2):
            seats = alone(player(values), self.opponent, self.players)
            counts = self._trials(values, seats, 1, _CLOSE, stage, _PASS * self.deals)
            own = add(own, counts)
            new = values | trials.better_numbers(values, counts)
            new |= trials.better_grids(values, own, calls)
            seed, both = fresh_seed(self.seed, stage + 1), [player(new), player(values)]
            after, before = opposition.totals(self.runner, both, seed, self._trial_deals)
            if gain(after, before).value >= 0:
                values = new
        return values

    def checked(self, values: Values) -> list[CellCheck]:
        """How far each cell's call is behind that cell's best, in fresh matches of the teacher."""
        cases, totals = trials.call_totals(self._teacher_calls(_CHECKING))
        calls, rows = trials.calls_in(values), []
        for cell in np.flatnonzero(cases.sum(axis=0)[:CELLS]).tolist():
            row, column = divmod(cell, GRID_COLUMNS)
            best = totals[:, cell].sum(axis=0).argmax()
            behind = (totals[:, cell, best] - totals[:, cell, calls[cell]]) / 100
            rows.append(
                CellCheck(
                    standing=ROWS[row].partition("_")[0],
                    points=self.rules.call_points + row % GRID_ROWS,
                    opponent_cards=fewest_cards(self.rules.call_points) + column,
                    call=Call(calls[cell]).label,
                    best=Call(best).label,
                    loss=ratio(behind, cases[:, cell]),
                    cases=int(cases[:, cell].sum()),
                )
            )
        return rows

    def _trials(
        self,
        values: Values,
        seats: tuple[Contender, ...],
        studied: int,
        closer_than: float,
        stage: int,
        deals: int,
    ) -> Counts:
        numbers = tuple(values.get(name, 0.0) for name in NUMBERS)
        seed = fresh_seed(self.seed, stage)
        job = SheetTrials(seats, self.rules, seed, numbers, closer_than, studied)
        return self.runner.play(job, deals)
