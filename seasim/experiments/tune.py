"""Searching for a strategy's best parameters, and measuring the result on fresh deals."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar, Unpack

import numpy as np

from reports.results.lab import Generation, LeftAlone, Tuned, TuneResult
from seasim.experiments import ranges
from seasim.experiments.challenge import (
    MAX_OPPONENTS,
    Opposition,
    Strategies,
    contenders_of,
    fresh_seed,
    win_rate,
)
from seasim.experiments.destination import Destination
from seasim.experiments.evolution import Evolution, Tunable
from seasim.reading import inputs
from seasim.running.experiment import Execution, Result, perform
from seasim.running.runner import Runner
from simulator.errors import SeasimError, whole_number
from simulator.rules import Rules, player_count
from strategies.catalog import Contender, Spec, resolve

MAX_GENERATIONS, MAX_POPULATION = 2000, 256
_PROBE_STEPS, _PROBE_DEALS = 4, 500


@dataclass(frozen=True)
class Tune:
    kind: ClassVar[str] = "tune"

    strategy: Contender
    opponents: tuple[Contender, ...]  # none for self-play
    parameters: tuple[str, ...]  # as `--parameter` takes them; none for all that have a step
    players: int
    rules: Rules
    seed: int
    deals: int  # for each candidate, against each opponent
    generations: int
    population: int
    check_deals: int
    destination: Destination | None

    def conduct(self, runner: Runner) -> TuneResult:
        opposition = Opposition(self.opponents or (self.strategy,), self.players, self.rules)
        tunables = tunables_of(self.strategy.under(self.rules), self.parameters)
        probe_deals = 0 if self.parameters else min(self.deals, _PROBE_DEALS)
        each = (2 * len(tunables) + 1) * probe_deals + 2 * self.check_deals
        each += self.generations * (self.population + 1) * self.deals
        runner.expect(each * len(opposition.opponents))

        idle = self._idle(runner, opposition, tunables, probe_deals) if probe_deals else []
        tunables = [tunable for tunable in tunables if tunable not in idle]
        if not tunables:
            raise SeasimError(
                f"no parameter of {self.strategy.spec} changed any match; "
                "give it more --games, or name some with --parameter"
            )
        for tuned, history in self._search(runner, opposition, tunables):
            runner.interim = findings = partial(
                self._findings, opposition, tunables, idle, tuned, history
            )
        check = opposition.check(runner, self.strategy, tuned, self.seed, self.check_deals)
        return replace(findings(), check=check, saved_to=self._save(tuned))

    def _findings(
        self,
        opposition: Opposition,
        tunables: list[Tunable],
        idle: list[Tunable],
        tuned: Contender,
        history: list[Generation],
    ) -> TuneResult:
        return TuneResult(
            **inputs.conditions(self.rules, self.players, self.seed),
            strategy=self.strategy.label,
            tuned_strategy=tuned.spec,
            saved_to=None,
            self_play=not self.opponents,
            population=self.population,
            games_per_candidate=self.deals * self.players * len(opposition.opponents),
            opponents=opposition.names,
            parameters=[
                Tuned(
                    name=tunable.name,
                    start=self.strategy.under(self.rules).settings[tunable.name],
                    tuned=tuned.under(self.rules).settings[tunable.name],
                    step=tunable.step,
                )
                for tunable in tunables
            ],
            left_alone=self._left_alone(tunables, idle),
            generations=history,
        )

    def _idle(
        self, runner: Runner, opposition: Opposition, tunables: list[Tunable], deals: int
    ) -> list[Tunable]:
        """Those that change no match, such as an absent expansion's. They would only drift."""
        probes = [
            self.strategy.with_values({tunable.name: tunable.value(steps)})
            for tunable in tunables
            for steps in (-_PROBE_STEPS, _PROBE_STEPS)
        ]
        start, *moved = opposition.totals(runner, [self.strategy, *probes], self.seed, deals)
        same = [all(np.array_equal(start[key], counts[key]) for key in start) for counts in moved]
        return [tunable for at, tunable in enumerate(tunables) if same[2 * at] and same[2 * at + 1]]

    def _search(
        self, runner: Runner, opposition: Opposition, tunables: list[Tunable]
    ) -> Iterator[tuple[Contender, list[Generation]]]:
        """After each generation, the best guess and the progress so far."""
        evolution = Evolution(tunables, self.population, self.seed)
        centre, history = self.strategy, []
        for generation in range(1, self.generations + 1):
            seed = fresh_seed(self.seed, generation)
            candidates = [self.strategy.with_values(values) for values in evolution.ask()]
            rivals = opposition if self.opponents else replace(opposition, opponents=(centre,))
            scores = rivals.totals(runner, candidates, seed, self.deals)
            # These deals had no part in choosing the centre, so its win rate is not flattered.
            (progress,) = opposition.totals(runner, [centre], seed, self.deals)
            history.append(Generation(generation=generation, win_rate=win_rate(progress)))
            evolution.tell([int(counts["wins"][:, 0].sum()) for counts in scores])
            centre = self.strategy.with_values(evolution.centre)
            yield centre, [*history]

    def _save(self, tuned: Contender) -> str | None:
        if self.destination is None:
            return None
        rivals = ", ".join(opponent.label for opponent in self.opponents)
        how = f"against {rivals}" if rivals else "in self-play"
        conditions = f"{self.rules.describe(self.players)}, seed {self.seed}"
        return self.destination.write(tuned, f"{self.strategy.label} tuned {how} ({conditions})")

    def _left_alone(self, tunables: list[Tunable], idle: list[Tunable]) -> list[LeftAlone]:
        tuned = {tunable.name for tunable in tunables}
        reasons = {tunable.name: "changed no match" for tunable in idle}
        usual = "not named" if self.parameters else "has no step"
        return [
            LeftAlone(name=name, value=value, reason=reasons.get(name, usual))
            for name, value in self.strategy.settings.items()
            if name not in tuned
        ]

    def command(self) -> list[str]:
        tables = self.players * max(1, len(self.opponents))
        return [
            *("tune", self.strategy.spec),
            *(word for opponent in self.opponents for word in ("--opponent", opponent.spec)),
            *(word for parameter in self.parameters for word in ("--parameter", parameter)),
            *("--players", str(self.players), "--games", str(self.deals * tables)),
            *("--generations", str(self.generations), "--population", str(self.population)),
            *("--check-games", str(self.check_deals * tables), "--seed", str(self.seed)),
            *self.rules.flags(),
        ]


def tunables_of(strategy: Contender, parameters: ranges.Parameters) -> list[Tunable]:
    """The parameters named, or else all that have a step."""
    chosen = ranges.named(strategy, parameters) or {
        name: None for name, parameter in strategy.parameters.items() if parameter.step
    }
    if not chosen:
        numbers = [name for name, p in strategy.parameters.items() if ranges.is_number(p)]
        raise SeasimError(
            f"no parameter of {strategy.name} has a step; name one, as --parameter {numbers[0]}"
            if numbers
            else f"{strategy.name} has no numbers to tune; try a strategy such as balanced"
        )
    return [_tunable(strategy, name, limits) for name, limits in chosen.items()]


def _tunable(strategy: Contender, name: str, limits: Any) -> Tunable:
    parameter, value = strategy.parameters[name], strategy.settings[name]
    if not ranges.is_number(parameter):
        raise SeasimError(f"{name} is not a number, so try its values with `seasim sweep`")
    low, high, step = parameter.low, parameter.high, ranges.step_of(parameter, value)
    if limits is not None:
        low, high, given_step = ranges.span(name, parameter, limits)
        step = min(given_step, high - low) if given_step else (high - low) / 4
    if low == high:
        raise SeasimError(f"{name} can only be {low:g}; give it a range, as {name}=LOW:HIGH")
    start = min(max(float(value), low), high)
    return Tunable(name, start, low, high, step, whole=isinstance(parameter.default, int))


def tune(
    strategy: Spec = "balanced",
    *,
    opponents: Strategies = (),
    parameters: ranges.Parameters = (),
    players: int = 2,
    games: int | float | str = 4000,
    generations: int = 40,
    population: int = 20,
    check_games: int | float | str = 100_000,
    save: str | os.PathLike[str] | bool | None = None,
    rules: Rules | None = None,
    seed: int | None = None,
    **execution: Unpack[Execution],
) -> Result:
    """Search for a strategy's best parameters with CMA-ES.

    Args:
        strategy: where the search starts.
        opponents: whom to beat. With none, each generation plays the search's own best guess.
        parameters: names, or names with limits, such as "call_at=7:14". By default, all that
            have a step.
        games: the matches for each candidate, shared among the opponents.
        generations, population: how many rounds of search, and candidates in each.
        check_games: the matches on fresh deals for the start, and as many for the result.
        save: the TOML file to write, or True for a new name in the current folder. The result's
            `tuned_strategy` can be played without one.
    """
    start, players = resolve(strategy), player_count(players)
    rivals = contenders_of(opponents, "opponents", MAX_OPPONENTS)
    tables = players * max(1, len(rivals))
    overwrite = execution.get("overwrite", False)
    typed = tuple(
        name if limits is None else f"{name}={ranges.range_text(limits)}"
        for name, limits in ranges.named(start, parameters).items()
    )
    tunables_of(start, typed)  # refuses what cannot be tuned before a folder is made
    experiment = Tune(
        strategy=start,
        opponents=rivals,
        parameters=typed,
        players=players,
        rules=inputs.check_rules(rules),
        seed=inputs.choose_seed(seed),
        deals=inputs.deals_for(inputs.parse_count(games), tables),
        generations=inputs.parse_count(generations, "generations", MAX_GENERATIONS),
        population=whole_number("the population", population, 4, MAX_POPULATION),
        check_deals=inputs.deals_for(inputs.parse_count(check_games, "check-games"), tables),
        destination=Destination.checked(save, start, overwrite) if save else None,
    )
    return perform(experiment, **execution)
