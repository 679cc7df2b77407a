"""Saving a review in a folder like any experiment's, so that `report` and `load` read it."""

from contextlib import closing
from pathlib import Path
from typing import Any

from reports.document import Document
from seasim.running.files import MANIFEST, RESULT, check_writable, write_json
from seasim.running.folder import Folder, refuse_foreign
from simulator.errors import SeasimError


def check_folder(folder: Path, overwrite: bool) -> None:
    """Refuse before any work what `save` would refuse after it."""
    check_writable(folder, "--out")
    refuse_foreign(folder)
    if not overwrite and any((folder / name).exists() for name in (MANIFEST, RESULT)):
        raise SeasimError(
            f"{folder} already holds a result; choose another --out, or replace it with --overwrite"
        )


def save(data: dict[str, Any], report: Document | None, folder: Path) -> Path:
    """Returns the PDF, or without a `report` the folder."""
    from seasim.running.redraw import draw  # it loads every kind of report

    with closing(Folder.claim(folder, overwrite=True)):
        write_json(folder / RESULT, data)
        return draw(report, folder, []) if report else folder
