"""The file of records that games are added to. What is in it already stays, byte for byte."""

import contextlib
import glob
import gzip
import json
import os
import zlib
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock

from seasim.importing.sameness import Likeness, combined, most_like
from seasim.records.completion import Record
from seasim.records.files import GZIP, read_records
from seasim.running.files import check_writable
from simulator.errors import SeasimError
from simulator.writing import write_whole
from strategies.text_files import decode

_BLANKS = b" \t\r\x1a\xef\xbb\xbf"


class Records:
    """Lines of JSON. Only those played on Board Game Arena can be a game that is imported."""

    def __init__(self, lines: list[bytes]) -> None:
        self.lines, self.changed, self._count = lines, False, 0
        self._games: dict[int, tuple[int, Record]] = {}  # by number: its line, and itself
        for at, line in enumerate(lines):
            if text := line.strip(_BLANKS):
                record, self._count = json.loads(decode(text, "it")), self._count + 1
                if not all(isinstance(entry, dict) for entry in record["rounds"]):
                    raise ValueError
                lists = [record.get("expansions"), record["rounds"]]
                lists += [entry.get("moves") for entry in record["rounds"]]
                if record.get("rules") == "bga" and all(isinstance(each, list) for each in lists):
                    self._games[self._count] = at, record
        self._marks = {number: Likeness.of(record) for number, (_, record) in self._games.items()}

    def add(self, record: Record) -> tuple[str, int, Record]:
        """What became of it, its number from 1, and the record as it is now stored."""
        for number, (at, old) in self._games.items():
            if both := combined(old, record):
                if both != old:
                    self._put(number, at, both)
                return "known" if both == old else "replaced", number, both
        self._count += 1
        self._put(self._count, len(self.lines), record)
        return "added", self._count, record

    def most_like(self, number: int) -> int | None:
        """An earlier game that may be the same, although the two records disagree."""
        earlier = {other: marks for other, marks in self._marks.items() if other < number}
        return most_like(self._games[number][1], earlier)

    def _put(self, number: int, at: int, record: Record) -> None:
        self.lines[at : at + 1] = [json.dumps(record, separators=(",", ":")).encode()]
        self._games[number], self.changed = (at, record), True
        self._marks[number] = Likeness.of(record)


def check(path: Path) -> None:
    real = Path(os.path.realpath(path))
    check_writable(real.parent, "--out")
    if str(path) == "-" or (
        os.path.lexists(real) and not (os.path.isfile(real) and os.access(real, os.W_OK))
    ):
        raise SeasimError(f"{path} is not a file that can be written; choose another --out")


@contextlib.contextmanager
def changing(path: Path) -> Iterator[Records]:
    """Other imports wait meanwhile. It is saved whole or not at all."""
    real = Path(os.path.realpath(path))
    real.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(real.with_name(f".{real.name}.lock")):
        for draft in real.parent.glob(f".{glob.escape(real.name)}.*.draft"):  # of a killed import
            draft.unlink()
        data = real.read_bytes() if real.exists() else b""
        zipped = data.startswith(GZIP) if data else path.suffix.lower() == ".gz"
        try:
            data = gzip.decompress(data) if zipped else data
            encoding = json.detect_encoding(data)
            wide = not encoding.startswith("utf-8")
            records = _records(data.decode(encoding).encode() if wide else data, real)
        except (EOFError, LookupError, OSError, RecursionError, TypeError, ValueError, zlib.error):
            raise SeasimError(
                f"{path} is not a file of JSON records, or is damaged; choose another --out"
            ) from None
        yield records
        if records.changed:
            data = b"".join(line + b"\n" for line in records.lines)
            data = data.decode().encode(encoding) if wide else data
            write_whole(real, gzip.compress(data) if zipped else data)


def _records(data: bytes, path: Path) -> Records:
    try:
        return Records(data.removesuffix(b"\n").split(b"\n") if data else [])
    except (json.JSONDecodeError, TypeError):  # indented records, or a list, become lines
        data.decode()  # nothing may be lost in reading them
        stored = list(read_records(path))
        if stored[0].is_notes:
            raise
        return Records([json.dumps(each.parse()).encode() for each in stored])
