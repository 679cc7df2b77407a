"""What a Python strategy costs: `python scripts/bench_strategy.py [FILE.py[:CLASS]]`.

Prints the CPU time to compile it, and its speed in self-play against that of its built-in base.
Without a file it measures the examples below, each in a fresh process.
"""

import subprocess
import sys
import time

from seasim.running.jobs import Matches, Stop
from seasim.strategy import Balanced, Call, Kind, kind_of
from simulator.rules import Rules
from strategies.catalog import resolve
from strategies.policies import built_in_base

DEALS, REPEATS = 10_000, 7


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


def seconds(action, *arguments):
    started = time.process_time()
    action(*arguments)
    return time.process_time() - started


def measure(spec):
    mine = resolve(spec)
    jobs = [Matches((resolve(one),) * 2, Rules(), 1) for one in (built_in_base(mine.cls), mine)]
    _, compiling = (seconds(job.prepare) for job in jobs)
    times = [[seconds(job.play, 0, DEALS, Stop()) for job in jobs] for _ in range(REPEATS)]
    base, own = map(min, zip(*times, strict=True))
    print(f"{mine.label}: compiled in {compiling:.1f} s, {base / own:.0%} of its base's speed")


if __name__ == "__main__":
    if sys.argv[1:]:
        measure(sys.argv[1])
    else:
        for example in (BetsFromNine, KeepsByMax, ChangesWorth, KeepsBySorting):
            subprocess.run([sys.executable, __file__, f"{__file__}:{example.__name__}"], check=True)
