"""What advice takes for granted: who plays on, what they tend to hold, how a match is judged."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from seasim.running.faults import fault_error
from seasim.running.jobs import Counts, set_table
from simulator.errors import SeasimError
from simulator.inference import learning
from simulator.inference.belief import Belief
from simulator.inference.weighing import RolloutBatch, Rollouts
from simulator.native import Struct
from simulator.rules import STANDARD_TARGETS, Rules
from simulator.state import NOBODY, Setup
from strategies.catalog import Contender, Spec, resolve
from strategies.expert.shipped import equity_for

DEFAULT_STRATEGY = "expert"
Opponents = Spec | Sequence[Spec]


@dataclass(frozen=True)
class Assumptions:
    contenders: tuple[Contender, ...]  # the advised player, then the others in turn order
    rules: Rules
    equity: bool = False  # judge by the experts' match-equity table once the round is over

    @classmethod
    def of(cls, contenders: tuple[Contender, ...], rules: Rules, play_out: bool) -> "Assumptions":
        """The table needs far fewer samples, so it is used for the games that it describes."""
        experts = all(contender == resolve(DEFAULT_STRATEGY) for contender in contenders)
        plain = rules == Rules(rules.expansions, rules.edition)
        return cls(contenders, rules, experts and plain and not play_out)

    @property
    def players(self) -> int:
        return len(self.contenders)

    @property
    def belief(self) -> Belief:
        return _learnt(self.contenders, self.rules)

    def set_up(self, rollouts: Rollouts, belief: Belief | None) -> None:
        if belief is not None:
            rollouts.belief = belief
        if self.equity:
            rollouts.branches.use_equity = True
            rollouts.branches.equity = equity_for(self.rules, self.players)


def contenders_for(me: Spec, opponent: Opponents, players: int) -> tuple[Contender, ...]:
    """The advised player, then the others. One `opponent` stands for them all."""
    several = isinstance(opponent, Sequence) and not isinstance(opponent, str)
    others: list[Any] = list(opponent) if several else [opponent]  # type: ignore[arg-type]
    if len(others) not in (1, players - 1):
        raise SeasimError(
            f"with {players} players, name one opponent strategy, or one for each opponent, "
            f"not {len(others)}"
        )
    return tuple(map(resolve, [me, *others * ((players - 1) // len(others))]))


@lru_cache(maxsize=32)
def _learnt(contenders: tuple[Contender, ...], rules: Rules) -> Belief:
    game, lineup = set_table(contenders, rules)
    belief, stopped_at = learning.learn(game, lineup)
    if stopped_at != NOBODY:
        raise fault_error(game, lineup, contenders, rules, learning.SEED, stopped_at)
    return belief


def rules_of(setup: Setup) -> Rules:
    """The inverse of `make_setup`."""
    return Rules(
        expansions=["salt"] * setup.salt + ["pepper"] * setup.pepper,
        edition="bga" if setup.bet_survives_empty_deck else "rulebook",
        target=None if setup.target == STANDARD_TARGETS[setup.players] else setup.target,
        call_points=setup.call_points,
        white_is_colour=bool(setup.white_counts),
        tie_break="last-player" if setup.last_player_wins_ties else "last-round",
    )


def counts_of(rows: object, layout: type[Struct] = RolloutBatch) -> Counts:
    """A row of structs as an array for each field. The fields of `options` come last."""
    table = np.frombuffer(rows, dtype=_dtype(layout))  # type: ignore[call-overload]
    columns = {name: table[name] for name in table.dtype.names}
    options = columns.pop("options")
    columns |= {name: options[name] for name in options.dtype.names}
    return {name: np.ascontiguousarray(column) for name, column in columns.items()}


_dtype = lru_cache(maxsize=None)(np.dtype)
