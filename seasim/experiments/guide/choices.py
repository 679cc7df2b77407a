"""What cards, sets and calls are worth when a player is made to try every option."""

from dataclasses import dataclass
from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

from reports.results.estimate import UNKNOWN, Estimate
from reports.results.guide import CardValue, ChoiceTables, Duel, LeadValue, SetValue, UnseenValue
from seasim.advice.judging.assumptions import Assumptions
from seasim.running.jobs import Counts, LineupJob, Stop
from seasim.statistics.intervals import ratio
from simulator.cards import KIND_COPIES
from simulator.kinds import SALT_KINDS, Kind
from simulator.measurements.choices import (
    DUEL_BINS,
    HELD_BINS,
    MOST_LEAD,
    ChoiceBatch,
    Choices,
    force_choice,
)
from simulator.measurements.situations import SETS, Stage, Zone
from simulator.rollouts.judge import CERTAIN
from simulator.rollouts.loop import Rollouts
from simulator.rollouts.played import study_by, study_matches
from simulator.rules import Rules

_LEAST_CASES = 20  # fewer skewed outcomes than this give an interval that is too narrow
CASES, TOTAL = 0, 1
"""The last axis of every count: the fields of an `Edge`."""


@dataclass(frozen=True)
class ForcedChoices(LineupJob):
    """The counts are the fields of `measurements.choices`, with batches first."""

    def play(self, first: int, end: int, stop: Stop) -> Counts:
        judge = Assumptions(self.contenders, self.rules, estimated=True).judge()
        choices = Choices(Rollouts(judge))
        self.run(study_matches, [study_by(force_choice, choices)], first, end, stop)
        record = np.frombuffer(choices, dtype=np.dtype(Choices))[0]  # type: ignore[call-overload]
        edges = {name: record["batches"][name] for name in np.dtype(ChoiceBatch).names or ()}
        return {name: np.stack([of["cases"], of["total"]], -1) for name, of in edges.items()}


def kinds_in(rules: Rules) -> list[Kind]:
    return [kind for kind in Kind if rules.salt or kind not in SALT_KINDS]


def _mean(edges: NDArray[np.int64]) -> Estimate:
    """In match-win chance, over all axes but the batches'. Unknown if cases are too few."""
    by_batch = edges.reshape(len(edges), -1, 2).sum(axis=1)
    mean = ratio(by_batch[:, TOTAL] / CERTAIN, by_batch[:, CASES])
    return mean if by_batch[:, CASES].sum() >= _LEAST_CASES and mean.margin >= 0 else UNKNOWN


class _Value(TypedDict):
    value: Estimate
    cases: int


def _value(edges: NDArray[np.int64]) -> _Value:
    return {"value": _mean(edges), "cases": int(edges[..., CASES].sum())}


def tables(counts: Counts, rules: Rules) -> ChoiceTables:
    keeps, takes = counts["keeps"], counts["takes"]
    holdings = [(kind, held) for kind in SETS for held in range(min(HELD_BINS, KIND_COPIES[kind]))]
    return ChoiceTables(
        cards=[
            CardValue(
                card=kind.label,
                stage=stage.label,
                **_value(keeps[:, stage, kind]),
                pile_value=_mean(takes[:, stage, kind]),
            )
            for kind in kinds_in(rules)
            for stage in Stage
        ],
        sets=[
            SetValue(
                set=kind.label,
                held=held,
                stage=stage.label,
                **_value(keeps[:, stage, kind, held]),
                pile_value=_mean(takes[:, stage, kind, held]),
            )
            for kind, held in holdings
            for stage in Stage
        ],
        sets_by_unseen=[
            UnseenValue(
                set=kind.label,
                held=held,
                unseen=unseen,
                stage=stage.label,
                **_value(counts["set_keeps"][:, stage, SETS.index(kind), held, unseen]),
            )
            for kind, held in holdings
            for unseen in range(KIND_COPIES[kind] - held)
            for stage in Stage
        ],
        octopus_over_shell=[
            Duel(
                octopuses=octopuses, shells=shells, **_value(counts["duels"][:, octopuses, shells])
            )
            for octopuses in range(DUEL_BINS)
            for shells in range(DUEL_BINS)
        ],
        calls_by_lead=[
            LeadValue(
                zone=zone.label,
                lead=at - MOST_LEAD,
                stop=_mean(counts["stops"][:, zone, at]),
                last_chance=_mean(counts["bets"][:, zone, at]),
                cases=int(cases),
            )
            for zone in Zone
            for at, cases in enumerate(counts["stops"][:, zone, :, CASES].sum(axis=0))
            if cases
        ],
    )
