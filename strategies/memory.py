"""What a strategy keeps from one decision to the next: declaring it, and laying it out."""

import ctypes
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from simulator.errors import SeasimError, quoted
from simulator.memory import MAX_WORDS

Kept = TypeVar("Kept")


@dataclass(frozen=True)
class Memory:
    values: tuple[Any, ...]  # at the start of a match, row by row
    shape: tuple[int, ...]  # () for one number

    @property
    def item_type(self) -> Any:
        fractions = any(isinstance(value, float) for value in self.values)
        return ctypes.c_double if fractions else ctypes.c_int64

    @property
    def ctype(self) -> Any:
        ctype = self.item_type
        for length in reversed(self.shape):
            ctype = _writable_row(ctype, length)
        return ctype

    @property
    def start(self) -> Any:
        """A new Python value, as it is when a match starts."""
        if not self.shape:
            return self.values[0]
        width = self.shape[-1]
        rows = [list(self.values[at : at + width]) for at in range(0, len(self.values), width)]
        return rows if len(self.shape) == 2 else rows[0]


def memory(start: Kept) -> Kept:
    """Declare what a strategy remembers for a match, and its value at the start.

    It is a number, a list of numbers, or a list of such lists of one length. Each seat has its own.
    """
    rows, values, shape = [start], [start], list[int]()
    while all(isinstance(row, list | tuple) for row in rows) and len(shape) < 2:
        lengths = {len(row) for row in rows}  # type: ignore[arg-type]
        if len(lengths) > 1 or lengths == {0}:
            raise SeasimError("a list in memory keeps its length, so start it full: [0] * 20")
        shape += lengths
        rows = values = [item for row in rows for item in row]  # type: ignore[attr-defined]
    if not all(isinstance(v, float) or (isinstance(v, int) and abs(v) < 2**63) for v in values):
        raise SeasimError(
            f"memory holds numbers, lists of them or lists of such lists, not {quoted(start)}; "
            "for anything else, add compiled=False to the class and set it in __init__"
        )
    if len(values) > MAX_WORDS:
        raise SeasimError(f"memory holds at most {MAX_WORDS:,} numbers, not {len(values):,}")
    declared: Any = Memory(tuple(values), tuple(shape))
    return declared  # type: ignore[no-any-return]


def remembered(cls: type) -> dict[str, Memory]:
    """A class's memory, by attribute."""
    members = {name: value for c in reversed(cls.__mro__) for name, value in vars(c).items()}
    return {name: member for name, member in members.items() if isinstance(member, Memory)}


@cache
def _writable_row(item: Any, length: int) -> Any:
    return type(f"memory_{item.__name__}_{length}", (item * length,), {"writable": True})
