"""A round robin: each strategy plays alone against a table of each other, on the same deals."""

import itertools
from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar, Unpack

import numpy as np

from reports.results.common import Conditions
from reports.results.estimate import Estimate
from reports.results.lab import Circle, Matchup, Standing, TournamentResult
from seasim.experiments.challenge import Strategies, alone, contenders_of, more_deals, stages
from seasim.reading import inputs
from seasim.running.experiment import Execution, Result, perform
from seasim.running.jobs import Counts, Matches
from seasim.running.runner import Runner
from seasim.statistics import ratings
from seasim.statistics.intervals import proportion
from seasim.statistics.ratings import Array
from simulator.errors import SeasimError
from simulator.rules import Rules, player_count
from simulator.tally import BATCHES, WIN
from strategies.catalog import PRESETS, Contender

MAX_STRATEGIES = 24


@dataclass(frozen=True)
class Tournament:
    kind: ClassVar[str] = "tournament"

    contenders: tuple[Contender, ...]
    players: int
    rules: Rules
    seed: int
    deals: int  # at each table

    def _pairs(self) -> list[tuple[int, ...]]:
        # With two players, one table is both strategies' turn to play alone.
        pairing = itertools.combinations if self.players == 2 else itertools.permutations
        return list(pairing(range(len(self.contenders)), 2))

    def conduct(self, runner: Runner) -> TournamentResult:
        tables = [
            alone(self.contenders[one], self.contenders[other], self.players)
            for one, other in self._pairs()
        ]
        jobs = [Matches(table, self.rules, self.seed, ("wins", "matches")) for table in tables]
        runner.expect(len(jobs) * self.deals)
        ratings.preload("optimize", "sparse.csgraph")
        for deals in stages(self.deals):
            runner.interim = findings = partial(self._findings, deals, runner.play_all(jobs, deals))
        return findings()

    def _findings(self, deals: int, played: list[Counts]) -> TournamentResult:
        batches, size = min(deals, BATCHES), len(self.contenders)
        won, lost = np.zeros((2, batches, size, size))
        for (one, other), counts in zip(self._pairs(), played, strict=True):
            wins = counts["wins"][:batches] / WIN
            won[:, one, other], lost[:, one, other] = wins[:, 0], wins[:, 1:].sum(1)
        matches = played[0]["matches"][:batches].astype(float)
        conditions = inputs.conditions(self.rules, self.players, self.seed)
        return standings(inputs.labels_of(self.contenders), won, lost, matches, conditions)

    def with_games(self, games: int) -> "Tournament":
        return replace(self, deals=more_deals(self.deals, games, self.players))

    def command(self) -> list[str]:
        words = inputs.flags(players=self.players, games=self.deals * self.players, seed=self.seed)
        return ["tournament", *(one.spec for one in self.contenders), *words, *self.rules.flags()]


def standings(
    names: list[str], won: Array, lost: Array, matches: Array, conditions: Conditions
) -> TournamentResult:
    """The findings, best first, from what each won and lost alone, by batch and opponent."""
    players, seed, each = conditions["players"], conditions["seed"], int(matches.sum())
    games = each * len(names) * (len(names) - 1) // (2 if players == 2 else 1)
    unfinished = round(games - won.sum() - lost.sum())
    size, elo = len(names), ratings.Elo(won, lost, players)
    if players == 2:
        won = won + lost.transpose(0, 2, 1)
    edges = won - won.transpose(0, 2, 1)
    beats = np.array(
        [
            [ratings.surely_positive(edge, size * (size - 1) // 2) for edge in row]
            for row in edges.transpose(1, 2, 0)
        ]
    )
    mix, mix_bounds = ratings.equilibrium(edges.sum(0)), ratings.equilibrium_bounds(edges, seed)
    order = sorted(range(size), key=lambda one: -round(float(elo.ratings[one]), 6))
    rates = {
        (one, other): proportion(won[:, one, other], matches)
        for one, other in itertools.permutations(order, 2)
    }

    def rating(weights: Array) -> Estimate:
        value, margin = float(weights @ elo.ratings), elo.margin(weights)
        return Estimate(value, value - margin, value + margin)

    pick = np.eye(size)
    return TournamentResult(
        **conditions,
        games=games,
        games_per_table=each,
        unfinished=unfinished,
        strategies=[
            Standing(
                name=names[one],
                win_rate=proportion(won[:, one].sum(1), matches * (size - 1)),
                elo=rating(pick[one]),
                mix=Estimate(float(mix[one]), *mix_bounds[:, one].tolist()),
            )
            for one in order
        ],
        elo_lead=rating(pick[order[0]] - pick[order[1]]),
        win_matrix=[
            [None if one == other else rates[one, other].value for other in order] for one in order
        ],
        matchups=[
            Matchup(
                name=names[one],
                opponent=names[other],
                win_rate=rate,
                beats=bool(beats[one, other]),
            )
            for (one, other), rate in rates.items()
        ],
        circles=[
            Circle(strategies=[names[order[place]] for place in circle])
            for circle in ratings.circles(beats[np.ix_(order, order)])
        ],
    )


def tournament(
    strategies: Strategies = (),
    *,
    players: int = 2,
    games: int | float | str = 10_000,
    rules: Rules | None = None,
    seed: int | None = None,
    **execution: Unpack[Execution],
) -> Result:
    """Play a round robin, and find Elo ratings, circles and the equilibrium mix.

    Args:
        strategies: two or more. By default, every preset and greedy.
        players: with 3 or 4, each strategy plays alone against a table of each other one.
        games: the matches at each table.
    """
    contenders = contenders_of(strategies or (*PRESETS, "greedy"), "strategies", MAX_STRATEGIES)
    if len(contenders) < 2:
        raise SeasimError("a tournament needs two or more strategies; name none to play them all")
    players = player_count(players)
    deals = inputs.deals_for(inputs.parse_count(games), players)
    experiment = Tournament(
        contenders, players, inputs.check_rules(rules), inputs.choose_seed(seed), deals
    )
    return perform(experiment, **execution)
