"""The master's network, in fixed point so that every machine computes the same.

As in Stockfish's NNUE, the first layer adds up a row for each marked cell, and an option's rows are
added to the position's. The two halves of the sum multiply one another, which lets one fact switch
another on. Each sort of question then has a *head*: a small layer of its own, and a few outputs.
"""

from typing import Annotated

from simulator.moves import Phase, Place
from simulator.native import Byte, Code, Lookup, Row, Short, Struct, choose, kernel, shorts, struct
from simulator.rules import MAX_PLAYERS
from strategies.features import Marks
from strategies.master.features import CELLS

HIDDEN, OUTPUTS = shorts.ROWS, MAX_PLAYERS
ROW_BITS, GATE_BITS, HEAD_BITS, ONE_BITS = 8, shorts.GATE_BITS, 10, 16  # after the binary point
MOST_WEIGHT = (4 << HEAD_BITS) - 1  # in a head; more could overflow
ONE = 1 << ONE_BITS
"""A certainty, and an output of 1."""

_STEP_BITS = 10
_HALVINGS = Lookup(
    round(ONE * 0.5 ** (step / (1 << _STEP_BITS))) for step in range(1 << _STEP_BITS)
)
_HALVINGS_PER_UNIT = 1477  # log2(e), in steps


class Topic(Code):
    """What a head is for."""

    TAKE = 0  # outputs: from a pile, from the deck
    CARD = 1
    DISCARD = 2
    PLAY = 3
    CALL = 4  # an output for each call
    POSITION = 5  # outputs: WIN, NOISE
    # With every hand open; an output for each place.
    EARLY = 6
    LATE = 7
    BET = 8
    BETWEEN_ROUNDS = 9


WIN, NOISE = 0, 1
_TOPICS = {Phase.TAKE: Topic.TAKE, Phase.DISCARD: Topic.DISCARD, Phase.CALL: Topic.CALL}
_TOPICS |= dict.fromkeys((Phase.LAY, Phase.VICTIM, Phase.ROB, Phase.EVENT), Topic.PLAY)
TOPIC_OF = Lookup(_TOPICS.get(phase, Topic.CARD) for phase in Phase)


@kernel
def output_for(phase: int, option: int) -> int:
    return choose(phase == Phase.CALL, option, int(phase == Phase.TAKE and option == Place.DECK))


@struct
class Sums(Struct):
    halves: Annotated[Row[Row[Short]], 2, shorts.WIDTH]


@struct
class Hidden(Struct):
    """A head's units, before their biases."""

    units: Annotated[Row[int], HIDDEN]


@struct
class Head(Struct):
    layer: Annotated[Row[Row[Short]], HIDDEN, shorts.WIDTH]
    biases: Annotated[Row[Short], HIDDEN]
    outputs: Annotated[Row[Row[Short]], OUTPUTS, HIDDEN]

    def read(self, sums: Sums, hidden: Hidden) -> None:
        gated = shorts.gate(shorts.load(sums.halves[0]), shorts.load(sums.halves[1]))
        shorts.dots(gated, self.layer, hidden.units)

    def output(self, hidden: Hidden, which: int) -> int:
        total = shorts.rectified_dot(hidden.units, self.biases, self.outputs[which])
        return total >> GATE_BITS + 2 * HEAD_BITS - ONE_BITS


@struct
class Evaluator(Struct):
    rows: Annotated[Row[Row[Row[Byte]]], CELLS, 2, shorts.WIDTH]
    heads: Annotated[Row[Head], len(Topic)]
    nothing: Sums
    tells_seats_apart: bool  # only in training against a fixed opponent

    def add_rows(self, marks: Marks, start: Sums, sums: Sums) -> None:
        for half in range(2):
            total = shorts.load(start.halves[half])
            for at in range(marks.count):
                total = shorts.add(total, shorts.widen(self.rows[marks.cells[at]][half]))
            shorts.store(sums.halves[half], total)


@kernel
def decay(distance: int) -> int:
    """`exp(-distance)`, for a distance of 0 or more. Both are in units of ONE."""
    steps = distance * _HALVINGS_PER_UNIT >> ONE_BITS
    return _HALVINGS[steps & (1 << _STEP_BITS) - 1] >> min(steps >> _STEP_BITS, 63)
