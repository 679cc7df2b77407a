"""Playing an experiment's jobs, without ever playing again what is known or in the journal."""

import contextlib
import time
from collections import OrderedDict
from collections.abc import Callable, Generator, Sequence
from pathlib import Path
from typing import Protocol

from reports.results.common import Findings
from seasim.running.chunks import Chunk, Dispatcher, Span, code_of
from seasim.running.contents import key_of, rules_in
from seasim.running.cross_check import CrossCheck
from seasim.running.jobs import Counts, Job, add
from seasim.running.journal import NOTHING, Journal, Played, Signature, digest_of
from seasim.running.pools import Pool, Threads
from simulator.errors import SeasimError
from simulator.variant import in_force

_MOST_REMEMBERED = 2048


class Sink(Protocol):
    """Files that hold what a job plays, deal by deal.

    They are written in fixed blocks of deals, so that they do not depend on how it was split.
    """

    @property
    def block(self) -> int: ...

    @property
    def job(self) -> Job: ...

    def check(self, overwrite: bool) -> None:
        """Refuse now if the files cannot be written, or would replace any unasked."""

    def files(self) -> list[Path]:
        """What an earlier run may have left, for a new one to remove."""

    def rewind(self, written: Played) -> Played:
        """Go back to a mark that `write` gave, and return it; or NOTHING if the files are gone."""

    def write(self, written: Played, pieces: Sequence[Counts]) -> Counts:
        """Add the next block, safely on disk, and return a mark of the files as they now are."""


class Runner:
    """The only way in which an experiment simulates. Its jobs may be of any variants.

    Attributes:
        done, expected: deals, for showing progress. `expected` is 0 if unknown.
        seconds: the time spent simulating, without compiling.
        interim: set by the experiment, to give its findings after Ctrl-C without playing any more.
        listeners: called after each chunk, and several times a second while waiting for one.
    """

    def __init__(
        self,
        threads: int | None = None,
        pool: Pool | None = None,
        journal: Journal | None = None,
        least_deals: int = 1,
    ) -> None:
        """`least_deals` in a chunk spare a brief job the small chunks that measure its speed."""
        self.done = self.expected = 0
        self.seconds = 0.0
        self.interim: Callable[[], Findings | None] = lambda: None
        self.listeners: list[Callable[[], object]] = []
        self._dispatcher = Dispatcher(pool or Threads(threads), least_deals)
        self._journal = journal
        self._cross_check = CrossCheck()
        self._recent: OrderedDict[Job, Played] = OrderedDict()
        self._signed: set[str] = set()  # the kinds of job and strategies that have a signature
        self._verified: set[str] = set()

    @property
    def threads(self) -> int:
        return self._dispatcher.pool.threads

    def expect(self, deals: int) -> None:
        """Say how many deals the experiment will play in all, for the progress bar."""
        self.expected = deals

    def play(self, job: Job, deals: int) -> Counts:
        """The counts of a job's first `deals` deals. Asking again for more plays only the rest."""
        return self.play_all([job], deals)[0]

    def play_all(self, jobs: Sequence[Job], deals: int) -> list[Counts]:
        distinct = list(dict.fromkeys(jobs))
        keys = [key_of(job) if self._journal else "" for job in distinct]
        played = [self._recall(job, key, deals) for job, key in zip(distinct, keys, strict=True)]
        spans = [Span(job, known.deals, deals) for job, known in zip(distinct, played, strict=True)]
        with in_force(None), contextlib.closing(self._chunks(spans, keys)) as chunks:
            for at, _, end, counts in chunks:
                played[at] = self._recent[distinct[at]] = Played(
                    end, add(played[at].counts, counts)
                )
                if self._journal:
                    self._journal.note(keys[at], played[at], answer=end == deals)
        while len(self._recent) > max(_MOST_REMEMBERED, len(distinct)):
            self._recent.popitem(last=False)
        by_job = dict(zip(distinct, played, strict=True))
        return [dict(by_job[job].counts) for job in jobs]

    def so_far(self, job: Job) -> Played:
        """What has been played of a recent job, for a partial result."""
        return self._recent.get(job, NOTHING)

    def stream(self, sink: Sink, deals: int) -> None:
        """Hand `sink` what its job returns for the first `deals` deals, in order."""
        job, key = sink.job, key_of(sink.job)
        written = self._journal.recall(key, deals) if self._journal else NOTHING
        self._verify(job, key)
        written, pieces = sink.rewind(written), []
        self.done += written.deals
        spans = [Span(job, written.deals, deals)]
        with in_force(None), contextlib.closing(self._chunks(spans, [key], sink.block)) as chunks:
            for chunk in chunks:
                pieces.append(chunk.counts)
                whole = chunk.end % sink.block == 0
                if whole or chunk.end == deals:
                    with rules_in(job).in_force():
                        written, pieces = Played(chunk.end, sink.write(written, pieces)), []
                if whole and self._journal:  # a short last block is written anew when extending
                    self._journal.note(key, written, answer=False)

    def _recall(self, job: Job, key: str, deals: int) -> Played:
        known = self._recent.pop(job, NOTHING)
        known = best = known if known.deals <= deals else NOTHING
        if self._journal:
            best = max(known, self._journal.recall(key, deals), key=lambda played: played.deals)
            if best is not known:
                self._verify(job, key)
        self.done += best.deals - known.deals
        self._recent[job] = best
        return best

    def _chunks(
        self, spans: Sequence[Span], keys: Sequence[str], block: int | None = None
    ) -> Generator[Chunk, None, None]:
        """Play the spans, keeping time, telling the listeners and taking signatures."""
        for span in spans:
            if span.first < span.end:
                self._dispatcher.pool.prepare(span.job)
                self._cross_check.admit(span.job)
        signed = {at: 0 for at, span in enumerate(spans) if self._needs_signature(span.job)}
        clock = time.perf_counter()
        with contextlib.closing(self._dispatcher.play(spans, block)) as chunks:
            for chunk in chunks:
                if chunk:
                    size = chunk.end - chunk.first
                    if self._journal and 2 * signed.get(chunk.span, size) < size:
                        signed[chunk.span] = size
                        signature = Signature(chunk.first, chunk.end, digest_of(chunk.counts))
                        self._journal.sign(keys[chunk.span], signature)
                    yield chunk
                    self.done += size
                before, clock = clock, time.perf_counter()
                self.seconds += clock - before
                for listener in self.listeners:
                    listener()

    def _needs_signature(self, job: Job) -> bool:
        """Whether this is the first job to run some piece of code. Only those are signed."""
        if not self._journal:
            return False
        kind, *strategies = code_of(job)
        new = {kind, *(f"{kind} {name}" for name in strategies)} - self._signed
        self._signed |= new
        return bool(new)

    def _verify(self, job: Job, key: str) -> None:
        """Play a job's signed chunk again, and refuse to go on if it comes out differently."""
        signature = self._journal and key not in self._verified and self._journal.signature(key)
        if not signature:
            return
        self._verified.add(key)
        self._needs_signature(job)
        with in_force(None):
            counts = self._dispatcher.play_whole(Span(job, signature.first, signature.end))
        if digest_of(counts) != signature.digest:
            strategies = " or ".join(dict.fromkeys(code_of(job)[1:]))
            raise SeasimError(
                f"cannot resume: the engine, or {strategies or 'a strategy'}, no longer plays as "
                "it did in this run; resume it with the seasim that began it, or start a new one"
            )
