"""A run folder: claiming one, checkpointing into it, and saving the result."""

import contextlib
import itertools
import json
import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from seasim.running.files import JOURNAL, MANIFEST, RESULT, check_writable, read_json, write_json
from seasim.running.journal import Journal, is_journal
from seasim.running.manifest import MANIFEST_FORMAT
from seasim.running.result import RESULT_FORMAT
from simulator.errors import SeasimError
from simulator.writing import removing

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
        self.on_outdated: Callable[[list[Path]], object] | None = None
        saved = _saved(path / MANIFEST) or {}
        self.seconds = _seconds_in(saved)  # of simulation, over all attempts
        self._saved_checksum = saved.get("checksum")
        self._due = time.monotonic() + CHECKPOINT_SECONDS

    def close(self) -> None:
        self.journal.close()

    @classmethod
    def claim(cls, path: Path, overwrite: bool, exports: Sequence[Path] = ()) -> "Folder":
        """Take `path` for a new run. An earlier one and `exports` go only if that was asked for."""
        check_writable(path, "--out")
        refuse_foreign(path)
        path.mkdir(parents=True, exist_ok=True)
        folder = cls(path)
        try:
            if not overwrite and ((path / MANIFEST).exists() or (path / RESULT).exists()):
                raise SeasimError(
                    f"{path} already holds a run; choose another --out, replace it with "
                    "--overwrite, or go on with `seasim resume`"
                )
            with removing([*_files_of_run(path), *exports]):
                folder.journal.clear()
            _remove_empty_parts(path)
            folder.seconds, folder._saved_checksum = 0.0, None
        except BaseException:
            folder.close()
            raise
        return folder

    def result(self) -> dict[str, Any] | None:
        return _saved(self.path / RESULT)

    def has_manifest(self) -> bool:
        return (self.path / MANIFEST).exists()

    def manifest_is_current(self) -> bool:
        """Whether the saved manifest is of this experiment, and not of one that it extends."""
        return bool(self._saved_checksum == self.manifest["checksum"])

    def checkpoint_is_due(self) -> bool:
        return time.monotonic() >= self._due

    def checkpoint(self, deals: int, seconds: float, result: dict[str, Any] | None) -> None:
        """Resuming relies on the journal alone, so the manifest's progress may lag behind it."""
        started, self.seconds = time.monotonic(), seconds
        self.journal.commit()
        cost = time.monotonic() - started
        if not result or not self.manifest_is_current():
            self._save_manifest(deals, finished=False)
        if result:
            self._save(result)
            self._save_manifest(deals, finished=not result.get("partial"))
        self._due = time.monotonic() + max(CHECKPOINT_SECONDS, cost / CHECKPOINT_SHARE)

    def _save_manifest(self, deals: int, finished: bool) -> None:
        progress = {"finished": finished, "deals": deals, "seconds": self.seconds}
        try:
            write_json(self.path / MANIFEST, self.manifest | {"progress": progress})
            self._saved_checksum = self.manifest["checksum"]
        except PermissionError:  # someone is reading it, which need not stop the run
            if not self.manifest_is_current():
                raise

    def _save(self, result: dict[str, Any]) -> None:
        """Store a result, and drop the last one's report. A partial one replaces no whole one."""
        earlier = self.result()
        if result.get("partial") and earlier and not earlier.get("partial"):
            return
        outdated = (
            [] if _figures(earlier) == _figures(result) else _report_files(self.path, earlier)
        )
        if self.on_outdated and not result.get("partial"):
            self.on_outdated(outdated)
            outdated = []
        with removing(outdated):
            write_json(self.path / RESULT, result)
        _remove_empty_parts(self.path)


def discard(path: Path, with_folder: bool) -> None:
    """Remove a run's own files, and perhaps its folder if that empties it."""
    with contextlib.suppress(OSError):
        for file in (*_files_of_run(path), path / JOURNAL):
            file.unlink(missing_ok=True)
        _remove_empty_parts(path)
        if with_folder:
            path.rmdir()


def _seconds_in(manifest: dict[str, Any]) -> float:
    match manifest:
        case {"progress": {"seconds": float(seconds)}} if 0 <= seconds < math.inf:
            return seconds
    return 0.0


def refuse_foreign(path: Path) -> None:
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


def _files_of_run(path: Path) -> list[Path]:
    return [*_report_files(path, _saved(path / RESULT)), path / RESULT, path / MANIFEST]


def _report_files(path: Path, result: dict[str, Any] | None) -> list[Path]:
    """Just the files that the report of `result` consists of, if it was drawn."""
    pdf, charts, tables = (path / name for name in _REPORT)
    if result is None or not (pdf.exists() or tables.exists()):
        return []
    from reports.kinds import document_for

    try:
        document = document_for(result)
    except (LookupError, TypeError, ValueError):  # damaged, so its files cannot be told
        return []
    return [
        pdf,
        *(path / Path(name).name for name in document.attachments),
        *(charts / Path(c.name + end).name for c in document.charts for end in (".png", ".svg")),
        *(tables / Path(f"{table.name}.csv").name for table in document.tables),
    ]


def _remove_empty_parts(path: Path) -> None:
    for part in _REPORT[1:]:
        with contextlib.suppress(OSError):
            (path / part).rmdir()


def _figures(result: dict[str, Any] | None) -> Any:
    """As they are saved, and without what differs from one attempt to the next."""
    return result and json.loads(json.dumps(result | {"timing": None}))
