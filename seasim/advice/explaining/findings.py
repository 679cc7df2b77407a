"""From a ranking to the parts of an `AdviceResult`."""

import numpy as np

from reports.results.advice import (
    AdviceResult,
    AsDescribed,
    AssumedScore,
    Option,
    RealPositions,
    RivalPoints,
    Worth,
)
from reports.results.common import Named
from reports.results.estimate import UNKNOWN
from reports.results.styles import AcrossStyles
from seasim.advice.describing.position import Position
from seasim.advice.explaining.flip import Searched
from seasim.advice.explaining.outcomes import holdings, outcomes
from seasim.advice.explaining.preview import preview
from seasim.advice.explaining.question import Question
from seasim.advice.explaining.reasons import why
from seasim.advice.judging.assumptions import Assumptions
from seasim.advice.judging.certainty import own_points
from seasim.advice.judging.described import ORIGIN, is_rough
from seasim.advice.judging.ranking import Ranking, Valued
from seasim.reading import inputs
from seasim.statistics.intervals import proportion
from simulator.moves import Call, Phase
from simulator.rules import MAX_TARGET

_ROUNDS_IN_A_MATCH = 6  # about
_MOST = 0.9


def findings(
    question: Question, ranking: Ranking, flip: Searched | None, assumptions: Assumptions, seed: int
) -> AdviceResult:
    """What all advice has, but for its verdict and assumptions in words."""
    ranking = _with_sure_mermaids(question, ranking)
    options: dict[str, Option] = {}
    for valued in ranking.options:
        _, key, _, _, discard = question.names[valued.option]
        worth = _worth(question, ranking, valued)
        option = options.setdefault(key, Option(**worth.flat()))
        if discard is not None:
            option.discard = option.discard or discard.label
            option.discards = (option.discards or {}) | {discard.label: worth}
    best, close = next(iter(options)), [question.names[v.option].key for v in ranking.close]
    if best in close:
        options[best].discard = "either"
        options[best].label = str(question.names[ranking.best.option].deed._replace(place=""))
    return AdviceResult(
        **inputs.conditions(assumptions.rules, assumptions.players, seed),
        decision=question.phase.label,
        best=best,
        why=why(question, ranking, ranking.best.option, question.runner_up(ranking)),
        flip=flip.found if flip else None,
        changes_tried=flip.tried if flip else 0,
        options=options,
        too_close=[key for key in dict.fromkeys(close) if key != best],
        opponent_points=rival_points(ranking),
        opponent_holds=holdings(ranking),
        what_if=[],
        samples=ranking.samples,
        strategies=[Named(name=contender.spec) for contender in assumptions.contenders],
        played_out=not assumptions.estimated,
        judge=assumptions.estimator,
        assumptions=[],
    )


def _with_sure_mermaids(question: Question, ranking: Ranking) -> Ranking:
    """A last mermaid is certain if the player can get it without any luck."""
    for option in [valued.option for valued in ranking.options if valued.win.value == 1]:
        discard = question.names[option].discard
        ways = (preview(game, its[option], discard) for game, its, _ in question.examples)
        if all(way.wins for way in ways):
            ranking = ranking.with_certain(option)
    return ranking


def _worth(question: Question, ranking: Ranking, valued: Valued) -> Worth:
    betting = question.phase == Phase.CALL and valued.option == Call.LAST_CHANCE
    return Worth(
        label=question.names[valued.option].label,
        brief=str(question.names[valued.option].deed.brief),
        win_probability=valued.win,
        loss=valued.loss,
        round_points=valued.points,
        round_margin=valued.margin,
        certain=valued.certain,
        bet_won=valued.bet_won if betting else None,
        bet_settled=valued.bet_settled if betting else None,
        outcomes=outcomes(question, ranking, valued.option),
    )


def rival_points(ranking: Ranking) -> list[RivalPoints]:
    """The spread of the best opponent's card points: now, and when a bet would be settled."""
    now, after = ranking.counts["rival_points"], ranking.counts["rival_points_after_bet"]
    samples, betting = ranking.counts["samples"], after.any()
    seen = np.flatnonzero((now + after).sum(axis=0))
    return [
        RivalPoints(
            points=points,
            probability=proportion(now[:, points], samples),
            after_last_go=proportion(after[:, points], samples) if betting else UNKNOWN,
        )
        for points in range(seen[0], seen[-1] + 1)
    ]


def as_described(
    said: Position, position: Position, ranking: Ranking, across_styles: AcrossStyles | None
) -> AsDescribed:
    """How a position was found, and what was assumed. `position` is `said`, once checked."""
    counts = {k.removeprefix(ORIGIN): v for k, v in ranking.counts.items() if k.startswith(ORIGIN)}
    samples, players = ranking.samples, len(position.seats)

    def quantile(name: str, share: float) -> int:
        return int(np.searchsorted(counts[name].cumsum(), share * samples))

    score = AssumedScore(
        totals=(counts["totals"][:players] / samples).tolist(),
        lead=[quantile("leads", share) - MAX_TARGET for share in (1 - _MOST, _MOST)],
    )
    return AsDescribed(
        position=said.to_dict(),
        rough=is_rough(position, ranking.counts),
        assumed_score=None if position.score else score,
        assumed_event=None if position.event == said.event else position.to_dict()["event"],
        found=RealPositions(
            positions=int(counts["positions"]),
            rounds=int(counts["rounds"]),
            matches=round(int(counts["rounds"]) / _ROUNDS_IN_A_MATCH),
            least_points=own_points(position)[0] if position.decision == Phase.CALL else None,
            slack=quantile("distances", _MOST),
            rebuilt=bool(counts["rebuilt"] > (1 - _MOST) * samples),
        ),
        across_styles=across_styles,
    )
