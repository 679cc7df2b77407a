"""What standard error shows while an experiment runs: the compiling notice and a progress bar."""

import contextlib
import sys
from collections.abc import Callable, Iterator

import click

from simulator.native import compile_listeners

_COMPILING = "Compiling: built-in code only this once, and your own Python at each run."


@contextlib.contextmanager
def compiling_notice() -> Iterator[None]:
    said: list[bool] = []

    def notify() -> None:
        if not said:
            said.append(True)
            click.echo(_COMPILING, file=sys.stderr)

    compile_listeners.append(notify)
    try:
        yield
    finally:
        compile_listeners.remove(notify)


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
    finally:
        if bar.tasks:
            bar.stop()
