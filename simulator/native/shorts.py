"""Vectors of 16-bit integers that live in SIMD registers. Uncompiled, they are numpy arrays.

Whole numbers give the same result on every processor, whatever instructions it has.
"""

from typing import Any

from simulator.native.layout import Row

WIDTH, ROWS, GATE_BITS = 128, 32, 12
Shorts = Any


def load(row: Row[int]) -> Shorts:
    """From a row of shorts."""
    import numpy as np

    return np.array(row, dtype=np.int32)


def widen(row: Row[int]) -> Shorts:
    """From a row of bytes."""
    return load(row)


def store(row: Row[int], vector: Shorts) -> None:
    for index in range(WIDTH):
        row[index] = int(vector[index])


def add(one: Shorts, other: Shorts) -> Shorts:
    """The sum, held within 16 bits."""
    return (one + other).clip(-(1 << 15), (1 << 15) - 1)


def gate(one: Shorts, other: Shorts) -> Shorts:
    """Each is held within a byte and raised to start at 0. The product has 12 bits, around 0."""
    return ((one.clip(-128, 127) + 128) * (other.clip(-128, 127) + 128) >> 4) - 1024


def dots(vector: Shorts, rows: Row[Row[int]], totals: Row[int]) -> None:
    """For each of ROWS rows, the sum of its products with the vector, in 32 bits."""
    for number in range(ROWS):
        totals[number] = int(vector @ load(rows[number]))


def rectified_dot(totals: Row[int], biases: Row[int], weights: Row[int]) -> int:
    """What `dots` gave, biased and raised to 0 if below, times a row of shorts."""
    return sum(max(0, totals[at] + (biases[at] << GATE_BITS)) * weights[at] for at in range(ROWS))
