"""A program that was written against a release keeps working. `make.py` pinned each release."""

import json
import os
from pathlib import Path

import pytest

import seasim
from tests.release.interface import LISTS, TABLES, seeded_figures

REFITTED = ("cheat-sheet",)  # it follows the latest guide


@pytest.mark.parametrize("name", LISTS)
def test_nothing_is_lost_or_changed(release, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(Path(seasim.__file__).parents[1]), prepend=os.pathsep)
    then = set((release / f"{name}.txt").read_text().splitlines())
    assert sorted(then - set(LISTS[name]())) == []


@pytest.mark.parametrize("table", TABLES)
def test_a_seed_gives_the_same_matches(release, table, changes):
    figures = json.loads((release / "figures.json").read_text())
    then = {name: tables[table] for name, tables in figures.items() if name not in REFITTED}
    assert changes(then, {name: seeded_figures(name, table) for name in then}) == []
