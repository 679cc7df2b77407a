"""What a Python strategy costs: `python scripts/bench_strategy.py [FILE.py[:CLASS]]`.

Prints the CPU time to compile it, and its speed in self-play against that of its built-in base.
Without a file it measures the examples below, each in a fresh process.
"""

import subprocess
import sys
import time

from seasim.running.jobs import Matches, Stop
from seasim.strategy import Balanced, Call, Kind, Verb, kind_of, memory
from simulator.rules import Rules
from strategies.catalog import resolve
from strategies.policies import built_in_base

DEALS, PLAIN_DEALS, REPEATS = 10_000, 200, 7


class BetsFromNine(Balanced):
    def call(self, view):
        return Call.LAST_CHANCE if view.points >= 9 else view.inherited()


class KeepsByMax(Balanced):
    def keep(self, view):
        return max(view.options, key=lambda card: self.appeal(view, card))


class ChangesWorth(Balanced):
    def worth(self, view, card):
        return super().worth(view, card) + 0.1 * (kind_of(card) == Kind.SHELL)


class KeepsBySorting(Balanced):
    def keep(self, view):
        return sorted(view.options, key=lambda card: self.appeal(view, card))[-1]


class CountsCalls(Balanced):
    calls = memory(0)

    def call(self, view):
        self.calls += 1
        return view.inherited()


class Observes(Balanced):
    taken = memory([0] * 20)

    def observe(self, view, move):
        if move.verb == Verb.TAKE:
            self.taken[kind_of(move.card(0))] += 1


class PlainBets(Balanced, compiled=False):
    def call(self, view):
        return Call.LAST_CHANCE if view.points >= 9 else view.inherited()


class PlainObserves(Balanced, compiled=False):
    def __init__(self):
        self.moves = []

    def observe(self, view, move):
        self.moves.append(move)


EXAMPLES = (BetsFromNine, KeepsByMax, ChangesWorth, KeepsBySorting)
EXAMPLES += (CountsCalls, Observes, PlainBets, PlainObserves)


def seconds(action, *arguments):
    started = time.process_time()
    action(*arguments)
    return time.process_time() - started


def measure(spec):
    mine = resolve(spec)
    jobs = [Matches((resolve(one),) * 2, Rules(), 1) for one in (built_in_base(mine.cls), mine)]
    _, compiling = (seconds(job.prepare) for job in jobs)
    deals = PLAIN_DEALS if mine.is_plain else DEALS
    times = [[seconds(job.play, 0, deals, Stop()) for job in jobs] for _ in range(REPEATS)]
    base, own = map(min, zip(*times, strict=True))
    print(
        f"{mine.label}: compiled in {compiling:.1f} s, {base / own:.1%} of its base's speed, "
        f"{2 * deals / own:,.0f} matches a second"
    )


if __name__ == "__main__":
    if sys.argv[1:]:
        measure(sys.argv[1])
    else:
        for example in EXAMPLES:
            subprocess.run([sys.executable, __file__, f"{__file__}:{example.__name__}"], check=True)
