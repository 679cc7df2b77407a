"""What standard error shows while an experiment runs: notices, and a progress bar."""

import contextlib
import functools
import sys
import warnings
from collections.abc import Callable, Iterator
from typing import Any

import click

from seasim.running.errors import Notice

_COMPILING = "Compiling what this needs. Only your own Python is compiled again next time."


@contextlib.contextmanager
def compiling_notice() -> Iterator[None]:
    from simulator.native import compile_listeners

    notify = functools.cache(lambda: click.echo(_COMPILING, file=sys.stderr))  # so, only once
    compile_listeners.append(notify)
    try:
        yield
    finally:
        compile_listeners.remove(notify)


@contextlib.contextmanager
def plain_notices() -> Iterator[None]:
    """Show each `Notice` without the file and line that Python adds to a warning."""
    usual = warnings.showwarning

    def show(message: Warning | str, *where: Any, **more: Any) -> None:
        if isinstance(message, Notice):
            click.echo(f"Note: {message}", err=True)
        else:
            usual(message, *where, **more)

    with warnings.catch_warnings(action="always", category=Notice):
        warnings.showwarning = show
        yield


@contextlib.contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None] | None]:
    """A function to tell the deals done and expected, or None if there is no terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich import progress as columns
    from rich.console import Console

    bar = columns.Progress(
        columns.TextColumn("Simulating"),
        columns.BarColumn(),
        columns.TaskProgressColumn(),
        columns.TimeElapsedColumn(),
        columns.TextColumn("elapsed,"),
        columns.TimeRemainingColumn(),
        columns.TextColumn("to go"),
        console=Console(stderr=True),
        transient=True,
        refresh_per_second=4,
        redirect_stdout=False,
    )

    def update(done: int, expected: int) -> None:
        if not bar.tasks:  # starting from `done` keeps a resumed run's estimate right
            bar.add_task("", total=expected or None, completed=done)
            bar.start()
        bar.update(bar.task_ids[0], completed=done, total=expected or None)

    try:
        yield update
        if bar.tasks:  # a test that stops early has finished too
            bar.update(bar.task_ids[0], completed=1, total=1)
    finally:
        if bar.tasks:
            bar.stop()
