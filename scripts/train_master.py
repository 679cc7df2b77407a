"""Train the master's networks by self-play: `python scripts/train_master.py FOLDER [COURSE...]`.

FOLDER keeps a checkpoint and each course's result, so running it again goes on where it stopped.
Each course runs on one thread from a fixed seed.
Afterwards run scripts/fit_styles.py, whose population includes the master.
"""

import shutil
import sys
import time
from itertools import product
from pathlib import Path
from typing import NamedTuple

from seasim.training.master import Course, Training, untrained
from strategies.master import shipped

CHECKPOINT_STEPS = 500
EXPANDED = (("salt",), ("pepper",), ("salt", "pepper"))
TWO, TWO_EXPANDED = ((2, ()),), tuple(product((2,), EXPANDED))
MANY = tuple(product((3, 4), ((), *EXPANDED)))


class Stage(NamedTuple):
    course: Course
    start: str | None = None  # the stage whose networks it goes on from


STAGES = {
    "trunk": Stage(Course(TWO, 17_000, seed=1)),
    "two": Stage(Course(TWO, 7000, seed=4, rate=2.5e-4), "trunk"),
    "two-expanded": Stage(Course(TWO_EXPANDED, 3500, seed=2, rate=4e-4), "trunk"),
    "many": Stage(Course(MANY, 5000, seed=3, rate=4e-4), "two-expanded"),
}


def steps_to(name: str) -> int:
    """All the steps that go into a stage's networks."""
    course, start = STAGES[name]
    return course.steps + (steps_to(start) if start else 0)


def train(name: str, folder: Path) -> Path:
    """The file of a stage's networks, trained now unless the folder has it."""
    result, checkpoint = folder / f"{name}.bin", folder / f"{name}.npz"
    if result.exists():
        return result
    course, start = STAGES[name]
    evaluator = shipped.load(train(start, folder)) if start else untrained(course.seed)
    training = Training(evaluator, course)
    if checkpoint.exists():
        training.restore(checkpoint)
    for step in training.steps():
        if step % CHECKPOINT_STEPS == 0:
            training.save(checkpoint)
            print(f"{name}: step {step:,} of {course.steps:,}, {time.process_time():,.0f} s")
    shipped.write(evaluator, result)
    return result


def main(folder: Path, names: list[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name in names or shipped.FAMILIES:
        shutil.copy(train(name, folder), shipped.NETWORKS)


if __name__ == "__main__":
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(shipped.FAMILIES):
        sys.exit(f"Usage: train_master.py FOLDER [{' | '.join(shipped.FAMILIES)}]...")
    main(Path(sys.argv[1]), sys.argv[2:])
