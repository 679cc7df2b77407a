"""Check the intervals of a run's call values against matches that were played to their end.

    python scripts/call_coverage.py cautious aggressive [--games 1e5] [--seeds 100]

For each number of card points, and each call against STOP, it prints the played-out value, how far
the mean of the seeds lies from it, the median margin, and how often the intervals covered it.
"""

import argparse

import numpy as np

import seasim
from seasim.experiments.declarations import Calls, Study
from seasim.experiments.run_calls import sample_for_run
from seasim.reading.inputs import deals_for, lineup_of, parse_count
from seasim.running.runner import Runner
from seasim.statistics.intervals import Z95

FIGURES = ("last_chance_over_stop", "continue_over_stop")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("strategies", nargs="+")
    parser.add_argument("--games", type=parse_count, default="1e5", help="of each run")
    parser.add_argument("--seeds", type=int, default=100)
    parser.add_argument("--played-out", type=parse_count, default="1.5e6", help="matches")
    parser.add_argument("--expansion", action="append", default=[])
    parser.add_argument("--target", type=int)
    parser.add_argument("--threads", type=int)
    options = parser.parse_args()
    lineup = lineup_of(options.strategies)
    rules = seasim.Rules(options.expansion, target=options.target)

    job = Calls(lineup, rules, seed=0)
    truths = Study(job, {}).tables(Runner(options.threads).play(job, options.played_out)).by_points
    deals = deals_for(options.games, len(lineup))
    runs = [
        sample_for_run(Runner(options.threads), Calls(lineup, rules, seed), deals).by_points
        for seed in range(1, options.seeds + 1)
    ]
    print("In percentage points. Thin rows are left out.")
    print(f"{'':22}points   played out          bias  margin  covered  seeds")
    covered = []
    for figure in FIGURES:
        for truth in truths:
            rows = [row for run in runs for row in run if row.bins == truth.bins and not row.thin]
            if len(rows) < len(runs) / 2:
                continue
            true, _, top = 100 * np.array(getattr(truth, figure))
            values, lows, highs = 100 * np.array([getattr(row, figure) for row in rows]).T
            covered.append(np.mean((lows <= true) & (true <= highs)))
            doubt = np.hypot(top - true, Z95 * values.std() / np.sqrt(len(rows)))
            print(
                f"{figure:22}{truth.label('points'):>6} {true:+6.2f} ±{top - true:.2f}  "
                f"{values.mean() - true:+6.2f} ±{doubt:.2f}   ±{np.median(highs - values):.2f}  "
                f"{covered[-1]:7.1%} {len(rows):6}"
            )
    print(f"Covered in all: {np.mean(covered):.1%}")


if __name__ == "__main__":
    main()
