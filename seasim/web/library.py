"""My games on disk: a JSON file for each, written whole after every change.

Any number of servers may share the folder. The system's file locks, which end with their process,
make them take turns.
"""

import glob
import os
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import platformdirs
from filelock import BaseFileLock, FileLock
from starlette.exceptions import HTTPException

from seasim.web.saved import Saved
from simulator.errors import SeasimError
from simulator.writing import write_whole

__all__ = ["DAMAGED", "Library", "Listing", "OutOfDate", "Saved", "games_folder", "lock"]

MAX_GAMES = 5000
DAMAGED = "that game's file is damaged, or is from a newer seasim; save or delete it under Games"
_SUFFIX = ".game.json"
_ID = re.compile(r"[^./\\:\0][^/\\:\0]{0,200}")  # a copy by hand, or by a sync, has its own
_OWNER = re.compile(rb'"owner":\s*"(\w+)"')
_LOCKS = 64  # games share them, by their ids


class OutOfDate(SeasimError):
    """The request does not fit the game as it now stands."""


class Listing(NamedTuple):
    games: list[Saved]  # in the order in which they were played, which numbers them from 1
    damaged: list[str]  # ids


def games_folder() -> Path:
    data = os.environ.get("SEASIM_DATA") or platformdirs.user_data_dir("seasim", False)
    return Path(data).expanduser() / "games"


@lru_cache(maxsize=4 * _LOCKS)
def lock(folder: Path, name: str) -> BaseFileLock:
    """A thread that holds it may take it again."""
    return FileLock(folder.with_name("locks") / f"{name}.lock", poll_interval=0.01)


def _owner_in(data: bytes) -> str | None:
    """It can be read even in a damaged file, and comes before anything that a user wrote."""
    found = _OWNER.search(data)
    return found[1].decode() if found and b'"record"' not in data[: found.start()] else None


@dataclass(frozen=True)
class Library:
    """The games that one browser may see: all, or on a shared server those of some `owners`.

    A game that a program began, with no browser, is open to whoever has its id.
    """

    folder: Path
    owner: str | None = None  # of the games that it adds
    owners: frozenset[str | None] | None = None

    def __getitem__(self, name: str) -> Saved:
        try:
            return self._parsed(name, self.file(name))
        except ValueError:
            raise SeasimError(DAMAGED) from None

    def file(self, name: str) -> bytes:
        """A game as it is stored, even if it is damaged."""
        with suppress(FileNotFoundError):
            if _ID.fullmatch(name):
                path = self.path(name)
                data = b"" if path.is_symlink() and not path.exists() else path.read_bytes()
                if self._is_mine(data) or _owner_in(data) is None:
                    return data
        raise HTTPException(404, "that game is not among yours; start a new one")

    def all(self) -> Listing:
        games, damaged = [], []
        for path in sorted(self.folder.glob(f"[!.]*{_SUFFIX}")):
            name, data = path.name.removesuffix(_SUFFIX), b""
            try:
                if self._is_mine(data := path.read_bytes()):
                    games.append(self._parsed(name, data))
            except (OSError, ValueError):  # unless it was deleted meanwhile
                damaged += [name] * (os.path.lexists(path) and self._is_mine(data))
        return Listing(sorted(games, key=lambda g: (g.date or g.started, g.started)), damaged)

    def add(self, saved: Saved) -> Saved:
        self.folder.mkdir(parents=True, exist_ok=True)
        if sum(1 for _ in self.folder.glob(f"*{_SUFFIX}")) >= MAX_GAMES:
            raise HTTPException(429, f"{MAX_GAMES:,} games are kept already; delete some first")
        saved.owner = self.owner
        with self._lock(saved.id):
            self._write(saved)
        return saved

    def alone(self) -> BaseFileLock:
        """For work on several games. It must be taken before any game is held."""
        return lock(self.folder, "games")

    @contextmanager
    def holding(self, name: str) -> Iterator[Saved]:
        """A game that nothing else changes meanwhile."""
        with self._lock(name):
            yield self[name]

    @contextmanager
    def changing(self, name: str) -> Iterator[Saved]:
        """It is saved unless the block fails."""
        with self.holding(name) as saved:
            yield saved
            self._write(saved)

    def delete(self, name: str) -> None:
        with self._lock(name):
            self.file(name)
            for path in [*self.folder.glob(f"{glob.escape(name)}.review-?.json"), self.path(name)]:
                path.unlink()

    def remove_drafts(self) -> None:
        """Those that a killed server left. A live one holds its game's lock while it writes."""
        for draft in self.folder.glob(".*.json.*.draft"):
            name = re.sub(r"\.(game|review-\d)\.json\.\d+\.draft$", "", draft.name[1:])
            with suppress(OSError), self._lock(name):
                draft.unlink()

    def path(self, name: str) -> Path:
        return self.folder / f"{name}{_SUFFIX}"

    def review_path(self, saved: Saved, seat: int) -> Path:
        return self.folder / f"{saved.id}.review-{seat}.json"

    def _lock(self, name: str) -> BaseFileLock:
        return lock(self.folder, str(zlib.crc32(os.fsencode(name)) % _LOCKS))

    def _is_mine(self, data: bytes) -> bool:
        return self.owners is None or _owner_in(data) in self.owners

    def _parsed(self, name: str, data: bytes) -> Saved:
        saved = Saved.read(data)
        saved.id = name
        return saved

    def _write(self, saved: Saved) -> None:
        write_whole(self.path(saved.id), saved.model_dump_json().encode())
