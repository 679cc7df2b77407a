"""Makes the samples of today's stored formats: `python -m tests.running.stored.make`.

The files that users write, in `typed/`, are not made here.

A new format gets a new folder, and the old ones stay. Only a deliberate change in how the engine,
greedy or random play, or in what a run counts, is a reason to make an old one again.
"""

import contextlib
import gzip
import json
import shutil
from pathlib import Path

import seasim
from seasim.running.manifest import MANIFEST_FORMAT

PAIR = ["greedy", "random"]
SMALL = {"games": 20, "seed": 1}
RESULTS = {
    "compare": lambda: seasim.compare(*PAIR, **SMALL),
    "tournament": lambda: seasim.tournament(PAIR, **SMALL),
    "sweep": lambda: seasim.sweep("greedy", "call", **SMALL),
    "tune": lambda: seasim.tune(parameters="draw", generations=2, check_games=20, **SMALL),
    "declarations": lambda: seasim.declarations("greedy", players=2, **SMALL),
    "guide": lambda: seasim.guide(games=100, seed=1),
}


def stop_early(done: int, expected: int) -> None:
    if done >= 20:
        raise KeyboardInterrupt


if __name__ == "__main__":
    folder = Path(__file__).with_name(f"format-{MANIFEST_FORMAT}")
    shutil.rmtree(folder, ignore_errors=True)
    seasim.run(PAIR, 20, seed=1, out=folder / "finished-run")
    seasim.run(PAIR, 4, seed=1, record=folder / "games.jsonl.gz", rows=folder / "rows")
    with contextlib.suppress(KeyboardInterrupt):
        seasim.tournament(
            PAIR, games=2000, seed=1, out=folder / "stopped-tournament", progress=stop_early
        )
    (folder / "results").mkdir()
    for kind, conduct in RESULTS.items():
        packed = gzip.compress(json.dumps(conduct().to_dict()).encode(), mtime=0)
        (folder / "results" / f"{kind}.json.gz").write_bytes(packed)
