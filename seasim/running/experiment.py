"""What every experiment has in common: options, then jobs, then a result of plain data."""

import contextlib
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar, Protocol, TypedDict, Unpack

from reports.results.common import Findings
from seasim.reading.inputs import check_keywords
from seasim.running import manifest
from seasim.running.contents import rules_in, with_contenders
from seasim.running.errors import Interrupted, Suspended
from seasim.running.files import command_for, path_of
from seasim.running.folder import Folder, Fresh, discard
from seasim.running.pools import Inline, Pool
from seasim.running.processes import Cores
from seasim.running.result import Result, heading
from seasim.running.runner import Runner, Sink
from simulator.errors import SeasimError, command_line
from simulator.writing import reason_for, removing
from strategies.catalog import Contender

__all__ = ["Execution", "Experiment", "Result", "perform"]

_WORTH_KEEPING = 5.0  # seconds of simulation; a new run that fails sooner leaves no folder


class Experiment(Protocol):
    """A frozen dataclass of checked options: numbers, text, `Rules`, `Contender`s and tuples.

    `conduct` depends on nothing else, so conducting it again asks for the same jobs. That is how
    a run resumes: the journal answers the jobs that were already played.

    It may also have:
        `with_games(games)`: with `deals`, the same experiment made longer, for `resume --games`;
        `sinks()`: the `Sink`s that it streams to, which are checked before anything is played.
    """

    kind: ClassVar[str]  # its command, and its name in `stored_names`

    def conduct(self, runner: Runner) -> Findings:
        """Simulate, and return what was found."""

    def command(self) -> Sequence[str]:
        """The words after `seasim` that repeat it."""


class Placement(TypedDict, total=False):
    """Where and how an experiment runs. None of it changes the result."""

    threads: int | None  # by default, one for each core
    scheduler: str | None  # the address of a Dask scheduler
    client: Any  # or a `dask.distributed.Client`
    debug: bool  # run users' strategies uncompiled, on the calling thread
    progress: Callable[[int, int], object] | None  # told the deals done, and expected (0: unknown)
    # For a caller that will draw the report: it is handed the last one's files, which then stay.
    on_outdated: Callable[[list[Path]], object]


class Execution(Placement, total=False):
    out: str | os.PathLike[str] | Fresh | None  # a folder to save to, and to resume from
    overwrite: bool  # whether an earlier run's files may be replaced


def perform(experiment: Experiment, **execution: Unpack[Execution]) -> Result:
    """Carry out a new experiment."""
    check_keywords(execution, Execution.__annotations__)
    out, overwrite = execution.get("out"), execution.get("overwrite", False)
    sinks: list[Sink] = getattr(experiment, "sinks", list)()
    for sink in sinks:
        sink.check(overwrite)
    exports = [file for sink in sinks for file in sink.files()]
    with (
        pool_for(execution) as pool,
        _new_folder(out, experiment.kind, overwrite, exports) as folder,
    ):
        return Attempt(experiment, pool, folder, execution).conduct()


@contextlib.contextmanager
def pool_for(placement: Placement) -> Iterator[Pool]:
    places = [
        name for name in ("threads", "scheduler", "client") if placement.get(name) is not None
    ]
    if len(places) > 1:
        raise SeasimError(f"give {places[0]} or {places[1]}, not both")
    if placement.get("debug"):
        if places not in ([], ["threads"]):
            raise SeasimError(f"debugging runs on this machine; leave out the {places[0]}")
        yield Inline()
    elif places in (["scheduler"], ["client"]):
        from seasim.running.cluster import connect

        with connect(placement.get("scheduler"), placement.get("client")) as cluster:
            yield cluster
    else:
        with contextlib.closing(Cores(placement.get("threads"))) as cores:
            yield cores


@contextlib.contextmanager
def _new_folder(
    out: object, kind: str, overwrite: bool, exports: list[Path]
) -> Iterator[Folder | None]:
    if out is None:
        with removing(exports):
            pass
        yield None
        return
    path = out.make(kind) if isinstance(out, Fresh) else path_of(out, "out")
    is_new = isinstance(out, Fresh) or not os.path.lexists(path)
    folder = Folder.claim(path, overwrite, exports)
    try:
        with contextlib.closing(folder):
            yield folder
    except SeasimError as error:
        if not isinstance(error, Suspended) and folder.seconds < _WORTH_KEEPING:
            discard(path, with_folder=is_new)
        raise


class Attempt:
    """Conducts an experiment, from its start or from where its folder left off."""

    def __init__(
        self, experiment: Experiment, pool: Pool, folder: Folder | None, placement: Placement
    ) -> None:
        self.experiment, self.folder = experiment, folder
        self.command = command_line(["seasim", *experiment.command()])
        if placement.get("debug"):
            self.experiment = with_contenders(experiment, Contender.debugged)
        self.runner = runner = Runner(pool=pool, journal=folder.journal if folder else None)
        if progress := placement.get("progress"):
            runner.listeners.append(lambda: progress(runner.done, runner.expected))
        if folder:
            folder.manifest = manifest.describe(experiment, self.command, experiment.kind)
            runner.seconds = folder.seconds
            folder.on_outdated = placement.get("on_outdated")
            runner.listeners.append(
                lambda: self._checkpoint() if folder.checkpoint_is_due() else None
            )

    def conduct(self) -> Result:
        try:
            if self.folder and not self.folder.has_manifest():
                self._checkpoint()
            with rules_in(self.experiment).in_force():
                result = self._result(self.experiment.conduct(self.runner))
            self._checkpoint(result)
            return result
        except KeyboardInterrupt:
            raise self._interruption() from None
        except (OSError, Suspended) as error:
            if self.folder is None:
                raise
            with contextlib.suppress(OSError, Suspended):
                self._checkpoint()
            raise self._suspension(error, self.folder) from None

    def _result(self, findings: Findings) -> Result:
        from reports.kinds import document_for

        timing = {"simulation_seconds": self.runner.seconds, "threads": self.runner.threads}
        findings = replace(findings, command=self.command, timing=timing | (findings.timing or {}))
        data = heading(self.experiment.kind) | {"command": "", "verdict": ""} | findings.to_json()
        data["verdict"] = document_for(data).findings[0]
        return Result(data, self.folder.path if self.folder else None)

    def _checkpoint(self, result: Result | None = None) -> None:
        if self.folder:
            data = result.to_dict() if result else None
            self.folder.checkpoint(self.runner.done, self.runner.seconds, data)

    def _interruption(self) -> Interrupted:
        runner = self.runner
        self._checkpoint()
        findings = runner.interim()
        partial = self._result(replace(findings, partial=True)) if findings else None
        if partial:
            self._checkpoint(partial)
        fraction = min(1, runner.done / runner.expected) if runner.expected else None
        return Interrupted(partial, self.folder.path if self.folder else None, fraction)

    def _suspension(self, error: OSError | Suspended, folder: Folder) -> Suspended:
        cause = str(error)
        if isinstance(error, OSError):
            cause = f"cannot write {error.filename or folder.path}: {reason_for(error)}"
        if not folder.manifest_is_current():
            return Suspended(f"{cause}. Once that is put right, give the same command again")
        return Suspended(f"{cause}. Once that is put right: {command_for('resume', folder.path)}")
