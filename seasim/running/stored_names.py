"""The names by which run folders know our classes, so that code can be moved and renamed.

- A class that moves, or is renamed, changes only the right side of its row.
- A field that is renamed keeps its stored name: `new: int = field(metadata={"stored": "old"})`.
- A field that is added needs a default that means what was done before it.
- The keys of a job's counts are stored too, so `play` keeps them whatever the fields behind them
  are called. A job that counts something new takes a new name, and is played again on resuming.
"""

import dataclasses
import pkgutil
from typing import Any

CLASSES = {
    # Experiments, by their `kind`.
    "balance": "seasim.experiments.balance:Balance",
    "compare": "seasim.experiments.compare:Compare",
    "declarations": "seasim.experiments.declarations:Declarations",
    "guide": "seasim.experiments.guide:Guide",
    "run": "seasim.experiments.run:Run",
    "sweep": "seasim.experiments.sweep:Sweep",
    "tournament": "seasim.experiments.tournament:Tournament",
    "tune": "seasim.experiments.tune:Tune",
    # Jobs.
    "AdviceTried": "seasim.experiments.guide.sheet:AdviceTried",
    "SheetTried": "seasim.experiments.guide.sheet:SheetTried",
    "Calls": "seasim.experiments.declarations:Calls",
    "DecisionRows": "seasim.running.decision_files:DecisionRows",
    "ForcedChoices": "seasim.experiments.guide.choices:ForcedChoices",
    "ForcedKeeps": "seasim.experiments.balance.measuring:ForcedKeeps",
    "Forecasts": "seasim.experiments.standings:Forecasts",
    "Matches": "seasim.running.jobs:Matches",
    "MatchesWithCalls": "seasim.experiments.run_calls:MatchesWithCalls",
    "Rows": "seasim.running.row_files:Rows",
    "SelfPlay": "seasim.experiments.balance.measuring:SelfPlay",
    "Transcripts": "seasim.running.record_file:Transcripts",
    # What their fields hold.
    "Destination": "seasim.experiments.destination:Destination",
    "Rules": "simulator.rules:Rules",
    "Variant": "simulator.variant:Variant",
}
REVISIONS = {"guide": 5}
"""Goes up when an experiment's method, or a player that it does not name, changes. Others are at 1.
Stored runs of an earlier revision still open, but do not go on.
"""
_NAMES = {home: name for name, home in CLASSES.items()}
_NAMES_IN_0_1 = {"seasim.experiments.destination:Destination": "Destination"}


def name_of(cls: type) -> str:
    home = f"{cls.__module__}:{cls.__name__}"
    if home not in _NAMES:
        raise LookupError(f"{home} cannot be stored without a row in {__name__}")
    return _NAMES[home]


def class_named(name: str) -> Any:
    return pkgutil.resolve_name(CLASSES[_NAMES_IN_0_1.get(name, name)])


def fields_of(record: Any) -> dict[str, dataclasses.Field[Any]]:
    """The fields of a dataclass, by their stored names."""
    return {field.metadata.get("stored", field.name): field for field in dataclasses.fields(record)}
