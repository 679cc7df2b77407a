"""A program that was written against a release keeps working. `make.py` pinned the latest."""

import json
from pathlib import Path

import pytest

from strategies.catalog import resolve
from tests.release.interface import LISTS, TABLES, seeded_figures

PINNED = Path(__file__).with_name("interface")


@pytest.mark.parametrize("name", LISTS)
def test_nothing_is_lost_or_changed(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    then = set((PINNED / f"{name}.txt").read_text().splitlines())
    assert sorted(then - set(LISTS[name]())) == []


@pytest.mark.parametrize("table", TABLES)
def test_a_seed_gives_the_same_matches(table, changes):
    """Unless a strategy was retrained on purpose, as `strategies.catalog.REVISIONS` then says."""
    then = {
        name: pinned[table]
        for name, pinned in json.loads((PINNED / "figures.json").read_text()).items()
        if pinned.get("revision", 1) == resolve(name).revision
    }
    assert changes(then, {name: seeded_figures(name, table) for name in then}) == []
