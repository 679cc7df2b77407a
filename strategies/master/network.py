"""The master's networks, in fixed point so that every machine computes the same.

As in Stockfish's NNUE, the first layer adds up a row for each marked cell. An option's rows are
added to the position's. A small second layer follows, and a *head* weighs that into one number.
"""

from typing import Annotated

from simulator.native import Lookup, Row, Short, Struct, kernel, shorts, struct
from strategies.features import Marks
from strategies.master.features import CELLS, HEADS

HIDDEN = shorts.ROWS
WEIGHT_BITS = 10  # after the binary point, in every weight
ONE_BITS = 16
ONE = 1 << ONE_BITS
"""A certainty, and an output of 1."""

_STEP_BITS = 10
_HALVINGS = Lookup(
    round(ONE * 0.5 ** (step / (1 << _STEP_BITS))) for step in range(1 << _STEP_BITS)
)
_HALVINGS_PER_UNIT = 1477  # log2(e), in steps


@struct
class Network(Struct):
    rows: Annotated[Row[Row[Short]], CELLS, shorts.WIDTH]
    second: Annotated[Row[Row[Short]], HIDDEN, shorts.WIDTH]
    biases: Annotated[Row[Short], HIDDEN]
    heads: Annotated[Row[Row[Short]], HEADS, HIDDEN]


@struct
class Hidden(Struct):
    units: Annotated[Row[int], HIDDEN]


@kernel
def add_rows(network: Network, marks: Marks, first: int, total: shorts.Shorts) -> shorts.Shorts:
    """`total`, with the rows of the marks from `first` on."""
    for at in range(first, marks.count):
        total = shorts.add(total, shorts.load(network.rows[marks.cells[at]]))
    return total


@kernel
def first_layer(network: Network, marks: Marks) -> shorts.Shorts:
    return add_rows(network, marks, 1, shorts.load(network.rows[marks.cells[0]]))


@kernel
def second_layer(network: Network, total: shorts.Shorts, hidden: Hidden) -> None:
    shorts.dots(shorts.rectify(total), network.second, hidden.units)
    for unit in range(HIDDEN):
        hidden.units[unit] = max(0, hidden.units[unit] + (network.biases[unit] << WEIGHT_BITS))


@kernel
def output(network: Network, hidden: Hidden, head: int) -> int:
    total = 0
    for unit in range(HIDDEN):
        total += hidden.units[unit] * network.heads[head][unit]
    return total >> 3 * WEIGHT_BITS - ONE_BITS


@kernel
def decay(distance: int) -> int:
    """`exp(-distance)`, for a distance of 0 or more. Both are in units of ONE."""
    steps = distance * _HALVINGS_PER_UNIT >> ONE_BITS
    return _HALVINGS[steps & (1 << _STEP_BITS) - 1] >> min(steps >> _STEP_BITS, 63)
