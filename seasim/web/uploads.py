"""From a file or a pasted text to games: records, notes, or a Board Game Arena log."""

import io
import re
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from seasim.advice.reviewing.seats import own_seat
from seasim.importing import pages
from seasim.importing.log import NoGame
from seasim.importing.reading import read_games
from seasim.importing.sameness import Likeness, combined, most_like, play_of, with_own_keys
from seasim.records.completion import Record, checked
from seasim.records.files import Stored, records_in
from seasim.records.header import RecordError, names_of, read_header, seats_named
from seasim.web import games
from seasim.web.library import Library, Saved
from simulator.errors import SeasimError

MOST_AT_ONCE = 200
_MOST_NOTICES = 10
_NOT_A_GAME = (
    "this is not a game that seasim can read. It takes its own records, typed notes that start "
    "like 'Players: Ann, Bob', and a saved Board Game Arena replay, or its full log in English"
)


class _Upload(NamedTuple):
    record: Record
    typed: bool = False  # then even a shorter version may be the right one


def import_upload(library: Library, upload: bytes, me: str | None) -> dict[str, Any]:
    """Each game is "added", "known", or "replaced" a record that said less.

    One that is added although it is much `like` an earlier import may be its correction.
    """
    uploads, notices = _games_in(pages.unpacked(io.BytesIO(upload)), me)
    with library.alone():
        kept = games.listing(library).games
        earlier = {
            saved.id: Likeness.of(saved.record) for saved in kept if saved.kind == "imported"
        }
        told = [_store(library, kept, each, me) for each in uploads]
        listed = {saved.id: saved for saved in games.listing(library).games}
    numbers, results = games.numbers(list(listed.values())), []
    for status, saved in told:
        like = listed.get(most_like(saved.record, earlier) or "") if status == "added" else None
        about = [each and games.summary(each, numbers.get(each.id)) for each in (saved, like)]
        results.append({"status": status, "game": about[0], "like": about[1]})
    if more := len(notices[_MOST_NOTICES:]):
        notices[_MOST_NOTICES:] = [f"there are {more} more notices"]
    return {
        "games": [saved.id for _, saved in told],
        "added": sum(status == "added" for status, _ in told),
        "results": results,
        "notices": notices,
    }


def replace(library: Library, name: str, correction: str) -> None:
    """The first game takes the record of the second, and keeps its date and what was solved."""
    with library.alone():
        new = library[correction]
        with library.changing(name) as saved:
            if name == correction or {saved.kind, new.kind} != {"imported"}:
                raise SeasimError("only one imported game can replace another")
            saved.record = with_own_keys(new.record, saved.record)
            saved.seat = saved.seat if new.seat is None else new.seat
            saved.seat = None if (saved.seat or 0) >= new.record["players"] else saved.seat
            saved.puzzles = new.puzzles | {k: t for k, t in saved.puzzles.items() if t.solved}
        library.delete(correction)


def _store(
    library: Library, kept: list[Saved], upload: _Upload, me: str | None
) -> tuple[str, Saved]:
    record, seat = upload.record, _seat_in(upload.record, me)
    for at, old in enumerate(kept):
        both = combined(old.record, record)
        if both is None or (upload.typed and play_of(both) != play_of(record)):
            continue
        if old.kind != "imported":
            if play_of(both) == play_of(old.record):
                return "known", old
            continue
        seat = old.seat if seat is None or (me is None and old.seat is not None) else seat
        if seat == old.seat and both | {"me": seat} == old.record | {"me": seat}:
            return "known", old
        with library.changing(old.id) as kept[at]:
            kept[at].record, kept[at].seat = both, both.get("viewer", seat)
        return "replaced", kept[at]
    kept.append(library.add(Saved(kind="imported", seat=seat, record=record)))
    return "added", kept[-1]


def _games_in(data: bytes, me: str | None) -> tuple[list[_Upload], list[str]]:
    """A faulty game gets a notice, and does not stop the others."""
    if not data.strip():
        raise SeasimError("there is nothing in it")
    uploads, notices = [], []
    if stored := _stored_in(data):
        for one in stored[:MOST_AT_ONCE]:
            try:
                if isinstance(one, RecordError):
                    raise one
                record = one.parse()
                # Before it is replayed, which would switch the cards under other requests.
                if isinstance(record, dict) and "variant" in str(record.get("house_rules")):
                    read_header(record).rules.refuse_variant("the page", "use `seasim replay`")
                whole = with_own_keys(checked(record, one.number), record)
                uploads.append(_Upload(_storable(whole), one.is_notes))
            except SeasimError as error:
                notices.append(f"a game could not be read: {error}")
        if stored[MOST_AT_ONCE:]:
            notices.insert(0, f"only the first {MOST_AT_ONCE} games of a file are taken")
    else:
        for game in read_games(data, me):
            try:
                if isinstance(game, SeasimError):
                    raise game
                uploads.append(_Upload(_storable(game.record)))
                notices += game.notices
            except SeasimError as error:
                notices.append(_NOT_A_GAME if isinstance(error, NoGame) else str(error))
    if not uploads:
        raise SeasimError(notices[-1])
    return uploads, notices


def _storable(record: Record) -> Record:
    """As it will be read back. Keys that no rule checks can hold anything."""
    try:
        stored = Saved(kind="imported", seat=None, record=record).model_dump_json()
        return Saved.read(stored.encode()).record
    except ValueError:
        raise SeasimError("it has a broken character, or a key that is nested too deeply") from None


def _stored_in(data: bytes) -> list[Stored | RecordError]:
    """Nothing unless they are seasim's own records, or notes."""
    if pages.is_mhtml(data) or re.match(rb"bplist|\W*<", data[:100]):
        return []
    found: list[Stored | RecordError] = []
    try:
        for stored in islice(records_in(io.BytesIO(data), "the file"), MOST_AT_ONCE + 1):
            found.append(stored)
    except SeasimError as error:
        found.append(RecordError(str(error)))
    ours = (isinstance(one, Stored) and (one.is_notes or '"rounds"' in one.text) for one in found)
    return found if any(ours) else []


def _seat_in(record: Record, me: str | None) -> int | None:
    header = read_header(record)
    named = seats_named(me, names_of(record, header.players) or []) if me else []
    if named and header.viewer is None:
        return named[0]
    with suppress(SeasimError):
        return own_seat(record, header)
    return None
