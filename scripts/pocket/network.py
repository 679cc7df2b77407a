"""The pocket page's small network. docs/pocket/advice.js evaluates the same one."""

from itertools import pairwise
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

from simulator.moves import Call
from simulator.rollouts.judge import CERTAIN
from simulator.rollouts.loop import Close

Layers = list[tuple[Any, Any]]  # weights and biases

CHANCES = 4 * len(Call) + 1
"""The first outputs are log odds, and the others are tens of points. See `targets`."""

_HIDDEN, _BATCH, _DIGITS = (48, 48), 512, 3
_STEPS, _RATE = 6000, 4e-3
_GAPS, _OTHERS, _DECAY = 30, 0.15, 3e-5  # in the loss, beside the win chances


def features(trials: Any, players: int, target: int) -> Any:
    """Most are how far some score is from the target or from another, as that is what turns."""
    points, colour, mine = trials["points"], trials["colour"], trials["totals"][:, 0]
    cards, totals = (trials[name][:, 1:players] for name in ("cards", "totals"))
    stop, bet = mine + points, mine + points + colour
    columns = [
        *(trials["salt"], np.tanh((points - 9) / 8) * 2, (colour - 3) / 2, mine / target * 2 - 1),
        *(stop >= target, bet >= target, mine + colour >= target),
        *(np.tanh((stop - target) / 5), np.tanh((bet - target) / 5)),
        np.tanh((points - cards.max(axis=1)) / 4),
    ]
    for place in np.argsort(-cards - totals, axis=1, kind="stable").T:  # the worst threat first
        held, total = (figure[np.arange(len(place)), place] for figure in (cards, totals))
        columns += [
            *(place / 2, (held - 7) / 4, total / target * 2 - 1, (mine - total) / 12),
            *(np.tanh((total + 2 - target) / 3), np.tanh((total + held - target) / 5)),
            *(np.tanh((points - held) / 4), np.tanh((stop - total - held) / 6)),
            np.tanh((bet - total - 2) / 6),
        ]
    return np.column_stack(columns).astype(np.float32)


def targets(trials: Any) -> Any:
    """By call: the match is won, won now, lost now, and the next round is started. Then the bet
    holds. Then by call again: the points scored by the player, and by the best opponent."""
    of = trials["outcomes"]
    won, close = of["decided"] * (of["win"] > 0), of["close"][:, Call.LAST_CHANCE]
    holds = np.where(close <= Close.BET_FAILS, close == Close.BET_HOLDS, np.nan)  # if it is scored
    chances = [of["win"] / CERTAIN, won, of["decided"] - won, of["starts"], holds]
    points = [of["points"] / 10, (of["points"] - of["margin"]) / 10]
    return np.column_stack(chances + points).astype(np.float32)


def outputs(layers: Layers, inputs: Any) -> Any:
    for weights, biases in layers[:-1]:
        inputs = jnp.tanh(inputs @ weights + biases)
    return inputs @ layers[-1][0] + layers[-1][1]


def _loss(layers: Layers, inputs: Any, wanted: Any, weights: Any) -> Any:
    found, calls = outputs(layers, inputs), len(Call)
    surprise = optax.sigmoid_binary_cross_entropy(found[:, :CHANCES], wanted[:, :CHANCES])
    squares = (found[:, CHANCES:] - wanted[:, CHANCES:]) ** 2
    # The calls of a trial share their luck, so the gaps between them are known far better.
    errors = jax.nn.sigmoid(found[:, :calls]) - wanted[:, :calls]
    gaps = jnp.sum(errors**2) - jnp.sum(jnp.sum(errors, axis=1) ** 2) / calls
    misfit = jnp.sum(surprise * weights) + _OTHERS * jnp.sum(squares) + _GAPS * gaps
    return misfit / len(inputs) + _DECAY * sum(jnp.sum(each**2) for each, _ in layers)


def fit(inputs: Any, wanted: Any, seed: int) -> Layers:
    random = np.random.default_rng(seed)
    sizes = pairwise([inputs.shape[1], *_HIDDEN, wanted.shape[1]])
    layers = [(random.normal(0, n**-0.5, (n, m)), np.zeros(m)) for n, m in sizes]
    weights = np.float32([1] * len(Call) + [_OTHERS] * (CHANCES - len(Call) - 1) + [1])
    weights, wanted = weights * np.isfinite(wanted[:, :CHANCES]), np.nan_to_num(wanted)
    adam = optax.adam(optax.cosine_decay_schedule(_RATE, _STEPS))

    @jax.jit
    def step(layers: Layers, state: Any, *batch: Any) -> Any:
        changes, state = adam.update(jax.grad(_loss)(layers, *batch), state)
        return optax.apply_updates(layers, changes), state

    state = adam.init(layers)
    for rows in random.integers(len(inputs), size=(_STEPS, _BATCH)):
        layers, state = step(layers, state, inputs[rows], wanted[rows], weights[rows])
    return jax.tree.map(lambda part: np.asarray(part, float).round(_DIGITS), layers)
