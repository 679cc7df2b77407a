"""A course of training for the master: self-play and gradient descent in turn, with checkpoints."""

import io
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from seasim.training.descent import Learner, learn
from seasim.training.self_play import Examples, SelfPlay, play_matches
from simulator.chance import Stream
from simulator.engine import new_game
from simulator.native import Struct
from simulator.native.aligning import aligned
from simulator.native.shorts import WIDTH
from simulator.play import Lineup, Policy
from simulator.rules import EDITIONS, EXPANSIONS, TIE_BREAKS, Rules
from simulator.view import View
from simulator.writing import write_whole
from strategies.master import shipped
from strategies.master.evaluator import Evaluator
from strategies.master.features import CELLS, GAME, TEMPERAMENTS
from strategies.master.network import HIDDEN, WEIGHT_BITS, Network
from strategies.master.player import Master
from strategies.policies import build_policy

ODD_PLAYERS: tuple[dict[str, float], ...] = (
    {"noise": 2},
    {"noise": 1000},
    {"noise": 0.5, "stop_bias": 100, "bet_bias": 100, "hold_bias": -100},
    {"noise": 0.5, "bet_bias": 100, "hold_bias": -100},
    {"noise": 0.5, "stop_bias": 100, "hold_bias": -100},
    {"noise": 0.3, "stop_bias": -4, "bet_bias": -4, "hold_bias": 2},
    {"noise": 0.5, "set_bias": 4, "draw_bias": 1, "hold_bias": -100},
    {"noise": 0.5, "draw_bias": -3, "bet_bias": 3},
)
"""The sparring partners: the master with bad habits. No other strategy has any part in training."""
FROZEN = TEMPERAMENTS - 1
_ODD_TABLES, _HOUSE_TARGETS, _HOUSE_RULES = 0.2, 0.2, 0.1
_SCALE = 1 << WEIGHT_BITS
MATCHES_PER_TABLE, TABLES_PER_STEP = 4, 16
_BATCH, _WARM_UP = 512, 100  # examples, and steps


@dataclass(frozen=True)
class Course:
    games: tuple[tuple[int, tuple[str, ...]], ...]  # players and expansions, played equally often
    steps: int
    seed: int
    rate: float = 6e-4  # it falls to nothing by the last step

    @property
    def matches(self) -> int:
        return self.steps * TABLES_PER_STEP * MATCHES_PER_TABLE


class _Trainee(Master):
    @classmethod
    def evaluator_for(cls, rules: Rules, players: int) -> Evaluator:
        return Evaluator()  # the shipped ones may not exist yet

    def is_fatal(self, view: View, option: int) -> bool:
        return False  # so that the networks see such losses too


def policy_of(evaluator: Evaluator, habits: dict[str, float] | None = None) -> Policy:
    policy = build_policy(_Trainee, habits or {}, Rules(EXPANSIONS), 2)
    policy.settings.evaluator = evaluator
    return policy


def _numbers(record: Struct, kind: type[np.generic]) -> Any:
    return np.frombuffer(memoryview(record), kind)


def _learner(network: Network) -> Learner:
    learner = aligned(Learner)
    _numbers(learner.weights, np.float32)[:] = _numbers(network, np.int16) / _SCALE
    return learner


def _round_into(network: Network, learner: Learner) -> None:
    """Bring the network that plays up to date."""
    weights, fixed = _numbers(learner.weights, np.float32), _numbers(network, np.int16)
    changed, rest = np.flatnonzero(np.ctypeslib.as_array(learner.changed)), CELLS * WIDTH
    rows = weights[:rest].reshape(CELLS, WIDTH)[changed]
    fixed[:rest].reshape(CELLS, WIDTH)[changed] = np.rint(rows * _SCALE)
    fixed[rest:] = np.rint(weights[rest:] * _SCALE)
    np.ctypeslib.as_array(learner.changed)[:] = False


def untrained(seed: int) -> Evaluator:
    """Rows start at zero, so that a cell that training seldom marks does little."""
    evaluator, random = shipped.blank(), np.random.default_rng(seed)
    for network in (evaluator.seat, evaluator.open_hands):
        rows, second, biases, heads = (
            np.ctypeslib.as_array(getattr(network, name)) for name, *_ in network._fields_
        )
        always = rows[GAME >> 32 :][:20]
        always[:] = random.normal(0.05, 0.2, WIDTH) * _SCALE
        biases[:] = 0.1 * _SCALE
        for layer, spread in ((second, WIDTH**-0.5), (heads, 0.5 * HIDDEN**-0.5)):
            layer[:] = random.normal(0, spread * _SCALE, layer.shape)
    return evaluator


@dataclass
class Training:
    """It changes `evaluator`. With an `opponent`, it plays only that, in the standard game."""

    evaluator: Evaluator
    course: Course
    opponent: Evaluator | None = None
    done: int = 0  # steps
    _examples: Examples = field(default_factory=Examples)

    def __post_init__(self) -> None:
        self._networks = self.evaluator.seat, self.evaluator.open_hands
        self._learners = [_learner(network) for network in self._networks]
        self._policies = [policy_of(self.evaluator, habits) for habits in ({}, *ODD_PLAYERS)]
        self._policies.append(policy_of(self.opponent or self.evaluator))

    def steps(self) -> Iterator[int]:
        while self.done < self.course.steps:
            random = np.random.default_rng([self.course.seed, self.done])
            self._examples.choice_count = self._examples.standing_count = 0
            for _ in range(TABLES_PER_STEP):
                self._play(random)
            self._learn(random)
            self.done += 1
            yield self.done

    def save(self, path: Path) -> None:
        file = io.BytesIO()
        np.savez(file, np.array(self.done), *self._state())
        write_whole(path, file.getvalue())

    def restore(self, path: Path) -> None:
        done, *arrays = np.load(path).values()
        self.done = int(done)
        for array, saved in zip(self._state(), arrays, strict=True):
            array[:] = saved

    def _state(self) -> list[Any]:
        return [_numbers(record, np.uint8) for record in (*self._networks, *self._learners)]

    def _play(self, random: np.random.Generator) -> None:
        course = self.course
        players, expansions = course.games[random.integers(len(course.games))]
        rules = Rules(expansions) if self.opponent else _varied(expansions, random)
        seed, stream = map(int, random.integers(1 << 62, size=2))
        play, lineup = SelfPlay(), Lineup(fresh_deals=True)
        play.evaluator, play.examples, play.stream = self.evaluator, self._examples, Stream(stream)
        odd = random.random() < _ODD_TABLES
        for place in range(players):
            temperament = int(random.integers(1, len(ODD_PLAYERS) + 1)) * odd
            play.temperaments[place] = (place > 0) * (FROZEN if self.opponent else temperament)
            lineup.strategies[place].policy = self._policies[play.temperaments[place]]
        play_matches(play, new_game(rules, players), lineup, seed, MATCHES_PER_TABLE)

    def _learn(self, random: np.random.Generator) -> None:
        examples = self._examples
        share = min(1, (self.done + 1) / _WARM_UP) * (1 - self.done / self.course.steps)
        counts = examples.choice_count, examples.standing_count
        for network, learner, count in zip(self._networks, self._learners, counts, strict=True):
            np.ctypeslib.as_array(learner.order)[:count] = random.permutation(count)
            learner.rate = self.course.rate * share
            for first, end in pairwise(np.linspace(0, count, 2 + count // _BATCH, dtype=int)):
                learn(learner, examples, learner is self._learners[0], int(first), int(end))
            _round_into(network, learner)


def _varied(expansions: tuple[str, ...], random: np.random.Generator) -> Rules:
    target = int(10 * 15 ** random.random()) if random.random() < _HOUSE_TARGETS else None
    if random.random() > _HOUSE_RULES:
        return Rules(expansions, target=target)
    edition, tie_break = (names[random.integers(2)] for names in (EDITIONS, TIE_BREAKS))
    return Rules(expansions, edition, target, int(random.integers(3, 15)), True, tie_break)
