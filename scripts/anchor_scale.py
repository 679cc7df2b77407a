#!/usr/bin/env python3
"""Measure the built-in strategies' error rates, which anchor the scale of `seasim review`.

Each plays itself. The default judge reviews decisions drawn at random from every match, which
estimates the rate of whole reviews without bias. The first seat's luck is measured in full.
"""

import json
import random
import sys
from pathlib import Path
from typing import NamedTuple

import click

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import seasim
from reports.advice.judged import rate
from reports.advice.luck import moved
from reports.results.review import Anchor
from seasim.advice.judging.assumptions import Assumptions
from seasim.advice.reviewing.judge import Judge
from seasim.advice.reviewing.luck import luck_by_round
from seasim.advice.reviewing.scale import ANCHORS, PLAYERS
from seasim.records.replay import decisions
from seasim.statistics.intervals import ratio

SEED, RULES = 20_115, seasim.Rules()
DRAWN = {"master": 30, "expert": 30, "balanced": 20, "greedy": 10, "random": 6}
"""Decisions from each match: more where the rates lie close together."""


class Measured(NamedTuple):
    name: str
    game: int
    decisions: int
    lost: float  # in all of them
    luck: float


def measure(name: str, game: int, judge: Judge) -> Measured:
    record = seasim.regenerate([name] * PLAYERS, seed=SEED, game=game, fresh_deals=True)
    choices = decisions(record)
    drawn = random.Random(SEED + game).sample(choices, min(len(choices), DRAWN[name]))
    gap = sum(judge.judge(choice, RULES).gap.value for choice in drawn) / len(drawn)
    belief = Assumptions(judge.contenders(PLAYERS), RULES).belief
    luck = sum(each.luck.value for each in luck_by_round(record, 0, belief, SEED + game).values())
    return Measured(name, game, len(choices), gap * len(choices), luck)


def anchor(name: str, matches: list[Measured]) -> Anchor:
    error_rate = ratio([m.lost for m in matches], [m.decisions for m in matches])
    luck = ratio([m.luck for m in matches], [1] * len(matches))
    print(f"{name:10} error rate {rate.estimate(error_rate):24} luck {moved.estimate(luck)}")
    return Anchor(name=name, error_rate=error_rate)


@click.command()
@click.argument("checkpoint", type=click.Path(path_type=Path))
@click.option("--games", default=200, help="Matches for each strategy.")
@click.option("--threads", type=int)
def main(checkpoint: Path, games: int, threads: int | None) -> None:
    """CHECKPOINT keeps each match's figures, to go on from. Use a new one for new code."""
    judge = Judge.of(seed=SEED, threads=threads)
    checkpoint.touch()
    known = [Measured(*json.loads(line)) for line in checkpoint.read_text().splitlines()]
    done = {(match.name, match.game): match for match in known}
    numbers = range(1, games + 1)
    with checkpoint.open("a") as file:
        for key in ((name, game) for game in numbers for name in DRAWN):
            if key not in done:
                done[key] = measure(*key, judge)
                print(json.dumps(done[key]), file=file, flush=True)
    anchors = [anchor(name, [done[name, game] for game in numbers]) for name in DRAWN]
    measured = {
        "format": 1,
        "seed": SEED,
        "games": games,
        "samples": judge.samples,
        "strategies": [contender.spec for contender in judge.contenders(PLAYERS)],
        "anchors": [a.to_json() for a in sorted(anchors, key=lambda a: a.error_rate.value)],
    }
    ANCHORS.write_text(json.dumps(measured, indent=2) + "\n")


if __name__ == "__main__":
    main()
