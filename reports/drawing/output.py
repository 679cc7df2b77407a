"""Writing a report's files: report.pdf, charts/*.png and *.svg, and tables/*.csv."""

import csv
import json
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Any

from reports import wording
from reports.document import Chart, Document
from reports.drawing.forking import meanwhile
from reports.results.schema import Schema
from reports.tables import Row, Table
from simulator.errors import SeasimError, printable, quoted

if TYPE_CHECKING:
    from reports.drawing.framing import Placed

PDF, CHARTS, TABLES = "report.pdf", "charts", "tables"
_DPI = 150
# Without dates, the same data gives the same files.
_FORMATS: dict[str, dict[str, Any]] = {
    ".png": {"dpi": _DPI, "pil_kwargs": {"compress_level": 1}},
    ".svg": {"metadata": {"Date": None}},
    ".pdf": {"metadata": {"CreationDate": None}},
}
_FORMULA_STARTS = ("=", "+", "-", "@")


def write_document(document: Document, folder: Path) -> Path:
    """Draw a report in `folder`, and return the path of its PDF."""
    from matplotlib.backends.backend_pdf import PdfPages

    from reports.drawing.pages import lay_out
    from reports.drawing.sheet import house_style

    for part in (CHARTS, TABLES):
        (folder / part).mkdir(parents=True, exist_ok=True)
    source = (f"{wording.PARTIAL} " if document.partial else "") + document.command
    with house_style():
        sheets, charts = lay_out(document)

        def cut_out() -> None:
            for placed, suffix in product(charts, (".png", ".svg")):
                _cut_out(placed, folder / CHARTS / (placed.chart.name + suffix), source)

        with meanwhile(cut_out):
            for table in document.tables:
                write_csv(table, folder / TABLES / f"{table.name}.csv")
            details = {"Title": printable(document.title), "CreationDate": None}
            with PdfPages(folder / PDF, metadata=details) as pdf:
                for sheet in sheets:
                    pdf.savefig(sheet.figure)
        for name, write in document.attachments.items():
            write(folder / name)
    return folder / PDF


def check_chart_path(path: Path) -> None:
    """Refuse a file that `save_chart` could not write, before any work is done."""
    if path.suffix.lower() not in _FORMATS:
        raise SeasimError(f"cannot draw {quoted(str(path))}; end its name in .png, .svg or .pdf")
    if not path.parent.is_dir():
        raise SeasimError(f"cannot draw {quoted(str(path))}; make its folder first")


def save_chart(chart: Chart, path: Path, source: str = "") -> None:
    """One chart, in the format that the file's name ends in, above a line about its `source`."""
    from reports.drawing.framing import alone
    from reports.drawing.sheet import house_style

    check_chart_path(path)
    with house_style():
        _cut_out(alone(chart), path, source)


def _cut_out(placed: "Placed", path: Path, source: str) -> None:
    """Save one chart of a page, so that it need not be built a second time."""
    box = placed.isolate(source)
    placed.sheet.figure.savefig(path, bbox_inches=box, **_FORMATS[path.suffix.lower()])


def write_csv(table: Table, path: Path) -> None:
    rows = [dict(_fields(row)) for row in table.rows]
    keys = list(dict.fromkeys(key for row in rows for key in row))
    # The byte-order mark makes Excel read accents properly.
    with path.open("w", newline="", encoding="utf-8-sig", errors="replace") as file:
        writer = csv.writer(file)
        writer.writerow(map(_inert, keys))
        writer.writerows([_inert(row.get(key)) for key in keys] for row in rows)


def _fields(row: Row | Schema) -> Iterator[tuple[str, Any]]:
    for key, value in (row.to_json() if isinstance(row, Schema) else row).items():
        if key.endswith("ci95"):
            yield from zip((f"{key}_low", f"{key}_high"), value or (None, None), strict=True)
        else:
            yield key, json.dumps(value) if isinstance(value, dict | list) else value


def _inert(value: object) -> object:
    """Text that a spreadsheet would run as a formula is marked as text."""
    risky = isinstance(value, str) and value.lstrip().startswith(_FORMULA_STARTS)
    return f"'{value}" if risky else value
