import textwrap

import pytest

from seasim.running.jobs import Matches, Stop
from simulator.rules import Rules
from strategies.catalog import resolve


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Saves a file in the current folder. A .py gets seasim's names on its first line."""
    monkeypatch.chdir(tmp_path)

    def save(text, name="mine.py"):
        imports = "from seasim.strategy import *\n" * name.endswith(".py")
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(imports + textwrap.dedent(text), encoding="utf-8")
        return name

    return save


@pytest.fixture
def play():
    """Every count of a few matches against `greedy`, as plain lists."""

    def counts(strategy, rules=None, players=2, deals=12):
        lineup = (resolve(strategy), *[resolve("greedy")] * (players - 1))
        found = Matches(lineup, rules or Rules(), 1).play(0, deals, Stop())
        return {name: values.tolist() for name, values in found.items()}

    return counts
