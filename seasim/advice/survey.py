"""Ranking the options of a described position, over the ways in which it really arises."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from seasim.advice import certainty
from seasim.advice.assumptions import Assumptions, counts_of
from seasim.advice.budget import Budget
from seasim.advice.position import Position
from seasim.advice.ranking import Ranking, rank
from seasim.advice.sketching import sketch_of
from seasim.running.faults import fault_error
from seasim.running.jobs import Counts, Stop, set_table
from seasim.running.runner import Runner
from simulator.measurements.declarations import Cell
from simulator.moves import Call, Phase
from simulator.native import members
from simulator.positions.harvest import MAX_SLACK, Harvest, harvest_deals
from simulator.positions.sketch import Sketch
from simulator.state import NOBODY
from simulator.tally import BATCHES

FEWEST_POSITIONS = 30
"""With fewer than this in the longest search, a position is too rare to judge."""

# Each search: its deals, and the positions that it must find to be the last.
_SEARCHES = ((400, 120), (4000, 100), (24_000, FEWEST_POSITIONS))
_SLACK_WITHOUT_A_HAND = 2  # points from a real hand say little once the counts are further off
_MOST_REPEATS = 100
CASE = "case_"
"""Begins the names of a call's counts by batch, case and option. See `Harvest.cases`."""


@dataclass(frozen=True)
class _Harvesting:
    """A job. With no `repeats` it only counts the positions that it finds."""

    sketch: bytes
    assumptions: Assumptions
    seed: int
    seats: int
    slack: int
    repeats: int = 0

    @property
    def guesses(self) -> bool:
        return bool(self.repeats and (self.slack or Sketch.from_buffer_copy(self.sketch).has_cards))

    def prepare(self) -> None:
        self.play(0, 0, Stop())

    def play(self, first: int, end: int, stop: Stop) -> Counts:
        contenders, rules = self.assumptions.contenders, self.assumptions.rules
        game, lineup = set_table(contenders, rules)
        harvest = Harvest(
            Sketch.from_buffer_copy(self.sketch), self.seats, self.slack, self.repeats
        )
        self.assumptions.set_up(harvest.rollouts, self.assumptions.belief if self.guesses else None)
        with stop.watching(lineup):
            stopped_at = harvest_deals(game, lineup, harvest, self.seed, first, end)
        if stopped_at != NOBODY:
            raise fault_error(game, lineup, contenders, rules, self.seed, stopped_at)
        cases = {
            CASE + name: counts.reshape(BATCHES, -1, *counts.shape[1:])
            for name, counts in counts_of(harvest.cases, Cell).items()
        }
        return {"found": np.array(harvest.found), **counts_of(harvest.rollouts.batches), **cases}


@dataclass(frozen=True)
class Survey:
    ranking: Ranking | None  # None if the position is too rare to judge
    positions: int  # found in simulated play
    searched: int  # about this many matches were played to find them
    slack: int = 0  # by how many cards their counts may differ from those given
    stop_wins: bool | None = None  # without a ranking, what is still proved of STOP


def survey(
    position: Position,
    assumptions: Assumptions,
    budget: Budget,
    seed: int,
    runner: Runner,
    patient: bool = True,
) -> Survey:
    """Unless `patient`, a position is too rare as soon as the first, short search fails."""
    sketch = sketch_of(position)
    alike = len(set(assumptions.contenders)) == 1 and not (sketch.has_score or sketch.has_events)
    job = _Harvesting(
        bytes(sketch),
        assumptions,
        seed,
        seats=(1 << assumptions.players) - 1 if alike else 1,
        slack=_SLACK_WITHOUT_A_HAND if position.me.hand is None else MAX_SLACK,
    )
    deals, slack, found = _search(job, runner, position.has_cards, patient)
    calling = position.decision == Phase.CALL
    may_stop = calling and sketch.legal >> Call.STOP & 1
    if found < FEWEST_POSITIONS:
        stop_wins = certainty.described_stop_wins(position) if may_stop else None
        return Survey(None, found, deals, stop_wins=stop_wins)
    # Finding a position and sampling it then take about the same time.
    repeats = max(1, min(round(deals / found), _MOST_REPEATS))
    job = replace(job, slack=slack, repeats=repeats)
    job.prepare()
    options = [0, 1] if position.decision == Phase.KEEP else list(members(sketch.legal))
    ranking = budget.spend(
        partial(runner.play, job),
        lambda counts: rank(counts, options, calling),
        samples_per_deal=repeats * found / deals,
        least_deals=max(BATCHES, deals * FEWEST_POSITIONS // found),
    )
    unanimous = may_stop and certainty.is_unanimous(ranking)
    if unanimous and certainty.described_stop_wins(position) is not None:
        ranking = ranking.with_certain_stop()
    return Survey(ranking, int(ranking.counts["found"].sum()), runner.so_far(job).deals, slack)


def _search(
    job: _Harvesting, runner: Runner, has_cards: bool, patient: bool
) -> tuple[int, int, int]:
    """The deals searched, the least slack that finds enough positions, and how many it finds."""
    for deals, enough in _SEARCHES if patient else _SEARCHES[:1]:
        within = runner.play(job, deals)["found"].cumsum()
        slack = min(int(np.searchsorted(within, enough)), job.slack)
        # A position without cards can be sampled exactly, which is worth a longer search.
        if within[slack] >= enough and (has_cards or not slack or deals > _SEARCHES[0][0]):
            break
    return deals, slack, int(within[slack])
