"""The journal of a run folder: the counts of every job played, in an SQLite file.

SQLite makes each checkpoint atomic, and its lock, which dies with its process, guards the folder.
"""

import contextlib
import hashlib
import json
import math
import sqlite3
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from seasim.running.errors import Suspended
from seasim.running.jobs import Counts
from simulator.errors import SeasimError

_SCHEMA = """
CREATE TABLE IF NOT EXISTS played (
    job TEXT, asked INTEGER, deals INTEGER, counts BLOB, PRIMARY KEY (job, asked));
CREATE TABLE IF NOT EXISTS signatures (
    job TEXT PRIMARY KEY, first INTEGER, end INTEGER, digest TEXT);
"""
_UNDER_WAY = 0  # in `asked`, for the one row of a job that no request has yet been answered with


class Played(NamedTuple):
    """The counts of a job's first `deals` deals."""

    deals: int
    counts: Counts


NOTHING = Played(0, {})


class Signature(NamedTuple):
    """How one chunk of a job came out. If it comes out otherwise later, behaviour has changed."""

    first: int
    end: int
    digest: str


def digest_of(counts: Counts) -> str:
    return hashlib.sha256(_packed(counts)).hexdigest()[:32]


def _packed(counts: Counts) -> bytes:
    names = sorted(counts)
    header = json.dumps([(name, counts[name].shape) for name in names]).encode()
    return b"".join([header, b"\n", *(np.asarray(counts[n], "<i8").tobytes() for n in names)])


def _unpacked(packed: bytes) -> Counts:
    header, _, body = packed.partition(b"\n")
    numbers, counts = np.frombuffer(body, "<i8").astype(np.int64), {}
    for name, shape in json.loads(header):
        size = math.prod(shape)
        counts[name], numbers = numbers[:size].reshape(shape), numbers[size:]
    return counts


def is_journal(path: Path) -> bool:
    """Whether a file is a journal, or the start of one that a run died in making."""
    try:
        with contextlib.closing(sqlite3.connect(path, timeout=0)) as database:
            tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
            return {name for (name,) in tables} <= {"played", "signatures"}
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorname == "SQLITE_BUSY"


class Journal:
    """Notes are held in memory until `commit`. Jobs are known by `contents.key_of`."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._played: dict[tuple[str, int], Played] = {}
        self._signatures: dict[str, Signature] = {}
        with self._explaining():
            self._database = sqlite3.connect(path, timeout=0.2)
            try:
                self._database.executescript(
                    f"PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; {_SCHEMA} COMMIT;"
                )
            except BaseException:
                self.close()
                raise

    def close(self) -> None:
        self._database.close()

    def clear(self) -> None:
        with self._explaining():
            self._database.executescript("DELETE FROM played; DELETE FROM signatures; VACUUM;")

    def recall(self, job: str, deals: int) -> Played:
        """The most that was played of a job, up to `deals`."""
        query = "SELECT deals, counts FROM played WHERE job = ? AND deals <= ? ORDER BY deals DESC"
        with self._explaining():
            row = self._database.execute(f"{query} LIMIT 1", (job, deals)).fetchone()
            return Played(row[0], _unpacked(zlib.decompress(row[1]))) if row else NOTHING

    def note(self, job: str, played: Played, answer: bool) -> None:
        """An answer is kept for good, since resuming asks for it again. Other notes replace."""
        self._played[job, played.deals if answer else _UNDER_WAY] = played
        if answer:
            self._played.pop((job, _UNDER_WAY), None)

    def signature(self, job: str) -> Signature | None:
        with self._explaining():
            query = "SELECT first, end, digest FROM signatures WHERE job = ?"
            row = self._database.execute(query, (job,)).fetchone()
        return Signature(*row) if row else None

    def sign(self, job: str, signature: Signature) -> None:
        self._signatures[job] = signature

    def commit(self) -> None:
        rows = (
            (job, asked, played.deals, zlib.compress(_packed(played.counts), 1))
            for (job, asked), played in self._played.items()
        )
        signatures = [(job, *signature) for job, signature in self._signatures.items()]
        with self._explaining(), self._database as database:
            database.executemany("REPLACE INTO played VALUES (?, ?, ?, ?)", rows)
            database.executemany("REPLACE INTO signatures VALUES (?, ?, ?, ?)", signatures)
        self._played, self._signatures = {}, {}

    @contextlib.contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, zlib.error) as error:
            cause = getattr(error, "sqlite_errorname", "")
            if cause.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
                raise SeasimError(
                    f"another seasim is writing to {self._path.parent}; "
                    "wait for it, or choose another folder"
                ) from None
            if isinstance(error, sqlite3.OperationalError) and cause != "SQLITE_ERROR":
                raise Suspended(f"cannot write {self._path}: {error}") from None
            raise SeasimError(
                f"{self._path} is damaged; delete it, and resuming will start from the first deal"
            ) from None
