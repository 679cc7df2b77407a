"""The built-in strategies' error rates, against which a player's can be read.

scripts/anchor_scale.py measures them, with the default judge.
"""

import json
from functools import cache
from pathlib import Path
from typing import Any

from reports.results.estimate import Estimate
from reports.results.review import Anchor
from seasim.advice.reviewing.judge import Judge
from seasim.advice.reviewing.prediction import win_rate
from simulator.rules import STANDARD_CALL_POINTS, STANDARD_TARGETS, Rules

ANCHORS = Path(__file__).with_name("anchors.json")
PLAYERS = 2
FEWEST_DECISIONS = 40  # half a match; in fewer, one slip would decide a prediction


@cache
def measured() -> Any:
    return json.loads(ANCHORS.read_bytes())


def scale_for(judge: Judge, players: int) -> list[Anchor]:
    """Empty unless the judge is that of the measurement."""
    me, *others = (contender.spec for contender in judge.contenders(players))
    if judge.play_out or [me, *set(others)] != measured()["strategies"]:
        return []
    return [Anchor.from_json(row) for row in measured()["anchors"]]


def is_predictable(rules: Rules, players: int) -> bool:
    """The curve is for matches of the usual length: shorter ones leave far more to luck."""
    length = rules.target_for(players), rules.call_points
    return players == PLAYERS and length == (STANDARD_TARGETS[PLAYERS], STANDARD_CALL_POINTS)


def predicted(shortfall: Estimate, decisions: int) -> Estimate | None:
    """The win rate against the master, from the shortfall for each unit of stake."""
    return win_rate(shortfall, measured()["steepness"]) if decisions >= FEWEST_DECISIONS else None


def is_measured(rules: Rules, players: int) -> bool:
    return players == PLAYERS and rules == Rules(edition=rules.edition)
