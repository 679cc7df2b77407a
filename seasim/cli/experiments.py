"""What the commands of all experiments share: where to run, where to save, and what to print."""

import contextlib
import importlib
import json
import math
import os
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import click

from seasim.cli import INTERRUPTED, options
from simulator.errors import printable

if TYPE_CHECKING:
    from seasim.running.errors import Interrupted
    from seasim.running.result import Result

RESULTS = Path("seasim-results")
_REPEAT_SECONDS = 2.0
_NEEDED_LATER = (
    *("reports.run", "seasim.cli.terminal", "reports.drawing.pages"),
    *("matplotlib.backends.backend_pdf", "matplotlib.backends.backend_svg"),
)

placement_options = options.stack(
    options.threads,
    click.option("--scheduler", metavar="ADDRESS", help="Simulate on this Dask cluster."),
    click.option(
        "--debug", is_flag=True, help="Run your strategy uncompiled, for print and breakpoints."
    ),
    click.option("--no-report", is_flag=True, help="Draw no PDF, charts or tables."),
    options.as_json,
)
execution_options = options.stack(
    click.option(
        "--out", metavar="DIR", help=f"The folder to save to. [default: a new one in {RESULTS}]"
    ),
    click.option("--overwrite", is_flag=True, help="Replace the files of an earlier run."),
    placement_options,
)
"""Gives a command the `**execution` that it hands to `carry_out`."""


@contextlib.contextmanager
def _ctrl_c_counted_once() -> Iterator[None]:
    """People press it twice, and the second would cut short the saving that the first began."""
    pressed = -math.inf

    def handle(*_: object) -> None:
        nonlocal pressed
        if time.monotonic() - pressed > _REPEAT_SECONDS:
            pressed = time.monotonic()
            raise KeyboardInterrupt

    in_main_thread = threading.current_thread() is threading.main_thread()
    if not in_main_thread or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    signal.signal(signal.SIGINT, handle)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)


@contextlib.contextmanager
def _preloading(wanted: bool) -> Iterator[None]:
    """Import what is needed later beside the simulation, not after it with the cores idle."""

    def load() -> None:
        for module in _NEEDED_LATER if wanted else ():
            importlib.import_module(module)

    sys.setswitchinterval(0.0002)  # or the threads that play would wait for it between chunks
    thread = threading.Thread(target=load, daemon=True)
    thread.start()
    yield
    thread.join()


@_ctrl_c_counted_once()
def carry_out(start: Callable[..., "Result"], *arguments: Any, **execution: Any) -> "Result":
    """Call `start`, an experiment's Python function, and present its result."""
    from seasim.cli.progress import compiling_notice, progress_bar
    from seasim.running.errors import Interrupted
    from seasim.running.folder import Fresh, discard

    as_json, no_report = execution.pop("as_json"), execution.pop("no_report")
    unnamed = "out" in execution and execution["out"] is None
    passing = unnamed and (as_json or no_report)  # the folder is only there in case of Ctrl-C
    if unnamed:
        execution["out"] = Fresh((RESULTS, Path(tempfile.gettempdir())) if passing else (RESULTS,))
    outdated: list[Path] = []
    if not no_report:
        execution["on_outdated"] = outdated.extend
    try:
        prints = contextlib.redirect_stdout(sys.stderr if as_json else sys.stdout)  # of --debug
        with (
            compiling_notice(),
            progress_bar() as progress,
            prints,
            _preloading(not no_report),
        ):
            result = start(
                *arguments, progress=None if execution["debug"] else progress, **execution
            )
        _print(result, as_json)
        if result.folder and passing:
            discard(result.folder, with_folder=True)
        elif result.folder:
            saved = result.folder if no_report else _draw(result, result.folder, outdated)
            options.say_saved("Saved in" if no_report else "Report", saved, as_json)
        return result
    except Interrupted as interruption:
        _stop(interruption, as_json)
    finally:
        if unnamed:
            with contextlib.suppress(OSError):
                RESULTS.rmdir()


def _print(result: "Result", as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps(result.to_dict(), indent=2))
    else:
        from reports.kinds import document_for
        from seasim.cli.terminal import show

        show(document_for(result.to_dict()))


def _draw(result: "Result", folder: Path, outdated: list[Path]) -> Path:
    from reports.kinds import document_for
    from seasim.running.errors import Suspended
    from seasim.running.files import command_for
    from seasim.running.folder import Folder
    from seasim.running.redraw import draw
    from simulator.writing import reason_for

    again = f"The result is saved. To draw its report: {command_for('report', folder)}"
    try:
        with contextlib.closing(Folder(folder)):
            return draw(document_for(result.to_dict()), folder, outdated)
    except OSError as error:
        problem = f"cannot write {error.filename}: {reason_for(error)}"
        raise Suspended(f"{problem}. {again}") from None
    except KeyboardInterrupt:
        click.echo(printable(again), err=True)
        raise


def _stop(interruption: "Interrupted", as_json: bool) -> NoReturn:
    from seasim.running.files import command_for
    from seasim.running.pools import any_playing

    if interruption.partial:
        _print(interruption.partial, as_json)
    message = "Stopped"
    if interruption.fraction is not None:
        message += f" at {int(interruption.fraction * 1000) / 10:g}%"
    if interruption.folder:
        message += f". To go on: {command_for('resume', interruption.folder)}"
    click.echo(printable(message), err=True)
    if any_playing():  # Python would wait for a strategy that is deep in thought, or in a loop
        sys.stdout.flush()
        os._exit(INTERRUPTED)
    sys.exit(INTERRUPTED)
