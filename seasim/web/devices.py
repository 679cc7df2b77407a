"""Which browsers are one player's, on a server that a whole network can reach.

A browser is known by the digest of its cookie. One that has a player's games can show a code, which
lets one more in.
"""

import re
import secrets
import threading
import time
from collections import defaultdict
from pathlib import Path
from typing import Literal

from pydantic import BaseModel
from starlette.exceptions import HTTPException

from seasim.web.library import lock
from simulator.errors import SeasimError
from simulator.writing import write_whole

COMPUTER = "computer"
"""The player who used the page while only this computer could reach it."""

MINUTES = 10
MOST_GUESSES = 10  # from one address, in as many minutes
_LETTERS, _LENGTH = "23456789ABCDEFGHJKMNPQRSTUVWXYZ", 8  # none is easily taken for another


class _Links(BaseModel):
    format: Literal[1] = 1
    players: dict[str, str] = {}  # by browser; any other is a player of its own

    def player(self, browser: str) -> str:
        return self.players.get(browser, browser)

    def browsers(self, player: str) -> set[str]:
        return {player} | {browser for browser, its in self.players.items() if its == player}


class Devices:
    def __init__(self, games: Path) -> None:
        self._games, self._path = games, games.with_name("devices.json")
        self._codes: dict[str, tuple[str, float]] = {}  # who showed each, and when it ends
        self._guesses: dict[str, list[float]] = defaultdict(list)
        self._guessing = threading.Lock()

    def owners(self, browser: str | None) -> frozenset[str | None]:
        """Whose games a browser sees. Those without an owner are the computer's."""
        if browser is None:
            return frozenset()
        links = self._read()
        linked = links.browsers(links.player(browser))
        return frozenset(None if each == COMPUTER else each for each in linked)

    def join(self, browser: str, other: str) -> None:
        """From now on the two, and all that are linked to either, have the same games."""
        with lock(self._games, "devices"):
            links = self._read()
            old, new = sorted(map(links.player, (browser, other)), key=COMPUTER.__eq__)
            if old != new:
                links.players |= dict.fromkeys(links.browsers(old), new)
                write_whole(self._path, links.model_dump_json().encode())

    def new_code(self, browser: str) -> str:
        """It works once, and ends any earlier code of that browser's."""
        code, now = "".join(secrets.choice(_LETTERS) for _ in range(_LENGTH)), time.monotonic()
        with self._guessing:
            self._codes = {c: v for c, v in self._codes.items() if v[0] != browser and v[1] > now}
            self._codes[code] = browser, now + 60 * MINUTES
        return f"{code[:4]}-{code[4:]}"

    def link(self, browser: str, typed: str, address: str) -> None:
        now = time.monotonic()
        with self._guessing:
            guesses = self._guesses[address]
            guesses[:] = [when for when in guesses if now - when < 60 * MINUTES]
            if len(guesses) >= MOST_GUESSES:
                raise HTTPException(429, f"too many wrong codes; wait {MINUTES} minutes")
            code = re.sub(r"\W", "", typed).upper()
            other, ends = self._codes.get(code, ("", now))
            if ends <= now:
                guesses.append(now)
                raise SeasimError("that code is wrong, used or too old; show a new one")
            if other == browser:
                raise SeasimError("that is this device's own code; enter it on the other one")
            del self._codes[code]
        self.join(browser, other)

    def _read(self) -> _Links:
        """Without the file no game is lost: each browser has its own, and can be linked again."""
        try:
            return _Links.model_validate_json(self._path.read_bytes())
        except (FileNotFoundError, ValueError):
            return _Links()
