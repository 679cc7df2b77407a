"""The networks that come with the master. scripts/train_master.py makes them."""

import zlib
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from simulator.errors import SeasimError
from simulator.native.aligning import aligned
from simulator.rules import Rules
from simulator.writing import write_whole
from strategies.master.evaluator import Evaluator
from strategies.master.fingerprint import fingerprint
from strategies.master.network import Network

NETWORKS = Path(__file__).parent / "networks"
FAMILIES = ("two", "two-expanded", "many")
TRAINED_TARGETS, TRAINED_CALL_POINTS = range(10, 150), range(3, 15)


def family_of(rules: Rules, players: int) -> str:
    return FAMILIES[2 if players > 2 else bool(rules.expansions)]


def was_trained_on(rules: Rules) -> bool:
    usual_target = rules.target is None or rules.target in TRAINED_TARGETS
    return usual_target and rules.call_points in TRAINED_CALL_POINTS and rules.white_is_colour


def evaluator_for(rules: Rules, players: int) -> Evaluator:
    return _shipped(family_of(rules, players))


@cache
def _shipped(family: str) -> Evaluator:
    return load(NETWORKS / f"{family}.bin")


def blank() -> Evaluator:
    evaluator = Evaluator()
    evaluator.seat, evaluator.open_hands = aligned(Network), aligned(Network)
    return evaluator


def _header() -> bytes:
    return b"seasim evaluator 1 " + fingerprint()


def _planes(network: Network) -> NDArray[np.uint8]:
    """The low bytes of the weights, then the high ones, which compress far better apart."""
    return np.frombuffer(memoryview(network), np.uint8).reshape(-1, 2).T


def load(path: Path) -> Evaluator:
    evaluator, stored, header = blank(), path.read_bytes(), _header()
    if not stored.startswith(header):
        raise SeasimError(f"{path} does not fit these features; train it again")
    planes = np.frombuffer(zlib.decompress(stored[len(header) :]), np.uint8).reshape(2, 2, -1)
    _planes(evaluator.seat)[:], _planes(evaluator.open_hands)[:] = planes
    return evaluator


def write(evaluator: Evaluator, path: Path) -> None:
    planes = _planes(evaluator.seat).tobytes() + _planes(evaluator.open_hands).tobytes()
    write_whole(path, _header() + zlib.compress(planes, 9))
