"""Cutting jobs into chunks that each take about the same time, and playing them in order."""

import heapq
from collections import deque
from collections.abc import Generator, Hashable, Sequence
from typing import Any, NamedTuple

from seasim.running.contents import contenders_in
from seasim.running.jobs import Counts, Job
from seasim.running.pools import Pool

IN_FLIGHT = 4
"""Chunks handed out for each thread, so that none idles while the oldest is awaited."""


class Span(NamedTuple):
    """Deals `first` to `end` - 1 of a job."""

    job: Job
    first: int
    end: int


class Chunk(NamedTuple):
    span: int  # which of the spans it is a part of
    first: int
    end: int
    counts: Counts


def code_of(job: Job) -> tuple[str, ...]:
    """The code that a job runs: its own kind, then its strategies."""
    return (type(job).__name__, *(contender.name for contender in contenders_in(job)))


class Dispatcher:
    """Keeps a pool busy. Counts add up however deals are split, so timing changes no result."""

    def __init__(self, pool: Pool, least_deals: int = 1) -> None:
        self.pool, self._least_deals = pool, least_deals
        self._speeds: dict[
            Hashable, float
        ] = {}  # deals a second, by code run, for jobs yet to come

    def play(
        self, spans: Sequence[Span], block: int | None = None
    ) -> Generator[Chunk | None, None, None]:
        """Yield each span's chunks in deal order, and None now and then while waiting.

        The jobs, already prepared, advance together. No chunk crosses a multiple of `block`.
        """
        codes = [code_of(span.job) for span in spans]
        speeds: dict[int, float] = {}
        waiting = sorted((span.first, at) for at, span in enumerate(spans) if span.first < span.end)
        left = sum(spans[at].end - first for first, at in waiting)
        flying: deque[tuple[Any, int, int, int]] = deque()
        try:
            while waiting or flying:
                while waiting and len(flying) < IN_FLIGHT * self.pool.threads:
                    first, at = heapq.heappop(waiting)
                    size = self._size(speeds.get(at) or self._speeds.get(codes[at], 0), left)
                    end = min(first + size, spans[at].end)
                    if block:
                        end = min(end, first - first % block + block)
                    flying.append((self.pool.submit(spans[at].job, first, end), at, first, end))
                    left -= end - first
                    if end < spans[at].end:
                        heapq.heappush(waiting, (end, at))
                ticket, at, first, end = flying[0]
                outcome = self.pool.collect(ticket)
                if outcome is None:
                    yield None
                    continue
                flying.popleft()
                speed = (end - first) / max(outcome.seconds, 1e-6)
                # A short chunk is mostly overhead, so it can only show that the job is faster.
                if outcome.seconds < self.pool.least_seconds:
                    speed = max(speed, speeds.get(at) or self._speeds.get(codes[at], 0))
                speeds[at] = self._speeds[codes[at]] = speed
                yield Chunk(at, first, end, outcome.counts)
        finally:
            if flying:
                self.pool.cancel([ticket for ticket, *_ in flying])

    def play_whole(self, span: Span) -> Counts:
        """Play a span as one chunk."""
        self.pool.prepare(span.job)
        ticket, outcome = self.pool.submit(*span), None
        try:
            while outcome is None:
                outcome = self.pool.collect(ticket)
            return outcome.counts
        finally:
            if outcome is None:
                self.pool.cancel([ticket])

    def _size(self, speed: float, left: int) -> int:
        """Chunks shrink towards the end, so that all threads finish together."""
        pool = self.pool
        share = max(left / (2 * pool.threads), speed * pool.least_seconds)
        return max(self._least_deals, int(min(share, speed * pool.chunk_seconds)))
