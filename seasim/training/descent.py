"""Gradient descent on the master's network, in floating point, by RMSProp in small batches.

An example marks about a hundred rows out of thousands, and only the rows that a batch marks are
updated. The arithmetic has a fixed order, so a seed trains the same network on any processor.
"""

from typing import Annotated

from seasim.training.self_play import MOST_OPTIONS, ROOM, TABLES, Choice, Examples, Verdict
from simulator.native import (
    POINTER,
    Row,
    Short,
    Single,
    Struct,
    clear,
    entry,
    kernel,
    lanes,
    local,
    members,
    shorts,
    struct,
)
from strategies.features import Marks
from strategies.master.features import CELLS
from strategies.master.network import HIDDEN, NOISE, ONE, OUTPUTS, WIN, Topic, decay

BATCH = 512  # examples, at most
_HALF = shorts.WIDTH // lanes.WIDTH  # the vectors in half a row
_LINES = BATCH * (1 + MOST_OPTIONS)
_MEMORY, _LEAST_SQUARE = 0.99, 1e-4  # of the gradients
_VERDICT_WEIGHT, _WIN_WEIGHT, _NOISE_WEIGHT = 4.0, 1.0, 0.03
_USUAL_NOISE, _MOST_SURPRISE, _MOST_WEIGHT = 0.1, 30.0, 6.0
_LEAST_NOISE = 0.01  # or examples without noise would pull their weight up for ever
_NOISE_POWER = 0.7  # an example counts less by this power of its expected noise
_DECAY, _HEAD_RATE = 0.03, 1.5  # times the rate
_LEAK = 0.02  # of the gradient through a unit that is off, so that it can come back
assert HIDDEN == lanes.WIDTH


@struct
class Narrow(Struct):
    """A number for each unit of a head."""

    units: Annotated[Row[Single], HIDDEN]


@struct
class Gated(Struct):
    parts: Annotated[Row[Row[Single]], _HALF, lanes.WIDTH]

    def add(self, other: "Gated", times: float) -> None:
        for part in range(_HALF):
            _add(self.parts[part], lanes.load(other.parts[part]), times)


@struct
class Wide(Struct):
    """A number for each of a row's."""

    parts: Annotated[Row[Row[Single]], 2 * _HALF, lanes.WIDTH]


@struct
class FloatHead(Struct):
    layer: Annotated[Row[Gated], HIDDEN]
    biases: Narrow
    outputs: Annotated[Row[Narrow], OUTPUTS]


@struct
class Weights(Struct):
    """Laid out like an `Evaluator`."""

    rows: Annotated[Row[Wide], CELLS]
    heads: Annotated[Row[FloatHead], len(Topic)]


@struct
class Learner(Struct):
    """Choices and verdicts share no weights, so each can have a learner on a thread of its own."""

    weights: Annotated[Weights, POINTER]
    squares: Annotated[Weights, POINTER]  # the gradients', on a running average
    rate: float
    order: Annotated[Row[int], TABLES * ROOM]  # of the examples
    # The rest is for one batch. A *line* is a run of marks: a position's, or an option's.
    gradients: Annotated[Row[FloatHead], len(Topic)]
    topics: int  # a bit for each head that has a gradient
    lines: int
    slopes: Annotated[Row[Wide], _LINES]  # of the loss, by the sum of each line's rows
    uses: Annotated[Row[int], CELLS]
    users: Annotated[Row[Row[Short]], CELLS, 2 * BATCH + 32]  # the lines that mark each cell


@struct
class _Activity(Struct):
    sums: Wide
    gated: Gated
    hidden: Narrow
    blame: Narrow  # the loss's slope by `hidden`


@kernel
def _add(row: Row[float], vector: lanes.Lanes, times: float) -> None:
    lanes.store(row, lanes.load(row) + vector * lanes.spread(times))


@kernel
def _raised(sums: lanes.Lanes) -> lanes.Lanes:
    """As `shorts.gate` takes them: from 0 to 1."""
    raised = sums + lanes.spread(0.5)
    excess = raised - lanes.spread(1.0)
    return lanes.where_positive(raised, raised) - lanes.where_positive(excess, excess)


@kernel
def _unless_held(sums: lanes.Lanes, slope: lanes.Lanes) -> lanes.Lanes:
    """Beyond its bounds a sum has no effect, but it may still be drawn back."""
    inside = lanes.spread(0.25) - sums * sums
    back = lanes.where_positive(sums * slope, slope) * lanes.spread(_LEAK)
    return lanes.where_positive(inside, slope - back) + back


@kernel
def _add_up(
    rows: Row[Wide], chosen: Row[int], first: int, end: int, start: Wide, total: Wide
) -> None:
    """Four vectors at a time, so that no sum waits for the last."""
    for part in range(0, 2 * _HALF, 4):
        a, b = lanes.load(start.parts[part]), lanes.load(start.parts[part + 1])
        c, d = lanes.load(start.parts[part + 2]), lanes.load(start.parts[part + 3])
        for at in range(first, end):
            row = rows[chosen[at]].parts
            a, b = a + lanes.load(row[part]), b + lanes.load(row[part + 1])
            c, d = c + lanes.load(row[part + 2]), d + lanes.load(row[part + 3])
        lanes.store(total.parts[part], a)
        lanes.store(total.parts[part + 1], b)
        lanes.store(total.parts[part + 2], c)
        lanes.store(total.parts[part + 3], d)


@entry
def _gather(weights: Weights, marks: Marks, first: int, end: int, start: Wide, total: Wide) -> int:
    _add_up(weights.rows, marks.cells, first, end, start, total)
    return 0


@entry
def _forward(head: FloatHead, activity: _Activity) -> int:
    sums, gated = activity.sums.parts, activity.gated.parts
    for part in range(_HALF):
        product = _raised(lanes.load(sums[part])) * _raised(lanes.load(sums[_HALF + part]))
        lanes.store(gated[part], product - lanes.spread(0.25))
    for unit in range(HIDDEN):
        products = lanes.spread(0.0)
        for part in range(_HALF):
            products += lanes.load(gated[part]) * lanes.load(head.layer[unit].parts[part])
        activity.hidden.units[unit] = max(0.0, lanes.total(products) + head.biases.units[unit])
    clear(activity.blame)
    return 0


@kernel
def _output(head: FloatHead, activity: _Activity, which: int) -> float:
    return lanes.total(lanes.load(activity.hidden.units) * lanes.load(head.outputs[which].units))


@kernel
def _blame(learner: Learner, topic: int, activity: _Activity, which: int, error: float) -> None:
    _add(learner.gradients[topic].outputs[which].units, lanes.load(activity.hidden.units), error)
    _add(activity.blame.units, lanes.load(learner.weights.heads[topic].outputs[which].units), error)


@entry
def _backward(
    learner: Learner, topic: int, activity: _Activity, marks: Marks, first: int, end: int
) -> int:
    """Carry the blame back to a new line for these marks, and return that line."""
    head, gradients, blame = learner.weights.heads[topic], learner.gradients[topic], activity.blame
    passed = lanes.where_positive(lanes.load(activity.hidden.units), lanes.load(blame.units))
    lanes.store(blame.units, passed)
    _add(gradients.biases.units, passed, 1.0)
    total, active, line = local(Gated), 0, learner.lines
    clear(total)
    for unit in range(HIDDEN):
        active |= (blame.units[unit] != 0) << unit
    for unit in members(active):
        gradients.layer[unit].add(activity.gated, blame.units[unit])
        total.add(head.layer[unit], blame.units[unit])
    sums, slope = activity.sums.parts, learner.slopes[line].parts
    for part in range(2 * _HALF):
        through = lanes.load(total.parts[part % _HALF]) * _raised(lanes.load(sums[part ^ _HALF]))
        lanes.store(slope[part], _unless_held(lanes.load(sums[part]), through))
    for at in range(first, end):
        cell = marks.cells[at]
        learner.users[cell][learner.uses[cell]] = line
        learner.uses[cell] = min(learner.uses[cell] + 1, 2 * BATCH)
    learner.lines += 1
    learner.topics |= 1 << topic
    return line


@kernel
def _move(weights: Row[float], squares: Row[float], gradient: lanes.Lanes, rate: float) -> None:
    square = gradient * gradient + lanes.spread(_LEAST_SQUARE)
    mean = lanes.load(squares) * lanes.spread(_MEMORY) + square * lanes.spread(1 - _MEMORY)
    shrinking = lanes.load(weights) * lanes.spread(_DECAY)
    _add(weights, gradient / lanes.root(mean) + shrinking, -rate)
    lanes.store(squares, mean)


@entry
def _update_rows(learner: Learner) -> int:
    nothing, gradient = local(Wide), local(Wide)
    clear(nothing)
    for cell in range(CELLS):
        uses = learner.uses[cell]
        if uses:
            _add_up(learner.slopes, learner.users[cell], 0, uses, nothing, gradient)
            row, squares = learner.weights.rows[cell].parts, learner.squares.rows[cell].parts
            for part in range(2 * _HALF):
                _move(row[part], squares[part], lanes.load(gradient.parts[part]), learner.rate)
            learner.uses[cell] = 0
    learner.lines = 0
    return 0


@entry
def _update_heads(learner: Learner) -> int:
    rate = _HEAD_RATE * learner.rate
    for topic in members(learner.topics):
        head, squares = learner.weights.heads[topic], learner.squares.heads[topic]
        gradients = learner.gradients[topic]
        for unit in range(HIDDEN):
            for part in range(_HALF):
                gradient = lanes.load(gradients.layer[unit].parts[part])
                _move(
                    head.layer[unit].parts[part],
                    squares.layer[unit].parts[part],
                    gradient,
                    rate,
                )
        gradient = lanes.load(gradients.biases.units)
        _move(head.biases.units, squares.biases.units, gradient, rate)
        for which in range(OUTPUTS):
            gradient = lanes.load(gradients.outputs[which].units)
            _move(head.outputs[which].units, squares.outputs[which].units, gradient, rate)
        clear(gradients)
    learner.topics = 0
    return 0


@struct
class _Workspace(Struct):
    nothing: Wide
    position: _Activity
    options: Annotated[Row[_Activity], MOST_OPTIONS]
    outputs: Annotated[Row[float], max(MOST_OPTIONS, OUTPUTS)]


@kernel
def _exp(power: float) -> float:
    """The players' own, which rounds alike everywhere."""
    lesser = max(1, decay(int(abs(power) * ONE))) / ONE
    return lesser if power < 0 else 1 / lesser


@kernel
def _learn_verdict(learner: Learner, example: Verdict, work: _Workspace) -> None:
    """The loss is the cross-entropy of who wins."""
    marks, head, most, everyone = example.marks, learner.weights.heads[example.topic], -1e30, 0.0
    _gather(learner.weights, marks, 0, marks.count, work.nothing, work.position.sums)
    _forward(head, work.position)
    for place in range(example.players):
        work.outputs[place] = example.sharpness * _output(head, work.position, place)
        most = max(most, work.outputs[place])
    for place in range(example.players):
        work.outputs[place] = _exp(work.outputs[place] - most)
        everyone += work.outputs[place]
    for place in range(example.players):
        error = work.outputs[place] / everyone - example.wins[place]
        _blame(learner, example.topic, work.position, place, _VERDICT_WEIGHT * error)
    _backward(learner, example.topic, work.position, marks, 0, marks.count)


@kernel
def _learn_choice(learner: Learner, example: Choice, work: _Workspace) -> None:
    """The loss is the squared error of the gaps between options, and cross-entropy for the win."""
    weights, marks, ends, mean = learner.weights, example.marks, example.ends, 0.0
    overall, position = weights.heads[Topic.POSITION], work.position
    _gather(weights, marks, 0, ends[0], work.nothing, position.sums)
    for option in range(example.options):
        activity, head = work.options[option], weights.heads[example.topic]
        _gather(weights, marks, ends[option], ends[option + 1], position.sums, activity.sums)
        _forward(head, activity)
        work.outputs[option] = (
            _output(head, activity, example.outputs[option]) - example.scores[option]
        )
        mean += work.outputs[option] / example.options
    _forward(overall, position)
    chance = 1 / (1 + _exp(-_output(overall, position, WIN)))
    _blame(learner, Topic.POSITION, position, WIN, _WIN_WEIGHT * (chance - example.win))
    noise, squares = _output(overall, position, NOISE), 0.0  # the log of the variance
    for option in range(example.options):
        squares += (work.outputs[option] - mean) ** 2 / (example.options - 1)
    if example.options:
        surprise = 1 - min(_MOST_SURPRISE, (squares + _LEAST_NOISE) * _exp(-noise) / _USUAL_NOISE)
        _blame(learner, Topic.POSITION, position, NOISE, _NOISE_WEIGHT * surprise)
    shared = learner.slopes[_backward(learner, Topic.POSITION, position, marks, 0, ends[0])]
    weight = min(_MOST_WEIGHT, _exp(-_NOISE_POWER * noise))
    for option in range(example.options):
        activity, error = work.options[option], work.outputs[option] - mean
        _blame(learner, example.topic, activity, example.outputs[option], weight * error)
        line = _backward(learner, example.topic, activity, marks, ends[option], ends[option + 1])
        for part in range(2 * _HALF):
            _add(shared.parts[part], lanes.load(learner.slopes[line].parts[part]), 1.0)


@entry
def learn(learner: Learner, examples: Examples, choosing: int, count: int) -> int:
    """Learn from the choices, or else the verdicts, that the first `count` of `order` name."""
    work, batches = local(_Workspace), 1 + count // BATCH
    clear(work)
    for batch in range(batches):
        for at in range(batch * count // batches, (batch + 1) * count // batches):
            if choosing:
                _learn_choice(learner, examples.choices[learner.order[at]], work)
            elif not examples.verdicts[learner.order[at]].strays:
                _learn_verdict(learner, examples.verdicts[learner.order[at]], work)
        _update_rows(learner)
        _update_heads(learner)
    return 0
