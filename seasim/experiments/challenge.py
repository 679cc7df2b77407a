"""What the strategy lab's experiments share: one strategy against a table of another."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reports.intervals import Estimate, proportion, ratio
from seasim.running.jobs import Counts, Matches, add
from seasim.running.runner import Runner
from simulator.errors import SeasimError
from simulator.rules import Rules
from simulator.tally import WIN
from strategies.catalog import Contender, resolve

Strategies = str | Contender | Sequence[str | Contender]
MAX_OPPONENTS = 16


def contenders_of(given: Strategies, what: str, most: int) -> tuple[Contender, ...]:
    specs = list(given) if isinstance(given, list | tuple) else [given]
    if len(specs) > most:
        raise SeasimError(f"name at most {most} {what}, not {len(specs):,}")
    return tuple(map(resolve, specs))  # type: ignore[arg-type]


def fresh_seed(seed: int, stage: int) -> int:
    """The seed for a later stage of an experiment, whose deals the other stages never see."""
    return int(np.random.SeedSequence([stage, seed]).generate_state(1)[0])


@dataclass(frozen=True)
class Arena:
    """Challengers face each opponent in turn, which fills all the other seats."""

    opponents: tuple[Contender, ...]
    players: int
    rules: Rules

    def play(
        self, runner: Runner, challengers: Sequence[Contender], seed: int, deals: int
    ) -> list[list[Counts]]:
        """Counts by challenger and opponent. All play the same deals."""
        jobs = [
            Matches(
                (challenger, *[opponent] * (self.players - 1)),
                self.rules,
                seed,
                only=("wins", "matches", "goes"),
            )
            for challenger in challengers
            for opponent in self.opponents
        ]
        distinct = list(dict.fromkeys(jobs))
        counts = dict(zip(distinct, runner.play_all(distinct, deals), strict=True))
        size = len(self.opponents)
        return [[counts[job] for job in jobs[at : at + size]] for at in range(0, len(jobs), size)]

    def totals(
        self, runner: Runner, challengers: Sequence[Contender], seed: int, deals: int
    ) -> list[Counts]:
        """Each challenger's counts against all the opponents together."""
        return [pooled(row) for row in self.play(runner, challengers, seed, deals)]


def pooled(parts: Sequence[Counts]) -> Counts:
    total: Counts = {}
    for part in parts:
        total = add(total, part)
    return total


def win_rate(counts: Counts) -> Estimate:
    """The challenger's share of the matches."""
    return proportion(counts["wins"][:, 0] / WIN, counts["matches"])


def gain(counts: Counts, baseline: Counts) -> Estimate:
    """How much more one challenger won than another, on the same deals."""
    return ratio((counts["wins"][:, 0] - baseline["wins"][:, 0]) / WIN, counts["matches"])
