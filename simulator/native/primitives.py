"""Operations that compile to an instruction or two. These bodies are their uncompiled twins."""

import ctypes
from collections.abc import Iterator
from typing import Any, TypeVar

from simulator.native.layout import Record, Struct

Number = TypeVar("Number", int, float)
_WORD = (1 << 64) - 1


def popcount(word: int) -> int:
    return (word & _WORD).bit_count()


def bit_length(word: int) -> int:
    return (word & _WORD).bit_length()


def lowest_bit(word: int) -> int:
    """The position of the lowest set bit; 64 if there is none."""
    return (word & -word).bit_length() - 1 if word else 64


def members(word: int) -> Iterator[int]:
    """The positions of the set bits, lowest first."""
    return (position for position in range(64) if word >> position & 1)


def fold_multiply(a: int, b: int) -> int:
    """The two halves of the 128-bit product, xored: a fast mixer of bits."""
    product = (a & _WORD) * (b & _WORD)
    return ctypes.c_int64(product ^ product >> 64).value


def choose(condition: int, yes: Number, no: Number) -> Number:
    """`yes if condition else no` without a branch, for conditions that are coin flips."""
    return yes if condition else no


def local(layout: type[Record]) -> Record:
    """A scratch record on the stack. Compiled, it starts as garbage and dies with its function."""
    return layout()


def clear(record: Struct) -> None:
    ctypes.memset(ctypes.addressof(record), 0, ctypes.sizeof(record))


def copy(target: Record, source: Record) -> None:
    ctypes.memmove(ctypes.addressof(target), ctypes.addressof(source), ctypes.sizeof(target))


def call(address: int, *arguments: Any) -> int:
    """Call the machine code at `address` with integers and records."""
    prototype = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_int64] * len(arguments))
    words = [ctypes.addressof(a) if isinstance(a, Struct) else a for a in arguments]
    return int(prototype(address)(*words))
