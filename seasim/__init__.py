"""seasim: a Monte Carlo strategy analyzer for the card game Sea Salt & Paper.

These names and `seasim.strategy` are the public API, listed in docs/reference. They load on first
use, so that importing seasim, and `seasim --help`, stay instant.
"""

import importlib
from typing import TYPE_CHECKING

from seasim.running import shadowing
from seasim.version import __version__ as __version__

shadowing.check()
# Players import no trainer, so the master is handed one, which also loads on first use.
vars(importlib.import_module("strategies.master"))["adapted"] = lambda *game: (
    importlib.import_module("seasim.training.adapting").adapted(*game)
)

_HOMES = {
    "Game": "seasim.stepping.game",
    "Observed": "simulator.observed",
    "RecordError": "seasim.records.header",
    "Result": "seasim.running.result",
    "Rules": "simulator.rules",
    "Score": "seasim.lookups.scoring",
    "SeasimError": "simulator.errors",
    "advise": "seasim.advice.advise",
    "balance": "seasim.experiments.balance",
    "compare": "seasim.experiments.compare",
    "declarations": "seasim.experiments.declarations",
    "env": "seasim.stepping.env",
    "guide": "seasim.experiments.guide",
    "import_games": "seasim.importing.games",
    "load": "seasim.running.result",
    "regenerate": "seasim.running.recording",
    "replay": "seasim.records.replay",
    "report": "seasim.running.redraw",
    "resume": "seasim.running.resume",
    "review": "seasim.advice.reviewing",
    "run": "seasim.experiments.run",
    "score": "seasim.lookups.scoring",
    "strategies": "seasim.lookups.listing",
    "sweep": "seasim.experiments.sweep",
    "tournament": "seasim.experiments.tournament",
    "tune": "seasim.experiments.tune",
}
__all__ = list(_HOMES)

if TYPE_CHECKING:  # for editors and type checkers, which cannot follow `__getattr__`
    from seasim.advice.advise import advise as advise
    from seasim.advice.reviewing import review as review
    from seasim.experiments.balance import balance as balance
    from seasim.experiments.compare import compare as compare
    from seasim.experiments.declarations import declarations as declarations
    from seasim.experiments.guide import guide as guide
    from seasim.experiments.run import run as run
    from seasim.experiments.sweep import sweep as sweep
    from seasim.experiments.tournament import tournament as tournament
    from seasim.experiments.tune import tune as tune
    from seasim.importing.games import import_games as import_games
    from seasim.lookups.listing import strategies as strategies
    from seasim.lookups.scoring import Score as Score
    from seasim.lookups.scoring import score as score
    from seasim.records.header import RecordError as RecordError
    from seasim.records.replay import replay as replay
    from seasim.running.recording import regenerate as regenerate
    from seasim.running.redraw import report as report
    from seasim.running.result import Result as Result
    from seasim.running.result import load as load
    from seasim.running.resume import resume as resume
    from seasim.stepping.env import env as env
    from seasim.stepping.game import Game as Game
    from simulator.errors import SeasimError as SeasimError
    from simulator.observed import Observed as Observed
    from simulator.rules import Rules as Rules
else:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'seasim' has no attribute '{name}'")
        return getattr(importlib.import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
