"""What advice says of an unknown opponent: how much its style matters, or which it has."""

from collections.abc import Mapping

import numpy as np

from reports.results.declarations import THIN
from reports.results.styles import AcrossStyles, InferredStyle, StyleChance, StyleRow
from seasim.advice.describing.choices import NamedOption
from seasim.advice.judging.assumptions import Assumptions
from seasim.advice.judging.ranking import Ranking, gap
from seasim.advice.judging.sampling import STYLE
from seasim.running.jobs import Counts
from seasim.statistics.intervals import mean_share, proportion
from simulator.inference.opponents import GROUPS
from simulator.rollouts.judge import CERTAIN
from strategies.unknown.conduct import Seen
from strategies.unknown.population import ALL_GROUPS

_WORTH_SAYING = 0.005  # of the win chance


def across(
    ranking: Ranking, assumptions: Assumptions, names: Mapping[int, NamedOption]
) -> AcrossStyles | None:
    """A described position's samples, split by the opponents' style. None if they are all named."""
    if not assumptions.style_chances():
        return None
    counts = {k.removeprefix(STYLE): v for k, v in ranking.counts.items() if k.startswith(STYLE)}
    rows = [
        _row(group.name, {k: v[:, at] for k, v in counts.items()}, ranking, names)
        for at, group in enumerate(ALL_GROUPS)
        if counts["samples"][:, at].any()
    ]
    wins = [ranking.best.win.value, *(row.win_probability.value for row in rows)]
    bets = [row.bet_won.value for row in rows if row.bet_won.known]
    return AcrossStyles(
        win_probability_range=[min(wins), max(wins)],
        bet_won_range=[min(bets), max(bets)] if bets else None,
        best_changes=any(row.changes for row in rows),
        styles=rows,
    )


def _row(
    style: str, counts: Counts, ranking: Ranking, names: Mapping[int, NamedOption]
) -> StyleRow:
    samples, wins, advised = counts["samples"], counts["win"] / CERTAIN, ranking.best.option
    best = max((valued.option for valued in ranking.options), key=lambda at: wins[:, at].sum())
    loss, thin = gap(wins[:, best] - wins[:, advised], samples), bool(samples.sum() < THIN)
    return StyleRow(
        style=style,
        share=int(samples.sum()) / ranking.samples,
        best=names[best].key,
        label=names[best].label,
        changes=loss.low > 0 and loss.value >= _WORTH_SAYING and not thin,
        win_probability=mean_share(wins[:, advised], samples),
        loss=loss.at_least(0),
        bet_won=proportion(counts["bets_won"], counts["bets"]),
        samples=int(samples.sum()),
        thin=thin,
    )


def inferred(assumptions: Assumptions, turn: int, seen: Seen | None) -> list[InferredStyle]:
    """For each unknown opponent of the seat `turn`, the chance of each group of styles."""
    return [
        InferredStyle(seat=seat, styles=_by_group(chances.reshape(GROUPS, -1).sum(axis=1)))
        for seat, chances in assumptions.style_chances(turn, seen).items()
    ]


def _by_group(chances: np.typing.NDArray[np.float64]) -> list[StyleChance]:
    likeliest = np.argsort(-chances, kind="stable")
    return [StyleChance(style=ALL_GROUPS[n].name, probability=float(chances[n])) for n in likeliest]
