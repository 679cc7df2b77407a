"""An experiment's result, and reading a saved one."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from seasim.running.files import RESULT, command_for, existing_folder, read_json
from seasim.version import __version__
from simulator.errors import SeasimError, suggestion

if TYPE_CHECKING:
    import pandas as pd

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
        return [*self._data, "folder", "to_dict"]

    def __repr__(self) -> str:
        return f"<Result of `{self._data.get('command')}`: {', '.join(self._data)}>"


def load(folder: str | os.PathLike[str]) -> Result:
    """The result that an experiment saved in `folder`."""
    path = existing_folder(folder)
    if not (path / RESULT).exists():
        raise SeasimError(f"{path} has no result yet; finish it: {command_for('resume', path)}")
    return Result(read_json(path / RESULT, RESULT_FORMAT), path)
