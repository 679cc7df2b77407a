"""Gradient descent on the master's networks, in floating point, by RMSProp in small batches.

An example marks a hundred rows out of thousands, so only the rows that a batch marks are updated.
That, and a second layer of mostly inactive units, is why this is written out for numba.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import njit

from simulator.native.shorts import WIDTH
from strategies.master.features import CELLS, HEADS, WIN_HEAD
from strategies.master.network import HIDDEN, WEIGHT_BITS, Network

Array = Any
_compiled = njit(fastmath=True, error_model="numpy")
_MEMORY = np.float32(0.99)  # of the squared gradients
_SCALE = np.float32(1 << WEIGHT_BITS)
_WIN_WEIGHT = np.float32(2)


class Layers(NamedTuple):
    rows: Array
    second: Array
    biases: Array  # as one row
    heads: Array

    @classmethod
    def zeros(cls) -> "Layers":
        shapes = ((CELLS, WIDTH), (HIDDEN, WIDTH), (1, HIDDEN), (HEADS, HIDDEN))
        return cls(*(np.zeros(shape, np.float32) for shape in shapes))

    @classmethod
    def over(cls, network: Network) -> "Layers":
        """The fixed-point weights, as arrays over the same memory."""
        return cls(
            *(np.atleast_2d(np.ctypeslib.as_array(getattr(network, f))) for f in cls._fields)
        )


class Learner(NamedTuple):
    weights: Layers
    squares: Layers
    gradients: Layers
    playing: Layers  # the network that self-play uses, kept up to date
    marked: Array  # whether this batch has touched each row


@_compiled
def _add_rows(rows: Array, cells: Array, total: Array) -> None:
    for cell in cells:
        row = rows[cell]
        for at in range(WIDTH):
            total[at] += row[at]


@_compiled
def _spread(learner: Learner, cells: Array, slope: Array) -> None:
    for cell in cells:
        learner.marked[cell] = True
        row = learner.gradients.rows[cell]
        for at in range(WIDTH):
            row[at] += slope[at]


@_compiled
def _forward(weights: Layers, total: Array, hidden: Array) -> None:
    """Rectify `total`, and fill in the second layer."""
    for at in range(WIDTH):
        total[at] = max(total[at], np.float32(0))
    for unit in range(HIDDEN):
        value, row = weights.biases[0, unit], weights.second[unit]
        for at in range(WIDTH):
            value += row[at] * total[at]
        hidden[unit] = max(value, np.float32(0))


@_compiled
def _output(weights: Layers, hidden: Array, head: int) -> float:
    value = np.float32(0)
    for unit in range(HIDDEN):
        value += weights.heads[head, unit] * hidden[unit]
    return float(value)


@_compiled
def _blame(learner: Learner, hidden: Array, head: int, error: float, blame: Array) -> None:
    for unit in range(HIDDEN):
        learner.gradients.heads[head, unit] += np.float32(error) * hidden[unit]
        blame[unit] += np.float32(error) * learner.weights.heads[head, unit]


@_compiled
def _backward(learner: Learner, active: Array, hidden: Array, blame: Array, slope: Array) -> None:
    """From the loss's slope at the second layer, which is cleared, to that at the first."""
    slope[:] = 0
    for unit in range(HIDDEN):
        share, blame[unit] = blame[unit], 0
        if hidden[unit] > 0:
            learner.gradients.biases[0, unit] += share
            row, gradient = learner.weights.second[unit], learner.gradients.second[unit]
            for at in range(WIDTH):
                gradient[at] += share * active[at]
            for at in range(WIDTH):
                slope[at] += share * row[at]
    for at in range(WIDTH):
        slope[at] *= active[at] > 0


@_compiled
def _update_row(weights: Array, squares: Array, gradient: Array, fixed: Array, rate: Any) -> None:
    for at in range(len(weights)):
        squares[at] = _MEMORY * squares[at] + (np.float32(1) - _MEMORY) * gradient[at] ** 2
        weights[at] -= rate * gradient[at] / (np.sqrt(squares[at]) + np.float32(0.02))
        gradient[at] = 0
    for at in range(len(weights)):
        fixed[at] = np.int32(np.rint(weights[at] * _SCALE))


@_compiled
def _update(learner: Learner, rate: float) -> None:
    for layer in range(len(learner.weights)):
        weights, squares = learner.weights[layer], learner.squares[layer]
        gradients, fixed = learner.gradients[layer], learner.playing[layer]
        for row in range(len(weights)):
            if layer or learner.marked[row]:
                _update_row(
                    weights[row], squares[row], gradients[row], fixed[row], np.float32(rate)
                )
    learner.marked[:] = False


@_compiled
def learn_standings(learner: Learner, standings: Array, batch: Array, rate: float) -> float:
    """One step on the cross-entropy of who wins. Returns the sum of the squared errors."""
    total, slope = np.zeros((2, WIDTH), np.float32)
    hidden, blame, odds = np.zeros((3, HIDDEN), np.float32)
    loss = 0.0
    for number in batch:
        example = standings[number]
        cells = example.marks.cells[: example.marks.count]
        total[:] = 0
        _add_rows(learner.weights.rows, cells, total)
        _forward(learner.weights, total, hidden)
        everyone = decided = 0.0
        for place in range(example.players):
            odds[place] = np.exp(_output(learner.weights, hidden, place))
            everyone, decided = everyone + odds[place], decided + example.wins[place]
        for place in range(example.players):
            error = decided * odds[place] / everyone - example.wins[place]
            _blame(learner, hidden, place, error, blame)
            loss += error**2
        _backward(learner, total, hidden, blame, slope)
        _spread(learner, cells, slope)
    _update(learner, rate)
    return loss


@_compiled
def learn_choices(learner: Learner, choices: Array, batch: Array, rate: float) -> float:
    """One step on the squared errors of the gaps between options, whose sum it returns."""
    most = choices[0].ends.size
    totals, hidden = np.zeros((most, WIDTH), np.float32), np.zeros((most, HIDDEN), np.float32)
    slope, shared = np.zeros((2, WIDTH), np.float32)
    blame, errors, loss = np.zeros(HIDDEN, np.float32), np.zeros(most), 0.0
    for number in batch:
        example, weights = choices[number], learner.weights
        cells, ends, position, mean = example.marks.cells, example.ends, totals[-1], 0.0
        position[:] = shared[:] = 0
        _add_rows(weights.rows, cells[: ends[0]], position)
        for option in range(example.options):
            total = totals[option]
            for at in range(WIDTH):
                total[at] = position[at]
            _add_rows(weights.rows, cells[ends[option] : ends[option + 1]], total)
            _forward(weights, total, hidden[option])
            score = _output(weights, hidden[option], example.heads[option])
            errors[option] = score - example.scores[option]
            mean += errors[option] / example.options
        if example.win >= 0:
            _forward(weights, position, hidden[-1])
            chance = 1 / (1 + np.exp(-_output(weights, hidden[-1], WIN_HEAD)))
            _blame(learner, hidden[-1], WIN_HEAD, _WIN_WEIGHT * (chance - example.win), blame)
            _backward(learner, position, hidden[-1], blame, shared)
        for option in range(example.options):
            _blame(learner, hidden[option], example.heads[option], errors[option] - mean, blame)
            _backward(learner, totals[option], hidden[option], blame, slope)
            _spread(learner, cells[ends[option] : ends[option + 1]], slope)
            for at in range(WIDTH):
                shared[at] += slope[at]
            loss += (errors[option] - mean) ** 2
        _spread(learner, cells[: ends[0]], shared)
    _update(learner, rate)
    return loss
