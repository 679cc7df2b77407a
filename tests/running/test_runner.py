import threading
import tracemalloc
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
import pytest

from seasim.reading.inputs import lineup_of
from seasim.running import chunks
from seasim.running.jobs import Matches, Stop
from seasim.running.journal import Journal
from seasim.running.pools import Inline, TimedCounts
from seasim.running.runner import Runner
from simulator.errors import SeasimError
from simulator.rules import Rules


@dataclass(frozen=True)
class Numbers:
    """Counts its deals and sums their numbers, and logs the chunks that it is given."""

    factor: int = 1
    log: list = field(default_factory=list, compare=False)

    def prepare(self):
        pass

    def play(self, first, end, stop):
        self.log.append((first, end))
        total = self.factor * (end * (end - 1) - first * (first - 1)) // 2
        return {"deals": np.array([end - first]), "sum": np.array([total])}


class Clockwork(Inline):
    """Four threads that each play exactly 1,000 deals a second."""

    threads, chunk_seconds, least_seconds = 4, 0.2, 0.005
    flying = most_flying = 0

    def submit(self, job, first, end):
        self.flying += 1
        self.most_flying = max(self.most_flying, self.flying)
        return lambda: TimedCounts(job.play(first, end, Stop()), (end - first) / 1000)

    def collect(self, ticket):
        self.flying -= 1
        return ticket()


def matches(*names):
    return Matches(lineup_of(names), Rules(), 5)


@pytest.mark.parametrize("threads", [1, 3])
def test_chunks_add_up_to_the_job_played_whole(small_chunks, threads):
    job = matches("greedy", "random", "greedy")
    whole, split = job.play(0, 777, Stop()), Runner(threads).play(job, 777)
    assert whole.keys() == split.keys()
    assert all(np.array_equal(whole[name], split[name]) for name in whole)


def test_asking_for_more_deals_plays_only_the_new_ones():
    job, runner = Numbers(), Runner(2)
    for deals in (10, 1000, 1000, 5000):
        assert runner.play(job, deals)["sum"] == sum(range(deals))
    assert sum(end - first for first, end in job.log) == runner.done == 5000


def test_asking_for_fewer_deals_gives_just_those():
    job, runner = Numbers(), Runner(2)
    runner.play(job, 1000)
    assert runner.play(job, 10)["sum"] == 45


def test_many_jobs_keep_their_order_and_a_repeated_one_is_played_once():
    log = []
    played = Runner(2).play_all([Numbers(factor, log) for factor in (3, 1, 3, 2)], 100)
    assert [counts["sum"] for counts in played] == [4950 * factor for factor in (3, 1, 3, 2)]
    assert sum(end - first for first, end in log) == 300


def test_chunks_are_sized_by_time_and_shrink_towards_the_end():
    job = Numbers()
    Runner(pool=Clockwork()).play(job, 100_000)
    sizes = [end - first for first, end in job.log]
    assert all(before[1] == after[0] for before, after in pairwise(job.log))
    assert max(sizes) == sizes[len(sizes) // 2] == 200
    assert max(sizes[-Clockwork.threads :]) <= 5


def test_the_chunks_in_flight_are_bounded():
    pool = Clockwork()
    Runner(pool=pool).play_all([Numbers(factor) for factor in range(50)], 10_000)
    assert pool.most_flying == chunks.IN_FLIGHT * pool.threads


def test_all_threads_play_at_once():
    barrier = threading.Barrier(3, timeout=30)

    class Meeting(Numbers):
        def play(self, first, end, stop):
            barrier.wait()
            return super().play(first, end, stop)

    assert Runner(3).play(Meeting(), 3)["deals"] == 3


def test_an_error_in_a_chunk_ends_the_job_and_stops_the_others():
    stops = []

    class Faulty(Numbers):
        def play(self, first, end, stop):
            stops.append(stop)
            raise SeasimError(f"fault in deal {first}")

    with pytest.raises(SeasimError, match=r"deal 0$"):
        Runner(2).play(Faulty(), 10**9)
    assert all(stop.requested for stop in stops)


def test_the_journal_answers_every_look_at_a_job_without_playing_it_again(tmp_path, monkeypatch):
    monkeypatch.setattr("seasim.running.contents.name_of", lambda cls: cls.__name__)

    def attempt(looks):
        job, journal = Numbers(), Journal(tmp_path / "journal")
        runner = Runner(pool=Clockwork(), journal=journal)
        assert [runner.play(job, n)["sum"] for n in looks] == [sum(range(n)) for n in looks]
        journal.commit()
        journal.close()
        return job.log

    first = attempt([5000, 9000])
    signature, *rest = attempt([5000, 9000, 9500])
    assert signature in first
    assert (rest[0][0], rest[-1][1]) == (9000, 9500)


def test_memory_does_not_grow_with_the_deals():
    def peak(deals):
        tracemalloc.start()
        Runner(pool=Clockwork()).play(Numbers(log=Forgetful()), deals)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    class Forgetful:
        def append(self, chunk):
            pass

    assert peak(10**6) < peak(10**4) + 20_000
