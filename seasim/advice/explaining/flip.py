"""The nearest change to a position that makes another option the best.

Each direction is tried at its far end, and bisected if that flips the answer. A search flatters
what it finds, so the change must then hold on fresh samples, and those give its figures.
"""

from bisect import bisect_left
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from reports.advice.changes import flip_sentence
from reports.results.advice import Flip
from reports.results.estimate import Estimate
from seasim.advice.describing.changes import REACH, Change, directions
from seasim.advice.describing.checks import check
from seasim.advice.describing.choices import NamedOption, choices_of
from seasim.advice.describing.position import Position, read_position
from seasim.advice.describing.viewed import description_of
from seasim.advice.explaining.question import Question
from seasim.advice.judging.assumptions import Assumptions
from seasim.advice.judging.budget import Budget
from seasim.advice.judging.described import HURRIED, ORIGIN, Unbuildable, weigh_position
from seasim.advice.judging.ranking import Ranking
from seasim.reading.card_words import kind_name
from seasim.running.runner import Runner
from simulator.chance import derive
from simulator.errors import SeasimError
from simulator.kinds import NO_KIND
from simulator.moves import Phase

SHARE = 0.5
"""The search starts on no new direction once it has cost this share of the answer's own work."""

FEWEST_SAMPLES = 1000
"""An answer from fewer is meant to be quick, and gets no search."""

_GLANCE, _LOOK, _PROOF = 512, 1024, 2048  # samples
_CHEAP = 12_000  # rounds, up to which it may cost twice the answer's work
_EXCHANGES_PER_ROUND = 30  # that take about as long
_NUMBERED_BY_SEAT = (Phase.VICTIM, Phase.ROB)  # so a record's keys are not a description's


def _work(ranking: Ranking) -> float:
    """In rounds played."""
    rounds, exchanges = (
        ranking.counts.get(name, 0) for name in (f"{ORIGIN}rounds", f"{ORIGIN}exchanges")
    )
    return float(ranking.samples * len(ranking.options) + rounds + exchanges / _EXCHANGES_PER_ROUND)


def _sentence(change: Change, choice: NamedOption) -> str:
    key, amount, position, place, kind = change
    cards = "" if kind == NO_KIND else kind_name(kind, amount)
    total = position.score[place] if position.score else 0
    return flip_sentence(key, amount, position.name_of(place), cards, total, str(choice.deed.brief))


class Searched(NamedTuple):
    found: Flip | None
    tried: int  # changes to the position


@dataclass
class _Search:
    advised: str  # the key of the best option as things are
    assumptions: Assumptions
    seed: int
    runner: Runner
    allowance: float  # of `_work`
    tried: int = 0

    def rival(
        self, position: Position, samples: int, seed: int, patience: int | None = HURRIED
    ) -> tuple[NamedOption, Estimate]:
        """The best of the other options, and its lead over the advised one."""
        ranking = weigh_position(
            position, self.assumptions, Budget(samples), seed, self.runner, patience
        )
        self.allowance -= _work(ranking)
        choices = {choice.option: choice for choice in choices_of(position)}
        advised, other = (
            next(v for v in ranking.options if (choices[v.option].key == self.advised) is same)
            for same in (True, False)
        )
        return choices[other.option], advised.loss if other is ranking.best else -other.loss

    def offers_advised(self, position: Position) -> bool:
        return any(choice.key == self.advised for choice in choices_of(position))

    def flips(self, change: Change) -> bool:
        with suppress(Unbuildable):
            _, lead = self.rival(change.position, _GLANCE, self.seed)
            self.tried += bool(change.amount)
            if lead.value > 0 and not lead.side():
                _, lead = self.rival(change.position, _LOOK, self.seed)
            return lead.side() > 0
        return False

    def proved(self, change: Change) -> Flip | None:
        with suppress(Unbuildable):
            choice, lead = self.rival(change.position, _PROOF, derive(self.seed, 1), None)
            if lead.side() > 0:
                return Flip(
                    sentence=_sentence(change, choice),
                    key=change.key,
                    change=change.amount,
                    best=choice.key,
                    lead=lead,
                )
        return None

    def nearest(self, ways: Iterable[list[Change]]) -> Flip | None:
        found: list[list[Change]] = []  # from the first change that flips on; the nearest last
        for legal in ways:
            way = [change for change in legal if self.offers_advised(change.position)]
            reach = found[-1][0].size if found else REACH + 1
            changes = [change for change in way if change.size < reach]
            if changes and self.allowance > 0 and self.flips(changes[-1]):
                found.append(way[bisect_left(changes, True, hi=len(changes) - 1, key=self.flips) :])
        candidates = sorted((c for way in found for c in way[:2]), key=lambda c: c.size)
        return next(filter(None, map(self.proved, candidates[:2])), None)


def flip(
    question: Question,
    ranking: Ranking,
    position: Position | None,
    assumptions: Assumptions,
    seed: int,
    runner: Runner,
) -> Searched | None:
    """Without a `position`, the question is from a game, and what its player sees is changed."""
    if ranking.samples < FEWEST_SAMPLES:
        return None
    advised = question.names[ranking.best.option].key
    work = _work(ranking)
    allowance = max(SHARE * work, min(2 * work, _CHEAP))
    search = _Search(advised, assumptions, derive(seed, 1), runner, allowance)
    position = position or _described(question, search)
    if position is None:
        return None
    kind = question.kind_gained(question.runner_up(ranking))
    ways = directions(position, [] if kind is None or kind == NO_KIND else [kind])
    return Searched(search.nearest(ways), search.tried)


def _described(question: Question, search: _Search) -> Position | None:
    """A description says less than a game does, so it is of use only if it has the same answer."""
    if len(question.examples) > 1 or question.phase in _NUMBERED_BY_SEAT:
        return None
    keys = description_of(question.examples[0].game)
    try:
        position = check(read_position(keys, search.assumptions.rules))
    except SeasimError:  # its options are alike in all that a description says
        return None
    same = search.offers_advised(position) and not search.flips(Change("", 0, position))
    return position if same else None
