"""Train the master's networks by self-play: `python scripts/train_master.py FOLDER [STAGE...]`.

One trunk learns every game. From it come a network for two players and one for more, each in stages
that grow longer. A stage's result replaces a shipped network only once it has beaten it.

FOLDER keeps a checkpoint and each stage's result, so running it again goes on where it stopped.
The seeds are fixed, and the number of threads changes nothing. Afterwards run scripts/refit.py.
"""

import shutil
import sys
import time
from itertools import product
from pathlib import Path
from typing import NamedTuple

from seasim.running.pools import thread_count
from seasim.training.duel import duel
from seasim.training.master import Course, Training, forget_unseen, untrained
from simulator.rules import MIXES
from strategies import weights
from strategies.master import shipped
from strategies.master.network import Evaluator

CHECKPOINT_STEPS, MOST_DUELS, DUEL_SEED = 20, 60_000, 8_000_000_001
TWO, THREE, FOUR = (tuple(product([players], MIXES)) for players in (2, 3, 4))
BASE = TWO[:1]
GAMES = {"two": BASE * 2 + TWO, "more": THREE + FOUR * 2}  # for each shipped network


class Stage(NamedTuple):
    course: Course
    start: str | None  # the stage whose network it goes on from


STAGES = {
    "trunk": Stage(Course(GAMES["two"] * 3 + GAMES["more"], 800, seed=1, rate=7e-4), None),
    "two-1": Stage(Course(GAMES["two"], 3000, seed=2, rate=4e-4, goes=2), "trunk"),
    "two-2": Stage(Course(GAMES["two"], 6000, seed=3, rate=3e-4, goes=2), "two-1"),
    "two-3": Stage(Course(GAMES["two"], 12000, seed=5, rate=2.2e-4, goes=2), "two-2"),
    "more-1": Stage(Course(GAMES["more"], 2000, seed=4, rate=3.5e-4, goes=2), "two-1"),
    "more-2": Stage(Course(GAMES["more"], 4000, seed=6, rate=2.7e-4, goes=2), "more-1"),
    "more-3": Stage(Course(GAMES["more"], 4000, seed=7, rate=2.2e-4, goes=2), "more-2"),
}


def steps_to(name: str | None) -> int:
    """Of a stage and all those before it."""
    return STAGES[name].course.steps + steps_to(STAGES[name].start) if name else 0


def train(name: str, folder: Path) -> Path:
    """The file of a stage's network, trained now unless the folder has it."""
    result, checkpoint = folder / f"{name}.bin", folder / f"{name}.checkpoint"
    if result.exists():
        return result
    course, start = STAGES[name]
    evaluator = weights.read(Evaluator, train(start, folder)) if start else untrained(course.seed)
    training = Training(evaluator, course)
    if checkpoint.exists():
        training.restore(checkpoint)
    for step in training.steps(thread_count(None)):
        if step % CHECKPOINT_STEPS == 0:
            training.save(checkpoint)
            print(
                f"{name}: step {step:,} of {course.steps:,}, {time.process_time():,.0f} s",
                flush=True,
            )
    if not start:
        forget_unseen(evaluator, course.seed)
    weights.write(evaluator, result)
    checkpoint.unlink(missing_ok=True)
    return result


def promote(result: Path, family: str) -> None:
    held = shipped.NETWORKS / f"{family}.bin"
    if held.exists() and held.read_bytes() != result.read_bytes():
        challenger, holder = (weights.read(Evaluator, path) for path in (result, held))
        verdict = duel(challenger, holder, GAMES[family], DUEL_SEED, MOST_DUELS)
        gain, low, high = (f"{100 * figure:+.2f}" for figure in verdict[1:])
        print(f"{result.stem}: {gain} ({low} to {high}), {verdict.matches:,} matches", flush=True)
        if verdict.low <= 0:
            return
    shutil.copy(result, held)


def main(folder: Path, names: list[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name in names or STAGES:
        result, family = train(name, folder), name.split("-")[0]
        if family in GAMES:
            promote(result, family)


if __name__ == "__main__":
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(STAGES):
        sys.exit(f"Usage: train_master.py FOLDER [{' | '.join(STAGES)}]...")
    main(Path(sys.argv[1]), sys.argv[2:])
