"""What advice takes for granted: who plays on, what they tend to hold, how a match is judged."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import numpy as np

from seasim.advice.judging.watching import watch_styles
from seasim.running.faults import fault_error
from seasim.running.jobs import set_table
from simulator.errors import SeasimError
from simulator.inference import learning
from simulator.inference.belief import Belief
from simulator.inference.opponents import Opponents, Population
from simulator.rollouts.equity import equity_judge
from simulator.rollouts.judge import Judge
from simulator.rollouts.play_out import Luck, play_out
from simulator.rules import STANDARD_CALL_POINTS, Rules
from simulator.state import NOBODY, Game
from simulator.stepping import rules_of
from simulator.variant import STANDARD
from strategies.catalog import Contender, Spec, resolve
from strategies.expert.shipped import equity_for
from strategies.master.evaluator import judge_of
from strategies.master.foresight import luck_judge_of
from strategies.master.shipped import evaluator_for, was_trained_on
from strategies.unknown import tables
from strategies.unknown.conduct import Seen
from strategies.unknown.player import playing_on
from strategies.unknown.population import styles
from strategies.unknown.tables import Array, Tables

DEFAULT_STRATEGY, DEFAULT_OPPONENT = "master", "unknown"
DEFAULT_SEED = 1
"""The same question gets the same answer, unless another seed is asked for."""
UNKNOWN = Contender(DEFAULT_OPPONENT, origin=DEFAULT_STRATEGY)
"""It holds what a style of the population would. See `playing_on` for how it plays from here."""
Specs = Spec | Sequence[Spec]
_LUCK_OUTCOMES = 8
_HOUSE_RULE_EFFORT = 0.1  # of the shipped tables'


@dataclass(frozen=True)
class Assumptions:
    """Every option is valued in one world: the same players finish the round and the match."""

    contenders: tuple[Contender, ...]  # the advised player, then the others in turn order
    rules: Rules
    estimated: bool = False  # once the round is over, the match is not played out

    @classmethod
    def of(cls, contenders: tuple[Contender, ...], rules: Rules, play_out: bool) -> "Assumptions":
        """An estimate needs far fewer samples, so it judges the games that it was fitted to."""
        masters = set(contenders) <= {resolve("master"), UNKNOWN} and was_trained_on(rules)
        experts = set(contenders) == {resolve("expert")}
        experts &= rules == Rules(rules.expansions, rules.edition)
        return cls(contenders, rules, (masters or experts) and not play_out)

    @classmethod
    def usual(
        cls,
        players: int,
        rules: Rules,
        me: Spec = DEFAULT_STRATEGY,
        opponent: Specs = DEFAULT_OPPONENT,
    ) -> "Assumptions":
        return cls.of(contenders_for(me, opponent, players), rules, False)

    @classmethod
    def at(cls, game: Game, **who: Any) -> "Assumptions":
        return cls.usual(game.match.setup.players, rules_of(game.match.setup), **who)

    @property
    def players(self) -> int:
        return len(self.contenders)

    @property
    def estimator(self) -> str | None:
        """As JSON names it."""
        experts = self.contenders[0] == resolve("expert")
        return ("equity-table" if experts else "evaluator") if self.estimated else None

    def judge(self) -> Judge:
        if self.estimator == "equity-table":
            return equity_judge(equity_for(self.rules, self.players))
        if self.estimated:
            return judge_of(evaluator_for(self.rules, self.players))
        if any(contender.is_plain for contender in self.contenders):
            return _play_out_less_luck(self.rules, self.players)
        return play_out()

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

    def opponents(self, turn: int = 0, seen: Seen | None = None) -> Opponents:
        opponents = Opponents(self.belief)
        for seat, chances in self.style_chances(turn, seen).items():
            opponents.population = _population(self.rules, self.players)
            opponents.unknown |= 1 << seat
            np.ctypeslib.as_array(opponents.chances[seat])[:] = chances
        return opponents


@cache
def _play_out_less_luck(rules: Rules, players: int) -> Judge:
    """Measuring luck takes as long as several compiled matches, so only slow players gain."""
    evaluator = evaluator_for(rules, players, adapt=0)  # luck averages to zero under any judge
    return play_out(Luck(luck_judge_of(evaluator), _LUCK_OUTCOMES))


@lru_cache(maxsize=32)
def style_tables(rules: Rules, players: int) -> Tables:
    """A variant or other points to call change what hands hold, so styles are watched anew."""
    if rules.call_points == STANDARD_CALL_POINTS and rules.cards == STANDARD:
        return tables.read(tables.path_for(rules, players))
    return watch_styles(rules, players, _HOUSE_RULE_EFFORT)


@lru_cache(maxsize=32)
def _population(rules: Rules, players: int) -> Population:
    population, master = Population(), resolve(DEFAULT_STRATEGY).policy(rules, players)
    beliefs = style_tables(rules, players).beliefs
    for style, contender, factors in zip(
        population.styles, styles(rules.call_points), beliefs, strict=True
    ):
        style.so_far = policy = contender.policy(rules, players)
        style.from_here = playing_on(master, policy)
        np.ctypeslib.as_array(style.belief.factors)[:] = factors
    return population


def _opponent(spec: Spec) -> Contender:
    is_unknown = isinstance(spec, str) and spec.strip().lower() == DEFAULT_OPPONENT
    return UNKNOWN if is_unknown else resolve(spec)


def contenders_for(me: Spec, opponent: Specs, players: int) -> tuple[Contender, ...]:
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
