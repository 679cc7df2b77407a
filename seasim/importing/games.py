"""`seasim import`: adding the games of some files to a file of records, each once."""

import gzip
import hashlib
import json
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import asdict, dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import Any

from seasim.importing.archive import read_archive
from seasim.importing.log_text import SAVE_THE_REPLAY, LogText
from seasim.reading.card_text import items_of
from seasim.records.completion import checked
from seasim.records.draft import Draft
from seasim.records.files import read_records
from seasim.records.header import RecordError, find_seat
from seasim.records.notation import read_move
from seasim.running.files import check_writable, path_of
from simulator.errors import SeasimError
from simulator.events import Event
from simulator.observations import Verb
from simulator.rules import Rules
from simulator.writing import write_whole
from strategies.text_files import FileName, decode, unreadable

MAX_BYTES = 64 << 20  # a long match's replay page has about 3 MB
MAX_TEXT = 8 << 20  # a page without a replay in it is slower to read
_OPENING = 8  # the face-up moves that tell two games apart

Record = dict[str, Any]


@dataclass
class ImportedGame:
    """What became of one file.

    Attributes:
        status: "added"; "replaced", if it says more than the stored record of that game; "known",
            if it does not; or "failed", and then `error` says why.
        match: its number in the file of records, from 1.
        notices: where the game breaks off or departs from the rules.
    """

    file: str
    status: str = "failed"
    match: int | None = None
    record: Record | None = None
    notices: list[str] = field(default_factory=list)
    error: str | None = None

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints for it."""
        return {key: value for key, value in asdict(self).items() if key != "record"}


def import_games(
    files: FileName | Iterable[FileName], out: FileName | None = None, *, me: str | None = None
) -> list[ImportedGame]:
    """Read finished Board Game Arena games. A file that cannot be read does not stop the others.

    Args:
        files: saved replay pages, their JSON, or the text of a player's log; "-" is standard input.
        out: a file of records to add them to, which may be new. Without it, nothing is written.
        me: your name there, which makes yours the seat that `review` judges.
    """
    paths = [path_of(file, "a file to import") for file in items_of(files)]
    target = None if out is None else path_of(out, "the file of records")
    library = _Library(target)
    games = [ImportedGame(str(path)) for path in paths]
    for game in games:
        try:
            game.record, game.notices = read_game(_text_of(game.file), me)
            game.status, game.match = library.add(game.record)
        except SeasimError as error:
            game.error = str(error)
    if target and any(game.status in ("added", "replaced") for game in games):
        library.write(target)
    return games


def read_game(text: str, me: str | None = None) -> tuple[Record, list[str]]:
    """The record of the game in a text, as far as it follows the rules, and any notices."""
    if not text.strip():
        raise SeasimError(f"it is empty; {SAVE_THE_REPLAY}")
    archive = read_archive(text)
    if archive is None and len(text) > MAX_TEXT:
        raise SeasimError(f"it holds no replay, and is too long for a log; {SAVE_THE_REPLAY}")
    log = archive or LogText(_without_markup(text), me)
    viewer = log.viewer if isinstance(log, LogText) else None
    record, fault = _furthest(log.draft, viewer)
    kept = "The game is kept up to there"
    if fault or log.notice:
        notices = [f"{fault or log.notice}. {kept}."]
    elif "winners" not in record and "conceded" not in record:
        notices = [
            f"the log breaks off in round {len(record['rounds'])}, after {log.last}. {kept}."
        ]
    else:
        notices = []
    if archive and archive.started:
        record["started"] = archive.started
    if archive and len(log.draft.rounds) == 1 and "pepper" not in record["expansions"]:
        notices.append("a log of one round does not say whether it had an event; none is assumed.")
    if archive and me is not None:
        try:
            record["me"] = find_seat(me, record["names"])
        except SeasimError as error:
            notices.append(str(error))
    return record, notices


def _text_of(file: str) -> str:
    try:
        with nullcontext(sys.stdin.buffer) if file == "-" else open(file, "rb") as source:
            data = source.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise unreadable("it", error) from None
    if len(data) > MAX_BYTES:
        raise SeasimError(f"it is larger than {MAX_BYTES:,} bytes; is it the right file?")
    return decode(data, "it")


def _without_markup(text: str) -> str:
    """The log of a saved game page has the lines that the panel hides."""
    if not re.match(r"\s*<", text):
        return text
    from bs4 import BeautifulSoup

    page = BeautifulSoup(re.sub(r"\s+", " ", text), "html.parser")
    for block in page(["div", "p", "li", "br"]):
        block.insert_before("\n")
        block.insert_after("\n")
    return (page.find(id="logs") or page).get_text()


def _readings(draft: Draft, viewer: int | None) -> Iterator[Record]:
    """No log states its target, which may be doubled, nor the event of a match of one round."""
    rules = draft.rules
    for target in (None, 2 * rules.target_for(len(draft.names))):
        yield draft.record(viewer, replace(rules, target=target))
    if viewer is None and draft.rounds and draft.rounds[0].get("event") is None:
        pepper = Rules(sorted({*rules.expansions, "pepper"}), rules.edition)
        for event in Event:
            first = draft.rounds[0] | {"event": event.label, "held": [None] * len(draft.names)}
            yield draft.record(viewer, pepper) | {"rounds": [first]}


def _furthest(draft: Draft, viewer: int | None) -> tuple[Record, RecordError | None]:
    """The record under the rules that fit it best, cut short at its first fault if it has one."""
    for entry in draft.rounds:
        if None in entry.get("totals", ()):  # the log stops between two scores
            del entry["totals"]
    faults, fitting = [], []
    for record in _readings(draft, viewer):
        try:
            fitting.append(checked(record))
        except RecordError as error:
            faults.append((error, record))
        if fitting and len(faults) < 2:
            return fitting[0], None
    if len(fitting) == 1 and len(draft.rounds) == 1:
        return fitting[0], None
    fault, record = max(faults[:2], key=lambda each: (each[0].round or 0, each[0].move or 0))
    return _up_to(fault, record), fault


def _up_to(fault: RecordError, record: Record) -> Record:
    *whole, last = record["rounds"][: fault.round] or [{}]
    moves = last.get("moves", [])[: fault.move - 1 if fault.move else None]
    partial = {key: last[key] for key in ("event", "held", "piles") if key in last}
    record = {key: value for key, value in record.items() if key != "conceded"}
    for rounds in ([*whole, partial | {"moves": moves}], whole):
        try:
            return checked(record | {"rounds": rounds})
        except RecordError:
            continue
    raise fault


class _Library:
    """The lines of a file of records. Those that are there already are kept as they are."""

    def __init__(self, path: Path | None) -> None:
        self._lines: list[str] = []
        self._known: dict[str | None, tuple[int, tuple[int, ...]]] = {}
        if path is None:
            return
        check_writable(path.parent, "--out")
        if path.exists() and (path.is_dir() or path.stat().st_size):
            for stored in read_records(path):
                record = None if stored.is_notes else stored.parse()
                if not isinstance(record, dict) or "rounds" not in record:
                    raise SeasimError(f"{path} is not a file of JSON records; choose another --out")
                self._lines.append(stored.text)
                if (identity := game_id(record)) is not None:
                    self._known[identity] = len(self._lines), extent(record)

    def add(self, record: Record) -> tuple[str, int]:
        """A record that replaces another keeps the user's seat, unless it names a new one."""
        identity = game_id(record)
        number, known = self._known.get(identity, (len(self._lines) + 1, ()))
        stored = json.loads(self._lines[number - 1]) if known else {}
        seat = stored.get("viewer", stored.get("me"))
        if seat is not None and "viewer" not in record:
            record.setdefault("me", seat)
        if (extent(record), record.get("me", seat) != seat) <= (known, False):
            return "known", number
        self._lines[number - 1 : number] = [json.dumps(record, separators=(",", ":"))]
        self._known[identity] = number, extent(record)
        return "replaced" if known else "added", number

    def write(self, path: Path) -> None:
        data = "".join(f"{line}\n" for line in self._lines).encode()
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, gzip.compress(data) if path.suffix.lower() == ".gz" else data)


def game_id(record: Record) -> str | None:
    """A name that every log of one game gets. None for a record without players' names."""
    try:
        first = record["rounds"][0]
        moves = (read_move(text) for text in first["moves"])
        face_up = (move.cards[-1] for move in moves if move.verb in (Verb.TAKE, Verb.DRAW))
        opening = json.dumps([record["names"], first["piles"], list(islice(face_up, _OPENING))])
    except (LookupError, TypeError, SeasimError):
        return None
    return hashlib.sha256(opening.encode()).hexdigest()[:16]


def extent(record: Record) -> tuple[int, ...]:
    """How much a record says. Logs differ in whether they show the last go's end."""
    rounds = [entry for entry in record["rounds"] if isinstance(entry, dict)]
    moves = sum(not str(m).endswith("end") for entry in rounds for m in entry.get("moves") or ())
    return (
        moves,
        "winners" in record or "conceded" in record,
        "viewer" not in record,
        "me" in record,
    )
