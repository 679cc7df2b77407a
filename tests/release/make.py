"""Pins a release: `PYTHONPATH=ITS_CHECKOUT python tests/release/make.py FOLDER_NAME`.

What the release stored goes in a folder of its own, which then stays as it is. The files that users
write, in its `typed/`, are added by hand first. `interface/` is replaced, since a release that
passes these tests offers all that the earlier ones did.
"""

import contextlib
import json
import os
import re
import shutil
import sys
import tarfile
import tempfile
from pathlib import Path

from fastapi.testclient import TestClient
from interface import LISTS, PAIR, TABLES, printed, seeded_figures

import seasim
from seasim.web.app import create_app
from strategies.catalog import BUILT_IN, resolve

HERE = Path(__file__).resolve().parent
SMALL = {"games": 40, "seed": 1, "threads": 1}
PLAIN = SMALL | {"declarations": False}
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
    "master": lambda **more: seasim.run(["master", "greedy"], **PLAIN, **more),
    "subclass": lambda **more: seasim.run(["heir.py", "greedy"], **PLAIN, **more),
    "sheet": lambda **more: seasim.compare("cheat-sheet", "greedy", **SMALL, **more),
}
SOME_DEALS = {"guide": 40}  # past its pilot
HEIR = """from seasim.strategy import Master


class Heir(Master):
    pass
"""
FOLLOWED = (
    "0 sailor:pink crab:yellow left deck fish:black deck sailor:orange boat:black sailor:orange "
    "right left deck captain:light-orange shell:grey captain:light-orange"
)


def ctrl_c_after(deals):
    def progress(done, expected):
        if done >= deals:
            raise KeyboardInterrupt

    return progress


def write_folders():
    Path("heir.py").write_text(HEIR)
    for kind, conduct in EXPERIMENTS.items():
        conduct(out=f"finished-{kind}")
        with contextlib.suppress(KeyboardInterrupt):
            conduct(out=f"interrupted-{kind}", progress=ctrl_c_after(SOME_DEALS.get(kind, 2)))
            raise AssertionError(f"{kind} was not interrupted")


def write_files(typed):
    seasim.run(PAIR, 4, seed=1, record="games.jsonl.gz", rows="rows")
    both = seasim.Rules(["salt", "pepper"], edition="bga")
    seasim.run(["expert", *PAIR], 3, seed=1, rules=both, record="expansions.jsonl")
    for notes in typed.glob("notes-*.txt"):
        record = json.loads(printed("replay", notes, "--game", 1, "--json"))
        Path(f"{notes.stem}.jsonl").write_text(json.dumps(record) + "\n")
    seasim.run(PAIR, 2, seed=1, rules=seasim.Rules(target=7), record="short.jsonl")
    review = ["review", "short.jsonl", "--player", "random", "--samples", 64, "--seed", 1]
    printed(*review, "--out", "finished-review")
    printed(*review, "--all-games", "--out", "finished-reviews")
    for folder in map(Path, ("finished-review", "finished-reviews")):
        (folder / "report.pdf").unlink()
        for part in ("charts", "tables"):
            shutil.rmtree(folder / part, ignore_errors=True)
    printed("new-strategy", "starter.py")
    printed("new-strategy", "starter.toml")
    with tempfile.TemporaryDirectory() as drawn:
        seasim.report("finished-guide", drawn)
        shutil.copy(Path(drawn, "cheat-sheet.toml"), ".")
    starters = seasim.run(["starter.py", "starter.toml"], **PLAIN)
    Path("starters.json").write_text(json.dumps(starters.to_dict()["strategies"]))


def write_games():
    """The page's own folder, and in `shown.json` what the page made of it."""
    os.environ["SEASIM_DATA"] = str(Path("page").resolve())
    client = TestClient(create_app(seed=1), base_url="http://127.0.0.1/api")

    def post(route, **data):
        return json.loads(client.post(route, json=data).raise_for_status().text.splitlines()[-1])

    def practised(opponent, until):
        match = post("matches", opponents=[opponent])
        while not until(match):
            option = match["options"][0]["key"]
            match = post(f"matches/{match['id']}/moves", step=match["step"], option=option)
        return match["id"]

    ids = {
        "unfinished": practised("master", lambda match: match["step"] > 24),
        "finished": practised("expert", lambda match: match["over"]),
    }
    game = post("follow", opponents=["Bob"])
    for option in FOLLOWED.split():
        game = post(f"follow/{game['id']}/answers", step=game["step"], option=option)
    ids["followed"] = game["id"]
    record = json.loads(Path("short.jsonl").read_text().splitlines()[0])
    ids["reviewed"] = post("games/import", **record)["games"][0]
    rows = post(f"games/{ids['reviewed']}/review?seat={record['strategies'].index('random')}")
    for row, answer in zip(rows["review"]["decisions"], ("best", "played"), strict=False):
        puzzle = client.get("puzzle").json()["puzzle"]
        post(f"games/{puzzle['game']}/puzzles/{puzzle['key']}", option=row[answer])
    shown = {
        "ids": ids,
        "records": {name: client.get(f"games/{ids[name]}/export").json() for name in ids},
        "match": client.get(f"matches/{ids['unfinished']}").json(),
        "solved": client.get("puzzle").json()["solved"],
    }
    assert shown["solved"] == 1
    Path("shown.json").write_text(json.dumps(shown))


def is_promised(line, documented):
    """Of Python's names, only those in the user docs are, and the members of enums."""
    name = re.match(r"(?:\(\)|[\w.])+", line)[0].removesuffix("()").rpartition(".")[2]
    return name in documented or name.isupper()


def write_interface():
    checkout = Path(seasim.__file__).parents[1]
    pages = {checkout / "README.md", *checkout.glob("docs/**/*.md")}
    pages.remove(checkout / "docs" / "architecture.md")
    documented = set(re.findall(r"\w+", " ".join(page.read_text() for page in pages)))
    documented -= {"best", "scores"}  # everyday words, which are also private helpers of players
    for name, lines in LISTS.items():
        kept = {line for line in lines() if name != "names" or is_promised(line, documented)}
        (HERE / "interface" / f"{name}.txt").write_text("\n".join(sorted(kept)) + "\n")
    figures = {
        strategy: {table: seeded_figures(strategy, table) for table in TABLES}
        | {"revision": getattr(resolve(strategy), "revision", 1)}
        for strategy in BUILT_IN
        if strategy != "grandmaster"  # too slow; its networks are the master's
    }
    lines = (f"{json.dumps(strategy)}: {json.dumps(rows)}" for strategy, rows in figures.items())
    (HERE / "interface" / "figures.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


def without_owner(member):
    return member.replace(uid=0, gid=0, uname="", gname="", mtime=0, deep=False)


if __name__ == "__main__":
    release = HERE / sys.argv[1]
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        write_interface()
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        write_folders()
        write_files(release / "typed")
        write_games()
        with tarfile.open(release / "written.tar.xz", "w:xz") as archive:
            archive.add(".", filter=without_owner)
