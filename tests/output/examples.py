"""Stored results of seeded commands, so that tests of the output need not simulate.

    python tests/output/examples.py [NAME ...]     # runs the commands again

That is needed only when a result gains a field, or to show today's figures.
"""

import gzip
import json
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

FOLDER = Path(__file__).parent / "results"
_LONG = "balanced:call_at={},octopus=1.25,shell=0.75,bet_lead=1,stop_lead=2"
_FOUR = f"{_LONG.format(9)} {_LONG.format(8)} aggressive:call_at=10,octopus=0.5 greedy"
_RECORDS = "run cautious balanced --games 6 --seed 1 --record games.jsonl --json"
_VARIANT = "--variant 'points.octopus=[0,6,12,18,24]' --variant 'cards.remove=\"lighthouse\"'"
COMMANDS = {
    "advise": "advise --points 9",
    "advise-score": "advise --points 9 --opponent-cards 7 --score 22 24 --opponent greedy",
    "advise-keep": "advise --hand '2 shells, crab' --drawn 'shell, crab' --left boat --right fish",
    "advise-four": "advise --points 8 --players 4 --expansion salt pepper --samples 4000",
    "advise-record": "advise --record games.jsonl --game 1 --round 2 --move 9",
    "review": "review games.jsonl",
    "review-all": "review games.jsonl --all-games --player cautious --samples 200",
    "run": "run --games 1e6 --strategy cautious aggressive",
    "run-three": "run cautious aggressive octopus --games 24k --expansion salt pepper",
    "run-long-names": f"run {_FOUR} --games 4000 --expansion salt pepper",
    "run-tiny": "run octopus octopus octopus --games 3",
    "compare": "compare cautious aggressive",
    "tournament": "tournament --games 4000",
    "tournament-long-names": f"tournament {_FOUR} random --games 200",
    "sweep": "sweep balanced --parameter call_at=7:14",
    "sweep-two": f"sweep {_LONG.format(9)} --parameter octopus=0:2 shell=0:2:0.125 --games 100",
    "sweep-rule": "sweep balanced --parameter call_points=5:10 --opponent cautious --games 4000",
    "tune": "tune cautious --opponent greedy --games 200 --generations 5 --check-games 10k",
    "declarations": "declarations --players 2 3 --games 4000",
    "guide": "guide --quick --strategy expert",
    "balance": "balance --quick --strategy balanced",
    "balance-variant": f"balance {_VARIANT} --players 3 --quick --strategy balanced",
    "balance-salt": "balance --expansion salt --games 200 --strategy greedy",
}


def stored(name):
    return json.loads(gzip.decompress((FOLDER / f"{name}.json.gz").read_bytes()))


def store(names):
    with tempfile.TemporaryDirectory() as folder:

        def seasim(line):
            words = [sys.executable, "-m", "seasim", *shlex.split(line)]
            return subprocess.run(words, cwd=folder, stdout=subprocess.PIPE, check=True).stdout

        seasim(_RECORDS)
        for name in names:
            data = json.loads(seasim(f"{COMMANDS[name]} --seed 1 --json")) | {"timing": None}
            packed = gzip.compress(json.dumps(data).encode(), mtime=0)
            (FOLDER / f"{name}.json.gz").write_bytes(packed)
            print(f"{name}: {data['verdict']}", flush=True)


if __name__ == "__main__":
    store(sys.argv[1:] or COMMANDS)
