"""That intervals and verdicts are wrong no more often than they say."""

import math
from collections import Counter
from typing import Any

import click
import numpy as np

import seasim
from seasim.experiments.declarations import Calls, CallStudy
from seasim.experiments.run_calls import sample_for_run
from seasim.reading.inputs import deals_for, lineup_of, parse_count
from seasim.running.runner import Runner
from seasim.statistics.intervals import Z95

FIGURES = ("last_chance_over_stop", "continue_over_stop")


@click.command()
@click.argument("strategies", nargs=-1, required=True)
@click.option("--games", type=parse_count, default="1e5", help="Of each run.")
@click.option("--seeds", default=100)
@click.option("--played-out", type=parse_count, default="1.5e6", help="Matches.")
@click.option("--expansion", "expansions", multiple=True)
@click.option("--target", type=int)
def call_coverage(strategies: Any, games: int, seeds: int, played_out: int, **house: Any) -> None:
    """The intervals of a run's call values, against matches that were played to their end."""
    lineup, rules = lineup_of(strategies), seasim.Rules(**house)
    job = Calls(lineup, rules, seed=0)
    truths = CallStudy(job, {}).tables(Runner().play(job, played_out)).by_points
    deals = deals_for(games, len(lineup))
    runs = [
        sample_for_run(Runner(), Calls(lineup, rules, seed), deals).by_points
        for seed in range(1, seeds + 1)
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


def _rate(count: int, trials: int) -> str:
    from scipy.stats import binomtest

    low, high = binomtest(count, trials).proportion_ci(method="wilson")
    return f"{count} of {trials}: {count / trials:.1%} ({low:.1%} to {high:.1%})"


@click.command()
@click.option("--trials", default=200)
@click.option("--players", default=2)
@click.option("--strategy", default="random", help="It must choose at random.")
@click.option("--margin", default="1%")
@click.option("--target", type=int, help="A low one makes matches short.")
def false_winners(trials: int, strategy: str, target: int | None, **how: Any) -> None:
    """How often `seasim compare` names a winner when a strategy plays itself."""
    verdicts, games, fooled, rules = Counter[str](), 0, 0, seasim.Rules(target=target)
    for seed in range(trials):
        result = seasim.compare(strategy, strategy, rules=rules, seed=seed, **how).to_dict()
        verdicts[result["outcome"]] += 1
        games += result["games"]
        fooled += any(
            abs(look["win_rate"] - 0.5) > Z95 * 0.5 / math.sqrt(look["games"])
            for look in result["looks"]
        )
    print(f"verdicts: {dict(verdicts)}, after {games / trials:,.0f} matches on average")
    print("false winners:", _rate(verdicts["first"] + verdicts["second"], trials))
    print("with an ordinary interval at the same looks:", _rate(fooled, trials))
