"""The expert's network: one hidden layer, whose inputs are the marked cells of the features.

An option scores `head . relu(position + option)`, where each term is the sum of its cells' rows.
Only differences between the options of one decision mean anything: they estimate win chance.
"""

from typing import Annotated

from simulator.cards import CARD_NUMBERS
from simulator.moves import Phase
from simulator.native import POINTER, Row, Single, Struct, entry, kernel, lanes, local, struct
from simulator.view import View, knowledge_of
from strategies.expert.features import CELLS, HEADS, head_of
from strategies.expert.options import describe_option
from strategies.expert.position import describe_position
from strategies.features import cell

SCORE_PER_WIN = 10.0
"""A difference of 1 in score stands for a tenth of a win."""


@struct
class Network(Struct):
    rows: Annotated[Row[Row[Single]], CELLS, lanes.WIDTH]
    heads: Annotated[Row[Row[Single]], HEADS, lanes.WIDTH]


@struct
class Scores(Struct):
    of: Annotated[Row[float], CARD_NUMBERS]  # by option


@struct
class _Sum(Struct):
    network: Annotated[Network, POINTER]
    total: Annotated[Row[Single], lanes.WIDTH]

    def mark(self, feature: int, a: int = 0, b: int = 0, c: int = 0, d: int = 0) -> None:
        row = self.network.rows[cell(feature, a, b, c, d)]
        lanes.store(self.total, lanes.load(self.total) + lanes.load(row))


@kernel
def _score(network: Network, view: View, scores: Scores, phase: int) -> int:
    inputs = local(_Sum)
    inputs.network = network
    lanes.store(inputs.total, lanes.spread(0.0))
    rival = describe_position(view, inputs, phase)
    position = lanes.load(inputs.total)
    for option in view.options:
        lanes.store(inputs.total, position)
        describe_option(view, inputs, phase, option, rival)
        hidden, head = lanes.load(inputs.total), network.heads[head_of(phase, option)]
        scores.of[option] = lanes.total(lanes.where_positive(hidden, hidden) * lanes.load(head))
    return 0


@entry
def score_options(network: Network, view: View, scores: Scores) -> int:
    """Score each of `view.options`. The commonest decisions get code of their own."""
    phase = knowledge_of(view).phase
    if phase == Phase.TAKE:
        return _score(network, view, scores, Phase.TAKE)
    if phase == Phase.KEEP:
        return _score(network, view, scores, Phase.KEEP)
    if phase == Phase.DISCARD:
        return _score(network, view, scores, Phase.DISCARD)
    return _score(network, view, scores, phase)
