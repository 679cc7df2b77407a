"""Drawing the report of a result, without simulating."""

import os
import shutil
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from reports.document import Document
from reports.drawing import output
from reports.drawing.output import CHARTS, PDF, TABLES
from reports.kinds import document_for
from seasim.running.files import RESULT, check_writable, path_of
from seasim.running.result import Result, load
from simulator.errors import SeasimError
from simulator.writing import draft_of, move, naming

_PICTURES = (".pdf", ".png", ".svg")
# What reading a key that is missing, or of the wrong type or size, can raise.
_DAMAGE = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, StopIteration)


def report(
    source: Result | str | os.PathLike[str],
    out: str | os.PathLike[str] | None = None,
    *,
    overwrite: bool = False,
) -> Path:
    """Draw report.pdf, PNG and SVG charts and CSV tables, and return the path of the PDF.

    Args:
        source: any experiment's result, or the folder in which one was saved.
        out: the folder to draw in; by default the result's own, whose report is replaced.
        overwrite: whether a report in another folder may be replaced.
    """
    result = source if isinstance(source, Result) else load(source)
    folder = result.folder if out is None else path_of(out, "out")
    if folder is None:
        raise SeasimError("this result was not saved; name a folder, as in report(result, 'mine')")
    try:
        document = document_for(result.to_dict())
        is_own = result.folder is not None and result.folder.resolve() == folder.resolve()
        _claim(folder, overwrite or is_own)
        document = _sparing_edits(document, folder)
        return draw(document, folder, [folder / name for name in document.attachments])
    except SeasimError:
        raise
    except _DAMAGE as error:
        if isinstance(source, Result) or result.folder is None:
            raise
        raise SeasimError(
            f"{result.folder / RESULT} is damaged ({error!r:.60}); restore it, or run again"
        ) from error


def draw(document: Document, folder: Path, outdated: Collection[Path]) -> Path:
    """Draw a report aside, move it into `folder`, and only then remove what is `outdated`.

    A file that is open in another program stays as it is, and its error comes last.
    """
    drafts, stale, errors = draft_of(folder / "report"), set(outdated), []
    try:
        with naming(folder):
            drafts.mkdir(parents=True, exist_ok=True)
            output.write_document(document, drafts)
        for draft in sorted(filter(Path.is_file, drafts.rglob("*"))):
            file = folder / draft.relative_to(drafts)
            if draft.name in document.attachments and file not in stale:
                file = _free_name(file, draft.read_bytes())
            stale.discard(file)
            try:
                with naming(file):
                    file.parent.mkdir(exist_ok=True)
                    move(draft, file)
            except OSError as error:
                errors.append(error)
    finally:
        shutil.rmtree(drafts, ignore_errors=True)
    for file in stale:
        try:
            file.unlink(missing_ok=True)
        except OSError as error:
            errors.append(error)
    if errors:
        raise errors[0]
    return folder / PDF


def _free_name(file: Path, content: bytes) -> Path:
    """A file of this name that holds something else is the user's own."""
    while file.exists() and not (file.is_file() and file.read_bytes() == content):
        file = file.with_name(f"new-{file.name}")
    return file


def _claim(folder: Path, may_replace: bool) -> None:
    taken = [name for name in (PDF, CHARTS, TABLES) if (folder / name).exists()]
    if taken and not may_replace:
        raise SeasimError(
            f"{folder / taken[0]} exists; choose another --out, or replace it with --overwrite"
        )
    check_writable(folder, "--out")


def _sparing_edits(document: Document, folder: Path) -> Document:
    """A text file that came with a report, such as a tuned strategy, may have been edited since."""
    attachments = {
        name: write
        for name, write in document.attachments.items()
        if name.endswith(_PICTURES) or not (folder / name).exists()
    }
    return replace(document, attachments=attachments)
