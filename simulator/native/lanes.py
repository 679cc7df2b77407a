"""Vectors of floats that live in SIMD registers. Uncompiled, they are numpy arrays.

Lanes add to, subtract from, multiply and divide one another with the usual operators.
"""

from typing import Any

from simulator.native.layout import Row

WIDTH = 32
Lanes = Any


def load(row: Row[float]) -> Lanes:
    import numpy as np

    return np.array(row, dtype=np.float32)


def store(row: Row[float], lanes: Lanes) -> None:
    for index in range(WIDTH):
        row[index] = lanes[index]


def spread(value: float) -> Lanes:
    """`value` in every lane."""
    import numpy as np

    return np.full(WIDTH, value, dtype=np.float32)


def where_positive(test: Lanes, lanes: Lanes) -> Lanes:
    """`lanes` where `test` is above zero, and zero elsewhere."""
    return lanes * (test > 0)


def root(lanes: Lanes) -> Lanes:
    return lanes**0.5


def total(lanes: Lanes) -> float:
    """The sum, by halving: a fixed order, so that every machine rounds alike."""
    while len(lanes) > 1:
        lanes = lanes[: len(lanes) // 2] + lanes[len(lanes) // 2 :]
    return float(lanes[0])
