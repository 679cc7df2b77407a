"""Drawing the report of a result, without simulating."""

import os
import tempfile
from dataclasses import replace
from pathlib import Path

from reports.document import Document, document_for
from reports.output import CHARTS, PDF, TABLES, write_document
from seasim.running.files import RESULT, path_of
from seasim.running.result import Result, load
from simulator.errors import SeasimError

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
        return write_document(_sparing_edits(document, folder), folder)
    except SeasimError:
        raise
    except _DAMAGE as error:
        if isinstance(source, Result) or result.folder is None:
            raise
        raise SeasimError(
            f"{result.folder / RESULT} is damaged ({error!r:.60}); restore it, or run again"
        ) from error


def _claim(folder: Path, may_replace: bool) -> None:
    taken = [name for name in (PDF, CHARTS, TABLES) if (folder / name).exists()]
    if taken and not may_replace:
        raise SeasimError(
            f"{folder / taken[0]} exists; choose another --out, or replace it with --overwrite"
        )
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        reason = "it is a file" if folder.is_file() else error.strerror
        raise SeasimError(f"cannot draw in {folder}: {reason}; choose a place with --out") from None


def _sparing_edits(document: Document, folder: Path) -> Document:
    """A text file that came with a report, such as a tuned strategy, may have been edited since."""
    attachments = {
        name: write
        for name, write in document.attachments.items()
        if name.endswith(_PICTURES) or not (folder / name).exists()
    }
    return replace(document, attachments=attachments)
