"""Pins a release: `PYTHONPATH=ITS_CHECKOUT python tests/release/make.py`.

It fills a folder here that is named after the version. Each release gets its own, and the old ones
stay as they are. The files that users write, in `typed/`, are not made here.
"""

import contextlib
import json
import shutil
import tarfile
import tempfile
from pathlib import Path

from interface import LISTS, PAIR, TABLES, printed, seeded_figures

import seasim

SMALL = {"games": 40, "seed": 1, "threads": 1}
EXPERIMENTS = {
    "run": lambda **more: seasim.run(PAIR, **SMALL, **more),
    "declarations": lambda **more: seasim.declarations("expert", players=2, **SMALL, **more),
    "tournament": lambda **more: seasim.tournament([*PAIR, "cautious"], **SMALL, **more),
    "compare": lambda **more: seasim.compare("cautious:call_at=9", "balanced", **SMALL, **more),
    "sweep": lambda **more: seasim.sweep("greedy", "call", **SMALL, **more),
    "tune": lambda **more: seasim.tune(
        parameters="draw", generations=2, check_games=40, save=False, **SMALL, **more
    ),
    "guide": lambda **more: seasim.guide(games=100, seed=1, threads=1, **more),
}
SOME_DEALS = {"guide": 40}  # past its pilot


def ctrl_c_after(deals):
    def progress(done, expected):
        if done >= deals:
            raise KeyboardInterrupt

    return progress


def write_files():
    for kind, conduct in EXPERIMENTS.items():
        conduct(out=f"finished-{kind}")
        with contextlib.suppress(KeyboardInterrupt):
            conduct(out=f"interrupted-{kind}", progress=ctrl_c_after(SOME_DEALS.get(kind, 2)))
            raise AssertionError(f"{kind} was not interrupted")
    seasim.run(PAIR, 4, seed=1, record="games.jsonl.gz", rows="rows")
    both = seasim.Rules(["salt", "pepper"], edition="bga")
    seasim.run(["expert", *PAIR], 3, seed=1, rules=both, record="expansions.jsonl")
    printed("new-strategy", "starter.py")
    printed("new-strategy", "starter.toml")
    starters = seasim.run(["starter.py", "starter.toml"], **SMALL, declarations=False)
    Path("starters.json").write_text(json.dumps(starters.to_dict()["strategies"]))
    with tempfile.TemporaryDirectory() as drawn:
        seasim.report("finished-guide", drawn)
        shutil.copy(Path(drawn, "cheat-sheet.toml"), ".")


def without_owner(member):
    return member.replace(uid=0, gid=0, uname="", gname="", mtime=0, deep=False)


if __name__ == "__main__":
    release = Path(__file__).resolve().with_name(seasim.__version__)
    release.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        for name, lines in LISTS.items():
            (release / f"{name}.txt").write_text("\n".join(sorted(set(lines()))) + "\n")
    figures = {
        strategy: {table: seeded_figures(strategy, table) for table in TABLES}
        for strategy in seasim.strategies().name
    }
    lines = (f"{json.dumps(strategy)}: {json.dumps(rows)}" for strategy, rows in figures.items())
    (release / "figures.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        write_files()
        with tarfile.open(release / "written.tar.xz", "w:xz") as archive:
            archive.add(".", filter=without_owner)
