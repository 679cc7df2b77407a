"""Trying each value of one parameter, or each pair of values of two, on the same deals."""

import itertools
import math
from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar, Unpack

from reports.results.lab import Axis, Point, RulePoint, RuleSweepResult, SweepResult
from seasim.experiments import house_rules, ranges
from seasim.experiments.challenge import (
    MAX_OPPONENTS,
    Opposition,
    Strategies,
    contenders_of,
    gain,
    more_deals,
    stages,
    win_rate,
)
from seasim.reading import inputs
from seasim.running.experiment import Execution, Result, perform
from seasim.running.jobs import Counts
from seasim.running.runner import Runner
from seasim.statistics.ratings import preload, surely_positive
from seasim.statistics.run import CHARACTER_COUNTS, character
from simulator.errors import SeasimError, suggestion
from simulator.rules import Rules, player_count
from strategies.catalog import Contender, Spec, resolve
from strategies.parameters import Value

MAX_POINTS = 2601
_Axes = tuple[tuple[str, tuple[Value, ...]], ...]


@dataclass(frozen=True)
class Sweep:
    kind: ClassVar[str] = "sweep"

    strategy: Contender
    opponents: tuple[Contender, ...]
    parameters: _Axes
    players: int
    rules: Rules
    seed: int
    deals: int  # for each point, against each opponent
    check_deals: int
    rule: tuple[str, tuple[Value, ...]] | None = None  # a house rule to vary, and its values

    def conduct(self, runner: Runner) -> SweepResult | RuleSweepResult:
        opposition, axes = (
            Opposition(self.opponents, self.players, self.rules),
            dict(self.parameters),
        )
        grid = [dict(zip(axes, point, strict=True)) for point in itertools.product(*axes.values())]
        variants = [self.strategy.with_values(values) for values in grid]
        if self.rule:
            return self._vary_rule(runner, *self.rule, grid)
        runner.expect((len(grid) * self.deals + 2 * self.check_deals) * len(self.opponents))
        preload("special")
        for deals in stages(self.deals):
            played = opposition.totals(runner, variants, self.seed, deals)
            runner.interim = findings = partial(self._findings, opposition, grid, deals, played)
        found = findings()
        best = self.strategy.with_values(found.best)
        if best.settings == self.strategy.settings:  # its gain is nothing, on any deals
            found.check = opposition.compare(runner, best, best, self.seed, self.deals)
        else:
            found.check = opposition.check(runner, self.strategy, best, self.seed, self.check_deals)
        return found

    def _findings(
        self, opposition: Opposition, grid: list[dict[str, Value]], deals: int, played: list[Counts]
    ) -> SweepResult:
        best, worse = _judged(played, deals)
        return SweepResult(
            **inputs.conditions(self.rules, self.players, self.seed),
            strategy=self.strategy.label,
            parameters=self._axes(),
            games_per_point=deals * self.players * len(self.opponents),
            points=[
                Point(
                    settings=values,
                    win_rate=win_rate(counts),
                    behind_best=gain(played[best], counts),
                    surely_worse=is_worse,
                )
                for values, counts, is_worse in zip(grid, played, worse, strict=True)
            ],
            best=grid[best],
            best_strategy=self.strategy.with_values(grid[best]).spec,
            opponents=opposition.names,
        )

    def _vary_rule(
        self, runner: Runner, rule: str, values: tuple[Value, ...], grid: list[dict[str, Value]]
    ) -> RuleSweepResult:
        """No rule is better than another, so there is no best to measure again."""
        variants = [self.strategy.with_values(settings) for settings in grid]
        start = house_rules.value_of(rule, self.rules, self.players)
        conditions = inputs.conditions(self.rules, self.players, self.seed)
        conditions["rules_text"] += f", except that {rule} varies"
        runner.expect(len(values) * len(grid) * self.deals * len(self.opponents))
        preload("special")
        for deals in stages(self.deals):
            points = []
            for value in values:
                rules = house_rules.changed(self.rules, rule, value)
                opposition = Opposition(
                    self.opponents, self.players, rules, ("wins", *CHARACTER_COUNTS)
                )
                played = opposition.totals(runner, variants, self.seed, deals)
                best, worse = _judged(played, deals)
                points += [
                    RulePoint(
                        settings={rule: value, **grid[at]},
                        win_rate=win_rate(counts),
                        best=at == best,
                        surely_worse=worse[at],
                        game=character(counts, self.players),
                    )
                    for at, counts in enumerate(played)
                ]
            found = RuleSweepResult(
                **conditions,
                strategy=self.strategy.label,
                opponents=opposition.names,
                rule=rule,
                parameters=[Axis(name=rule, start=start, values=list(values)), *self._axes()],
                games_per_point=deals * self.players * len(self.opponents),
                points=points,
            )
            runner.interim = partial(replace, found)
        return found

    def _axes(self) -> list[Axis]:
        return [
            Axis(
                name=name, start=self.strategy.under(self.rules).settings[name], values=list(values)
            )
            for name, values in self.parameters
        ]

    def with_games(self, games: int) -> "Sweep":
        return replace(
            self, deals=more_deals(self.deals, games, self.players * len(self.opponents))
        )

    def command(self) -> list[str]:
        tables = self.players * len(self.opponents)
        typed = [f"{name}={ranges.typed(values)}" for name, values in self.parameters]
        checks = ["--check-games", str(self.check_deals * tables)]
        if self.rule:
            typed, checks = [f"{self.rule[0]}={ranges.typed(self.rule[1])}", *typed], []
            typed[0] = house_rules.PREFIX * (self.rule[0] in self.strategy.parameters) + typed[0]
        return [
            *("sweep", self.strategy.spec),
            *(word for parameter in typed for word in ("--parameter", parameter)),
            *(word for opponent in self.opponents for word in ("--opponent", opponent.spec)),
            *("--players", str(self.players), "--games", str(self.deals * tables)),
            *(*checks, "--seed", str(self.seed)),
            *self.rules.flags(),
        ]


def _judged(played: list[Counts], deals: int) -> tuple[int, list[bool]]:
    """Which won most, and whether each is surely worse than that one."""
    wins = [counts["wins"][:deals, 0] for counts in played]
    best = max(range(len(wins)), key=lambda at: wins[at].sum())
    # The true best is marked only if one of the others beats it by luck.
    return best, [surely_positive(wins[best] - won, max(1, len(wins) - 1)) for won in wins]


def _to_vary(
    strategy: Contender, parameters: ranges.Parameters, rules: Rules, players: int
) -> tuple[_Axes, _Axes]:
    """The values of the strategy's parameters that were named, and of the house rules."""
    named = ranges.named(strategy, parameters, house_rules.NAMES)
    if not named:
        choices = suggestion("", [*strategy.parameters, *house_rules.PARAMETERS])
        raise SeasimError(
            f"name a parameter of {strategy.name} or a house rule to sweep, as --parameter "
            f"NAME=LOW:HIGH; {choices}"
        )
    if len(named) > 2:
        raise SeasimError(
            f"sweep one or two parameters, not {len(named)}; `seasim tune` takes more"
        )
    own, house = [], []
    for name, given in named.items():
        if name in strategy.parameters:
            parameter, value = strategy.parameters[name], strategy.under(rules).settings[name]
            own.append((name, ranges.values_of(name, parameter, value, given)))
        else:
            name = name.removeprefix(house_rules.PREFIX)
            house.append((name, house_rules.values_of(name, rules, players, given)))
    if len(house) > 1:
        raise SeasimError("sweep one house rule at a time; set the other with its own option")
    columns = RulePoint.json_keys() | {house[0][0]} if house else Point.json_keys()
    if taken := columns.intersection(dict(own)):
        raise SeasimError(f"a sweep's results have a column {min(taken)}; rename that parameter")
    if (points := math.prod(len(values) for _, values in own + house)) > MAX_POINTS:
        raise SeasimError(f"a sweep has at most {MAX_POINTS:,} points, not {points:,}; use fewer")
    return tuple(own), tuple(house)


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
        parameters: "call_at=7:14", a list of two such, or {"call_at": range(7, 15)}. One may
            be a house rule, such as "call_points=5:9", or a card's points, such as
            "points.captain=1:4"; each rule's game is then described.
        opponents: whom to play. By default, the strategy as it is.
        games: the matches for each point, shared among the opponents.
        check_games: the matches on fresh deals; by default four times `games`.
    """
    start, players = resolve(strategy), player_count(players)
    rivals = contenders_of(opponents, "opponents", MAX_OPPONENTS) or (start,)
    tables, count = players * len(rivals), inputs.parse_count(games)
    checks = 4 * count if check_games is None else inputs.parse_count(check_games, "check-games")
    own, house = _to_vary(start, parameters, inputs.check_rules(rules), players)
    if house and check_games is not None:
        raise SeasimError("a sweep of a house rule has no best to check; leave out --check-games")
    experiment = Sweep(
        strategy=start,
        opponents=rivals,
        parameters=own,
        players=players,
        rules=inputs.check_rules(rules),
        seed=inputs.choose_seed(seed),
        deals=inputs.deals_for(count, tables),
        check_deals=inputs.deals_for(checks, tables),
        rule=house[0] if house else None,
    )
    return perform(experiment, **execution)
