"""What advice takes for granted: who plays on, what they tend to hold, how a match is judged."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from seasim.running.faults import fault_error
from seasim.running.jobs import Counts, set_table
from seasim.training.styles import fit
from simulator.errors import SeasimError
from simulator.inference import learning
from simulator.inference.belief import Belief
from simulator.inference.opponents import Population
from simulator.native import Struct
from simulator.rollouts.guessed import RolloutBatch, Rollouts
from simulator.rules import STANDARD_CALL_POINTS, Rules
from simulator.state import NOBODY
from strategies.catalog import Contender, Spec, resolve
from strategies.expert.shipped import equity_for
from strategies.master.evaluator import judge_of
from strategies.master.foresight import luck_judge_of
from strategies.master.shipped import evaluator_for, was_trained_on
from strategies.unknown import tables
from strategies.unknown.conduct import Seen
from strategies.unknown.population import styles
from strategies.unknown.tables import Array, Tables

DEFAULT_STRATEGY, DEFAULT_OPPONENT = "master", "unknown"
UNKNOWN = Contender(DEFAULT_OPPONENT, origin=DEFAULT_STRATEGY)
"""It plays this round in a style of the population, and any later one as the master does."""
Opponents = Spec | Sequence[Spec]
_LUCK_OUTCOMES = 8
_HOUSE_RULE_EFFORT = 0.1  # of the shipped tables'


@dataclass(frozen=True)
class Assumptions:
    contenders: tuple[Contender, ...]  # the advised player, then the others in turn order
    rules: Rules
    equity: bool = False  # once the round is over, estimate the match and do not play it out

    @classmethod
    def of(cls, contenders: tuple[Contender, ...], rules: Rules, play_out: bool) -> "Assumptions":
        """An estimate needs far fewer samples, so it is used for the games that it describes."""
        known = was_trained_on(rules)
        if set(contenders) == {resolve("expert")}:
            known = rules == Rules(rules.expansions, rules.edition)
        equals = set(contenders) <= {resolve("master"), resolve("expert"), UNKNOWN}
        return cls(contenders, rules, equals and known and not play_out)

    @property
    def players(self) -> int:
        return len(self.contenders)

    @property
    def judge(self) -> str | None:
        """What estimates the match, as JSON names it."""
        experts = set(self.contenders) == {resolve("expert")}
        return ("equity-table" if experts else "evaluator") if self.equity else None

    @property
    def belief(self) -> Belief:
        """About the named opponents' hands, or if there are none, about an average style's."""
        if set(self.contenders[1:]) == {UNKNOWN}:
            return style_tables(self.rules, self.players).average_belief
        return _learnt(self.contenders, self.rules)

    def style_chances(self, turn: int = 0, seen: Seen | None = None) -> dict[int, Array]:
        """For each unknown opponent's seat, when the advised player sits at `turn`."""
        seats = [
            (turn + n) % self.players for n, one in enumerate(self.contenders) if one == UNKNOWN
        ]
        conducts = (seen or Seen()).seats
        return {
            seat: style_tables(self.rules, self.players).chances(conducts[seat]) for seat in seats
        }

    def set_up(
        self, rollouts: Rollouts, belief: Belief, turn: int = 0, seen: Seen | None = None
    ) -> None:
        branches, opponents = rollouts.branches, rollouts.opponents
        rollouts.belief = belief
        if self.judge == "equity-table":
            branches.use_equity, branches.equity = True, equity_for(self.rules, self.players)
        elif self.judge:
            evaluator = evaluator_for(self.rules, self.players)
            branches.use_judge, branches.judge = True, judge_of(evaluator)
        elif any(contender.is_plain for contender in self.contenders):
            # Measuring luck takes as long as several compiled matches, so it pays only here.
            branches.judge = luck_judge_of(evaluator_for(self.rules, self.players))
            branches.luck_outcomes = _LUCK_OUTCOMES
        for seat, chances in self.style_chances(turn, seen).items():
            branches.stand_ins, opponents.population = True, _population(self.rules, self.players)
            opponents.unknown |= 1 << seat
            np.ctypeslib.as_array(opponents.chances[seat])[:] = chances


@lru_cache(maxsize=32)
def style_tables(rules: Rules, players: int) -> Tables:
    """Other points to call change what hands hold, so then the styles are watched anew."""
    if rules.call_points == STANDARD_CALL_POINTS:
        return tables.read(tables.path_for(rules, players))
    return fit(rules, players, _HOUSE_RULE_EFFORT)


@lru_cache(maxsize=32)
def _population(rules: Rules, players: int) -> Population:
    population, beliefs = Population(), style_tables(rules, players).beliefs
    for style, contender, factors in zip(population.styles, styles(), beliefs, strict=True):
        style.policy = contender.policy(rules, players)
        np.ctypeslib.as_array(style.belief.factors)[:] = factors
    return population


def _opponent(spec: Spec) -> Contender:
    is_unknown = isinstance(spec, str) and spec.strip().lower() == DEFAULT_OPPONENT
    return UNKNOWN if is_unknown else resolve(spec)


def contenders_for(me: Spec, opponent: Opponents, players: int) -> tuple[Contender, ...]:
    """The advised player, then the others. One `opponent` stands for them all."""
    several = isinstance(opponent, Sequence) and not isinstance(opponent, str)
    others: list[Any] = list(opponent) if several else [opponent]  # type: ignore[arg-type]
    if len(others) not in (1, players - 1):
        raise SeasimError(
            f"with {players} players, name one opponent strategy, or one for each opponent, "
            f"not {len(others)}"
        )
    return resolve(me), *map(_opponent, others * ((players - 1) // len(others)))


@lru_cache(maxsize=32)
def _learnt(contenders: tuple[Contender, ...], rules: Rules) -> Belief:
    game, lineup = set_table(contenders, rules)
    belief, stopped_at = learning.learn(game, lineup)
    if stopped_at != NOBODY:
        raise fault_error(game, lineup, contenders, rules, learning.SEED, stopped_at)
    return belief


def counts_of(rows: object, layout: type[Struct] = RolloutBatch) -> Counts:
    """A row of structs as an array for each field. The fields of `options` come last."""
    table = np.frombuffer(rows, dtype=_dtype(layout))  # type: ignore[call-overload]
    columns = {name: table[name] for name in table.dtype.names}
    if "options" not in columns:
        return columns
    options = columns.pop("options")
    columns |= {name: options[name] for name in options.dtype.names}
    return {name: np.ascontiguousarray(column) for name, column in columns.items()}


_dtype = lru_cache(maxsize=None)(np.dtype)
