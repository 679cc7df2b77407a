#!/usr/bin/env python3
"""Measure what `seasim review` compares a player with.

For the scale of error rates, each strategy plays itself, and the default judge reviews decisions
drawn at random from every match. The curve that predicts a win rate is fitted to other strategies'
matches against the master; `scripts/check.py predictions` tests it.
"""

import json
import random
import sys
from pathlib import Path
from statistics import NormalDist, fmean

import click

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import seasim
from reports.advice.judged import rate
from reports.results.review import Anchor
from scripts.checks.predictions import real_win_rate, shortfalls
from seasim.advice.reviewing.judge import Judge
from seasim.advice.reviewing.scale import ANCHORS, PLAYERS
from seasim.records.replay import decisions
from seasim.statistics.intervals import ratio

SEED, RULES = 20_115, seasim.Rules()
DRAWN = {"master": 30, "expert": 30, "balanced": 20, "greedy": 10, "random": 6}
"""Decisions from each match: more where the rates lie close together."""

FITTED_TO = ["master:noise=0.5", "master:noise=1.5", "aggressive", "sailors", "shells"]
FITTED_TO += ["regular", "gambler", "collector", "patient", "greedy"]


def anchor(name: str, games: int, judge: Judge) -> Anchor:
    lost, made = [], []
    for game in range(1, games + 1):
        choices = decisions(
            seasim.regenerate([name] * PLAYERS, seed=SEED, game=game, fresh_deals=True)
        )
        drawn = random.Random(SEED + game).sample(choices, min(len(choices), DRAWN[name]))
        lost.append(len(choices) * fmean(judge.judge(choice, RULES).gap.value for choice in drawn))
        made.append(len(choices))
    print(f"{name:20} error rate {rate.estimate(ratio(lost, made))}", flush=True)
    return Anchor(name=name, error_rate=ratio(lost, made))


def steepness(games: int) -> float:
    """Each strategy counts by its shortfall, since they are all measured about as closely."""
    deviates = shortfall = 0.0
    for name in FITTED_TO:
        by_stake, real = shortfalls(name, games, SEED)[1], real_win_rate(name, SEED)
        deviate = -NormalDist().inv_cdf(real.value)
        print(
            f"{name:20} wins {real.value:.1%}: steepness {deviate / by_stake.value:.0f}", flush=True
        )
        deviates, shortfall = deviates + deviate, shortfall + by_stake.value
    return round(deviates / shortfall, 1)


@click.command(help=__doc__)
@click.option(
    "--games", default=150, help="Matches for each strategy; the curve has twice as many."
)
def main(games: int) -> None:
    judge = Judge.of(seed=SEED)
    anchors = sorted(
        (anchor(name, games, judge) for name in DRAWN), key=lambda a: a.error_rate.value
    )
    measured = {
        "format": 1,
        "seed": SEED,
        "games": games,
        "samples": judge.samples,
        "strategies": [contender.spec for contender in judge.contenders(PLAYERS)],
        "anchors": [each.to_json() for each in anchors],
        "steepness": steepness(2 * games),
    }
    ANCHORS.write_text(json.dumps(measured, indent=2) + "\n")


if __name__ == "__main__":
    main()
