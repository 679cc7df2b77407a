"""A course of training for the master: self-play and gradient descent in turn, with checkpoints."""

import io
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from seasim.training.descent import Learner, Weights, learn
from seasim.training.self_play import ROOM, TABLES, Examples, SelfPlay, play_matches
from simulator.chance import Stream
from simulator.engine import new_game
from simulator.native.aligning import aligned
from simulator.native.shorts import WIDTH
from simulator.play import Lineup, Policy
from simulator.rollouts.judge import judge_by
from simulator.rollouts.loop import Rollouts
from simulator.rules import EDITIONS, EXPANSIONS, TIE_BREAKS, Rules
from simulator.view import View
from simulator.writing import write_whole
from strategies.master.evaluator import by_network_alone
from strategies.master.features import CELLS
from strategies.master.network import HEAD_BITS, HIDDEN, MOST_WEIGHT, ROW_BITS, Evaluator
from strategies.master.player import Master
from strategies.policies import build_policy

CARELESS: dict[str, float] = {"noise": 1}
HABITS: tuple[dict[str, float], ...] = (
    {"noise": 2},
    {"noise": 1000},
    {"noise": 0.5, "stop_bias": 100, "bet_bias": 100, "hold_bias": -100},
    {"noise": 0.5, "bet_bias": 100, "hold_bias": -100},
    {"noise": 0.3, "stop_bias": -10, "bet_bias": -10, "hold_bias": 2},
    {"noise": 0.3, "stop_bias": -4, "bet_bias": -4, "hold_bias": 2},
    {"noise": 0.5, "set_bias": 4, "draw_bias": 1, "hold_bias": -100},
    {"noise": 0.5, "draw_bias": -3, "bet_bias": 3},
)
"""The master with bad habits. No other strategy has any part in training."""
_ODD_SEATS, _ODD_GOES, _CARELESS_GOES = 0.06, 0.8, 0.05
_HOUSE_TARGETS, _HOUSE_RULES = 0.12, 0.06
MATCHES_PER_TABLE = 8
_WARM_UP, _WINDOW = 10, 3  # steps
_ROW_NUMBERS = CELLS * 2 * WIDTH


@dataclass(frozen=True)
class Course:
    games: tuple[tuple[int, Rules], ...]  # players and rules, played equally often
    steps: int
    seed: int
    rate: float  # it falls to nothing by the last step
    goes: int = 1  # played before an option is judged: 1 learns sooner, and 2 ends stronger
    house_rules: bool = True  # whether some tables change the target and the other settings

    @property
    def matches(self) -> int:
        return self.steps * TABLES * MATCHES_PER_TABLE


class _Trainee(Master):
    @classmethod
    def evaluator_for(cls, rules: Rules, players: int, adapt: int) -> Evaluator:
        return Evaluator()  # the shipped ones may not exist yet

    def is_fatal(self, view: View, option: int) -> bool:
        return False  # so that the network sees such losses too


def policy_of(evaluator: Evaluator, habits: dict[str, float] | None = None) -> Policy:
    policy = build_policy(_Trainee, habits or {}, Rules(EXPANSIONS), 2)
    policy.settings.evaluator = evaluator
    return policy


def _numbers(record: Any, kind: type[np.generic] = np.float32) -> Any:
    return np.frombuffer(memoryview(record), kind)


def untrained(seed: int) -> Evaluator:
    """Every row starts a little apart from the others, so that no two units learn the same."""
    evaluator, random = aligned(Evaluator), np.random.default_rng(seed)
    _numbers(evaluator.rows, np.int8)[:] = np.rint(random.normal(0, 1.5, _ROW_NUMBERS))
    for head in evaluator.heads:
        for part, mean, spread in (
            (head.layer, 0, 2 * WIDTH**-0.5),
            (head.biases, 0.1, 0),
            (head.outputs, 0, HIDDEN**-0.5),
        ):
            numbers = _numbers(part, np.int16)
            numbers[:] = random.normal(mean, spread, numbers.size) * (1 << HEAD_BITS)
    return evaluator


def forget_unseen(evaluator: Evaluator, seed: int) -> None:
    """Clear the rows that are still as `untrained` drew them, which would only take up room."""
    rows, drawn = (np.ctypeslib.as_array(each.rows) for each in (evaluator, untrained(seed)))
    rows[(rows == drawn).all(axis=(1, 2))] = 0


class Training:
    """It changes `evaluator`. With an `opponent`, the first seat learns to beat that."""

    def __init__(
        self, evaluator: Evaluator, course: Course, opponent: Evaluator | None = None
    ) -> None:
        self.evaluator, self.course, self.opponent = evaluator, course, opponent
        self.done = 0  # steps
        evaluator.tells_seats_apart = opponent is not None
        self._rows, self._heads = (
            _numbers(evaluator.rows, np.int8),
            _numbers(evaluator.heads, np.int16),
        )
        # What plays is a running average of the weights, which jitter with every batch.
        self._average = np.concatenate(
            [self._rows / (1 << ROW_BITS), self._heads / (1 << HEAD_BITS)], dtype=np.float32
        )
        self._weights, self._squares = aligned(Weights), aligned(Weights)
        _numbers(self._weights)[:], _numbers(self._squares)[:] = self._average, 0.1
        self._learners = [aligned(Learner), aligned(Learner)]
        for learner in self._learners:
            learner.weights, learner.squares = self._weights, self._squares
        self._examples = aligned(Examples)
        self._policies = policy_of(evaluator), policy_of(opponent or evaluator)
        self._careless, *self._habits = (policy_of(evaluator, h) for h in (CARELESS, *HABITS))

    def steps(self, threads: int = 1) -> Iterator[int]:
        """The result does not depend on the number of threads."""
        with ThreadPoolExecutor(threads) as pool:
            while self.done < self.course.steps:
                tables = list(pool.map(self.play_table, range(TABLES)))
                list(pool.map(partial(self._learn, tables), (False, True)))
                self._round()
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
        floats = _numbers(self._weights), _numbers(self._squares), self._average
        return [self._rows, self._heads, *floats]

    def play_table(self, table: int) -> SelfPlay:
        course = self.course
        random = np.random.default_rng([course.seed, self.done, table])
        players, rules = course.games[random.integers(len(course.games))]
        first, lineup = table * ROOM, Lineup()
        play = SelfPlay(choices=first, verdicts=first, end=first + ROOM)
        play.evaluator, play.examples = self.evaluator, self._examples
        play.stream = Stream(int(random.integers(1 << 62)))
        play.learners = 1 if self.opponent else (1 << players) - 1
        play.rollouts = Rollouts(judge_by(by_network_alone, self.evaluator), course.goes)
        for seat in range(players):
            lineup.seats[seat].policy = self._policies[seat > 0]
            odd = not self.opponent and random.random() < _ODD_SEATS
            habit = self._habits[random.integers(len(HABITS))]
            play.habits.seats[seat].policy = habit if odd else self._careless
            play.straying[seat] = _ODD_GOES if odd else _CARELESS_GOES
        game = new_game(_varied(rules, random) if course.house_rules else rules, players)
        play_matches(play, game, lineup, MATCHES_PER_TABLE)
        return play

    def _learn(self, tables: list[SelfPlay], choosing: bool) -> None:
        course, learner = self.course, self._learners[choosing]
        order = np.concatenate(
            [np.arange(t.end - ROOM, t.choices if choosing else t.verdicts) for t in tables]
        )
        random = np.random.default_rng([course.seed, self.done, TABLES + choosing])
        np.ctypeslib.as_array(learner.order)[: len(order)] = random.permutation(order)
        share = min(1, (self.done + 1) / _WARM_UP) * (1 - self.done / course.steps)
        learner.rate = course.rate * share
        learn(learner, self._examples, choosing, len(order))

    def _round(self) -> None:
        """Bring the network that plays up to date."""
        weights = _numbers(self._weights)
        window = min(_WINDOW, 1 + self.done / 25)
        for part, fixed, bits, most in (
            (slice(_ROW_NUMBERS), self._rows, ROW_BITS, 127),
            (slice(_ROW_NUMBERS, None), self._heads, HEAD_BITS, MOST_WEIGHT),
        ):
            live, average = weights[part], self._average[part]
            live.clip(-most / (1 << bits), most / (1 << bits), out=live)
            average += (live - average) / np.float32(window)
            fixed[:] = np.rint(average * (1 << bits))


def _varied(rules: Rules, random: np.random.Generator) -> Rules:
    if random.random() < _HOUSE_TARGETS:
        rules = replace(rules, target=int(10 * 15 ** random.random()))
    if random.random() > _HOUSE_RULES:
        return rules
    edition, tie_break = (names[random.integers(2)] for names in (EDITIONS, TIE_BREAKS))
    return replace(
        rules, edition=edition, call_points=int(random.integers(3, 15)), tie_break=tie_break
    )
