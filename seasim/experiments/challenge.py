"""What the strategy lab's experiments share: one strategy against a table of another."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np

from reports.results.common import Named
from reports.results.estimate import Estimate
from reports.results.lab import Check, Improvement, OpponentCheck
from seasim.reading.inputs import deals_for, labels_of, specs_of
from seasim.running.jobs import Counts, Matches, add
from seasim.running.runner import Runner
from seasim.statistics.intervals import proportion, ratio
from simulator.errors import SeasimError
from simulator.rules import Rules
from simulator.tally import WIN
from strategies.catalog import Contender, Spec, resolve

Strategies = Spec | Iterable[Spec]
MAX_OPPONENTS = 16
_FIRST_STAGE = 500  # deals


def contenders_of(given: Strategies, what: str, most: int) -> tuple[Contender, ...]:
    specs = specs_of(given)
    if len(specs) > most:
        raise SeasimError(f"name at most {most} {what}, not {len(specs):,}")
    return tuple(map(resolve, specs))


def alone(one: Contender, others: Contender, players: int) -> tuple[Contender, ...]:
    """The line-up in which `one` plays a table of `others`."""
    return (one, *[others] * (players - 1))


def more_deals(deals: int, games: int, games_per_deal: int) -> int:
    """The deals of an experiment that is extended to `games`."""
    if deals_for(games, games_per_deal) < deals:
        raise SeasimError(f"it already has --games {deals * games_per_deal}; ask for more")
    return deals_for(games, games_per_deal)


def stages(deals: int) -> Iterator[int]:
    """Growing totals up to `deals`, at which all tables draw level and have a partial result."""
    stage = _FIRST_STAGE
    while 2 * stage <= deals:
        yield stage
        stage += stage // 2
    yield deals


def fresh_seed(seed: int, stage: int) -> int:
    """The seed for a later stage of an experiment, whose deals the other stages never see."""
    return int(np.random.SeedSequence([stage, seed]).generate_state(1)[0])


@dataclass(frozen=True)
class Opposition:
    """Challengers face each opponent in turn, which fills all the other seats."""

    opponents: tuple[Contender, ...]
    players: int
    rules: Rules
    only: tuple[str, ...] = ("wins", "matches", "goes")  # the counts to keep

    @property
    def names(self) -> list[Named]:
        return [Named(name=name) for name in labels_of(self.opponents)]

    def play(
        self, runner: Runner, challengers: Sequence[Contender], seed: int, deals: int
    ) -> list[list[Counts]]:
        """Counts by challenger and opponent. All play the same deals."""
        jobs = [
            Matches(alone(challenger, opponent, self.players), self.rules, seed, only=self.only)
            for challenger in challengers
            for opponent in self.opponents
        ]
        counts, size = runner.play_all(jobs, deals), len(self.opponents)
        return [counts[at : at + size] for at in range(0, len(jobs), size)]

    def totals(
        self, runner: Runner, challengers: Sequence[Contender], seed: int, deals: int
    ) -> list[Counts]:
        """Each challenger's counts against all the opponents together."""
        return [pooled(row) for row in self.play(runner, challengers, seed, deals)]

    def check(
        self, runner: Runner, start: Contender, found: Contender, seed: int, deals: int
    ) -> Check:
        """The best of many is flattered by the deals that chose it, so measure it on others."""
        return self.compare(runner, start, found, fresh_seed(seed, 0), deals)

    def compare(
        self, runner: Runner, start: Contender, found: Contender, seed: int, deals: int
    ) -> Check:
        before, after = self.play(runner, [start, found], seed, deals)
        return Check(
            check_seed=seed,
            games=deals * self.players * len(self.opponents),
            change=_change(pooled(before), pooled(after)),
            opponents=[
                OpponentCheck(name=name, change=_change(*counts))
                for name, *counts in zip(labels_of(self.opponents), before, after, strict=True)
            ],
        )


def _change(before: Counts, after: Counts) -> Improvement:
    return Improvement(
        win_rate=win_rate(after), start_win_rate=win_rate(before), gain=gain(after, before)
    )


def pooled(parts: Sequence[Counts]) -> Counts:
    return reduce(add, parts)


def win_rate(counts: Counts) -> Estimate:
    """The challenger's share of the matches."""
    return proportion(counts["wins"][:, 0] / WIN, counts["matches"])


def gain(counts: Counts, baseline: Counts) -> Estimate:
    """How much more one challenger won than another, on the same deals."""
    return ratio((counts["wins"][:, 0] - baseline["wins"][:, 0]) / WIN, counts["matches"])
