"""My games on disk: a JSON file for each, written whole after every change."""

import os
import re
import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import platformdirs
from pydantic import BaseModel, Field, ValidationError
from starlette.exceptions import HTTPException

from simulator.errors import SeasimError
from simulator.writing import write_whole

MAX_GAMES = 5000
_ID = re.compile(r"[0-9a-f]{24}")
_LOCKS = [threading.RLock() for _ in range(64)]  # games share them, by their ids


class OutOfDate(SeasimError):
    """The request does not fit the game as it now stands."""


class Saved(BaseModel):
    format: Literal[1] = 1
    id: str = Field(default_factory=lambda: secrets.token_hex(12))
    kind: Literal["practice", "followed", "imported"]
    owner: str | None = None  # the browser that began it
    started: float = Field(default_factory=time.time)
    played: float = Field(default_factory=time.time)  # when last
    seat: int | None  # the user's, if it is known
    record: dict[str, Any]
    play: dict[str, Any] = {}  # what else it takes to go on
    reviewed: dict[str, Any] = {}  # of the user's seat: which review, and its gist
    puzzles: dict[str, dict[str, Any]] = {}


def games_folder() -> Path:
    data = os.environ.get("SEASIM_DATA") or platformdirs.user_data_dir("seasim", False)
    return Path(data).expanduser() / "games"


@dataclass(frozen=True)
class Library:
    """The games that one browser may see: all, or on a `shared` server its own.

    A game that a program began, with no browser, is open to whoever has its id.
    """

    folder: Path
    owner: str | None = None
    shared: bool = False

    def __getitem__(self, name: str) -> Saved:
        try:
            saved = self._read(self._path(name)) if _ID.fullmatch(name) else None
        except FileNotFoundError:
            saved = None
        except ValidationError:
            raise SeasimError("that game's file is damaged, or is from a newer seasim") from None
        if saved is None or (self.shared and saved.owner not in (None, self.owner)):
            raise HTTPException(404, "that game is not among yours; start a new one")
        return saved

    def all(self) -> tuple[list[Saved], int]:
        """The games, the last played first, and how many files cannot be read."""
        games, unreadable = [], 0
        for path in self.folder.glob("*.game.json"):
            try:
                games.append(self._read(path))
            except (OSError, ValidationError):
                unreadable += 1
        mine = (g for g in games if not self.shared or (self.owner and g.owner == self.owner))
        return sorted(mine, key=lambda game: -game.played), unreadable

    def add(self, saved: Saved) -> Saved:
        self.folder.mkdir(parents=True, exist_ok=True)
        if sum(1 for _ in self.folder.glob("*.game.json")) >= MAX_GAMES:
            raise HTTPException(429, f"{MAX_GAMES:,} games are kept already; delete some first")
        saved.owner = self.owner
        self._write(saved)
        return saved

    @contextmanager
    def holding(self, name: str) -> Iterator[Saved]:
        """A game that nothing else changes meanwhile."""
        with _LOCKS[hash(name) % len(_LOCKS)]:
            yield self[name]

    @contextmanager
    def changing(self, name: str) -> Iterator[Saved]:
        """It is saved unless the block fails."""
        with self.holding(name) as saved:
            yield saved
            self._write(saved)

    def delete(self, name: str) -> None:
        with self.holding(name):
            for path in sorted(self.folder.glob(f"{name}.*.json"), reverse=True):  # the game last
                path.unlink()

    def review_path(self, saved: Saved, seat: int) -> Path:
        return self.folder / f"{saved.id}.review-{seat}.json"

    def _path(self, name: str) -> Path:
        return self.folder / f"{name}.game.json"

    def _read(self, path: Path) -> Saved:
        saved = Saved.model_validate_json(path.read_bytes())
        saved.id = path.name.partition(".")[0]
        return saved

    def _write(self, saved: Saved) -> None:
        write_whole(self._path(saved.id), saved.model_dump_json().encode())
