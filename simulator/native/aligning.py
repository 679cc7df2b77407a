"""Structs that vector instructions read."""

import ctypes

import numpy as np

from simulator.native.layout import Record

_CACHE_LINE = 64


def aligned(layout: type[Record]) -> Record:
    """All zeros, and placed so that no row straddles more cache lines than it must."""
    memory = np.zeros(ctypes.sizeof(layout) + _CACHE_LINE, np.uint8)
    return layout.from_buffer(memory, -memory.ctypes.data % _CACHE_LINE)  # type: ignore[arg-type]
