"""A real scheduler and two worker processes, all on the loopback interface."""

import asyncio
import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

import seasim
from seasim.running import cluster
from seasim.running.chunks import IN_FLIGHT, Dispatcher
from seasim.running.errors import Suspended
from strategies.catalog import resolve

distributed = pytest.importorskip("distributed")
pytestmark = pytest.mark.usefixtures("small_chunks")

WORKERS = 2
PAIR = ["greedy", "random"]
RUN = ("run", "--games", 300, "--strategy", *PAIR, "--seed", 1)


def loopback_cluster(workers):
    return distributed.LocalCluster(
        host="127.0.0.1",
        n_workers=workers,
        threads_per_worker=1,
        dashboard_address="127.0.0.1:0",  # where it serves its health check
        scheduler_kwargs={"dashboard": False},
        silence_logs=100,
    )


@pytest.fixture(scope="module")
def client():
    with (
        loopback_cluster(WORKERS) as local,
        distributed.Client(local, set_as_default=False) as ours,
    ):
        yield ours


def test_workers_play_each_job_with_its_own_cards(client):
    for variant in ("cards.add = '3 pink shells'", None):
        given = {
            "games": 100,
            "seed": 1,
            "declarations": False,
            "rules": seasim.Rules(variant=variant),
        }
        there, here = (seasim.run(PAIR, **given, **where) for where in ({"client": client}, {}))
        assert there.strategies.equals(here.strategies)


def test_a_run_and_its_records_equal_local_ones(cli, client, figures):
    there = cli(*RUN, "--json", "--record", "there.gz", "--scheduler", client.scheduler.address)
    assert figures(there.json) == figures(cli(*RUN, "--json", "--record", "here.gz").json)
    assert Path("there.gz").read_bytes() == Path("here.gz").read_bytes()


def test_a_comparison_equals_a_local_one(client, figures):
    there = seasim.compare(
        "greedy", "greedy:call=last-chance", players=3, games=600, seed=1, client=client
    )
    here = seasim.compare("greedy", "greedy:call=last-chance", players=3, games=600, seed=1)
    assert figures(there) == figures(here)
    assert client.status == "running"


def test_a_strategy_file_travels_to_the_workers(client, figures, tmp_path):
    file = tmp_path / "mine.py"
    file.write_text(
        "from seasim.strategy import Call, Greedy\n\nclass Mine(Greedy):\n"
        "    def call(self, view):\n"
        "        return Call.STOP if view.points > 8 else Call.CONTINUE\n"
    )
    lineup = [resolve(file), "greedy"]
    here = seasim.run(lineup, 200, seed=1, declarations=False)
    file.unlink()
    assert figures(seasim.run(lineup, 200, seed=1, declarations=False, client=client)) == figures(
        here
    )


def test_plain_python_and_the_file_beside_it_play_on_workers(client, figures, tmp_path):
    (tmp_path / "beside.py").write_text("from statistics import median as usual")
    (tmp_path / "plain.py").write_text(
        "from beside import usual\nfrom seasim.strategy import Call, Greedy\n\n"
        "class Mine(Greedy, compiled=False):\n"
        "    def __init__(self): self.held = []\n"
        "    def call(self, view):\n"
        "        self.held.append(view.points)\n"
        "        return Call.STOP if view.points > usual(self.held) else Call.CONTINUE\n"
    )
    lineup = [tmp_path / "plain.py", "greedy"]
    for experiment in (seasim.tournament, seasim.declarations):
        here = experiment(lineup, games=10, seed=1, threads=1)
        assert figures(experiment(lineup, games=10, seed=1, client=client)) == figures(here)


def test_a_worker_with_another_version_is_refused(cli, client, monkeypatch):
    monkeypatch.setattr(cluster, "build", lambda: "9.9")
    refusal = cli(*RUN, "--scheduler", client.scheduler.address).refusal
    assert f"a worker has seasim {seasim.__version__}" in refusal and "needs seasim 9.9" in refusal
    assert not Path("seasim-results").exists()


def test_so_is_one_that_joins_later(client, monkeypatch):
    def upgrade(done, expected):
        monkeypatch.setattr(cluster, "build", lambda: "9.9")

    with pytest.raises(Suspended, match=r"needs seasim 9\.9"):
        seasim.run(PAIR, 10**6, client=client, progress=upgrade)


def test_killing_a_worker_changes_nothing_and_tasks_stay_bounded(client, figures):
    victims, tasks = [min(client.run(os.getpid).values())], []

    def watch(done, expected):
        client.sync(asyncio.sleep, 0)  # Dask forgets released tasks on its own loop, in order
        tasks.append(len(client.futures))
        if victims and done > 1000:
            os.kill(victims.pop(), getattr(signal, "SIGKILL", signal.SIGTERM))  # as on Windows

    there = seasim.run(PAIR, 6000, seed=1, declarations=False, client=client, progress=watch)
    assert not victims
    assert 0 < max(tasks) <= WORKERS * IN_FLIGHT
    assert figures(there) == figures(seasim.run(PAIR, 6000, seed=1, declarations=False))


def test_losing_the_scheduler_leaves_a_run_to_resume(cli, client, figures):
    own = distributed.Client(client.scheduler.address, set_as_default=False)
    with pytest.raises(Suspended, match=r"was lost.*seasim resume a"):
        seasim.run(PAIR, 20_000, seed=1, out="a", client=own, progress=lambda *_: own.close())
    assert figures(seasim.resume("a")) == figures(seasim.run(PAIR, 20_000, seed=1))


def test_a_scheduler_without_workers_is_refused(cli, monkeypatch):
    with loopback_cluster(0) as empty, distributed.Client(empty, set_as_default=False) as client:
        monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
        with pytest.raises(seasim.SeasimError, match="no workers"):
            seasim.run(PAIR, 10, client=client)


def test_an_unreachable_scheduler_is_refused(cli, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # ours, and not listening
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        assert "no Dask scheduler answers" in cli(*RUN, "--scheduler", address).refusal


@pytest.mark.parametrize("address", ["", "8786", "127.0.0.1", "127.0.0.1:99999"])
def test_a_malformed_address_is_refused(cli, address):
    assert "tcp://HOST:8786" in cli(*RUN, "--scheduler", address).refusal


def test_without_dask_it_names_the_extra(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "dask[distributed]" in cli(*RUN, "--scheduler", "127.0.0.1:1").refusal


NOTEBOOK = """
import linecache, sys
import distributed, seasim
from seasim.strategy import Call, Greedy

CELL = '''
def is_enough(points):
    return points >= LIMIT
class Waits(Greedy):
    def call(self, view):
        return Call.STOP if is_enough(view.points) else Call.CONTINUE
'''
linecache.cache["<cell 1>"] = len(CELL), None, CELL.splitlines(True), "<cell 1>"
exec(compile(CELL, "<cell 1>", "exec"))

class Bets(Waits):
    def call(self, view):
        return Call.LAST_CHANCE if view.points > 9 else view.inherited()

class Counts(Greedy, compiled=False):
    def __init__(self):
        self.verbs = []
    def observe(self, view, move):
        self.verbs.append(move.verb)
    def call(self, view):
        return Call.STOP if is_enough(view.points - len(self.verbs) % 2) else Call.CONTINUE

with distributed.Client(sys.argv[1]) as client:
    for LIMIT in (7, 9):
        for place in ({}, {"client": client}):
            result = seasim.run([Bets, Counts], games=60, seed=1, **place)
            print(result.to_dict()["strategies"][0]["win_rate"])
"""


def test_a_class_from_a_script_or_a_notebook_plays_on_workers(client, tmp_path):
    command = [sys.executable, "study.py", client.scheduler.address]
    (tmp_path / "study.py").write_text(NOTEBOOK)
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert ran.returncode == 0, ran.stderr
    here, there, later_here, later_there = ran.stdout.split()
    assert here == there != later_here == later_there


def test_a_run_with_a_table_for_its_calls_is_the_same_on_a_cluster(client, figures, monkeypatch):
    monkeypatch.setattr(Dispatcher, "_size", lambda *_: 2000)  # a trip to a worker is slow
    here, there = (seasim.run(["greedy"] * 2, 24_000, seed=1, client=c) for c in (None, client))
    assert figures(here) == figures(there) and not there.declarations.played_out.any()
