"""Train the master's networks by self-play: `python scripts/train_master.py FOLDER [STAGE...]`.

One trunk learns every game, in stages that double in length. Each shipped network then goes on
from it in its own games. A stage's result replaces a shipped network only once it has beaten it.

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
from simulator.rules import Rules
from strategies import weights
from strategies.master import shipped
from strategies.master.network import Evaluator

CHECKPOINT_STEPS, MOST_DUELS, DUEL_SEED = 20, 60_000, 8_000_000_001
EXPANDED = [Rules(names) for names in ("salt", "pepper", ("salt", "pepper"))]
GAMES = {
    "two": ((2, Rules()),),
    "two-expanded": tuple(product([2], EXPANDED)),
    "three": tuple(product([3], [Rules(), *EXPANDED])),
    "four": tuple(product([4], [Rules(), *EXPANDED])),
}
EVERY_GAME = GAMES["two"] * 6 + GAMES["two-expanded"] * 2 + GAMES["three"] + GAMES["four"]


class Stage(NamedTuple):
    course: Course
    start: str | None  # the stage whose network it goes on from


STAGES = {
    "trunk-1": Stage(Course(EVERY_GAME, 250, seed=1, rate=8e-4), None),
    "trunk-2": Stage(Course(EVERY_GAME, 500, seed=2, rate=5e-4), "trunk-1"),
    "two-1": Stage(Course(GAMES["two"], 800, seed=3, rate=4e-4), "trunk-2"),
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


def promote(name: str, result: Path) -> None:
    for family, games in GAMES.items():
        held = shipped.NETWORKS / f"{family}.bin"
        if not set(games) <= set(STAGES[name].course.games):
            continue
        if held.exists() and held.read_bytes() != result.read_bytes():
            verdict = duel(
                weights.read(Evaluator, result),
                weights.read(Evaluator, held),
                games,
                DUEL_SEED,
                MOST_DUELS,
            )
            gain, low, high = (f"{100 * figure:+.2f}" for figure in verdict[1:])
            print(
                f"{name} in {family}: {gain} ({low} to {high}), {verdict.matches:,} matches",
                flush=True,
            )
            if verdict.low <= 0:
                continue
        shutil.copy(result, held)


def main(folder: Path, names: list[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name in names or STAGES:
        promote(name, train(name, folder))


if __name__ == "__main__":
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(STAGES):
        sys.exit(f"Usage: train_master.py FOLDER [{' | '.join(STAGES)}]...")
    main(Path(sys.argv[1]), sys.argv[2:])
