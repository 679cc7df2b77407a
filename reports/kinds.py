"""From a result of any kind to its document."""

from collections.abc import Callable
from typing import TypeVar

from reports import declarations, guide, run
from reports.advice import player_review, position, review
from reports.document import Document, Row
from reports.lab import compare, rule_sweep, sweep, tournament, tune
from reports.results import lab
from reports.results.advice import AdviceResult
from reports.results.declarations import DeclarationsResult
from reports.results.guide import GuideResult
from reports.results.review import MatchReview, PlayerReview
from reports.results.run import RunResult
from reports.results.schema import Schema
from simulator.errors import unknown

_Result = TypeVar("_Result", bound=Schema)


def _from(
    schema: type[_Result], document: Callable[[_Result], Document]
) -> Callable[[Row], Document]:
    return lambda data: document(schema.from_json(data))


def _sweep(data: Row) -> Document:
    if "rule" in data:
        return rule_sweep.document(lab.RuleSweepResult.from_json(data))
    return sweep.document(lab.SweepResult.from_json(data))


_DOCUMENTS: dict[str, Callable[[Row], Document]] = {
    "run": _from(RunResult, run.document),
    "tournament": _from(lab.TournamentResult, tournament.document),
    "compare": _from(lab.CompareResult, compare.document),
    "sweep": _sweep,
    "tune": _from(lab.TuneResult, tune.document),
    "declarations": _from(DeclarationsResult, declarations.document),
    "guide": _from(GuideResult, guide.document),
    "advise": lambda data: position.document(AdviceResult.from_json(data)),
    "review": _from(MatchReview, review.document),
    "player-review": _from(PlayerReview, player_review.document),
}


def document_for(data: Row) -> Document:
    """Of a result's JSON."""
    if data.get("kind") not in _DOCUMENTS:
        raise unknown("kind of result", data.get("kind"), _DOCUMENTS)
    return _DOCUMENTS[data["kind"]](data)
