"""Trying each value of one parameter, or each pair of values of two, on the same deals."""

import itertools
import math
from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar, Unpack

from reports.results.lab import Axis, Point, SweepResult
from seasim import inputs
from seasim.experiments import ranges
from seasim.experiments.challenge import (
    MAX_OPPONENTS,
    Arena,
    Strategies,
    contenders_of,
    gain,
    more_deals,
    stages,
    win_rate,
)
from seasim.running.experiment import Execution, Result, perform
from seasim.running.jobs import Counts
from seasim.running.runner import Runner
from seasim.statistics.ratings import preload, surely_positive
from simulator.errors import SeasimError, suggestion
from simulator.rules import Rules, player_count
from strategies.catalog import Contender, Spec, resolve
from strategies.parameters import Value

MAX_POINTS = 2601
_FIGURES = {"win_rate", "ci95", "behind_best", "behind_best_ci95", "surely_worse"}  # of a point


@dataclass(frozen=True)
class Sweep:
    kind: ClassVar[str] = "sweep"

    strategy: Contender
    opponents: tuple[Contender, ...]
    parameters: tuple[tuple[str, tuple[Value, ...]], ...]
    players: int
    rules: Rules
    seed: int
    deals: int  # for each point, against each opponent
    check_deals: int

    def conduct(self, runner: Runner) -> SweepResult:
        arena, axes = Arena(self.opponents, self.players, self.rules), dict(self.parameters)
        grid = [dict(zip(axes, point, strict=True)) for point in itertools.product(*axes.values())]
        variants = [self.strategy.with_values(values) for values in grid]
        runner.expect((len(grid) * self.deals + 2 * self.check_deals) * len(self.opponents))
        preload("special")
        for deals in stages(self.deals):
            played = arena.totals(runner, variants, self.seed, deals)
            runner.interim = findings = partial(self._findings, arena, grid, deals, played)
        found = findings()
        best = self.strategy.with_values(found.best)
        found.check = arena.check(runner, self.strategy, best, self.seed, self.check_deals)
        return found

    def _findings(
        self, arena: Arena, grid: list[dict[str, Value]], deals: int, played: list[Counts]
    ) -> SweepResult:
        wins = [counts["wins"][:deals, 0] for counts in played]
        best = max(range(len(grid)), key=lambda at: wins[at].sum())
        return SweepResult(
            **inputs.conditions(self.rules, self.players, self.seed),
            strategy=self.strategy.label,
            parameters=[
                Axis(name=name, start=self.strategy.settings[name], values=list(values))
                for name, values in self.parameters
            ],
            games_per_point=deals * self.players * len(self.opponents),
            points=[
                Point(
                    settings=values,
                    win_rate=win_rate(counts),
                    behind_best=gain(played[best], counts),
                    # The true best is marked only if one of the others beats it by luck.
                    surely_worse=surely_positive(wins[best] - won, len(grid) - 1),
                )
                for values, counts, won in zip(grid, played, wins, strict=True)
            ],
            best=grid[best],
            best_strategy=self.strategy.with_values(grid[best]).spec,
            opponents=arena.names,
        )

    def with_games(self, games: int) -> "Sweep":
        return replace(
            self, deals=more_deals(self.deals, games, self.players * len(self.opponents))
        )

    def command(self) -> list[str]:
        tables = self.players * len(self.opponents)
        typed = [f"{name}={ranges.typed(values)}" for name, values in self.parameters]
        return [
            *("sweep", self.strategy.spec),
            *(word for parameter in typed for word in ("--parameter", parameter)),
            *(word for opponent in self.opponents for word in ("--opponent", opponent.spec)),
            *("--players", str(self.players), "--games", str(self.deals * tables)),
            *("--check-games", str(self.check_deals * tables), "--seed", str(self.seed)),
            *self.rules.flags(),
        ]


def _axes(strategy: Contender, parameters: ranges.Parameters) -> dict[str, tuple[Value, ...]]:
    named = ranges.named(strategy, parameters)
    if not strategy.parameters:
        raise SeasimError(f"{strategy.name} has no parameters; try a strategy such as balanced")
    if not named:
        raise SeasimError(
            f"name a parameter of {strategy.name} to sweep, as --parameter NAME=LOW:HIGH; "
            + suggestion("", strategy.parameters)
        )
    if len(named) > 2:
        raise SeasimError(
            f"sweep one or two parameters, not {len(named)}; `seasim tune` takes more"
        )
    if taken := _FIGURES.intersection(named):
        raise SeasimError(f"a sweep's results have a column {min(taken)}; rename that parameter")
    axes = {
        name: ranges.values_of(name, strategy.parameters[name], strategy.settings[name], given)
        for name, given in named.items()
    }
    if (points := math.prod(map(len, axes.values()))) > MAX_POINTS:
        raise SeasimError(f"a sweep has at most {MAX_POINTS:,} points, not {points:,}; use fewer")
    return axes


def sweep(
    strategy: Spec = "balanced",
    parameters: ranges.Parameters = (),
    *,
    opponents: Strategies = (),
    players: int = 2,
    games: int | float | str = 10_000,
    check_games: int | float | str | None = None,
    rules: Rules | None = None,
    seed: int | None = None,
    **execution: Unpack[Execution],
) -> Result:
    """Vary one or two parameters of a strategy, and measure the best again on fresh deals.

    Args:
        parameters: "call_at=7:14", a list of two such, or {"call_at": range(7, 15)}.
        opponents: whom to play. By default, the strategy as it is.
        games: the matches for each point, shared among the opponents.
        check_games: the matches on fresh deals; by default four times `games`.
    """
    start, players = resolve(strategy), player_count(players)
    rivals = contenders_of(opponents, "opponents", MAX_OPPONENTS) or (start,)
    tables, count = players * len(rivals), inputs.parse_count(games)
    checks = 4 * count if check_games is None else inputs.parse_count(check_games, "check-games")
    experiment = Sweep(
        strategy=start,
        opponents=rivals,
        parameters=tuple(_axes(start, parameters).items()),
        players=players,
        rules=inputs.check_rules(rules),
        seed=inputs.choose_seed(seed),
        deals=inputs.deals_for(count, tables),
        check_deals=inputs.deals_for(checks, tables),
    )
    return perform(experiment, **execution)
