"""From the bytes of a file to the records of the Board Game Arena games in it."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from seasim.importing import pages
from seasim.importing.archive import Archive
from seasim.importing.log import SAVE_THE_REPLAY, NoGame
from seasim.importing.log_text import LogLine, LogText, games_told
from seasim.importing.replays import SavedReplay, replays_in, site_error
from seasim.records.completion import Record
from seasim.records.header import find_seat
from simulator.errors import SeasimError

_IN_A_FRAME = (
    'its game is in a frame, which is not in this file; save the page as "Webpage, Complete" and '
    'import it with the folder that comes with it, or save the frame alone ("This Frame" in '
    "Firefox's right-click menu)"
)
_WITHOUT_SCRIPTS = (
    "it has no game, since Chrome leaves a replay's data out of a single file; let the replay run "
    'to its end before you save it, or save it on a computer as "Webpage, Complete"'
)
_MISFIT = "the moves do not fit the table's options, so the rules follow from the moves."
_TOO_LONG = f"it holds no replay, and is too long for a log; {SAVE_THE_REPLAY}"
_ERROR_PAGE = re.compile(
    r"bga_fatal_error_descr[^<>]{0,200}>\s*([^<\s][^<]*)|>\s*(You have reached a limit[^<]*)"
)


class LoggedGame(NamedTuple):
    record: Record
    notices: list[str]


def read_games(
    data: bytes, me: str | None = None, path: Path | None = None
) -> list[LoggedGame | SeasimError]:
    """Each game, or why it cannot be read. There is at least one of either."""
    try:
        texts = pages.documents(data, path)
    except SeasimError as error:
        return [error]
    if not any(text.strip() for text in texts):
        return [SeasimError(f"it is empty; {SAVE_THE_REPLAY}")]
    found = [game for text in texts for game in _of_replays(text, me)]
    if not _telling(found):
        room = pages.MAX_TEXT
        for text in sorted(texts, key=len):
            room -= len(text)
            found += _of_text(text, me) if room >= 0 else [NoGame(_TOO_LONG)]
    if telling := _telling(found):
        return telling
    if refusal := next(filter(None, map(_ERROR_PAGE.search, texts)), None):
        return [site_error(refusal[1] or refusal[2])]
    if re.search(r"(?im)^ *players *:", texts[0][:2000]):
        return [NoGame("it seems to be typed notes, which `seasim review` reads with no import")]
    if pages.is_mhtml(data):
        return [SeasimError(_WITHOUT_SCRIPTS)]
    return [SeasimError(_IN_A_FRAME)] if pages.frames_of(texts[0]) else found[:1]


def _telling(found: list[LoggedGame | SeasimError]) -> list[LoggedGame | SeasimError]:
    return [each for each in found if not isinstance(each, NoGame)]


def _tried(read: Callable[[], LoggedGame]) -> LoggedGame | SeasimError:
    try:
        return read()
    except SeasimError as error:
        return error


def _of_replays(text: str, me: str | None) -> list[LoggedGame | SeasimError]:
    return [
        each if isinstance(each, SeasimError) else _tried(partial(_of_replay, each, me))
        for each in replays_in(text)
    ]


def _of_replay(replay: SavedReplay, me: str | None) -> LoggedGame:
    archive = Archive(replay)
    record, notices = _under_the_options_that_fit(archive, replay)
    details = {"started": archive.started, "bga_table": replay.table}
    record |= {key: value for key, value in details.items() if value}
    if me is not None:
        try:
            record["me"] = find_seat(me, record["names"])
        except SeasimError as error:
            notices.append(str(error))
    return LoggedGame(record, notices)


def _under_the_options_that_fit(archive: Archive, replay: SavedReplay) -> LoggedGame:
    """Those that the page states, unless only others fit the moves."""
    readings, refusal = [], None
    for log in [archive, *([Archive(replay._replace(stated={}))] if replay.stated else [])]:
        try:
            record, notices, whole = log.record()
        except SeasimError as error:
            refusal = error
            continue
        if whole:
            return LoggedGame(record, [_MISFIT] * (log is not archive) + notices)
        readings.append(LoggedGame(record, notices))
    if refusal and not readings:
        raise refusal
    return readings[0]


def _of_text(text: str, me: str | None) -> list[LoggedGame | SeasimError]:
    def read(lines: list[LogLine]) -> LoggedGame:
        return LoggedGame(*LogText(lines, me).record()[:2])

    plain = pages.without_markup(text)
    if plain is not text and (shown := _telling(_of_replays(plain, me))):
        return shown  # JSON, saved as the browser showed it
    try:
        return [_tried(partial(read, lines)) for lines in games_told(plain)]
    except SeasimError as error:
        return [error]
