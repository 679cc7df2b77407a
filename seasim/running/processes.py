"""Using every core for strategies in plain Python too, whose threads would only take turns."""

import concurrent.futures
import signal
import sys
from collections.abc import Sequence
from typing import Any

from seasim.running.contents import contenders_in
from seasim.running.errors import Suspended
from seasim.running.jobs import Job, Stop
from seasim.running.pools import Threads, TimedCounts, play_chunk, prepare

Ticket = concurrent.futures.Future[TimedCounts]
_IDLE_SECONDS = 60  # after which a worker ends, even if its parent was killed


def _needs_processes(job: Job) -> bool:
    """A class from the user's script stays in their process, where its globals are."""
    contenders = list(contenders_in(job))
    is_portable = not any(isinstance(contender.origin, type) for contender in contenders)
    return is_portable and any(contender.is_plain for contender in contenders)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which ends them
    sys.stdout = sys.stderr  # standard output may be JSON


def _play(job: Job, first: int, end: int) -> TimedCounts:
    prepare(job)
    return play_chunk(job, first, end, Stop())


class Cores(Threads):
    """Threads, or as many processes for a job that needs them."""

    _processes: Any = None

    def submit(self, job: Job, first: int, end: int) -> Ticket:
        if self.threads == 1 or not _needs_processes(job):
            return super().submit(job, first, end)
        import loky  # unlike multiprocessing, it does not run the user's script again

        self._processes = self._processes or loky.ProcessPoolExecutor(
            self.threads, timeout=_IDLE_SECONDS, initializer=_start_worker
        )
        ticket: Ticket = self._processes.submit(_play, job, first, end)
        return ticket

    def collect(self, ticket: Ticket) -> TimedCounts | None:
        try:
            return super().collect(ticket)
        except concurrent.futures.BrokenExecutor:
            raise Suspended(
                "a process that played a strategy crashed or ran out of memory; try --threads 1"
            ) from None

    def cancel(self, tickets: Sequence[Ticket]) -> None:
        self._end_processes()
        super().cancel(tickets)

    def close(self) -> None:
        self._end_processes()
        super().close()

    def _end_processes(self) -> None:
        if self._processes:
            self._processes.shutdown(kill_workers=True)
            self._processes = None
