"""`seasim import`: adding the games of some files to a file of records, each once."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from seasim.importing import pages, record_file
from seasim.importing.log import SAVE_THE_REPLAY
from seasim.importing.reading import read_games
from seasim.reading.card_text import items_of
from seasim.records.completion import Record
from seasim.running.files import path_of
from simulator.errors import SeasimError, listed
from simulator.rules import Rules
from strategies.text_files import FileName


@dataclass
class ImportedGame:
    """What became of one game, or of a file in which none could be read.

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
        files: saved replay pages, their JSON, the text of a player's log, or folders of those;
            "-" is standard input.
        out: a file of records to add them to, which may be new. Without it, nothing is written.
        me: your name there, which makes yours the seat that `review` judges.
    """
    paths = [path_of(file, "a file to import") for file in items_of(files)]
    target = None if out is None else path_of(out, "the file of records")
    if target:
        record_file.check(target)
    with Rules().in_force():
        games = [game for path in paths for game in _games_at(path, me, target)]
    if not any(game.record for game in games):
        return games
    with record_file.changing(target) if target else nullcontext(record_file.Records([])) as stored:
        for game in games:
            if game.record:
                game.status, game.match, game.record = stored.add(game.record)
                if game.status == "added" and (like := stored.most_like(game.match)):
                    game.notices.append(f"it is much like match {like}, but differs; both stay.")
    return games


def _games_at(path: Path, me: str | None, target: Path | None) -> Iterator[ImportedGame]:
    files = [path]
    if os.path.isdir(path) and str(path) != "-":
        out = target and os.path.realpath(target)
        files = [file for file in pages.files_in(path) if os.path.realpath(file) != out]
    if not files:
        kinds = listed(pages.SUFFIXES, "or")
        yield ImportedGame(str(path), error=f"the folder has no file that ends in {kinds}")
    for file in files:
        try:
            if str(file) == "-":
                found = read_games(pages.unpacked(sys.stdin.buffer), me)
            elif re.match(r"https?:[/\\]", str(file)):
                raise SeasimError(f"seasim asks nothing of the site; {SAVE_THE_REPLAY}")
            else:
                found = read_games(pages.read_file(file), me, file)
        except SeasimError as error:
            found = [error]
        for number, game in enumerate(found, 1):
            if isinstance(game, SeasimError):
                which = f"game {number} of {len(found)}: " if found[1:] else ""
                yield ImportedGame(str(file), error=f"{which}{game}")
            else:
                yield ImportedGame(str(file), record=game.record, notices=game.notices)
