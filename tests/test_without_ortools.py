"""Where ortools has no build, the rest works, and what needs it says why it does not."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
PROGRAM = """
import pkgutil, sys
sys.modules["ortools"] = None
import seasim, seasim.cli
for module in pkgutil.walk_packages(seasim.cli.__path__, "seasim.cli."):
    __import__(module.name)
assert all(getattr(seasim, name) for name in seasim.__all__)
print(seasim.replay(seasim.regenerate(["greedy"] * 2, seed=1, game=1)).finished)
seasim.cli.main(["replay", sys.argv[1]])
"""


def test_only_games_with_unseen_cards_are_refused():
    command = [sys.executable, "-c", PROGRAM, ROOT / "tests/records/notes.txt"]
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "True\n"), done.stderr
    assert done.stderr.splitlines()[-1].startswith("Error: a game with unseen cards needs")
