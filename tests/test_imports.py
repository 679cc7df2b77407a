"""`lint-imports` finds circles among siblings, but not those through a package's `__init__`."""

from graphlib import TopologicalSorter

import pytest


def test_modules_import_each_other_in_no_circle():
    grimp = pytest.importorskip("grimp")
    graph = grimp.build_graph("seasim", "simulator", "strategies", "reports", cache_dir=None)
    imports = {
        name: graph.find_modules_directly_imported_by(name) - {name} for name in graph.modules
    }
    assert len(list(TopologicalSorter(imports).static_order())) > 100
