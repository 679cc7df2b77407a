"""The calls that a run values: in one match of each of its own deals, up to a limit."""

from dataclasses import dataclass, replace
from typing import ClassVar

from reports.results.declarations import CallTables
from seasim.experiments import standings
from seasim.experiments.declarations import MOST_SAMPLED, Calls, CallStudy
from seasim.running.jobs import Counts, Matches, Stop, counts_in
from seasim.running.runner import Runner
from simulator.measurements.declarations import BY_STRATEGY, play_and_study
from simulator.tally import BATCHES, Tally

LEAST_GAMES = 24_000
"""A smaller run plays a few calls out sooner than it could fit a table."""
_GAMES_PER_PLAYED_OUT, _MOST_PLAYED_OUT = 8, 80_000  # positions
_PREFIX = "calls."


@dataclass(frozen=True)
class MatchesWithCalls(Calls):
    """The counts of `Matches` and of `Calls`, for little more than the time of the first."""

    replayable: ClassVar[bool] = True

    def play(self, first: int, end: int, stop: Stop) -> Counts:
        if first >= MOST_SAMPLED:
            plain = Matches(self.contenders, self.rules, self.seed, fresh_deals=self.fresh_deals)
            return plain.play(first, end, stop)
        tally, calls = Tally(), self.new_tally()
        self.run(play_and_study, [tally, calls], first, end, stop)
        return counts_in(tally) | {_PREFIX + key: n for key, n in self.counts_of(calls).items()}

    def tables(self, counts: Counts, deals: int) -> CallTables:
        own = {key.removeprefix(_PREFIX): counts[key] for key in counts if key.startswith(_PREFIX)}
        return CallStudy(self, {}).tables(own, deals)


def sample_for_run(runner: Runner, job: Calls, deals: int) -> CallTables:
    """The tables of a run of `deals` deals that has been played without its calls."""
    games = deals * len(job.contenders)
    if games >= LEAST_GAMES and (table := standings.first_table(runner, job)):
        job = replace(job, table=table, sampled=True)
        return CallStudy(job, {}).tables(runner.play(job, min(deals, MOST_SAMPLED)), deals)
    wanted = min(games // _GAMES_PER_PLAYED_OUT, _MOST_PLAYED_OUT)
    deals = min(BATCHES, max(1, wanted // 8))
    counts = runner.play(job, deals)
    found = int(counts["samples"][:, BY_STRATEGY:].sum())
    if 0 < found < wanted:
        counts = runner.play(job, min(wanted * deals // found, wanted))
    return CallStudy(job, {}).tables(counts)
