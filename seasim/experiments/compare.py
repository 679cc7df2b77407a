"""Two strategies, played until a sequential test says which is stronger, or that neither is."""

from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar, Unpack

import numpy as np

from reports.results.common import WinRate
from reports.results.estimate import Estimate
from reports.results.lab import FIRST, SECOND, UNDECIDED, CompareResult, Look
from seasim.experiments.challenge import alone, fresh_seed, more_deals
from seasim.reading import inputs
from seasim.running.experiment import Execution, Result, perform
from seasim.running.jobs import Counts, Matches
from seasim.running.precision import parse_fraction
from seasim.running.runner import Runner
from seasim.statistics import sequential
from seasim.statistics.sequential import Results
from simulator.rules import Rules, player_count
from simulator.tally import WIN
from strategies.catalog import Contender, Spec, resolve

_COUNTS = ("wins", "unfinished", "win_products")


@dataclass(frozen=True)
class Compare:
    kind: ClassVar[str] = "compare"

    first: Contender
    second: Contender
    players: int
    rules: Rules
    seed: int
    deals: int  # at most, at each table
    margin: float
    alpha: float

    def _tables(self) -> list[Matches]:
        """With more than two players each takes a turn alone, so both hold half the seats."""
        lineups = [(self.first, self.second), (self.second, self.first)]
        seeds = [self.seed, fresh_seed(self.seed, 1)]  # the test needs independent deals
        return [
            Matches(alone(*lineups[at], self.players), self.rules, seeds[at], _COUNTS)
            for at in range(_table_count(self.players))
        ]

    def conduct(self, runner: Runner) -> CompareResult:
        tables, looks = self._tables(), []
        runner.expect(self.deals * len(tables))
        for deals in sequential.looks(self.deals):
            counts = runner.play_all(tables, deals)
            results = results_of(counts, deals, self.players)
            bounds = sequential.interval(results, self.alpha)
            games = results.size * self.players
            looks.append(Look(games=games, win_rate=results.mean, interval=list(bounds)))
            outcome = sequential.outcome(bounds, self.margin)
            runner.interim = findings = partial(self._findings, outcome, results, counts, [*looks])
            if outcome != UNDECIDED:
                break
        return findings()

    def _findings(
        self, outcome: str, results: Results, counts: list[Counts], looks: list[Look]
    ) -> CompareResult:
        names = inputs.labels_of([self.first, self.second])
        low, high = sequential.interval(results, 0.05)
        return CompareResult(
            **inputs.conditions(self.rules, self.players, self.seed),
            outcome=outcome,
            winner={FIRST: names[0], SECOND: names[1]}.get(outcome),
            games=results.size * self.players,
            most_games=self.deals * len(counts) * self.players,
            unfinished=sum(int(table["unfinished"].sum()) for table in counts),
            margin=self.margin,
            alpha=self.alpha,
            strategies=[
                WinRate(name=names[0], win_rate=Estimate(results.mean, low, high)),
                WinRate(name=names[1], win_rate=Estimate(1 - results.mean, 1 - high, 1 - low)),
            ],
            looks=looks,
        )

    def with_games(self, games: int) -> "Compare":
        per_deal = self.players * _table_count(self.players)
        return replace(self, deals=more_deals(self.deals, games, per_deal))

    def command(self) -> list[str]:
        games = self.deals * self.players * _table_count(self.players)
        words = inputs.flags(
            players=self.players, games=games, margin=self.margin, alpha=self.alpha, seed=self.seed
        )
        return ["compare", self.first.spec, self.second.spec, *words, *self.rules.flags()]


def _table_count(players: int) -> int:
    return 1 if players == 2 else 2


def results_of(tables: list[Counts], deals: int, players: int) -> Results:
    """The first strategy's share of each deal, less the share that its seats entitle it to.

    It plays alone at the first table, and its rival at the second. Unfinished matches are split.
    """
    lead = np.array([1, *[-1] * (players - 1)]) / (2 * WIN * players)  # the lone player's, per win
    handicap = 1 / 2 - 1 / players
    total = squares = 0.0
    for sign, counts in zip((1, -1), tables, strict=False):
        leads = float(counts["wins"].sum(0)[:players] @ lead)
        total += sign * (leads + deals * handicap)
        squares += float(lead @ counts["win_products"][:players, :players] @ lead)
        squares += 2 * handicap * leads + deals * handicap**2
    return Results(deals * len(tables), total, squares, reach=1 / 2 + handicap)


def compare(
    first: Spec,
    second: Spec,
    *,
    players: int = 2,
    games: int | float | str = 1_000_000,
    margin: float | str = 0.01,
    alpha: float | str = 0.05,
    rules: Rules | None = None,
    seed: int | None = None,
    **execution: Unpack[Execution],
) -> Result:
    """Play two strategies until a sequential test decides.

    The result's `outcome` is "first", "second", "equal" or "undecided".

    Args:
        players: with 3 or 4, each plays half the matches alone against a table of the other.
        games: give up, undecided, after this many matches.
        margin: they are equal once their shares of the wins are surely this close to a half.
        alpha: the highest chance of a wrong verdict.
    """
    players = player_count(players)
    experiment = Compare(
        first=resolve(first),
        second=resolve(second),
        players=players,
        rules=inputs.check_rules(rules),
        seed=inputs.choose_seed(seed),
        deals=inputs.deals_for(inputs.parse_count(games), players * _table_count(players)),
        margin=parse_fraction("the margin", margin, 0, 0.2),
        alpha=parse_fraction("alpha", alpha, 0.0001, 0.2),
    )
    return perform(experiment, **execution)
