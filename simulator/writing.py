"""Replacing and removing files whole or not at all.

Windows does neither to a file that is open in another program, so every error names its file.
"""

import contextlib
import os
import shutil
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

_PAUSES = (0.01, 0.05, 0.2)  # seconds; a virus scanner holds a new file for a moment


@contextlib.contextmanager
def naming(path: Path) -> Iterator[None]:
    """Blame `path` for a failure, which may name no file, or only a draft."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def draft_of(path: Path) -> Path:
    """A hidden name beside `path`, for this process alone.

    `tempfile` will not do: on Windows it tries names without end in an unwritable folder.
    """
    return path.with_name(f".{path.name}.{os.getpid()}.draft")


def move(source: Path, target: Path) -> None:
    for pause in _PAUSES:
        with contextlib.suppress(PermissionError):
            return os.replace(source, target)
        time.sleep(pause)
    return os.replace(source, target)


def write_whole(path: Path, content: bytes) -> None:
    """A file that is replaced keeps its permissions."""
    draft = draft_of(path)
    try:
        with naming(path):
            with draft.open("wb") as file:
                with contextlib.suppress(OSError):
                    shutil.copymode(path, draft)
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            move(draft, path)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


@contextlib.contextmanager
def removing(files: Iterable[Path]) -> Iterator[None]:
    """Remove those of `files` that exist. If one will not go, or the block fails, all stay."""
    hidden: dict[Path, Path] = {}
    try:
        for file in filter(Path.is_file, files):
            aside = draft_of(file).with_suffix(".old")
            with naming(file):
                move(file, aside)
            hidden[file] = aside
        yield
    except BaseException:
        for file, aside in hidden.items():
            move(aside, file)
        raise
    for aside in hidden.values():
        aside.unlink()


def reason_for(error: OSError) -> str:
    """Why a file could not be used, in words that suggest the fix."""
    if isinstance(error, PermissionError) and os.path.isfile(error.filename or ""):
        return "it is open in another program, or protected"
    return error.strerror or str(error)
