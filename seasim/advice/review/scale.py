"""The built-in strategies' error rates, against which a player's can be read.

scripts/anchor_scale.py measures them, with the default judge.
"""

import json
from functools import cache
from pathlib import Path
from typing import Any

from reports.results.review import Anchor
from seasim.advice.review.judge import Judge
from simulator.rules import Rules

ANCHORS = Path(__file__).with_name("anchors.json")
PLAYERS = 2


@cache
def measured() -> Any:
    return json.loads(ANCHORS.read_bytes())


def scale_for(judge: Judge, rules: Rules, players: int) -> list[Anchor]:
    """Empty unless the match and the judge are like those of the measurement."""
    alike = players == PLAYERS and rules == Rules(edition=rules.edition) and not judge.play_out
    if not alike or [c.spec for c in judge.contenders(players)] != measured()["strategies"]:
        return []
    return [Anchor.from_json(row) for row in measured()["anchors"]]
