"""Measure how often `seasim compare` names a winner between equally strong strategies.

    python scripts/false_winners.py [--trials 200] [--players 2] [--strategy random]

A strategy plays itself, with a new seed for each trial. It must choose at random, or the two sides
of every deal would simply mirror each other. Beside the sequential test, the same looks are judged
by an ordinary 95% interval, to show what looking repeatedly does to one.
"""

import argparse
import math
from collections import Counter

from scipy.stats import binomtest

import seasim
from seasim.statistics.intervals import Z95


def ordinary_interval_is_fooled(looks: list[dict]) -> bool:
    return any(abs(look["win_rate"] - 0.5) > Z95 * 0.5 / math.sqrt(look["games"]) for look in looks)


def rate(count: int, trials: int) -> str:
    low, high = binomtest(count, trials).proportion_ci(method="wilson")
    return f"{count} of {trials}: {count / trials:.1%} ({low:.1%} to {high:.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--trials", type=int, default=200)
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--strategy", default="random")
    parser.add_argument("--margin", default="1%")
    parser.add_argument("--target", type=int, help="a low one makes matches short")
    parser.add_argument("--threads", type=int)
    given = parser.parse_args()

    verdicts, games, fooled = Counter(), 0, 0
    for seed in range(given.trials):
        result = seasim.compare(
            given.strategy,
            given.strategy,
            players=given.players,
            margin=given.margin,
            rules=seasim.Rules(target=given.target),
            seed=seed,
            threads=given.threads,
        ).to_dict()
        verdicts[result["outcome"]] += 1
        games += result["games"]
        fooled += ordinary_interval_is_fooled(result["looks"])
    print(f"{given.strategy} against itself: {result['rules_text']}, margin {given.margin}")
    print(f"verdicts: {dict(verdicts)}, after {games / given.trials:,.0f} matches on average")
    print("false winners:", rate(verdicts["first"] + verdicts["second"], given.trials))
    print("with an ordinary interval:", rate(fooled, given.trials))


if __name__ == "__main__":
    main()
