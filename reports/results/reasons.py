"""Why one option beats another, as data. `reports/advice/reasons.py` words it."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import Any, NamedTuple

from reports.moves import Deed

BEST_RIVAL, ANY_RIVAL = -1, -2
"""Otherwise a player is a *place*: 0 for whoever chooses, 1 for the next, and so on."""


class Cause(Enum):
    CLOSE = auto()
    # Measured in the rollouts
    OWN_POINTS = auto()
    RIVAL_POINTS = auto()
    LAST_POINTS = auto()
    BET_HOLDS = auto()
    BET_PAYS = auto()
    BET_SHUTS_OUT = auto()
    BET_FAILS = auto()
    FAILED_BET = auto()
    BET_BROKEN = auto()
    RIVAL_MISJUDGES = auto()
    NEXT_START = auto()
    EVENT_DUE = auto()
    VOID_ROUND = auto()
    OWN_MERMAIDS = auto()
    RIVAL_MERMAIDS = auto()
    WINS_NOW = auto()
    LOSES_NOW = auto()
    # Seen at the table
    LAST_MERMAID = auto()
    GIFTS_MERMAID = auto()
    MORE_POINTS = auto()
    POINTS = auto()
    DUO = auto()
    PLAN = auto()
    BOATS_FIRST = auto()
    ENOUGH_TO_CALL = auto()
    BEATS_BET = auto()
    OUTS = auto()
    BONUS = auto()
    LAST_BONUS = auto()
    PROSPECT = auto()
    DEAD_CARD = auto()
    CHOICE_OF_TWO = auto()
    GIFT = auto()
    DENIES = auto()
    DENIES_MERMAID = auto()
    GIFTS_DUO = auto()
    LIKELY_GIFT = auto()
    STAYS_OPEN = auto()
    ANGELFISH = auto()
    DOLPHINS = auto()
    EFFECT = auto()
    LAST_EFFECT = auto()
    WASTED = auto()
    SHIELD = auto()
    KNOWN_LOOT = auto()
    RIVAL_LOSS = auto()
    STRONGER_HAND = auto()
    MATCH_LEADER = auto()
    CHEAPER = auto()
    EVENT = auto()


class Reason(NamedTuple):
    """Something that favours the option `good` over `bad`."""

    cause: Cause
    good: Deed
    bad: Deed
    values: Mapping[str, Any]  # what the cause's sentence names
    is_cost: bool = False  # `good` is then the option that is not advised
