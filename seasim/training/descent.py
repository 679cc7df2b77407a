"""Gradient descent on the master's networks, in floating point, by RMSProp in small batches.

An example marks about a hundred rows out of thousands, and only the rows that a batch marks are
updated. The arithmetic has a fixed order, so a seed trains the same network on any processor.
"""

from typing import Annotated

from seasim.training.self_play import CAPACITY, MOST_OPTIONS, Choice, Examples, Standing
from simulator.native import (
    Byte,
    Row,
    Single,
    Struct,
    clear,
    entry,
    kernel,
    lanes,
    local,
    members,
    struct,
)
from simulator.native.shorts import WIDTH
from simulator.rules import MAX_PLAYERS
from strategies.features import Marks
from strategies.master.features import CELLS, HEADS, NOISE_HEAD, WIN_HEAD
from strategies.master.network import HIDDEN, ONE, decay

_PARTS = WIDTH // lanes.WIDTH
_MEMORY, _LEAST_SQUARE = 0.99, 4e-4  # of the gradients
_WIN_WEIGHT, _NOISE_WEIGHT = 2.0, 0.03
_USUAL_NOISE, _MOST_SURPRISE, _MOST_WEIGHT = 0.1, 30.0, 6.0
# Without these two, weights grow until the fixed-point network overflows.
_LEAST_NOISE, _DECAY = 0.01, 0.03
_NOISE_POWER = 0.7  # an example counts less by this power of its expected noise
assert HIDDEN == lanes.WIDTH


@struct
class Narrow(Struct):
    """A number for each unit of the second layer."""

    units: Annotated[Row[Single], HIDDEN]


@struct
class Wide(Struct):
    """A number for each unit of the first layer."""

    parts: Annotated[Row[Row[Single]], _PARTS, lanes.WIDTH]

    def add(self, other: "Wide", times: float) -> None:
        for part in range(_PARTS):
            _add(self.parts[part], lanes.load(other.parts[part]), times)


@struct
class Layers(Struct):
    """Laid out like a `Network`."""

    rows: Annotated[Row[Wide], CELLS]
    second: Annotated[Row[Wide], HIDDEN]
    biases: Narrow
    heads: Annotated[Row[Narrow], HEADS]


@struct
class Learner(Struct):
    weights: Layers
    squares: Layers  # the gradients', on a running average
    gradients: Layers
    marked: Annotated[Row[Byte], CELLS]  # the rows that this batch has touched
    changed: Annotated[Row[Byte], CELLS]  # and those that any has
    order: Annotated[Row[int], CAPACITY]  # of the examples
    rate: float


@struct
class _Activity(Struct):
    first: Wide
    second: Narrow


@kernel
def _add(row: Row[float], vector: lanes.Lanes, times: float) -> None:
    lanes.store(row, lanes.load(row) + vector * lanes.spread(times))


@entry
def _gather(weights: Layers, marks: Marks, first: int, end: int, start: Wide, total: Wide) -> int:
    for part in range(_PARTS):
        vector = lanes.load(start.parts[part])
        for at in range(first, end):
            vector += lanes.load(weights.rows[marks.cells[at]].parts[part])
        lanes.store(total.parts[part], vector)
    return 0


@entry
def _scatter(learner: Learner, marks: Marks, first: int, end: int, slope: Wide) -> int:
    for at in range(first, end):
        learner.marked[marks.cells[at]] = True
        learner.gradients.rows[marks.cells[at]].add(slope, 1.0)
    return 0


@entry
def _forward(weights: Layers, activity: _Activity) -> int:
    """Rectify the first layer, and fill in the second."""
    parts = activity.first.parts
    for part in range(_PARTS):
        vector = lanes.load(parts[part])
        lanes.store(parts[part], lanes.where_positive(vector, vector))
    for unit in range(HIDDEN):
        products = lanes.spread(0.0)
        for part in range(_PARTS):
            products += lanes.load(parts[part]) * lanes.load(weights.second[unit].parts[part])
        activity.second.units[unit] = max(0.0, lanes.total(products) + weights.biases.units[unit])
    return 0


@kernel
def _output(weights: Layers, activity: _Activity, head: int) -> float:
    return lanes.total(lanes.load(activity.second.units) * lanes.load(weights.heads[head].units))


@kernel
def _blame(learner: Learner, activity: _Activity, head: int, error: float, blame: Narrow) -> None:
    _add(learner.gradients.heads[head].units, lanes.load(activity.second.units), error)
    _add(blame.units, lanes.load(learner.weights.heads[head].units), error)


@entry
def _backward(learner: Learner, activity: _Activity, blame: Narrow, slope: Wide) -> int:
    """From the loss's slope at the second layer, which is cleared, to that at the first."""
    passed = lanes.where_positive(lanes.load(activity.second.units), lanes.load(blame.units))
    lanes.store(blame.units, passed)
    _add(learner.gradients.biases.units, passed, 1.0)
    total, active = local(Wide), 0
    clear(total)
    for unit in range(HIDDEN):
        active |= (blame.units[unit] != 0) << unit
    for unit in members(active):
        learner.gradients.second[unit].add(activity.first, blame.units[unit])
        total.add(learner.weights.second[unit], blame.units[unit])
    for part in range(_PARTS):
        test = lanes.load(activity.first.parts[part])
        lanes.store(slope.parts[part], lanes.where_positive(test, lanes.load(total.parts[part])))
    clear(blame)
    return 0


@kernel
def _move(weights: Row[float], squares: Row[float], gradients: Row[float], rate: float) -> None:
    gradient = lanes.load(gradients)
    square = gradient * gradient + lanes.spread(_LEAST_SQUARE)
    mean = lanes.load(squares) * lanes.spread(_MEMORY) + square * lanes.spread(1 - _MEMORY)
    _add(weights, gradient / lanes.root(mean) + lanes.load(weights) * lanes.spread(_DECAY), -rate)
    lanes.store(squares, mean)
    lanes.store(gradients, lanes.spread(0.0))


@kernel
def _move_wide(weights: Wide, squares: Wide, gradients: Wide, rate: float) -> None:
    for part in range(_PARTS):
        _move(weights.parts[part], squares.parts[part], gradients.parts[part], rate)


@entry
def _update(learner: Learner) -> int:
    weights, squares, slopes, rate = (
        learner.weights,
        learner.squares,
        learner.gradients,
        learner.rate,
    )
    for cell in range(CELLS):
        if learner.marked[cell]:
            learner.marked[cell], learner.changed[cell] = False, True
            _move_wide(weights.rows[cell], squares.rows[cell], slopes.rows[cell], rate)
    for unit in range(HIDDEN):
        _move_wide(weights.second[unit], squares.second[unit], slopes.second[unit], rate)
    _move(weights.biases.units, squares.biases.units, slopes.biases.units, rate)
    for head in range(HEADS):
        _move(weights.heads[head].units, squares.heads[head].units, slopes.heads[head].units, rate)
    return 0


@struct
class _Workspace(Struct):
    nothing: Wide
    slope: Wide
    shared: Wide
    blame: Narrow
    position: _Activity
    options: Annotated[Row[_Activity], MOST_OPTIONS]
    outputs: Annotated[Row[float], max(MOST_OPTIONS, MAX_PLAYERS)]


@kernel
def _exp(power: float) -> float:
    """The players' own, which rounds alike everywhere."""
    lesser = max(1, decay(int(abs(power) * ONE))) / ONE
    return lesser if power < 0 else 1 / lesser


@kernel
def _learn_standing(learner: Learner, example: Standing, work: _Workspace) -> None:
    """The loss is the cross-entropy of who wins."""
    marks, most, everyone, decided = example.marks, -1e30, 0.0, 0.0
    _gather(learner.weights, marks, 0, marks.count, work.nothing, work.position.first)
    _forward(learner.weights, work.position)
    for place in range(example.players):
        work.outputs[place] = example.sharpness * _output(learner.weights, work.position, place)
        most = max(most, work.outputs[place])
    for place in range(example.players):
        work.outputs[place] = _exp(work.outputs[place] - most)
        everyone, decided = everyone + work.outputs[place], decided + example.wins[place]
    for place in range(example.players):
        error = decided * work.outputs[place] / everyone - example.wins[place]
        _blame(learner, work.position, place, error, work.blame)
    _backward(learner, work.position, work.blame, work.slope)
    _scatter(learner, marks, 0, marks.count, work.slope)


@kernel
def _learn_choice(learner: Learner, example: Choice, work: _Workspace) -> None:
    """The loss is the squared error of the gaps between options, and cross-entropy for the win."""
    weights, marks, ends, mean = learner.weights, example.marks, example.ends, 0.0
    _gather(weights, marks, 0, ends[0], work.nothing, work.position.first)
    for option in range(example.options):
        activity = work.options[option]
        _gather(weights, marks, ends[option], ends[option + 1], work.position.first, activity.first)
        _forward(weights, activity)
        score = _output(weights, activity, example.heads[option])
        work.outputs[option] = score - example.scores[option]
        mean += work.outputs[option] / example.options
    _forward(weights, work.position)
    if example.win >= 0:
        chance = 1 / (1 + _exp(-_output(weights, work.position, WIN_HEAD)))
        _blame(learner, work.position, WIN_HEAD, _WIN_WEIGHT * (chance - example.win), work.blame)
    noise, squares = _output(weights, work.position, NOISE_HEAD), 0.0  # the log of the variance
    for option in range(example.options):
        squares += (work.outputs[option] - mean) ** 2 / (example.options - 1)
    if example.options:
        surprise = 1 - min(_MOST_SURPRISE, (squares + _LEAST_NOISE) * _exp(-noise) / _USUAL_NOISE)
        _blame(learner, work.position, NOISE_HEAD, _NOISE_WEIGHT * surprise, work.blame)
    _backward(learner, work.position, work.blame, work.shared)
    weight = min(_MOST_WEIGHT, _exp(-_NOISE_POWER * noise))
    for option in range(example.options):
        activity, error = work.options[option], work.outputs[option] - mean
        _blame(learner, activity, example.heads[option], weight * error, work.blame)
        _backward(learner, activity, work.blame, work.slope)
        _scatter(learner, marks, ends[option], ends[option + 1], work.slope)
        work.shared.add(work.slope, 1.0)
    _scatter(learner, marks, 0, ends[0], work.shared)


@entry
def learn(learner: Learner, examples: Examples, choosing: int, first: int, end: int) -> int:
    """Take one step, on those choices, or else standings, that `learner.order` has there."""
    work = local(_Workspace)
    clear(work)
    for at in range(first, end):
        if choosing:
            _learn_choice(learner, examples.choices[learner.order[at]], work)
        else:
            _learn_standing(learner, examples.standings[learner.order[at]], work)
    return _update(learner)
