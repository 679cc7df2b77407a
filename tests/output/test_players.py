"""Seeded results of the networks. They change if a feature does, and the weights no longer fit."""

from itertools import product

from seasim.running.jobs import Matches, Stop
from simulator.rules import EXPANSIONS, Rules
from strategies.catalog import resolve


def test_goes_in_seeded_matches(snapshot):
    lines = []
    for name, players, expansions in product(("expert", "master"), (2, 3, 4), ((), EXPANSIONS)):
        rules = Rules(expansions)
        counts = Matches((resolve(name),) * players, rules, seed=1).play(0, 12, Stop())
        lines.append(f"{name}, {rules.describe(players)}: {counts['goes'].sum()}\n")
    assert "".join(lines) == snapshot
