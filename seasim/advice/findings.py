"""A ranking as the plain data of `seasim advise --json`."""

from typing import Any

import numpy as np

from seasim.advice.certainty import own_points
from seasim.advice.outcomes import holdings, outcomes
from seasim.advice.position import Position
from seasim.advice.question import Question
from seasim.advice.ranking import Ranking, Valued
from seasim.advice.reasons import reasons
from seasim.advice.survey import SOURCE
from simulator.moves import Call, Phase
from simulator.rules import MAX_TARGET

_ROUGH = 3  # cards between the description and most real positions, beyond one for each figure
_ROUNDS_IN_A_MATCH = 6  # about
_MOST = 0.9


def findings(question: Question, ranking: Ranking) -> dict[str, Any]:
    names, phase = question.names, question.phase
    options: dict[str, dict[str, Any]] = {}
    for valued in ranking.options:
        key, label, discard = names[valued.option]
        row = {"label": label, **_figures(valued, phase)}
        row["outcomes"] = [part.to_json() for part in outcomes(question, ranking, valued.option)]
        options.setdefault(key, dict(row))
        if discard is not None:
            options[key].setdefault("discard", discard.label)
            options[key].setdefault("discards", {})[discard.label] = row
    best, close = next(iter(options)), [names[valued.option].key for valued in ranking.close]
    if best in close:
        options[best]["discard"] = "either"
        options[best]["label"] = options[best]["label"].rpartition(" on ")[0] + " on either pile"
    return {
        "decision": Phase(phase).label,
        "best": best,
        "why": reasons(question, ranking, ranking.best.option, question.runner_up(ranking)),
        "options": options,
        "too_close": [key for key in dict.fromkeys(close) if key != best],
        "too_rare": False,
        "opponent_points": ranking.opponent_points(),
        "opponent_holds": [row.to_json() for row in holdings(ranking)],
        "what_if": [],
        "samples": ranking.samples,
    }


def _figures(valued: Valued, phase: int) -> dict[str, Any]:
    if phase != Phase.CALL or valued.option != Call.LAST_CHANCE:
        return valued.to_dict()
    bet = valued.bet_won.fields("bet_won") | valued.bet_settled.fields("bet_settled")
    return valued.to_dict() | bet


def sources(position: Position, ranking: Ranking) -> dict[str, Any]:
    """How a described position was found, and which match score was assumed."""
    counts = {k.removeprefix(SOURCE): v for k, v in ranking.counts.items() if k.startswith(SOURCE)}
    samples, players = ranking.samples, len(position.seats)

    def quantile(name: str, share: float) -> int:
        return int(np.searchsorted(counts[name].cumsum(), share * samples))

    figures = [position.deck, position.me.points, position.colour_bonus]
    figures += [pile.least or None for pile in position.piles]
    figures += [n for p in position.seats for n in (p.held or p.cards, p.laid)]
    score = {
        "totals": (counts["totals"][:players] / samples).tolist(),
        "lead": [quantile("leads", share) - MAX_TARGET for share in (1 - _MOST, _MOST)],
    }
    return {
        "rough": quantile("distances", 0.5) >= _ROUGH + sum(n is not None for n in figures),
        "assumed_score": None if position.score else score,
        "found": {
            "positions": int(counts["models"]),
            "rounds": int(counts["rounds"]),
            "matches": round(int(counts["rounds"]) / _ROUNDS_IN_A_MATCH),
            "least_points": own_points(position)[0] if position.decision == Phase.CALL else None,
            "slack": quantile("distances", _MOST),
            "rebuilt": bool(counts["rebuilt"] > (1 - _MOST) * samples),
        },
    }
