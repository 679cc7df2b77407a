"""`--record FILE`: the records of all a run's matches, in one file that survives resuming."""

import gzip
import os
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

import numpy as np

from seasim.running.files import JOURNAL, MANIFEST, RESULT, check_writable
from seasim.running.jobs import Counts, LineupJob, Stop
from seasim.running.journal import NOTHING, Played
from seasim.running.recording import record_lines
from simulator.errors import SeasimError
from simulator.writing import naming

_READ_BYTES = 2**20


@dataclass(frozen=True)
class Transcripts(LineupJob):
    """A job that returns the bytes of its matches' records."""

    def play(self, first: int, end: int, stop: Stop) -> Counts:
        lines = record_lines(
            self.contenders, self.rules, self.seed, first, end, stop, self.fresh_deals
        )
        return {"lines": np.frombuffer(lines, np.uint8)}


@dataclass(frozen=True)
class RecordFile:
    """JSON Lines. If its name ends in .gz, each block is a gzip member, which readers join up.

    A mark is the file's length and CRC, so a file that somebody has replaced is never cut.
    """

    block: ClassVar[int] = 64

    path: Path
    job: Transcripts

    def check(self, overwrite: bool) -> None:
        path = self.path
        if path.name in (MANIFEST, JOURNAL, RESULT, "-") or (path.exists() and not path.is_file()):
            raise SeasimError(f"cannot record to {path}; name a file, such as games.jsonl.gz")
        check_writable(path.parent, "--record", path.name)
        if path.exists() and path.stat().st_size and not overwrite:
            raise SeasimError(f"{path} exists; choose another --record, or add --overwrite")

    def files(self) -> list[Path]:
        return [self.path]

    def rewind(self, written: Played) -> Played:
        if not written.deals or not self.path.exists():
            return NOTHING
        length, expected = written.counts["mark"].tolist()
        with self.path.open("rb") as file:
            crc = 0
            while piece := file.read(min(_READ_BYTES, length - file.tell())):
                crc = zlib.crc32(piece, crc)
            if (file.tell(), crc) != (length, expected):
                raise self._replaced()
        return written

    def write(self, written: Played, pieces: Sequence[Counts]) -> Counts:
        length, crc = written.counts["mark"].tolist() if written.deals else (0, 0)
        content = b"".join(piece["lines"].tobytes() for piece in pieces)
        if not length:
            self._refuse_other_content(content)
        if self._zipped:
            content = gzip.compress(content, 4, mtime=0)
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with naming(self.path), self.path.open("ab") as file:
            file.truncate(length)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        return {"mark": np.array([length + len(content), zlib.crc32(content, crc)])}

    @property
    def _zipped(self) -> bool:
        return self.path.suffix.lower() == ".gz"

    def _refuse_other_content(self, lines: bytes) -> None:
        """Before the first mark, the file can hold only the start of these same records."""
        if not self.path.exists():
            return
        first = lines[: lines.index(b"\n")]
        with self.path.open("rb") as file:
            start = file.read(_READ_BYTES)
        try:
            start = zlib.decompressobj(31).decompress(start, len(first)) if self._zipped else start
        except zlib.error:
            raise self._replaced() from None
        if not first.startswith(start[: len(first)]):
            raise self._replaced()

    def _replaced(self) -> SeasimError:
        return SeasimError(
            f"{self.path} is not as this run left it; move it away, and resuming will write it anew"
        )
