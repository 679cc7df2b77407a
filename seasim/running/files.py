"""The files of a run folder: checking paths, writing whole or not at all, and reading back."""

import contextlib
import json
import os
import shlex
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from simulator.errors import SeasimError

MANIFEST, JOURNAL, RESULT = "manifest.json", "journal.sqlite", "result.json"
_LARGEST = 64 * 2**20


def path_of(given: object, what: str) -> Path:
    if not isinstance(given, str | os.PathLike) or not str(given).strip() or "\0" in str(given):
        raise SeasimError(f"{what} must be a path, not {given!r:.60}")
    return Path(os.path.expanduser(given))


def check_writable(folder: Path, option: str) -> None:
    """Refuse a folder that could not be made, or written in, and leave no trace."""
    try:
        nearest = next(path for path in (folder, *folder.parents) if path.exists())
        if not nearest.is_dir():
            raise SeasimError(f"{nearest} is a file, not a folder; choose another {option}")
        tempfile.TemporaryFile(dir=nearest).close()
    except OSError as error:
        raise SeasimError(
            f"cannot write in {folder}: {error.strerror}; choose another {option}"
        ) from None


@contextlib.contextmanager
def naming(path: Path) -> Iterator[None]:
    """A failed write does not say which file it was."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def write_whole(path: Path, content: bytes) -> None:
    draft = path.with_name(f".{path.name}.draft")
    try:
        with naming(path), draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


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
    return shlex.join(["seasim", command, f"./{name}" if name.startswith("-") else name])
