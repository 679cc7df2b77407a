"""`seasim balance`: what a game is like, and what a change to it does."""

import os
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Unpack

from reports.character import is_clear, least_change
from reports.results.balance import BalanceResult, Figure, Side
from reports.results.estimate import UNKNOWN
from seasim.experiments.balance.measuring import SIMPLE, Figures, Plan
from seasim.experiments.balance.sides import USUAL_PLAYERS, StudiedGame, games_for, names_of
from seasim.experiments.challenge import fresh_seed
from seasim.reading import inputs
from seasim.running.experiment import Execution, Result, perform
from seasim.running.runner import Runner
from seasim.statistics.intervals import joint_gaps
from simulator.rules import Rules, player_count
from simulator.variant import Variant
from strategies.catalog import Contender, Spec, resolve

# Of self-play. Sizes are in goes, so that a report takes about as long whatever the rules.
FULL_GOES, QUICK_GOES = 4_000_000, 500_000
QUICK_ADAPT = 20
LEAST_GAMES = 200
_PILOT_DEALS = 32
# In points. The standard cards lie within 1.7 of the average, and one that scores nothing at -2.5.
_DOMINANT, _DEAD = 2.5, -2.0
_MOST_USUAL_POINTS = 8  # of a player in a round; the two limits grow with any more


@dataclass(frozen=True)
class Balance:
    kind: ClassVar[str] = "balance"

    rules: tuple[Rules, ...]  # of each game
    players: tuple[int, ...]
    player: Contender
    seed: int
    quick: bool
    games: int | None  # of self-play in each; by default, as many as the time allows

    @property
    def sides(self) -> tuple[StudiedGame, ...]:
        return tuple(map(StudiedGame, self.rules, self.players))

    @property
    def _is_masters(self) -> bool:
        """Whether the default plays, whose course `quick` shortens."""
        return self.player == _player("master", self.quick)

    def conduct(self, runner: Runner) -> BalanceResult:
        plans = [self._plan(runner, number) for number in range(len(self.sides))]
        runner.expect(runner.done + sum(plan.size() for plan in plans))
        found = [plan.measure(runner) for plan in plans]
        names, shared = names_of(self.sides)
        return BalanceResult(
            **inputs.conditions(*self.sides[-1], self.seed),
            games=sum(plan.size(plan.players) for plan in plans),
            strategy="master" if self._is_masters else self.player.label,
            simple_strategy=SIMPLE,
            shared=shared,
            sides=list(map(_side, names, plans, found)),
            measures=_compared(*found) if len(found) == 2 else _described(*found),
        )

    def _plan(self, runner: Runner, number: int) -> Plan:
        """Each game has deals of its own, so the errors of the two are independent."""
        plan = Plan(self.player, *self.sides[number], fresh_seed(self.seed, number), LEAST_GAMES)
        if self.games:
            return replace(plan, games=self.games)
        goes = int(runner.play(plan.self_play, _PILOT_DEALS)["goes"].sum())
        affordable = (QUICK_GOES if self.quick else FULL_GOES) * _PILOT_DEALS / goes
        return replace(plan, games=max(LEAST_GAMES, int(float(f"{affordable:.2g}"))))

    def command(self) -> list[str]:
        counts = list(dict.fromkeys(self.players))
        words = ["balance", *self.rules[-1].flags()]
        implied = games_for((), counts, self.rules[-1], None)
        if self.sides != implied:
            before = " ".join(map(shlex.quote, self.rules[0].flags()))  # no shell splits these
            words += ["--against", before or "standard"]
        words += ["--players", *map(str, counts)] * (counts != [USUAL_PLAYERS])
        words += ["--strategy", self.player.spec] * (not self._is_masters)
        return words + inputs.flags(games=self.games, quick=self.quick, seed=self.seed)


def _side(name: str, plan: Plan, figures: Figures) -> Side:
    scale = max(1, figures["points_per_round", ""].value / _MOST_USUAL_POINTS)
    worths = {of: figure for (measure, of), figure in figures.items() if measure == "worth"}
    conditions = inputs.conditions(plan.rules, plan.players, plan.seed)
    return Side(
        name=name,
        players=plan.players,
        rules=conditions["rules"],
        rules_text=conditions["rules_text"],
        self_play_games=plan.games,
        learnt=plan.learnt,
        dominant_above=_DOMINANT * scale,
        dead_below=_DEAD * scale,
        dominant=[card for card, worth in worths.items() if worth.low > _DOMINANT * scale],
        dead=[card for card, worth in worths.items() if worth.high < _DEAD * scale],
    )


def _described(figures: Figures) -> list[Figure]:
    return [Figure(measure=measure, of=of, value=value) for (measure, of), value in figures.items()]


def _compared(before: Figures, after: Figures) -> list[Figure]:
    keys = list(after | before)
    pairs = [(before.get(key, UNKNOWN), after.get(key, UNKNOWN)) for key in keys]
    rows = []
    for (measure, of), (old, new), (gap, spare) in zip(keys, pairs, joint_gaps(pairs), strict=True):
        least = least_change(measure)
        row = Figure(measure=measure, of=of, value=new, before=old, change=gap, least=least)
        row.clear = is_clear(measure, gap)
        row.could_miss = max(gap.margin, least) + spare if gap.bounds else None
        rows.append(row)
    return rows


def _player(strategy: Spec, quick: bool) -> Contender:
    (player,) = inputs.without_search([resolve(strategy)])
    hurried = quick and "adapt" in player.parameters and "adapt" not in dict(player.values)
    return player.with_values({"adapt": QUICK_ADAPT}) if hurried else player


def balance(
    *variants: str | os.PathLike[str] | Variant,
    players: int | Sequence[int] = USUAL_PLAYERS,
    rules: Rules | None = None,
    against: Rules | None = None,
    quick: bool = False,
    games: int | float | str | None = None,
    strategy: Spec = "master",
    seed: int | None = None,
    **execution: Unpack[Execution],
) -> Result:
    """Measure what a variant or a rule does to the game. With neither, describe the standard game.

    Args:
        variants: a file to compare with the standard game, or two: before and after a change.
        players: 2, 3 or 4, or two of those to compare.
        rules: those of both games; or if nothing else differs, what the change is.
        against: the game before the change, in full.
        quick: takes about a minute, with wider intervals and a shorter course for the master.
        games: the matches of self-play in each game, instead of either standard size.
        strategy: who plays. Only the master learns a variant first.
        seed: makes the result repeatable. If absent, one is chosen and stated.

    Returns:
        The keys of `seasim balance --json` as attributes. `sides` and `measures` are pandas
        DataFrames.
    """
    size = inputs.study_size(quick, games, LEAST_GAMES)
    rules = inputs.check_rules(rules)
    several = isinstance(players, Sequence) and not isinstance(players, str)
    counts = [*map(player_count, players if several and players else [players])]  # type: ignore[arg-type]
    sides = games_for(
        [replace(rules, variant=variant).variant for variant in variants],
        list(dict.fromkeys(counts)),
        rules,
        None if against is None else inputs.check_rules(against),
    )
    experiment = Balance(
        tuple(side.rules for side in sides),
        tuple(side.players for side in sides),
        _player(strategy, quick),
        inputs.choose_seed(seed),
        quick,
        size,
    )
    return perform(experiment, **execution)
