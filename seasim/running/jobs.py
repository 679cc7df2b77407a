"""Jobs: simulations over numbered deals, whose counts add up however the deals are split."""

import contextlib
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import ClassVar, Protocol

import numpy as np
from numpy.typing import NDArray

from seasim.running.faults import fault_error
from simulator.engine import new_game
from simulator.memory import observed_step
from simulator.native import Struct
from simulator.observations import Log
from simulator.play import Lineup, Policy
from simulator.rules import Rules
from simulator.state import NOBODY, Game
from simulator.tally import Batch, Tally, play_deals
from strategies.catalog import Contender

Counts = dict[str, NDArray[np.int64]]
_BATCH = np.dtype(Batch)


class Cancelled(Exception):
    """A job was stopped before it finished its deals."""


class Stop:
    """Lets another thread stop the compiled loops that are playing."""

    def __init__(self) -> None:
        self.requested = False
        self._lineups: dict[int, Lineup] = {}
        self._lock = threading.Lock()

    def request(self) -> None:
        with self._lock:
            self.requested = True
            for lineup in self._lineups.values():
                lineup.cancelled = True

    @contextlib.contextmanager
    def watching(self, lineup: Lineup) -> Iterator[None]:
        with self._lock:
            lineup.cancelled = self.requested
            self._lineups[id(lineup)] = lineup
        try:
            yield
        finally:
            with self._lock:
                del self._lineups[id(lineup)]
        if lineup.cancelled:
            raise Cancelled


class Job(Protocol):
    """A frozen dataclass of plain data, so that it can be hashed, stored and sent to a worker."""

    def prepare(self) -> None:
        """Compile or load whatever `play` needs."""

    def play(self, first: int, end: int, stop: Stop) -> Counts:
        """The counts of deals `first` to `end` - 1."""


def add(total: Counts, more: Counts) -> Counts:
    return total | more | {name: total[name] + more[name] for name in more if name in total}


@lru_cache(maxsize=256)
def _shared_policy(contender: Contender, rules: Rules, players: int) -> Policy:
    return contender.policy(rules, players)


def _policy(contender: Contender, rules: Rules, players: int) -> Policy:
    shared = _shared_policy(contender, rules, players)
    return contender.policy(rules, players) if shared.keeper.code else shared


def set_table(
    contenders: Sequence[Contender], rules: Rules, fresh_deals: bool = False
) -> tuple[Game, Lineup]:
    """A game and a line-up for one thread, seated in the order given, with blank memories."""
    lineup = Lineup(fresh_deals=fresh_deals)
    lineup.policies = [_policy(contender, rules, len(contenders)) for contender in contenders]
    for number, policy in enumerate(lineup.policies):
        for seat in (lineup.strategies[number], lineup.seats[number]):
            seat.policy, seat.strategy = policy, number
    if any(policy.keeper.code for policy in lineup.policies):
        lineup.observed_step, lineup.log = observed_step.address, Log()
    return new_game(rules, len(contenders)), lineup


@dataclass(frozen=True)
class LineupJob(ABC):
    """A job in which a line-up plays the deals of a seed."""

    replayable: ClassVar[bool] = True  # whether `seasim replay` can show a strategy's fault

    contenders: tuple[Contender, ...]
    rules: Rules
    seed: int
    # With it, what is numbered as a deal is one match in each rotation, all on different cards.
    fresh_deals: bool = field(default=False, kw_only=True)

    def prepare(self) -> None:
        self.play(0, 0, Stop())

    @abstractmethod
    def play(self, first: int, end: int, stop: Stop) -> Counts: ...

    def run(
        self, loop: Callable[..., int], records: Sequence[Struct], first: int, end: int, stop: Stop
    ) -> None:
        """Have a compiled loop fill `records`. It returns NOBODY, or the match that stopped it."""
        game, lineup = set_table(self.contenders, self.rules, self.fresh_deals)
        with stop.watching(lineup):
            stopped_at = loop(game, lineup, *records, self.seed, first, end)
        if stopped_at != NOBODY:
            number = stopped_at if self.replayable else NOBODY
            raise fault_error(game, lineup, self.contenders, self.rules, self.seed, number)


@dataclass(frozen=True)
class Matches(LineupJob):
    """Whole matches. The counts are the fields of `simulator.tally`, with batches first."""

    only: tuple[str, ...] = ()  # the counts to keep; by default all

    def play(self, first: int, end: int, stop: Stop) -> Counts:
        tally = Tally()
        self.run(play_deals, [tally], first, end, stop)
        return counts_in(tally, self.only)


def counts_in(tally: Tally, only: Sequence[str] = ()) -> Counts:
    batches = np.frombuffer(tally.batches, dtype=_BATCH)  # type: ignore[call-overload]
    counts = {name: batches[name] for name in _BATCH.names or ()}
    counts["win_products"] = np.array(tally.win_products)
    return {name: np.ascontiguousarray(counts[name]) for name in only or counts}
