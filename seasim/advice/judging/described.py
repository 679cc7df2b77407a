"""Ranking the options of a described position, over the ways in which it really arises."""

import math
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from seasim.advice.describing.packing import packed
from seasim.advice.describing.position import Position
from seasim.advice.judging import certainty
from seasim.advice.judging.assumptions import UNKNOWN, Assumptions
from seasim.advice.judging.budget import MAX_SAMPLES, Budget
from seasim.advice.judging.ranking import Ranking, rank
from seasim.advice.judging.sampling import Sampling
from seasim.running.jobs import Counts, Stop
from seasim.running.runner import Runner
from simulator.errors import SeasimError
from simulator.moves import Call, Phase
from simulator.native import members
from simulator.play import Lineup
from simulator.positions.description import Description
from simulator.positions.reaching import FINE
from simulator.rollouts.described import MAX_DISTANCE, Described, Origins, weigh_described
from simulator.rollouts.tally import Sample, Weighing
from simulator.state import Game
from simulator.tally import BATCHES
from strategies.expert.player import Expert
from strategies.master.player import Master

ORIGIN = "origin_"
"""This begins the names of the counts of `Origins`."""

# The most rounds that are played to find one position. Beyond that, nearby ones are rebuilt.
HURRIED, _FOR_NETWORKS, _FOR_RULES = 12, 48, 400
_FOR_CARDS = 6  # with cards named, every position is rebuilt anyway
_PILOT, _LONG_PILOT = 10, 80  # times as many rounds settle which positions count
_NEARLY_EXACT = 0.5  # of the positions
_PLENTY = 0.25  # positions in a round
_ROUNDS_IN_A_MATCH, _POSITIONS_IN_A_DEAL = 5, 3  # about
_LEAST_IN_A_CHUNK = 8  # deals; handing one out takes as long as a deal does
_FEWEST_DEALS = 4  # of the first `BATCHES`, in which the position must get built
# A position that takes so many exchanges of cards to build gets fewer samples, to save time.
_HARD, _MOST_EXCHANGES = 1000, 5_000_000
_ROUGH = 3  # cards between the description and most real positions, beyond one for each figure


class Unbuildable(SeasimError):
    """A description that passes every check, but that no arrangement of the cards was found for."""

    def __init__(self) -> None:
        super().__init__(
            "no way was found to deal the cards that fits all of this; check the points against "
            "the numbers of cards, or leave something out"
        )


@dataclass(frozen=True)
class _Positions(Sampling):
    """A job whose deals are rounds, in which the position is looked for. See `Described`."""

    description: bytes
    reach: int = (MAX_DISTANCE + 1) * FINE
    rounds_each: int = 1
    samples_each: int = 0

    def sample(
        self, game: Game, lineup: Lineup, weighing: Weighing, first: int, end: int
    ) -> tuple[int, Counts]:
        source = Described(rounds_each=self.rounds_each, samples_each=self.samples_each)
        source.search.description = Description.from_buffer_copy(self.description)
        source.search.reach, opponents = self.reach, self.assumptions.opponents()
        at = weigh_described(game, lineup, opponents, weighing, source, self.seed, first, end)
        origins = {name: np.array(getattr(source.origins, name)) for name, *_ in Origins._fields_}
        examples = np.frombuffer(bytes(source.examples), np.int64).reshape(BATCHES, -1)
        return at, {ORIGIN + name: sums for name, sums in origins.items()} | {"examples": examples}

    def finds(self, rounds: int) -> np.ndarray:
        """For each distance, how many positions at least so near a round has."""
        pilot = replace(self, seed=~self.seed, rounds_each=3)
        counts = pilot.play(0, math.ceil(rounds / (3 * _ROUNDS_IN_A_MATCH)), Stop())
        return np.asarray(counts[f"{ORIGIN}distances"].cumsum() / counts[f"{ORIGIN}rounds"])

    def planned(self, patience: int, pilot: int = _PILOT) -> "_Positions":
        """With the least reach that finds a position in `patience` rounds."""
        finds = self.finds(round(_PILOT / _PLENTY))
        if not finds[-1]:
            finds = self.finds(_PILOT * _FOR_RULES)
        elif finds[0] < _PLENTY:
            enough = int(np.searchsorted(finds, min(_PLENTY, finds[-1])))
            closer = replace(self, reach=(enough + 1) * FINE).finds(pilot * patience)
            finds = closer if closer[-1] else finds
        if not finds[-1]:
            raise Unbuildable
        # Waiting long pays only where nearly every position will then fit exactly.
        patience = patience if finds[0] * patience > _NEARLY_EXACT else min(patience, HURRIED)
        rate = min(
            max(finds[0], 1 / patience), finds[-1], _POSITIONS_IN_A_DEAL / _ROUNDS_IN_A_MATCH
        )
        distance = int(np.searchsorted(finds, rate))
        nearer = finds[distance - 1] if distance else 0
        reach = distance + (rate - nearer) / (finds[distance] - nearer)
        uses = 1 + (rate < 1 / HURRIED)  # rare positions are made more of
        rounds = min(_POSITIONS_IN_A_DEAL / rate, 3 * patience) / (uses * _ROUNDS_IN_A_MATCH)
        # A multiple of the players, so that each score is tried from every seat.
        samples = uses * (3 if self.assumptions.players == 3 else 4)
        return replace(
            self, reach=math.ceil(reach * FINE), rounds_each=round(rounds), samples_each=samples
        )


def _patience(assumptions: Assumptions) -> int:
    """It must not depend on the machine, so it goes by what sort of strategies play."""
    contenders = assumptions.contenders
    if UNKNOWN in contenders or any(contender.is_plain for contender in contenders):
        return HURRIED
    thinking = any(issubclass(contender.cls, Expert | Master) for contender in contenders)
    return _FOR_NETWORKS if thinking else _FOR_RULES


def runner_for_positions(threads: int | None = None) -> Runner:
    return Runner(threads, least_deals=_LEAST_IN_A_CHUNK)


def is_rough(position: Position, counts: Counts) -> bool:
    """Whether most samples were built from real positions that are far from this one."""
    figures = [position.deck, position.me.points, position.colour_bonus]
    figures += [pile.least or None for pile in position.piles]
    figures += [n for p in position.seats for n in (p.held or p.cards, p.laid)]
    distances = counts[f"{ORIGIN}distances"].cumsum()
    median = int(np.searchsorted(distances, distances[-1] / 2))
    return median >= _ROUGH + sum(figure is not None for figure in figures)


def weigh_position(
    position: Position,
    assumptions: Assumptions,
    budget: Budget,
    seed: int,
    runner: Runner,
    patience: int | None = None,
) -> Ranking:
    """`position` has been checked. The options are numbered as in `choices_of`."""
    description = packed(position)
    search = _Positions(assumptions, seed, 0, description.options, bytes(description))
    patience = _FOR_CARDS if position.has_cards else patience or _patience(assumptions)
    job = search.planned(patience)
    first = runner.play(job, BATCHES)
    if first[f"{ORIGIN}rounds"] > 2 * patience * first[f"{ORIGIN}positions"]:
        job = search.planned(patience, _LONG_PILOT)  # finds come in runs, which flattered the pilot
        first = runner.play(job, BATCHES)
    built, exchanges = int(first["samples"].sum()), int(first[f"{ORIGIN}exchanges"])
    if np.count_nonzero(first["samples"]) < _FEWEST_DEALS:
        raise Unbuildable
    if is_rough(position, first):
        budget = budget.for_a_rough_answer()
    if exchanges > _HARD * built:
        most = min(budget.samples or MAX_SAMPLES, _MOST_EXCHANGES * built // exchanges + 1)
        budget = replace(budget, samples=most)
    calling = position.decision == Phase.CALL
    ranking = budget.spend(
        partial(runner.play, job),
        lambda counts: rank(counts, members(description.options), calling),
        samples_per_deal=built / BATCHES,
        least_deals=BATCHES,
    )
    if calling and certainty.is_unanimous(ranking) and certainty.stop_wins(position) is not None:
        return ranking.with_certain(Call.STOP)
    return ranking


def examples_in(ranking: Ranking) -> list[Sample]:
    """Some of the games that `weigh_position` sampled, each from another deal."""
    return [Sample.from_buffer_copy(row) for row in ranking.counts["examples"] if row.any()]
