"""The networks that come with the master. scripts/train_master.py makes them."""

import io
from functools import cache
from pathlib import Path

import numpy as np

from simulator.errors import SeasimError
from simulator.native.aligning import aligned
from simulator.rules import Rules
from simulator.writing import write_whole
from strategies.master.fingerprint import fingerprint
from strategies.master.network import Evaluator

NETWORKS = Path(__file__).parent / "networks"
FAMILIES = ("two", "two-expanded", "three", "four")
TRAINED_TARGETS, TRAINED_CALL_POINTS = range(10, 150), range(3, 15)


def family_of(rules: Rules, players: int) -> str:
    return FAMILIES[players - 1 if players > 2 else bool(rules.expansions)]


def was_trained_on(rules: Rules) -> bool:
    usual_target = rules.target is None or rules.target in TRAINED_TARGETS
    return usual_target and rules.call_points in TRAINED_CALL_POINTS and rules.white_is_colour


def evaluator_for(rules: Rules, players: int) -> Evaluator:
    return _shipped(family_of(rules, players))


@cache
def _shipped(family: str) -> Evaluator:
    return load(NETWORKS / f"{family}.npz")


def load(path: Path) -> Evaluator:
    evaluator = aligned(Evaluator)
    with np.load(path) as stored:
        if stored["features"] != fingerprint():
            raise SeasimError(f"{path} does not fit these features; train it again")
        np.frombuffer(memoryview(evaluator), np.int8)[:] = stored["weights"]
    return evaluator


def write(evaluator: Evaluator, path: Path) -> None:
    file, weights = io.BytesIO(), np.frombuffer(memoryview(evaluator), np.int8)
    np.savez_compressed(file, features=np.array(fingerprint()), weights=weights)
    write_whole(path, file.getvalue())
