"""The files of a run folder: checking paths, and writing and reading its JSON."""

import json
import os
import shutil
from pathlib import Path
from typing import Any

from simulator.errors import SeasimError, command_line
from simulator.writing import draft_of, write_whole

MANIFEST, JOURNAL, RESULT = "manifest.json", "journal.sqlite", "result.json"
_LARGEST = 64 * 2**20


def path_of(given: object, what: str) -> Path:
    if not isinstance(given, str | os.PathLike) or not str(given).strip() or "\0" in str(given):
        raise SeasimError(f"{what} must be a path, not {given!r:.60}")
    return Path(os.path.expanduser(given))


def check_writable(folder: Path, option: str, name: str = "trial") -> None:
    """Refuse a folder that could not be made, or a file of this name in it, and leave no trace."""
    try:
        nearest = next(filter(Path.exists, (folder, *folder.parents)), folder)
        if nearest.exists() and not nearest.is_dir():  # a drive may not exist
            raise SeasimError(f"{nearest} is a file, not a folder; choose another {option}")
        trial = draft_of(nearest / "trial")
        # Windows objects to a name only when it is used.
        inner = trial.joinpath(
            *(part for part in folder.relative_to(nearest).parts if part != "..")
        )
        try:
            trial.mkdir(exist_ok=True)
            inner.mkdir(parents=True, exist_ok=True)
            (inner / name).touch()
        finally:
            shutil.rmtree(trial, ignore_errors=True)
    except OSError as error:
        raise SeasimError(
            f"cannot write in {folder}: {error.strerror}; choose another {option}"
        ) from None


def write_json(path: Path, data: dict[str, Any]) -> None:
    write_whole(path, json.dumps(data, indent=2).encode() + b"\n")


def read_json(path: Path, newest_format: int) -> dict[str, Any]:
    """A manifest or a result. Each has a `format`, a `kind` and the `version` that wrote it."""
    foreign = SeasimError(f"{path} was not written by seasim; name a folder that seasim made")
    if not path.is_file() or path.stat().st_size > _LARGEST:
        raise foreign
    try:
        data = json.loads(path.read_bytes())
    except (ValueError, RecursionError):
        raise SeasimError(f"{path} is damaged: it is not JSON; restore it, or run again") from None
    shape = {"format": int, "kind": str, "version": str}
    if not isinstance(data, dict) or any(type(data.get(k)) is not t for k, t in shape.items()):
        raise foreign
    if data["format"] > newest_format:
        raise SeasimError(
            f"{path} is in a newer format, from seasim {data['version']:.20}; upgrade seasim"
        )
    return data


def existing_folder(given: object) -> Path:
    """The run folder that a user named, perhaps by one of its files."""
    path = path_of(given, "the run folder")
    if path.name in (MANIFEST, JOURNAL, RESULT) and path.is_file():
        return path.parent
    if not path.is_dir():
        problem = "is not a folder" if path.exists() else "does not exist"
        raise SeasimError(f"{path} {problem}; name the folder in which a run was saved")
    if not (path / MANIFEST).exists() and not (path / RESULT).exists():
        inside = max(path.glob(f"*/{MANIFEST}"), key=os.path.getmtime, default=None)
        fix = f"did you mean {inside.parent}?" if inside else "name a folder that seasim made"
        raise SeasimError(f"{path} holds no seasim run; {fix}")
    return path


def command_for(command: str, folder: Path) -> str:
    name = str(folder)
    return command_line(["seasim", command, f"./{name}" if name.startswith("-") else name])
