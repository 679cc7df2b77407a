"""A run folder: claiming one, checkpointing into it, and saving the result."""

import contextlib
import itertools
import math
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from seasim.running.files import JOURNAL, MANIFEST, RESULT, check_writable, read_json, write_json
from seasim.running.journal import Journal, is_journal
from seasim.running.manifest import MANIFEST_FORMAT
from seasim.running.result import RESULT_FORMAT
from simulator.errors import SeasimError

CHECKPOINT_SECONDS = 1.0
CHECKPOINT_SHARE = 0.02  # of the time, at most: slow checkpoints are made less often
_REPORT = ("report.pdf", "charts", "tables")


@dataclass(frozen=True)
class Fresh:
    """A folder of a new name, to be made inside the first of `parents` that allows it."""

    parents: tuple[Path, ...]

    def make(self, kind: str) -> Path:
        name = f"{kind}-{time.strftime('%Y%m%d-%H%M%S')}"
        for parent in self.parents:
            with contextlib.suppress(OSError):
                for number in itertools.count(1):
                    parent.mkdir(exist_ok=True)
                    path = parent / (name if number == 1 else f"{name}-{number}")
                    # Another run may take the name, or tidy the empty parent away.
                    with contextlib.suppress(FileExistsError, FileNotFoundError):
                        path.mkdir()
                        return path
        raise SeasimError(f"cannot make a folder in {self.parents[0]}; choose a place with --out")


class Folder:
    """A run folder that this process alone may write to, until `close`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.journal = Journal(path / JOURNAL)
        self.manifest: dict[str, Any] = {}
        self.seconds = _seconds_in(_saved(path / MANIFEST))  # of simulation, over all attempts
        self._due = time.monotonic() + CHECKPOINT_SECONDS

    def close(self) -> None:
        self.journal.close()

    @classmethod
    def claim(cls, path: Path, overwrite: bool) -> "Folder":
        """Take `path` for a new run, removing an earlier one only if that was asked for."""
        check_writable(path, "--out")
        _refuse_foreign(path)
        path.mkdir(parents=True, exist_ok=True)
        folder = cls(path)
        try:
            if not overwrite and ((path / MANIFEST).exists() or (path / RESULT).exists()):
                raise SeasimError(
                    f"{path} already holds a run; choose another --out, replace it with "
                    "--overwrite, or go on with `seasim resume`"
                )
            _remove_result(path)
            (path / MANIFEST).unlink(missing_ok=True)
            folder.journal.clear()
            folder.seconds = 0.0
        except BaseException:
            folder.close()
            raise
        return folder

    def result(self) -> dict[str, Any] | None:
        return _saved(self.path / RESULT)

    def has_manifest(self) -> bool:
        return (self.path / MANIFEST).exists()

    def checkpoint_is_due(self) -> bool:
        return time.monotonic() >= self._due

    def checkpoint(self, deals: int, seconds: float, result: dict[str, Any] | None) -> None:
        """Resuming relies on the journal alone, so the manifest's progress may lag behind it."""
        started, self.seconds = time.monotonic(), seconds
        self.journal.commit()
        if result:
            self._save(result)
        finished = result is not None and not result.get("partial")
        progress = {"finished": finished, "deals": deals, "seconds": seconds}
        write_json(self.path / MANIFEST, self.manifest | {"progress": progress})
        cost = time.monotonic() - started
        self._due = started + max(CHECKPOINT_SECONDS, cost / CHECKPOINT_SHARE)

    def _save(self, result: dict[str, Any]) -> None:
        """Store a result, and drop the last one's report. A partial one replaces no whole one."""
        earlier = self.result()
        if result.get("partial") and earlier and not earlier.get("partial"):
            return
        _remove_report(self.path, earlier)
        write_json(self.path / RESULT, result)


def discard(path: Path, with_folder: bool) -> None:
    """Remove a run's own files, and perhaps its folder if that empties it."""
    with contextlib.suppress(OSError):
        _remove_result(path)
        for name in (MANIFEST, JOURNAL):
            (path / name).unlink(missing_ok=True)
        if with_folder:
            path.rmdir()


def _seconds_in(manifest: dict[str, Any] | None) -> float:
    match manifest:
        case {"progress": {"seconds": float(seconds)}} if 0 <= seconds < math.inf:
            return seconds
    return 0.0


def _refuse_foreign(path: Path) -> None:
    """Not even `--overwrite` replaces what seasim did not write."""
    taken = [name for name in (MANIFEST, RESULT, *_REPORT) if (path / name).exists()]
    if (path / JOURNAL).exists() and not is_journal(path / JOURNAL):
        taken.append(JOURNAL)
    if taken and not _saved(path / MANIFEST) and not _saved(path / RESULT):
        raise SeasimError(
            f"{path / taken[0]} is not from a seasim run, and would be replaced; "
            "choose another --out"
        )


def _saved(file: Path) -> dict[str, Any] | None:
    """A manifest or a result, if it is there and readable."""
    try:
        return read_json(file, RESULT_FORMAT if file.name == RESULT else MANIFEST_FORMAT)
    except SeasimError:
        return None


def _remove_result(path: Path) -> None:
    _remove_report(path, _saved(path / RESULT))
    (path / RESULT).unlink(missing_ok=True)


def _remove_report(path: Path, result: dict[str, Any] | None) -> None:
    """Remove just the files that the report of `result` consists of."""
    pdf, charts, tables = (path / name for name in _REPORT)
    if result is None or not (pdf.exists() or tables.exists()):
        return
    from reports.document import document_for

    try:
        document = document_for(result)
    except (LookupError, TypeError, ValueError):  # damaged, so its files cannot be told
        return
    for file in (
        pdf,
        *(path / Path(name).name for name in document.attachments),
        *(charts / Path(c.name + end).name for c in document.charts for end in (".png", ".svg")),
        *(tables / Path(f"{table.name}.csv").name for table in document.tables),
    ):
        file.unlink(missing_ok=True)
    for part in (charts, tables):
        with contextlib.suppress(OSError):
            part.rmdir()
