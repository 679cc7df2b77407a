"""Where chunks of deals are played: on this machine's threads, or in `cluster.py` on Dask."""

import concurrent.futures
import os
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, Protocol

from seasim.running.contents import rules_in
from seasim.running.jobs import Counts, Job, Stop
from simulator.errors import whole_number

MAX_THREADS = 1024
PATIENCE = 0.1
"""The longest wait for a chunk, after which Ctrl-C and checkpoints get their turn."""

_TIME_TO_STOP = 0.3
_stragglers: set[concurrent.futures.Future[Any]] = set()


class TimedCounts(NamedTuple):
    counts: Counts
    seconds: float


def play_chunk(job: Job, first: int, end: int, stop: Stop) -> TimedCounts:
    with rules_in(job).in_force():
        started = time.perf_counter()
        return TimedCounts(job.play(first, end, stop), time.perf_counter() - started)


def prepare(job: Job) -> None:
    with rules_in(job).in_force():
        job.prepare()


class Pool(Protocol):
    chunk_seconds: float  # long enough to dwarf the cost of handing a chunk out
    least_seconds: float  # the same, for the small chunks that let all threads end together

    @property
    def threads(self) -> int: ...

    def prepare(self, job: Job) -> None: ...

    def submit(self, job: Job, first: int, end: int) -> Any:
        """Start a chunk, and return a ticket for it."""

    def collect(self, ticket: Any) -> TimedCounts | None:
        """A chunk's outcome, or None if it is not ready within `PATIENCE`."""

    def cancel(self, tickets: Sequence[Any]) -> None: ...


def thread_count(threads: object) -> int:
    if threads is not None:
        return whole_number("the number of threads", threads, 1, MAX_THREADS)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Threads:
    chunk_seconds, least_seconds = 0.2, 0.005

    def __init__(self, threads: int | None = None) -> None:
        self.threads = thread_count(threads)
        self._executor = concurrent.futures.ThreadPoolExecutor(self.threads, "seasim")
        self._stop = Stop()

    def close(self) -> None:
        """End the threads now, since the report is drawn faster by a process that has none."""
        self._executor.shutdown(wait=not any_playing())

    def prepare(self, job: Job) -> None:
        prepare(job)

    def submit(self, job: Job, first: int, end: int) -> concurrent.futures.Future[TimedCounts]:
        return self._executor.submit(play_chunk, job, first, end, self._stop)

    def collect(self, ticket: concurrent.futures.Future[TimedCounts]) -> TimedCounts | None:
        return ticket.result() if concurrent.futures.wait([ticket], PATIENCE).done else None

    def cancel(self, tickets: Sequence[concurrent.futures.Future[TimedCounts]]) -> None:
        running = [ticket for ticket in tickets if not ticket.cancel()]
        self._stop.request()
        self._stop = Stop()
        _stragglers.update(concurrent.futures.wait(running, _TIME_TO_STOP).not_done)


def any_playing() -> bool:
    """Whether a thread is still in a chunk that it was told to give up."""
    return not all(straggler.done() for straggler in _stragglers)


class Inline:
    """Plays on the calling thread, one chunk after another, as a debugger needs."""

    threads, chunk_seconds, least_seconds = 1, 0.2, 0.2

    def prepare(self, job: Job) -> None:
        prepare(job)

    def submit(self, job: Job, first: int, end: int) -> Callable[[], TimedCounts]:
        return partial(play_chunk, job, first, end, Stop())

    def collect(self, ticket: Callable[[], TimedCounts]) -> TimedCounts:
        return ticket()

    def cancel(self, tickets: Sequence[Any]) -> None:
        """Nothing plays until it is collected."""
