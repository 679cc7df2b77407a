"""Measure what a Dask cluster costs over local threads, and the peak memory of long runs.

    python scripts/bench_cluster.py cluster --seconds 60
    python scripts/bench_cluster.py memory 1e6 1e8

Each figure is of a whole `seasim run` command, in a process of its own. It needs an idle machine.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

import click

ROOT = Path(__file__).resolve().parents[1]
LINEUP = ("cautious", "aggressive")
MOST_CLUSTER_COST, MOST_MEMORY_GROWTH = 0.15, 0.10
_RSS_BYTES = 1 if sys.platform == "darwin" else 1024


class Measured(NamedTuple):
    figures: dict[str, Any]
    simulating: float
    seconds: float
    megabytes: float


def run(games: object, *options: object) -> Measured:
    words = ["run", "--games", games, "--strategy", *LINEUP, "--seed", 1, "--json", *options]
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        process = subprocess.Popen(
            [sys.executable, "-m", "seasim", *map(str, words)],
            stdout=output,
            cwd=folder,
            env=os.environ | {"PYTHONPATH": str(ROOT)},
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        if status:
            raise click.ClickException("the run failed")
        output.seek(0)
        figures = json.load(output)
    simulating = figures.pop("timing")["simulation_seconds"]
    return Measured(figures, simulating, seconds, usage.ru_maxrss * _RSS_BYTES / 1e6)


@click.group(help=__doc__.partition("\n")[0])
def main() -> None:
    pass


@main.command()
@click.option("--seconds", default=60.0, show_default=True, help="How long each run should take.")
@click.option("--cores", default=2, show_default=True, help="Threads, and one-thread workers.")
def cluster(seconds: float, cores: int) -> None:
    """Play one run on local threads, then on a loopback cluster with as many workers."""
    from distributed import LocalCluster

    sys.path.insert(0, str(ROOT))  # workers inherit it
    trial = run(200_000, "--threads", cores)
    games = int(200_000 * seconds / trial.simulating)
    local = run(games, "--threads", cores)
    with LocalCluster(
        host="127.0.0.1",
        n_workers=cores,
        threads_per_worker=1,
        dashboard_address="127.0.0.1:0",  # where it serves its health check
        scheduler_kwargs={"dashboard": False},
    ) as workers:
        run(1000, "--scheduler", workers.scheduler_address)  # they load the compiled code
        remote = run(games, "--scheduler", workers.scheduler_address)
    for name, measured in ((f"{cores} threads", local), (f"{cores} workers", remote)):
        click.echo(
            f"{name}: {games:,} matches in {measured.seconds:.1f} s, "
            f"{measured.simulating:.1f} s of it simulating"
        )
    cost = remote.seconds / local.seconds - 1
    click.echo(f"The cluster costs {cost:+.1%}; the limit is {MOST_CLUSTER_COST:.0%}.")
    if remote.figures != local.figures:
        raise click.ClickException("the results differ")
    click.echo("The results are identical.")
    sys.exit(cost > MOST_CLUSTER_COST)


@main.command()
@click.argument("games", nargs=-1, required=True)
@click.option("--rows", is_flag=True, help="Write Parquet rows too.")
def memory(games: tuple[str, ...], rows: bool) -> None:
    """The peak memory of a run of each of GAMES matches."""
    options = ["--rows", "rows"] if rows else []
    run(1000, *options)  # compiling takes more memory than any run
    peaks = []
    for count in games:
        measured = run(count, *options)
        peaks.append(measured.megabytes)
        click.echo(f"{count} matches: {measured.megabytes:.0f} MB, {measured.seconds:.1f} s")
    growth = peaks[-1] / peaks[0] - 1
    click.echo(f"Memory grows {growth:+.1%}; the limit is {MOST_MEMORY_GROWTH:.0%}.")
    sys.exit(growth > MOST_MEMORY_GROWTH)


if __name__ == "__main__":
    main()
