"""The master learns a variant once. scripts/strength.py measures what that gains."""

import pytest

from seasim.running.errors import Notice
from seasim.training import adapting, master
from simulator.kinds import Kind
from simulator.rules import Rules
from simulator.variant import Variant
from strategies.catalog import resolve
from strategies.master.shipped import evaluator_for

RICH_SHELLS = Variant(points=((Kind.SHELL, (2, 6, 12)),))


def network(spec, rules):
    with rules.in_force():
        return bytes(resolve(spec).policy(rules, 2).settings.evaluator)


def test_a_variant_is_learnt_once_and_a_damaged_cache_is_made_again(tmp_path, monkeypatch):
    monkeypatch.setattr(master, "MATCHES_PER_TABLE", 1)
    monkeypatch.setattr(adapting, "folder", lambda: tmp_path)
    rules = Rules(variant=RICH_SHELLS)
    with pytest.warns(Notice, match="learns this variant"):
        learnt = network("master:adapt=2", rules)
    assert learnt != network("master:adapt=0", rules) == bytes(evaluator_for(Rules(), 2))

    adapting._adapted.cache_clear()
    with monkeypatch.context() as patch:
        patch.delattr(adapting, "Training")
        assert network("master:adapt=2", Rules(variant=RICH_SHELLS, target=25)) == learnt

    adapting._adapted.cache_clear()
    (stored,) = tmp_path.iterdir()
    stored.write_bytes(stored.read_bytes()[:1000])
    with pytest.warns(Notice):
        assert network("master:adapt=2", rules) == learnt


def test_a_variant_that_changes_nothing_needs_no_learning():
    same = Rules(variant=Variant(points=((Kind.CAPTAIN, (3,)),), name="As it is"))
    assert evaluator_for(same, 2) is evaluator_for(Rules(), 2)
