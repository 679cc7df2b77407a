"""`seasim declarations`: what STOP, LAST CHANCE and playing on are worth, by position."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar, NamedTuple, Unpack

import numpy as np

from reports.results.common import Named
from reports.results.declarations import THIN, CallRow, CallTables, DeclarationsResult
from seasim.advice.judging.ranking import gap, rank
from seasim.experiments import standings
from seasim.reading import inputs
from seasim.running.experiment import Execution, Result, perform
from seasim.running.jobs import Counts, Stop, add
from seasim.running.runner import Runner
from seasim.running.tallies import counts_of
from simulator.errors import SeasimError
from simulator.measurements import declarations as cells
from simulator.moves import Call
from simulator.rollouts.judge import CERTAIN
from simulator.rollouts.loop import Rollouts
from simulator.rollouts.play_out import play_out
from simulator.rollouts.standings import UNIT, table_judge
from simulator.rules import MAX_PLAYERS, MIN_PLAYERS, Rules, player_count
from simulator.tally import CARDS_BINS, Batch
from strategies.catalog import Contender, Spec, resolve

_FIELDS = ("samples", "win", "points", "margin", "bets", "bets_won")
_LEAST_FOR_A_TABLE = 1000  # matches; fewer are played out sooner than a table is fitted
_MORE_FOR_THE_TABLE, _MOST_FOR_THE_TABLE = 3, 1_000_000
_SAMPLED_DEALS = (60_000, 100_000, 160_000, 400_000, *[1_000_000] * 5)  # by card points
_SAMPLED_FOR_THE_TABLE, _EVERY_DEAL = 200_000, 2**62
_FIRST_DEALS = 200  # played out before a table is fitted, so that Ctrl-C has something to show
MOST_SAMPLED = max(_SAMPLED_DEALS)


@dataclass(frozen=True)
class Calls(standings.TableJob):
    """Without a table, calls are played out.

    The counts are by batch, cell and, but for `samples`, call. With a table there are also its
    scores, and `slopes` by cell, call and weight.
    """

    sampled: bool = False  # whether to stop valuing the common card points sooner than the rare

    def play(self, first: int, end: int, stop: Stop) -> Counts:
        calls = self.new_tally()
        self.run(cells.study_calls, [calls, Batch()], first, end, stop)
        return self.counts_of(calls)

    def new_tally(self) -> cells.CallTally:
        calls = cells.CallTally(rollouts=Rollouts(play_out()))
        np.asarray(calls.deals_by_points)[:] = _SAMPLED_DEALS if self.sampled else _EVERY_DEAL
        if self.table:
            calls.rollouts.judge, calls.scores.model = table_judge(calls.scores), self.model
            calls.deals_scored = _SAMPLED_FOR_THE_TABLE if self.sampled else _EVERY_DEAL
        return calls

    def counts_of(self, calls: cells.CallTally) -> Counts:
        counts = counts_of(calls.cells)
        if self.table:
            counts |= self.counts_in(calls.scores)
            counts["slopes"] = np.asarray(calls.slopes)[..., self.used]
        return counts


class CallStudy(NamedTuple):
    """A job, and how its table did in further matches, which sharpen it at less cost."""

    job: Calls
    forecasts: Counts

    @classmethod
    def prepare(cls, runner: Runner, job: Calls, further: int) -> "CallStudy":
        job = replace(job, table=standings.first_table(runner, job))
        return cls(job, standings.forecasts(runner, job, further) if job.table else {})

    def tables(self, counts: Counts, deals: int = 1) -> CallTables:
        """Cells that never arose are left out. A sampled job needs its `deals`, for the weights."""
        valued_in = np.minimum(_SAMPLED_DEALS, deals)
        tables: dict[str, list[CallRow]] = {}
        steps = standings.steps_of(add(counts, self.forecasts)) if self.job.table else None
        for name, bins, chosen in _layout(self.job):
            rows = tables.setdefault(name, [])
            if counts["samples"][:, chosen].any():
                pooled = {field: counts[field][:, chosen].sum(axis=1) for field in _FIELDS}
                if steps is not None:
                    _correct(pooled, steps @ counts["slopes"][chosen].sum(0).T * (CERTAIN / UNIT))
                rows.append(_row(pooled, self.job, bins))
                if "points" in bins:
                    own = valued_in[bins["points"] - self.job.rules.call_points]
                    rows[-1].weight = float(valued_in[0] / own)
        return CallTables(**tables)


def _correct(counts: Counts, changes: standings.Array) -> None:
    """Add the wins by which each batch's part in the table's last step changes each call."""
    wins, samples = counts["win"].sum(0), counts["samples"]
    shift = (wins + changes.sum(0)).clip(0, CERTAIN * samples.sum()) - wins
    counts["win"] = (
        counts["win"] + np.outer(samples / samples.sum(), shift) + changes - changes.mean(0)
    )
    counts["win"] = np.rint(counts["win"]).astype(np.int64)


def _row(counts: Counts, job: Calls, bins: dict[str, Any]) -> CallRow:
    ranking, samples = rank(counts, Call, calling=True), counts["samples"]
    smoothing = standings.SMOOTHING if job.table else 0
    ranking = ranking.widened(smoothing)
    calls = [Call.STOP, Call.LAST_CHANCE, Call.CONTINUE]
    stop, bet, play_on = (ranking[call] for call in calls)
    stop_wins, bet_wins, play_on_wins = counts["win"].T[calls] / CERTAIN
    return CallRow(
        players=len(job.contenders),
        bins=bins,
        positions=ranking.samples,
        thin=ranking.samples < THIN,
        played_out=not job.table,
        best=Call(ranking.best.option).label,
        too_close=[Call(valued.option).label for valued in ranking.close],
        lead=ranking.options[1].loss,
        bet_won=bet.bet_won,
        stop_win=stop.win,
        stop_points=stop.points,
        stop_margin=stop.margin,
        last_chance_win=bet.win,
        last_chance_points=bet.points,
        last_chance_margin=bet.margin,
        continue_win=play_on.win,
        continue_points=play_on.points,
        continue_margin=play_on.margin,
        last_chance_over_stop=gap(bet_wins - stop_wins, samples).widened(smoothing),
        continue_over_stop=gap(play_on_wins - stop_wins, samples).widened(smoothing),
        continue_over_last_chance=gap(play_on_wins - bet_wins, samples).widened(smoothing),
    )


def _layout(job: Calls) -> Iterator[tuple[str, dict[str, Any], Any]]:
    """Every row: its table, the keys that say what it is, and the cells that it pools."""
    grid = np.arange(cells.BY_POINTS_AND_CARDS, cells.BY_BONUS).reshape(cells.POINTS, CARDS_BINS)
    points = _bins("points", cells.POINTS, job.rules.call_points)
    cards = _bins("opponent_cards", CARDS_BINS)
    yield "by_players", {}, grid.ravel()
    for at, keys in enumerate(points):
        yield "by_points", keys, grid[at]
        for other, more in enumerate(cards):
            yield "by_points_and_cards", keys | more, [grid[at, other]]
    for at, keys in enumerate(cards):
        yield "by_opponent_cards", keys, grid[:, at]
    for at, keys in enumerate(_bins("colour_bonus", cells.BONUSES)):
        yield "by_colour_bonus", keys, [cells.BY_BONUS + at]
    for at, keys in enumerate(_bins("deck", cells.DECKS, width=cells.BAND)):
        yield "by_deck", keys, [cells.BY_DECK + at]
    for at, keys in enumerate(_bins("needs", cells.NEEDS, 1, cells.BAND)):
        for other, more in enumerate(_bins("opponent_needs", cells.NEEDS, 1, cells.BAND)):
            yield "by_score", keys | more, [cells.BY_NEEDS + at * cells.NEEDS + other]
    for at, name in enumerate(inputs.labels_of(job.contenders)):
        yield "by_strategy", {"name": name}, [cells.BY_STRATEGY + at]


def _bins(name: str, count: int, start: int = 0, width: int = 1) -> list[dict[str, Any]]:
    """For each bin, its lowest value, and a label such as 7, 10-19 or 15+."""
    *lows, last = range(start, start + count * width, width)
    labels = {low: f"{low}-{low + width - 1}" if width > 1 else str(low) for low in lows}
    labels[last] = f"{last}+"
    return [{name: low, f"{name}_label": label} for low, label in labels.items()]


@dataclass(frozen=True)
class Declarations:
    kind: ClassVar[str] = "declarations"

    contenders: tuple[Contender, ...]  # one that fills every seat, or one for each
    players: tuple[int, ...]
    games: int
    rules: Rules
    seed: int
    play_out: bool = True

    def conduct(self, runner: Runner) -> DeclarationsResult:
        lineups = [self.contenders * (count // len(self.contenders)) for count in self.players]
        jobs = [Calls(lineup, self.rules, self.seed) for lineup in lineups]
        studies = [CallStudy(job, {}) for job in jobs]
        runner.interim = partial(self._so_far, runner, studies)
        if self.play_out or self.games < _LEAST_FOR_A_TABLE:
            runner.expect(self.games * len(jobs))
        else:
            further = min(_MORE_FOR_THE_TABLE * self.games, _MOST_FOR_THE_TABLE)
            runner.expect((_FIRST_DEALS + sum(standings.PILOTS) + further + self.games) * len(jobs))
            runner.play_all(jobs, _FIRST_DEALS)
            first, studies = (
                runner.interim,
                [CallStudy.prepare(runner, job, further) for job in jobs],
            )
            runner.interim = lambda: self._so_far(runner, studies) or first()
        counts = runner.play_all([study.job for study in studies], self.games)
        return self._findings(studies, counts, self.games * len(jobs))

    @property
    def deals(self) -> int:
        return self.games

    def with_games(self, games: int) -> "Declarations":
        return replace(self, games=games)

    def _so_far(self, runner: Runner, studies: list[CallStudy]) -> DeclarationsResult | None:
        deals, counts = zip(*(runner.so_far(study.job) for study in studies), strict=True)
        return self._findings(studies, counts, sum(deals)) if all(deals) else None

    def _findings(
        self, studies: list[CallStudy], counts: Sequence[Counts], games: int
    ) -> DeclarationsResult:
        found = [study.tables(own).flat() for study, own in zip(studies, counts, strict=True)]
        rules = inputs.conditions(self.rules, self.players[0], self.seed)["rules"]
        return DeclarationsResult(
            seed=self.seed,
            players=list(self.players),
            rules=self.rules.to_dict() if len(studies) > 1 else rules,
            rules_text=self.rules.describe(*self.players),
            games=games,
            strategies=[Named(name=name) for name in inputs.labels_of(self.contenders)],
            tables=CallTables(
                **{name: [row for one in found for row in one[name]] for name in found[0]}
            ),
            lineup=[contender.under(self.rules).to_dict() for contender in self.contenders],
        )

    def command(self) -> list[str]:
        specs = [contender.spec for contender in self.contenders]
        words = inputs.flags(games=self.games, strategy=specs, players=self.players)
        last = inputs.flags(play_out=self.play_out, seed=self.seed)
        return ["declarations", *words, *self.rules.flags(), *last]


def declarations(
    strategies: Spec | Sequence[Spec] = "expert",
    games: int | float | str = 20_000,
    *,
    players: int | Sequence[int] | None = None,
    play_out: bool = False,
    rules: Rules | None = None,
    seed: int | None = None,
    **execution: Unpack[Execution],
) -> Result:
    """Measure what STOP, LAST CHANCE and playing on are worth wherever a player may call.

    Each call is played to the end of the round from the same state, with the same luck. A table
    that is fitted to the same players gives the chance to win from there.

    Args:
        strategies: one that plays every seat, or one for each of 2 to 4 players.
        games: the matches from which positions are taken, for each player count.
        players: the player counts to study; by default all that suit `strategies`.
        play_out: play each call to the end of the match instead, which is slower and noisier.
        rules: by default the base game, by the rulebook.
        seed: makes the result repeatable. If absent, one is chosen and stated.

    Returns:
        The keys of `seasim declarations --json` as attributes. Tables, such as `by_points`, are
        pandas DataFrames.
    """
    specs = inputs.specs_of(strategies)
    contenders = (resolve(specs[0]),) if len(specs) == 1 else inputs.lineup_of(specs)
    possible = (len(specs),) if len(specs) > 1 else range(MIN_PLAYERS, MAX_PLAYERS + 1)
    given = players if isinstance(players, list | tuple | range | None) else [players]
    counts = sorted(set(map(player_count, given or possible)))
    if not set(counts) <= set(possible):
        raise SeasimError(
            f"{len(specs)} strategies make {len(specs)} players; to study other player counts, "
            "name one strategy for every seat"
        )
    experiment = Declarations(
        inputs.without_search(contenders),
        tuple(counts),
        inputs.parse_count(games),
        inputs.check_rules(rules),
        inputs.choose_seed(seed),
        bool(play_out),
    )
    return perform(experiment, **execution)
