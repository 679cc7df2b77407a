"""What every experiment has in common: options, then jobs, then a result of plain data."""

import time
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, TypedDict, Unpack

from seasim import __version__
from seasim.running.runner import Runner

if TYPE_CHECKING:
    import pandas as pd

RESULT_FORMAT = 1


class Experiment(Protocol):
    """A frozen dataclass of checked options: numbers, text, `Rules`, `Contender`s and tuples.

    `conduct` depends on nothing else, so conducting it again asks for the same jobs.
    """

    kind: ClassVar[str]  # its command, and its module in `seasim.experiments` and in `reports`

    def conduct(self, runner: Runner) -> dict[str, Any]:
        """Simulate, and return the findings as JSON data. A table is a list of flat rows."""

    def command(self) -> Sequence[str]:
        """The words after `seasim` that repeat it."""


class Execution(TypedDict, total=False):
    """Where and how an experiment runs. None of it changes the result."""

    threads: int | None


class Result:
    """An experiment's findings: each key of its JSON is an attribute, and tables are DataFrames."""

    def __init__(self, data: dict[str, Any]) -> None:
        self._data = data

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return self._data

    def __getattr__(self, name: str) -> "pd.DataFrame | Any":
        if name.startswith("_") or name not in self._data:
            raise AttributeError(name)
        value = self._data[name]
        if isinstance(value, list) and all(isinstance(row, dict) for row in value):
            import pandas as pd

            return pd.DataFrame(value)
        return value


def perform(experiment: Experiment, **execution: Unpack[Execution]) -> Result:
    import shlex

    started = time.perf_counter()
    findings = experiment.conduct(Runner(execution.get("threads")))
    return Result(
        {
            "format": RESULT_FORMAT,
            "kind": experiment.kind,
            "version": __version__,
            "command": shlex.join(["seasim", *experiment.command()]),
            **findings,
            "timing": {"simulation_seconds": time.perf_counter() - started},
        }
    )
