"""From a result of any kind to its document."""

from importlib import import_module

from reports.document import Document
from reports.results.common import Findings
from reports.tables import Row
from simulator.errors import unknown

# The module that words each kind, and its result's class. Only the one in use is imported.
_KINDS = {
    "run": ("run", "RunResult"),
    "tournament": ("lab.tournament", "TournamentResult"),
    "compare": ("lab.compare", "CompareResult"),
    "sweep": ("lab.sweep", "SweepResult"),
    "tune": ("lab.tune", "TuneResult"),
    "declarations": ("declarations", "DeclarationsResult"),
    "guide": ("guide", "GuideResult"),
    "balance": ("balance", "BalanceResult"),
    "advise": ("advice.position", "AdviceResult"),
    "review": ("advice.review", "MatchReview"),
    "player-review": ("advice.player_review", "PlayerReview"),
}
_RULE_SWEEP = ("lab.rule_sweep", "RuleSweepResult")


def result_types() -> dict[str, type[Findings]]:
    """For the reference."""
    kinds = _KINDS | {"sweep of a rule": _RULE_SWEEP}
    return {kind: getattr(import_module(f"reports.{m}"), name) for kind, (m, name) in kinds.items()}


def document_for(data: Row) -> Document:
    """Of a result's JSON."""
    if data.get("kind") not in _KINDS:
        raise unknown("kind of result", data.get("kind"), _KINDS)
    name, schema = _RULE_SWEEP if "rule" in data else _KINDS[data["kind"]]
    module = import_module(f"reports.{name}")
    document: Document = module.document(getattr(module, schema).from_json(data))
    return document
