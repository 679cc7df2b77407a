"""The practice matches that the server holds, each under an id that cannot be guessed."""

import itertools
import secrets
import threading
import time
from collections.abc import Sequence

from starlette.exceptions import HTTPException

from seasim.web.practice import Practice
from simulator.chance import derive
from simulator.rules import Rules
from strategies.catalog import Contender

MAX_MATCHES = 100
IDLE_SECONDS = 3600


class Matches:
    """When it is full, a match that is over or was left an hour ago makes room."""

    def __init__(self, seed: int | None) -> None:
        self._seed, self._dealt = seed, itertools.count()
        self._held: dict[str, tuple[Practice, float]] = {}  # with when it was last used
        self._lock = threading.Lock()

    def start(self, opponents: Sequence[Contender], rules: Rules, replaces: str | None) -> str:
        number = next(self._dealt)
        seed = secrets.randbits(63) if self._seed is None else derive(self._seed, number)
        match, name = Practice(opponents, rules, seed), secrets.token_urlsafe(12)
        with self._lock:
            if replaces in self._held and not self._held[replaces][0].over:
                del self._held[replaces]
            if len(self._held) >= MAX_MATCHES:
                self._make_room()
            self._held[name] = match, time.monotonic()
        return name

    def __getitem__(self, name: str) -> Practice:
        with self._lock:
            if name not in self._held:
                raise HTTPException(404, "the server no longer has that match; start a new one")
            match, _ = self._held.pop(name)
            self._held[name] = match, time.monotonic()  # so the stalest always comes first
            return match

    def _make_room(self) -> None:
        for name, (match, used) in self._held.items():
            if match.over or time.monotonic() - used > IDLE_SECONDS:
                del self._held[name]
                return
        raise HTTPException(429, f"{MAX_MATCHES} matches are in progress; try again later")
