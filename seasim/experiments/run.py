"""`seasim run`: matches between a line-up of strategies."""

import os
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar, Unpack

from reports.results.run import RunResult
from seasim.experiments import standings
from seasim.experiments.declarations import Calls
from seasim.experiments.run_calls import LEAST_GAMES, MatchesWithCalls, sample_for_run
from seasim.reading import inputs
from seasim.running.decision_files import DecisionFiles, DecisionRows
from seasim.running.errors import Notice, StrategyFault
from seasim.running.experiment import Execution, Result, perform
from seasim.running.files import path_of
from seasim.running.jobs import Counts, Job, Matches
from seasim.running.precision import deals_needed, parse_precision
from seasim.running.record_file import RecordFile, Transcripts
from seasim.running.row_files import RowFiles, Rows
from seasim.running.runner import Runner, Sink
from seasim.statistics import run as figures
from simulator.errors import SeasimError
from simulator.rules import Rules
from strategies.catalog import Contender, Spec

_FIRST_DEALS = 500  # played before the table is fitted, so that Ctrl-C always has something to show
_DUPLICATES = (
    "Some rotations of a deal seat the same strategies, so unless they play by chance the rows and "
    "records hold duplicate matches. --fresh-deals (fresh_deals=True) gives each its own deal."
)


@dataclass(frozen=True)
class Run:
    kind: ClassVar[str] = "run"

    contenders: tuple[Contender, ...]
    games: int
    rules: Rules
    seed: int
    precision: float | None = None  # with one, `games` is only a limit
    record: str | None = None  # absolute paths, so that it can resume from anywhere
    rows: str | None = None
    declarations: bool = True
    fresh_deals: bool = False
    decision_rows: bool = False
    calls_in_matches: bool = False  # valued as the matches are played: the same result, sooner

    @property
    def deals(self) -> int:
        return inputs.deals_for(self.games, len(self.contenders))

    @property
    def _job(self) -> Matches:
        return Matches(self.contenders, self.rules, self.seed, fresh_deals=self.fresh_deals)

    def conduct(self, runner: Runner) -> RunResult:
        deals, sinks, before = self.deals, self.sinks(), runner.seconds
        job = self._job_with_calls(runner) or self._job
        fitting, fitted = runner.seconds - before, runner.done
        runner.interim = lambda: self._so_far(runner, job)
        if self.precision:
            deals = deals_needed(runner, job, self._margin, self.precision, deals)
        runner.expect(fitted + deals * (1 + len(sinks)))
        counts = runner.play(job, deals)
        timing = {"simulation_seconds": runner.seconds - fitting}
        for sink in sinks:
            runner.stream(sink, deals)
        found, before = self._findings(counts), runner.seconds
        if self.declarations:
            if isinstance(job, MatchesWithCalls):
                valued = job.tables(counts, deals)
            else:
                players = inputs.without_search(self.contenders)
                calls = Calls(players, self.rules, self.seed, fresh_deals=self.fresh_deals)
                valued = sample_for_run(runner, calls, deals)
            found.declarations = valued.by_points
            found.declarations_by_position = valued.by_points_and_cards
            found.declarations_by_strategy = valued.by_strategy
            timing["declaration_seconds"] = runner.seconds - before + fitting
        return replace(found, timing=timing)

    def _job_with_calls(self, runner: Runner) -> MatchesWithCalls | None:
        if not self.calls_in_matches or self.deals * len(self.contenders) < LEAST_GAMES:
            return None
        runner.interim = lambda: self._so_far(runner, self._job)
        runner.play(self._job, _FIRST_DEALS)
        job = MatchesWithCalls(self.contenders, self.rules, self.seed, fresh_deals=self.fresh_deals)
        try:
            table = standings.first_table(runner, job)
        except StrategyFault:
            runner.play(self._job, self.deals)  # a fault in one of these can be replayed
            raise
        return replace(job, table=table, sampled=True) if table else None

    def _so_far(self, runner: Runner, job: Job) -> RunResult | None:
        played = max(map(runner.so_far, (job, self._job)), key=lambda played: played.deals)
        return self._findings(played.counts) if played.deals else None

    def with_games(self, games: int) -> "Run":
        return replace(self, games=games, precision=None)

    def sinks(self) -> list[Sink]:
        table, sinks = (self.contenders, self.rules, self.seed), list[Sink]()
        fresh = self.fresh_deals
        if self.rows:
            sinks.append(RowFiles(Path(self.rows), Rows(*table, fresh_deals=fresh)))
        if self.rows and self.decision_rows:
            sinks.append(DecisionFiles(Path(self.rows), DecisionRows(*table, fresh_deals=fresh)))
        if self.record:
            sinks.append(RecordFile(Path(self.record), Transcripts(*table, fresh_deals=fresh)))
        return sinks

    def _margin(self, counts: Counts) -> float:
        return max(rate.margin for rate in figures.win_rates(counts, len(self.contenders)))

    def _findings(self, counts: Counts) -> RunResult:
        names = inputs.labels_of(self.contenders)
        found = figures.summarise(
            counts, names, inputs.conditions(self.rules, len(names), self.seed)
        )
        found.lineup = [contender.under(self.rules).to_dict() for contender in self.contenders]
        if self.fresh_deals:
            found.fresh_deals, found.deals = True, found.games
        if self.precision:
            found.precision = self.precision
            found.precision_reached = self._margin(counts) <= self.precision
        return found

    def command(self) -> list[str]:
        precision = self.precision and f"{100 * self.precision:.10g}%"
        games = None if precision and self.games >= inputs.MAX_GAMES else self.games
        specs = [contender.spec for contender in self.contenders]
        words = inputs.flags(precision=precision, games=games, strategy=specs)
        last = inputs.flags(
            no_declarations=not self.declarations, fresh_deals=self.fresh_deals, seed=self.seed
        )
        return ["run", *words, *self.rules.flags(), *last]


def _has_equal_rotations(contenders: Sequence[Contender]) -> bool:
    """Whether all seats play alike, or two pairs do, which sometimes sit crosswise."""
    players = [(contender.cls, contender.settings) for contender in contenders]
    return all(players.count(player) > 1 for player in players)


def run(
    strategies: Sequence[Spec],
    games: int | float | str | None = None,
    *,
    precision: float | str | None = None,
    record: str | os.PathLike[str] | None = None,
    rows: str | os.PathLike[str] | None = None,
    decision_rows: bool = False,
    declarations: bool = True,
    fresh_deals: bool = False,
    rules: Rules | None = None,
    seed: int | None = None,
    **execution: Unpack[Execution],
) -> Result:
    """Play matches between 2 to 4 strategies, and measure who wins and how.

    Args:
        strategies: one for each player, such as `["cautious:call_at=9", "aggressive"]`.
        games: matches to play, rounded up so that every strategy starts equally often.
            By default 100,000, or with `precision` as many as that takes.
        precision: stop once every win rate is known to within this, such as "0.1%" or 0.001.
        record: a file for every match's record, as JSON Lines; gzipped if it ends in .gz.
        rows: a folder for Parquet tables with a row for each match, round and hand.
        decision_rows: add to `rows` a table with a row for each decision.
        declarations: whether to value STOP, LAST CHANCE and playing on, on a sample of positions.
            It is left out for a strategy with `compiled=False`, which may be slow.
        fresh_deals: give every match its own deal, instead of playing each in every rotation.
        rules: by default the base game, by the rulebook.
        seed: makes the result repeatable. If absent, one is chosen and stated.

    Returns:
        The keys of `seasim run --json` as attributes. Tables, such as `strategies`, are pandas
        DataFrames.
    """
    if decision_rows and rows is None:
        raise SeasimError("--decision-rows adds a table to --rows, so name a folder with --rows")
    if games is None:
        games = 100_000 if precision is None else inputs.MAX_GAMES
    contenders = inputs.lineup_of(strategies)
    count = inputs.parse_count(games)
    experiment = Run(
        contenders,
        count,
        inputs.check_rules(rules),
        inputs.choose_seed(seed),
        None if precision is None else parse_precision(precision),
        None if record is None else str(path_of(record, "record").absolute()),
        None if rows is None else str(path_of(rows, "rows").absolute()),
        bool(declarations) and not any(contender.is_plain for contender in contenders),
        bool(fresh_deals),
        bool(decision_rows),
    )
    searching = any(map(inputs.searches, contenders))
    if experiment.declarations and count >= LEAST_GAMES and not (precision or searching):
        experiment = replace(experiment, calls_in_matches=True)
    if (record or rows) and not fresh_deals and _has_equal_rotations(experiment.contenders):
        warnings.warn(_DUPLICATES, Notice, stacklevel=2)
    return perform(experiment, **execution)
