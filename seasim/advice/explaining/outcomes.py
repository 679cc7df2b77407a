"""How an option's win chance comes about, and what the opponents hold, from the play-outs."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from reports.advice.reasons import close_in_words
from reports.results.advice import HeldKind, RoundCourse
from seasim.advice.explaining.question import Question
from seasim.advice.judging.ranking import CLOSES_OF, Ranking
from seasim.running.jobs import Counts
from seasim.statistics.intervals import mean_share, proportion, ratio
from simulator.kinds import Kind
from simulator.moves import Call, Phase
from simulator.rollouts.judge import CERTAIN
from simulator.rollouts.loop import Close
from simulator.rollouts.tally import CloseBin

_FIELDS = [name for name, *_ in CloseBin._fields_]


class Pooled(NamedTuple):
    """Some cases of an option taken together."""

    sums: Counts  # each field of `CloseBin`, by batch
    of: np.ndarray  # all the samples, by batch

    @property
    def share(self) -> float:
        return float(self.sums["samples"].sum() / self.of.sum())

    @property
    def win(self) -> float:
        return self.mean("win") / CERTAIN

    def mean(self, name: str) -> float:
        return float(self.sums[name].sum() / self.sums["samples"].sum())


def pooled(ranking: Ranking, option: int, cases: Iterable[int]) -> Pooled:
    table = ranking.counts[f"{CLOSES_OF}{option}"][:, list(cases)].sum(axis=1)
    return Pooled(dict(zip(_FIELDS, table.T, strict=True)), ranking.counts["samples"])


def outcomes(question: Question, ranking: Ranking, option: int) -> list[RoundCourse]:
    """The likeliest first. Each probability times its win chance adds up to the option's."""
    parts = {case: part for case in Close if (part := pooled(ranking, option, [case])).share}
    called = question.is_last_go or (question.phase == Phase.CALL and option != Call.CONTINUE)
    return [
        RoundCourse(
            case=close_in_words(case, question.seats, called),
            probability=proportion(part.sums["samples"], part.of),
            win_probability=mean_share(part.sums["win"] / CERTAIN, part.sums["samples"]),
            round_points=[part.mean("points"), part.mean("rival_scored")],
            totals=[part.mean("total"), part.mean("rival_total")],
        )
        for case, part in sorted(parts.items(), key=lambda item: -item[1].share)
    ]


def holdings(ranking: Ranking) -> list[HeldKind]:
    """Each opponent's hand by kind, the likeliest first, without kinds that no sample gave them."""
    samples, holding, cards = (
        ranking.counts[name] for name in ("samples", "hands_holding", "hands_cards")
    )
    rows = [
        HeldKind(
            opponent=later + 1,
            kind=Kind(kind).label,
            probability=proportion(holding[:, later, kind], samples),
            cards=ratio(cards[:, later, kind], samples).at_least(0),
        )
        for later, kind in np.argwhere(holding.any(axis=0)).tolist()
    ]
    return sorted(rows, key=lambda row: (row.opponent, -row.probability.value))
