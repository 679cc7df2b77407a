"""From a file or a pasted text to games: records, notes, or a Board Game Arena log."""

import gzip
import io
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Any

from seasim.advice.reviewing.seats import own_seat
from seasim.importing.games import extent, game_id, read_game
from seasim.records.completion import checked
from seasim.records.files import Stored, read_records
from seasim.records.header import RecordError, names_of, read_header, seats_named
from seasim.web.guard import MAX_UPLOAD
from seasim.web.library import Library, Saved
from simulator.errors import SeasimError
from strategies.text_files import decode

MOST_AT_ONCE = 200
_MOST_NOTICES = 10
_GZIP = b"\x1f\x8b"
_NOT_A_GAME = (
    "this is not a game that seasim can read. It takes its own records, typed notes that start "
    "like 'Players: Ann, Bob', and a saved Board Game Arena replay, or its full log in English"
)
_OF_NO_GAME = ("not a text file", "not a Sea Salt & Paper log", "has no game log", "seasim record")

Record = dict[str, Any]


def import_upload(library: Library, upload: bytes, me: str | None) -> dict[str, Any]:
    """Add each game once. One that is faulty gets a notice, and does not stop the others."""
    records, notices = _games_in(_unpacked(upload), me)
    kept = {_identity(saved.record): saved for saved in library.all()[0]}
    ids, added = [], 0
    for record in records:
        identity, seat = _identity(record), _seat_in(record, me)
        if identity not in kept:
            kept[identity] = library.add(Saved(kind="imported", seat=seat, record=record))
            added += 1
        elif kept[identity].kind == "imported":
            with library.changing(kept[identity].id) as saved:
                if extent(record) > extent(saved.record):
                    saved.record, saved.seat = record, saved.seat if seat is None else seat
        ids.append(kept[identity].id)
    return {"games": ids, "added": added, "notices": notices[:_MOST_NOTICES]}


@contextmanager
def as_file(upload: bytes) -> Iterator[Path]:
    """So that it is read as the commands read one."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "upload")
        path.write_bytes(_unpacked(upload))
        try:
            yield path
        except SeasimError as error:
            raise SeasimError(str(error).replace(str(path), "the file")) from None


def _unpacked(upload: bytes) -> bytes:
    if upload.startswith(_GZIP):
        try:
            upload = gzip.GzipFile(fileobj=io.BytesIO(upload)).read(MAX_UPLOAD + 1)
        except (EOFError, OSError, zlib.error):
            raise SeasimError("the file is cut short or damaged") from None
    if len(upload) > MAX_UPLOAD or upload.startswith(_GZIP):
        raise SeasimError(
            f"the file unpacks to more than the {MAX_UPLOAD >> 20} MiB that the page takes"
        )
    return upload


def _games_in(data: bytes, me: str | None) -> tuple[list[Record], list[str]]:
    if not data.strip():
        raise SeasimError("there is nothing in it")
    stored = _stored_in(data)
    if not stored:
        try:
            record, notices = read_game(decode(data, "it"), me)
        except SeasimError as error:
            of_no_game = any(words in str(error) for words in _OF_NO_GAME)
            raise SeasimError(_NOT_A_GAME if of_no_game else str(error)) from None
        return [record], notices
    records, notices = [], []
    if stored[MOST_AT_ONCE:]:
        notices.append(f"only the first {MOST_AT_ONCE} games of a file are taken")
    for one in stored[:MOST_AT_ONCE]:
        try:
            records.append(checked(one.parse(), one.number))
        except RecordError as error:
            notices.append(f"a game could not be read, at {error}")
    if not records:
        raise SeasimError(notices[-1])
    return records, notices


def _stored_in(data: bytes) -> list[Stored]:
    """Nothing unless they are seasim's own records, or notes."""
    with suppress(SeasimError), as_file(data) as path:
        stored = list(islice(read_records(path), MOST_AT_ONCE + 1))
        if stored[0].is_notes or '"rounds"' in stored[0].text:
            return stored
    return []


def _identity(record: Record) -> str | None:
    return game_id({"names": record.get("strategies"), **record})


def _seat_in(record: Record, me: str | None) -> int | None:
    header = read_header(record)
    named = seats_named(me, names_of(record, header.players) or []) if me else []
    if named and header.viewer is None:
        return named[0]
    with suppress(SeasimError):
        return own_seat(record, header)
    return None
