"""Playing jobs in chunks of deals, on threads."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import reduce

from seasim.running.jobs import Counts, Job, Stop, add


class Runner:
    """The only way in which an experiment simulates."""

    def __init__(self, threads: int | None = None) -> None:
        self.threads = threads or len(os.sched_getaffinity(0))

    def play(self, job: Job, deals: int) -> Counts:
        """The counts of a job's first `deals` deals."""
        return self.play_all([job], deals)[0]

    def play_all(self, jobs: Sequence[Job], deals: int) -> list[Counts]:
        for job in jobs:
            job.prepare()
        size, stop = -(-deals // (2 * self.threads)), Stop()
        with ThreadPoolExecutor(self.threads) as pool:
            chunks = [
                [
                    pool.submit(job.play, at, min(at + size, deals), stop)
                    for at in range(0, deals, size)
                ]
                for job in jobs
            ]
        return [reduce(add, (chunk.result() for chunk in of_job), {}) for of_job in chunks]

    def expect(self, deals: int) -> None:
        """Say how many deals the experiment will play in all, for the progress bar."""
