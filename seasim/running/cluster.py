"""Playing chunks on a Dask cluster.

Jobs travel by pickle, with the source of any user's strategy inside them. Each worker compiles
for its own processor.
"""

import contextlib
import hashlib
import logging
import pickle
import time
import uuid
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from seasim.running.contents import with_contenders
from seasim.running.errors import Suspended
from seasim.running.jobs import Job, Stop
from seasim.running.pools import PATIENCE, TimedCounts, play_chunk, prepare
from seasim.version import __version__
from simulator.errors import SeasimError, install_hint, quoted
from strategies.catalog import Contender
from strategies.custom.classes import Packed

CONNECT_SECONDS = 5.0
"""How long to wait for the scheduler, and then for its first worker."""

DESERTED_SECONDS = 60.0
"""How long a run waits for a worker when it has lost them all."""

_CENSUS_SECONDS = 2.0
_ROOT = Path(__file__).parents[2]


@cache
def build() -> str:
    """This version, with a digest of all that a worker might play with."""
    digest = hashlib.sha256()
    for package in ("simulator", "strategies", "seasim"):
        for path in sorted((_ROOT / package).rglob("*"), key=Path.as_posix):
            if path.suffix in (".py", ".bin", ".toml", ".json"):
                digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return f"{__version__} (source {digest.hexdigest()[:8]})"


def _mismatch(theirs: str, ours: str) -> Suspended:
    return Suspended(
        f"a worker has {theirs}, but the run needs seasim {ours}; "
        "install the same on every machine, and restart the workers"
    )


def _play_on_worker(job: Job, first: int, end: int, client_build: str) -> TimedCounts:
    if build() != client_build:  # it joined after the others were checked
        raise _mismatch(f"seasim {build()}", client_build)
    prepare(job)
    return play_chunk(job, first, end, Stop())


@contextlib.contextmanager
def connect(scheduler: object, client: Any) -> Iterator["Cluster"]:
    """A pool on the user's own client, which stays open, or on a new one."""
    try:
        import distributed
    except ImportError:
        raise SeasimError(f"a cluster needs Dask; {install_hint('dask[distributed]')}") from None
    if client is not None:
        if not isinstance(client, distributed.Client) or client.status != "running":
            raise SeasimError(f"client must be an open distributed.Client, not {quoted(client)}")
        yield Cluster(client)
        return
    with _quiet_dask():
        own = _new_client(distributed, scheduler)
        try:
            yield Cluster(own)
        finally:
            with contextlib.suppress(OSError):
                own.close(timeout=0.3)


def _new_client(distributed: Any, scheduler: object) -> Any:
    address = scheduler.strip() if isinstance(scheduler, str) else ""
    host, _, port = address.rpartition("://")[2].rpartition(":")
    if not host or not port.isdecimal() or not 0 < int(port[:6]) < 2**16:
        raise SeasimError(
            f"the scheduler's address must be like tcp://HOST:8786, not {quoted(scheduler)}"
        )
    try:
        return distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, RuntimeError, TypeError, ValueError):
        raise SeasimError(
            f"no Dask scheduler answers at {quoted(address)}; "
            "check the address, and that `dask scheduler` is running there"
        ) from None


@contextlib.contextmanager
def _quiet_dask() -> Iterator[None]:
    """Dask logs tracebacks for failures that we put in one line."""
    loggers = map(logging.getLogger, ("distributed", "distributed.client"))
    levels = {logger: logger.level for logger in loggers}
    for logger in levels:
        logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for logger, level in levels.items():
            logger.setLevel(level)


class Cluster:
    """A ticket is the key of a task."""

    chunk_seconds, least_seconds = 1.0, 0.1

    def __init__(self, client: Any) -> None:
        self._client = client
        self._futures: dict[str, Any] = {}
        self._fetched: dict[str, TimedCounts] = {}
        self._packed: dict[type, Packed] = {}
        self._threads = 1
        self._counted = self._manned = time.monotonic()
        with self._explaining():
            try:
                client.wait_for_workers(1, timeout=CONNECT_SECONDS)
            except TimeoutError:
                raise SeasimError(
                    "the scheduler has no workers; start some with: "
                    f"dask worker {client.scheduler.address}"
                ) from None
            self._check_workers()
            self._count_threads()

    @property
    def threads(self) -> int:
        return self._threads

    def _check_workers(self) -> None:
        def installed() -> str:  # a local function is sent whole, so it runs without seasim
            try:
                from seasim.running.cluster import build
            except ImportError:
                return "no seasim"
            return f"seasim {build()}"

        for theirs in self._client.run(installed, on_error="ignore").values():
            if theirs != f"seasim {build()}":
                raise _mismatch(theirs, build())

    def _count_threads(self) -> None:
        """Workers may come and go."""
        threads, self._counted = sum(self._client.nthreads().values()), time.monotonic()
        if threads:
            self._threads, self._manned = threads, self._counted
        elif self._counted - self._manned > DESERTED_SECONDS:
            raise Suspended("the cluster has lost all its workers")

    def prepare(self, job: Job) -> None:
        """Workers prepare their own."""

    def submit(self, job: Job, first: int, end: int) -> str:
        import cloudpickle

        job = with_contenders(job, self._portable)
        # Sealed in bytes, so that the scheduler needs no seasim and never runs a user's code.
        sealed = cloudpickle.dumps(partial(_play_on_worker, job, first, end, build()))
        key = f"seasim-{uuid.uuid4().hex}"
        with self._explaining():
            self._futures[key] = self._client.submit(lambda t: pickle.loads(t)(), sealed, key=key)
        return key

    def _portable(self, contender: Contender) -> Contender:
        cls = contender.origin
        if not isinstance(cls, type):
            return contender
        if cls not in self._packed:
            self._packed[cls] = Packed.of(cls)
        return replace(contender, origin=self._packed[cls])

    def collect(self, ticket: str) -> TimedCounts | None:
        with self._explaining():
            if time.monotonic() - self._counted > _CENSUS_SECONDS:
                self._count_threads()
            if future := self._futures.get(ticket):
                self._fetch(future)
        return self._fetched.pop(ticket, None)

    def _fetch(self, awaited: Any) -> None:
        """Wait a little for one chunk, then bring all that are ready in the one trip."""
        try:
            error = awaited.exception(timeout=PATIENCE)
        except TimeoutError:
            return
        if error:
            raise error
        ready = {key: f for key, f in self._futures.items() if f.status == "finished"}
        self._fetched |= self._client.gather(ready)
        for key in ready:
            self._futures.pop(key).release()

    def cancel(self, tickets: Sequence[str]) -> None:
        for ticket in tickets:
            self._fetched.pop(ticket, None)
            if future := self._futures.pop(ticket, None):
                future.release()

    @contextlib.contextmanager
    def _explaining(self) -> Iterator[None]:
        from distributed import KilledWorker

        try:
            yield
        except KilledWorker:
            raise Suspended("the same chunk killed one worker after another") from None
        except ImportError as error:
            raise Suspended(f"a worker lacks a package: {error}") from None
        except Exception as error:
            if isinstance(error, OSError | CancelledError) or self._client.status != "running":
                raise Suspended("the connection to the Dask scheduler was lost") from None
            raise
