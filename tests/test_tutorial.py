"""The pages on strategies stay true: the tutorial is followed, and the reference is complete."""

import re
import runpy
import shlex
from pathlib import Path

from seasim import strategy
from strategies.custom.bodies import VIEW_MEMBERS
from strategies.policies import DECISION_NAMES

DOCS = Path(__file__).parents[1] / "docs"
BRIEFLY = {
    "run": "--games 60 --no-report",
    "compare": "--games 200 --no-report",
    "sweep": "--games 60 --no-report",
    "tune": "--games 60 --generations 2 --population 4 --check-games 60 --no-report",
    "tournament": "--games 60 --no-report",
}


def test_the_tutorial_leads_to_a_tuned_strategy(cli, capsys):
    page = (DOCS / "tutorial.md").read_text(encoding="utf-8")
    for before, language, block in re.findall(r"(.*?)```(\w+)\n(.*?)```", page, re.DOTALL):
        if language != "sh":
            Path(re.findall(r"as `(\S+)`", before)[-1]).write_text(block)
            continue
        for program, command, *words in map(shlex.split, block.splitlines()):
            if program == "python":
                runpy.run_path(command)
            else:
                outcome = cli(command, *words, *BRIEFLY.get(command, "").split())
                assert outcome.code == 0, outcome.err
    assert re.search(r"tuned\.toml +0\.\d+", capsys.readouterr().out)
    assert 'base = "shrewd.py"' in Path("tuned.toml").read_text()


def test_the_examples_of_memory_play(cli):
    page = (DOCS / "memory.md").read_text(encoding="utf-8")
    for name, block in zip("ab", re.findall(r"```python\n(.*?)```", page, re.DOTALL), strict=True):
        Path(f"{name}.py").write_text(block)
    assert cli("run", "a.py", "b.py", "--games", 4, "--threads", 1, "--json").json["games"] == 4


def test_the_reference_has_the_whole_contract():
    page = (DOCS / "strategies.md").read_text(encoding="utf-8")
    assert set(re.findall(r"`view\.(\w+)", page)) == set(VIEW_MEMBERS)
    assert all(f"| `{decision}` |" in page for decision in DECISION_NAMES)
    for names in (strategy.Kind, strategy.Colour, strategy.Play, strategy.Event):
        assert all(f"`{member.name}`" in page for member in names)
