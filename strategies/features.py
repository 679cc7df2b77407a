"""The inputs of the networks.

A feature is a small table. `inputs.mark(FEATURE, a, b)` switches on its cell (a, b), and a value
outside a table counts as its last.
"""

from dataclasses import dataclass
from math import prod
from typing import Annotated, Protocol

from simulator.native import Row, Short, Struct, choose, kernel, struct

MOST_MARKS = 512


class Inputs(Protocol):
    def mark(self, feature: int, a: int = 0, b: int = 0, c: int = 0, d: int = 0) -> None: ...


@dataclass
class Numbering:
    cells: int = 0

    def table(self, a: int = 1, b: int = 1, c: int = 1, d: int = 1) -> int:
        """A new feature: its first cell and its shape, packed in one constant."""
        first = self.cells
        self.cells += prod((a, b, c, d))
        return first << 32 | a << 24 | b << 16 | c << 8 | d


@kernel
def _fold(cell: int, value: int, size: int) -> int:
    return cell * size + choose((value >= 0) & (value < size), value, size - 1)


@kernel
def cell(feature: int, a: int, b: int, c: int, d: int) -> int:
    at = _fold(_fold(0, a, feature >> 24 & 255), b, feature >> 16 & 255)
    return (feature >> 32) + _fold(_fold(at, c, feature >> 8 & 255), d, feature & 255)


@struct
class Marks(Struct):
    """Inputs as a list of the cells that are on."""

    count: int
    cells: Annotated[Row[Short], MOST_MARKS]

    def mark(self, feature: int, a: int = 0, b: int = 0, c: int = 0, d: int = 0) -> None:
        self.cells[self.count] = cell(feature, a, b, c, d)
        self.count += 1

    def only_if(self, condition: int) -> None:
        """Take back the last mark unless `condition` holds, which is quicker than a branch."""
        self.count -= not condition
