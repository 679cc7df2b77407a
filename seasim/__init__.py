"""seasim: a Monte Carlo strategy analyzer for the card game Sea Salt & Paper.

These names and `seasim.strategy` are the public API. They load on first use, so that importing
seasim, and `seasim --help`, stay instant.
"""

import importlib
from typing import Any

from seasim import shadowing

shadowing.check()

__version__ = "0.1.0"

_HOMES = {
    "RecordError": "simulator.records.header",
    "regenerate": "seasim.running.recording",
    "replay": "simulator.records.replay",
    "score": "seasim.scoring",
    "Score": "seasim.scoring",
    "review": "seasim.advice.review",
    "Rules": "simulator.rules",
    "run": "seasim.experiments.run",
    "SeasimError": "simulator.errors",
    "declarations": "seasim.experiments.declarations",
    "advise": "seasim.advice.advise",
    "load": "seasim.running.result",
    "report": "seasim.redraw",
    "resume": "seasim.running.resume",
    "guide": "seasim.experiments.guide",
    "compare": "seasim.experiments.compare",
    "strategies": "seasim.listing",
    "sweep": "seasim.experiments.sweep",
    "tournament": "seasim.experiments.tournament",
    "tune": "seasim.experiments.tune",
}
__all__ = [*_HOMES]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'seasim' has no attribute '{name}'")
    return getattr(importlib.import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
