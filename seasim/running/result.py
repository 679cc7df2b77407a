"""An experiment's result, and reading a saved one."""

import math
import os
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

from seasim.running.files import RESULT, command_for, existing_folder, read_json
from seasim.version import __version__
from simulator.errors import SeasimError, suggestion, unknown

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

RESULT_FORMAT = 1


def heading(kind: str) -> dict[str, Any]:
    """The keys with which the JSON of every command begins."""
    return {"format": RESULT_FORMAT, "kind": kind, "version": __version__}


class Result:
    """An experiment's findings: each key of its JSON is an attribute, and tables are DataFrames.

    `folder` is where it is saved, if anywhere.
    """

    def __init__(self, data: dict[str, Any], folder: Path | None = None) -> None:
        self._data = data
        self.folder = folder

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return self._data

    def table(self, name: str) -> "pd.DataFrame":
        """One of the result's tables, with the interval of a figure `x` in `x_low` and `x_high`."""
        import pandas as pd

        tables = {key: rows for key in self._data if (rows := _rows(self._data[key])) is not None}
        if name not in tables:
            raise unknown("table", name, tables)
        return pd.DataFrame([_tidy(row) for row in tables[name]])

    def figures(self) -> dict[str, "Figure"]:
        """The report's charts as matplotlib figures, by the names of their files."""
        from reports.drawing.framing import figure_of
        from reports.kinds import document_for

        return {chart.name: figure_of(chart) for chart in document_for(self._data).charts}

    def _repr_html_(self) -> str:
        from reports.kinds import document_for
        from reports.notebook import html_of

        return html_of(document_for(self._data))

    def __getattr__(self, name: str) -> "pd.DataFrame | Any":
        if name.startswith("_"):
            raise AttributeError(name)
        if name not in self._data:
            raise AttributeError(f"this result has no '{name}'; {suggestion(name, self._data)}")
        value = self._data[name]
        if isinstance(value, list) and all(isinstance(row, dict) for row in value):
            import pandas as pd

            return pd.DataFrame(value)
        return value

    def __dir__(self) -> list[str]:
        return [*self._data, "figures", "folder", "table", "to_dict"]

    def __repr__(self) -> str:
        return f"<Result of `{self._data.get('command')}`: {', '.join(self._data)}>"


def _rows(value: object) -> list[dict[str, Any]] | None:
    """A value of the JSON as rows, if it is a table. Advice keys its options by name."""
    if isinstance(value, dict) and value and all(isinstance(row, dict) for row in value.values()):
        return [{"option": key, **row} for key, row in value.items()]
    if isinstance(value, list) and all(isinstance(row, dict) for row in value):
        return value
    return None


def _tidy(row: dict[str, Any]) -> dict[str, Any]:
    tidy: dict[str, Any] = {}
    for before, key in pairwise(["", *row]):
        if key.endswith("ci95") or key == "interval":
            figure = key.removesuffix("_ci95") if key.endswith("_ci95") else before
            tidy[figure] = math.nan if row[figure] is None else row[figure]
            tidy[f"{figure}_low"], tidy[f"{figure}_high"] = row[key] or (math.nan, math.nan)
        else:
            tidy[key] = row[key]
    return tidy


def load(folder: str | os.PathLike[str]) -> Result:
    """The result that an experiment saved in `folder`."""
    path = existing_folder(folder)
    if not (path / RESULT).exists():
        raise SeasimError(f"{path} has no result yet; finish it: {command_for('resume', path)}")
    return Result(read_json(path / RESULT, RESULT_FORMAT), path)
