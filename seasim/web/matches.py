"""Practice matches in the library. Every answer is on disk before the browser hears of it."""

import itertools
import secrets
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from seasim.web.library import Library, Saved
from seasim.web.practice import Practice
from simulator.chance import derive
from simulator.rules import Rules
from strategies.catalog import Contender

MOST_IN_MEMORY = 100


class LiveMatches:
    """The latest also stay in memory, where their opponents' own chance goes on unbroken."""

    def __init__(self, seed: int | None) -> None:
        self._seed, self._dealt = seed, itertools.count()
        self._live: dict[str, Practice] = {}

    def start(self, library: Library, opponents: Sequence[Contender], rules: Rules) -> str:
        number = next(self._dealt)
        seed = secrets.randbits(63) if self._seed is None else derive(self._seed, number)
        match = Practice(opponents, rules, seed)
        saved = Saved(kind="practice", seat=match.seat, record=match.record(), play=match.saved())
        self._keep(library.add(saved).id, match)
        return saved.id

    @contextmanager
    def opened(self, library: Library, name: str) -> Iterator[Practice]:
        with library.holding(name) as saved:
            match = self._live.pop(name, None)
            if match is None or match.saved() != saved.play:
                match = Practice.resumed(saved)
            self._keep(name, match)
            yield match

    def seen(self, library: Library, name: str) -> dict[str, Any]:
        with self.opened(library, name) as match:
            return {"id": name, **match.seen()}

    def choose(self, library: Library, name: str, step: int, key: str) -> None:
        with self.opened(library, name) as match, library.changing(name) as saved:
            match.choose(step, key)
            saved.record, saved.play, saved.played = match.record(), match.saved(), time.time()

    def _keep(self, name: str, match: Practice) -> None:
        self._live[name] = match
        for stalest in list(self._live)[:-MOST_IN_MEMORY]:
            self._live.pop(stalest, None)
