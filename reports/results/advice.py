"""The advice on one decision."""

from typing import Any

from reports.results.common import Findings, Named
from reports.results.estimate import Estimate
from reports.results.schema import Inline, Main, Schema
from reports.results.styles import AcrossStyles, InferredStyle


class Outcome(Schema):
    """One way that the round can go after an option. An option's outcomes cover every sample."""

    case: str
    probability: Estimate
    win_probability: Main  # in that case
    round_points: list[float]  # on average: yours, and the best opponent's
    totals: list[float]  # the same, for the match once the round is scored


class Worth(Schema):
    """What one way to act is worth."""

    label: str
    win_probability: Main
    loss: Estimate  # against the best, paired sample by sample
    round_points: Estimate
    round_margin: Estimate  # those less the best opponent's
    certain: bool  # the win chance is proved, whatever the hidden cards
    bet_won: Estimate | None = None  # of the bets that are scored
    bet_settled: Estimate | None = None  # how often one is
    outcomes: list[Outcome]


class Option(Worth):
    """A kept card is worth what it is with the better pile for the other."""

    discard: str | None = None  # "left", "right" or "either"
    discards: dict[str, Worth] | None = None


class RivalPoints(Schema):
    """How likely the best opponent is to have so many card points."""

    points: int
    probability: Main
    after_last_go: Estimate


class WhatIf(Schema):
    """The call in one case of something that the position left out."""

    factor: str
    case: str
    best: str
    too_close: list[str]
    lead: Estimate
    bet_won: Estimate
    samples: int
    thin: bool


class Held(Schema):
    """One kind of card in an opponent's hand."""

    opponent: int  # from 1, in turn order
    kind: str
    probability: Main  # of one or more
    cards: Estimate  # on average


class Flip(Schema):
    """The nearest change that was found to make another option the best."""

    sentence: str
    key: str  # of the position
    change: int  # in that key's number, or in its number of cards
    best: str  # the option's key
    lead: Estimate  # that it then has over the advised one


class AssumedScore(Schema):
    totals: list[float]  # on average
    lead: list[int]  # between which most lie


class Found(Schema):
    """The real positions that the samples were built from."""

    positions: int
    rounds: int
    matches: int
    least_points: int | None
    slack: int  # most were within so many cards of the description
    rebuilt: bool


class AsDescribed(Schema):
    position: dict[str, Any]  # what was given
    rough: bool
    assumed_score: AssumedScore | None
    assumed_event: str | None
    found: Found
    across_styles: AcrossStyles | None


class Place(Schema):
    round: int
    move: int
    seat: int
    points: int | None
    views: int  # above 1, the player saw more than the record says
    totals: list[int]
    chosen: str | None


class AsRecorded(Schema):
    record: Place
    opponent_styles: list[InferredStyle]


class AdviceResult(Findings):
    """It is either `described` or `recorded`."""

    verdict: str = ""
    decision: str
    best: str
    why: list[str]
    flip: Flip | None
    changes_tried: int = 0  # in the search for one
    options: dict[str, Option]  # the best first
    too_close: list[str]
    too_rare: bool = False  # no position is any more
    opponent_points: list[RivalPoints]
    opponent_holds: list[Held]
    what_if: list[WhatIf]
    samples: int
    described: Inline[AsDescribed | None] = None
    recorded: Inline[AsRecorded | None] = None
    players: int
    strategies: list[Named]  # who plays on: for the advised seat, then for the others
    played_out: bool
    judge: str | None
    assumptions: list[str]
