"""Ranking the options of a described position, over the ways in which it really arises."""

from dataclasses import dataclass, replace
from functools import lru_cache, partial

import numpy as np

from seasim.advice.describing.packing import sketch_of
from seasim.advice.describing.position import Position
from seasim.advice.explaining.outcomes import explanation_counts
from seasim.advice.explaining.question import Example
from seasim.advice.judging import certainty
from seasim.advice.judging.assumptions import DEFAULT_STRATEGY, UNKNOWN, Assumptions, counts_of
from seasim.advice.judging.budget import MAX_SAMPLES, Budget
from seasim.advice.judging.ranking import Ranking, rank
from seasim.running.faults import fault_error
from seasim.running.jobs import Counts, Stop, set_table
from seasim.running.runner import Runner
from simulator.errors import SeasimError
from simulator.measurements.declarations import Cell
from simulator.moves import Call, Phase
from simulator.native import members
from simulator.play import Policy
from simulator.positions.description import Sketch
from simulator.rollouts.described import Against, Harvest, Sources, harvest_deals
from simulator.rules import Rules
from simulator.state import NOBODY, Game
from simulator.tally import BATCHES
from strategies.catalog import Contender, resolve

_FEWEST_DEALS = 4  # of the first `BATCHES`, in which the position must get built
# A position that takes so many exchanges of cards to build gets fewer samples, to save time.
_HARD, _MOST_EXCHANGES = 1000, 5_000_000
_ROUGH = 3  # cards between the description and most real positions, beyond one for each figure

CASE, SOURCE, STYLE = "case_", "source_", "style_"
"""These begin the names of the counts of a `Harvest`'s `cases`, `sources` and `by_style`."""


class Unbuildable(SeasimError):
    """A description that passes every check, but that no arrangement of the cards was found for."""


def _replaced(contenders: tuple[Contender, ...]) -> int:
    """A bit for each seat that the expert plays on the way to the position.

    That is most of the work, and it reaches much the same positions as the master in under half
    the time. An unknown opponent still plays the round itself in its own style.
    """
    unknown = sum(1 << seat for seat, one in enumerate(contenders) if one == UNKNOWN)
    return unknown | (contenders[0] == resolve(DEFAULT_STRATEGY))


@lru_cache(maxsize=32)
def _stand_in(rules: Rules, players: int) -> Policy:
    return resolve("expert").policy(rules, players)


@dataclass(frozen=True)
class _Harvesting:
    """A job."""

    sketch: bytes
    assumptions: Assumptions
    seed: int

    def prepare(self) -> None:
        self.play(0, 0, Stop())

    def harvest(self, first: int, end: int, stop: Stop) -> Harvest:
        contenders, rules = self.assumptions.contenders, self.assumptions.rules
        game, lineup = set_table(contenders, rules)
        harvest = Harvest(Sketch.from_buffer_copy(self.sketch))
        self.assumptions.set_up(harvest.rollouts, self.assumptions.belief)
        if replaced := _replaced(contenders):
            harvest.replaced, harvest.stand_in = replaced, _stand_in(rules, len(contenders))
        with stop.watching(lineup):
            stopped_at = harvest_deals(game, lineup, harvest, self.seed, first, end)
        if stopped_at != NOBODY:
            raise fault_error(game, lineup, contenders, rules, self.seed, stopped_at)
        return harvest

    def play(self, first: int, end: int, stop: Stop) -> Counts:
        harvest = self.harvest(first, end, stop)
        cases = {
            start + name: counts.reshape(BATCHES, -1, *counts.shape[1:])
            for start, rows, kind in (
                (CASE, harvest.cases, Cell),
                (STYLE, harvest.by_style, Against),
            )
            for name, counts in counts_of(rows, kind).items()
        }
        sources = {
            SOURCE + name: np.array(getattr(harvest.sources, name)) for name, *_ in Sources._fields_
        }
        work = {"exchanges": np.array(harvest.latest.exchanges)}
        work |= explanation_counts(harvest.rollouts.explanation, harvest.sketch.options)
        return {**counts_of(harvest.rollouts.batches), **cases, **sources, **work}


def is_rough(position: Position, counts: Counts) -> bool:
    """Whether most samples were built from real positions that are far from this one."""
    figures = [position.deck, position.me.points, position.colour_bonus]
    figures += [pile.least or None for pile in position.piles]
    figures += [n for p in position.seats for n in (p.held or p.cards, p.laid)]
    distances = counts[f"{SOURCE}distances"].cumsum()
    median = int(np.searchsorted(distances, distances[-1] / 2))
    return median >= _ROUGH + sum(figure is not None for figure in figures)


def survey(
    position: Position, assumptions: Assumptions, budget: Budget, seed: int, runner: Runner
) -> Ranking:
    """`position` has been checked. The options are numbered as in `choices_of`."""
    sketch = sketch_of(position)
    job = _Harvesting(bytes(sketch), assumptions, seed)
    job.prepare()  # so that compiling and learning are not counted against a time limit
    first = runner.play(job, BATCHES)
    built, exchanges = int(first["samples"].sum()), int(first["exchanges"])
    if np.count_nonzero(first["samples"]) < _FEWEST_DEALS:
        raise Unbuildable(
            "no way was found to deal the cards that fits all of this; check the points against "
            "the numbers of cards, or leave something out"
        )
    if is_rough(position, first):
        budget = budget.for_a_rough_answer()
    if exchanges > _HARD * built:
        most = min(budget.samples or MAX_SAMPLES, _MOST_EXCHANGES * built // exchanges + 1)
        budget = replace(budget, samples=most)
    calling = position.decision == Phase.CALL
    ranking = budget.spend(
        partial(runner.play, job),
        lambda counts: rank(counts, members(sketch.options), calling),
        samples_per_deal=built / BATCHES,
        least_deals=BATCHES,
    )
    unanimous = calling and sketch.options >> Call.STOP & 1 and certainty.is_unanimous(ranking)
    if unanimous and certainty.described_stop_wins(position) is not None:
        return ranking.with_certain_stop()
    return ranking


def examples_of(position: Position, assumptions: Assumptions, seed: int) -> list[Example]:
    """Some of the games that `survey` samples, each from another deal."""
    sketch = sketch_of(position)
    job, examples = _Harvesting(bytes(sketch), assumptions, seed), []
    for deal in range(BATCHES):
        harvest = job.harvest(deal, deal + 1, Stop())
        if any(harvest.sources.distances):
            posed = harvest.example
            actions = {option: posed.actions[option] for option in members(sketch.options)}
            examples.append(Example(Game.from_buffer_copy(posed.game), actions))
    return examples
