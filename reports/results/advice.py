"""The advice on one decision."""

from typing import Any

from reports.results.common import Findings, Named
from reports.results.estimate import Estimate
from reports.results.schema import Inline, Main, Schema
from reports.results.styles import AcrossStyles, InferredStyle

CARDS, EXTREME_CARDS = "opponent_cards", "extreme_opponent_cards"
"""The factors of a `WhatIf` for a band of the samples, and for one rare number."""


class RoundCourse(Schema):
    """One way that the round can go after an option. An option's outcomes cover every sample."""

    case: str
    probability: Estimate
    win_probability: Main  # in that case
    round_points: list[float]  # on average: yours, and the best opponent's
    totals: list[float]  # the same, for the match once the round is scored


class Worth(Schema):
    """What one way to act is worth."""

    label: str
    brief: str | None = None  # the label without what becomes of other cards
    win_probability: Main  # of the match
    loss: Estimate  # against the best, paired sample by sample
    round_points: Estimate  # yours, scored in this round
    round_margin: Estimate  # those less the best opponent's
    certain: bool  # the win chance is proved, whatever the hidden cards
    bet_won: Estimate | None = None  # of the bets that are scored
    bet_settled: Estimate | None = None  # how often one is
    outcomes: list[RoundCourse]


class Option(Worth):
    """A kept card is worth what it is with the better pile for the other."""

    discard: str | None = None  # in a keep, the pile for the other card: left, right or either
    discards: dict[str, Worth] | None = None  # the figures for each pile


class RivalPoints(Schema):
    """How likely the best opponent is to have so many card points."""

    points: int
    probability: Main
    after_last_go: Estimate  # the same, once they have answered a bet


class WhatIf(Schema):
    """The call in one case of something that the position left out."""

    factor: str  # what was left out
    case: str
    best: str
    too_close: list[str]
    lead: Estimate  # of the best call over the next
    bet_won: Estimate
    samples: int
    thin: bool  # too few samples to rely on


class HeldKind(Schema):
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
    """The match scores that were sampled, if none was given."""

    totals: list[float]  # on average
    lead: list[int]  # the range in which most of your leads lie


class RealPositions(Schema):
    """The real positions that the samples were built from."""

    positions: int
    rounds: int
    matches: int
    least_points: int | None
    slack: int  # most were within so many cards of the description
    rebuilt: bool  # nearby positions were changed to fit the description


class AsDescribed(Schema):
    """Only for a described position."""

    position: dict[str, Any]  # what was given
    rough: bool  # play hardly ever comes near it, and the intervals leave out that doubt
    assumed_score: AssumedScore | None
    assumed_event: str | None
    found: RealPositions
    across_styles: AcrossStyles | None


class RecordPlace(Schema):
    round: int
    move: int
    seat: int
    points: int | None
    views: int  # above 1, the player saw more than the record says
    totals: list[int]
    chosen: str | None  # the option that was played


class AsRecorded(Schema):
    """Only for a place in a record."""

    record: RecordPlace
    opponent_styles: list[InferredStyle]  # for each unknown opponent; somewhat overconfident


class AdviceResult(Findings):
    """A described position has `position` to `across_styles`, and a recorded one the next two."""

    verdict: str = ""  # the answer, in words
    decision: str  # as `--decision`
    best: str  # an option's key; for a call, stop, last-chance or continue
    why: list[str]  # up to three sentences on the best option against the next
    flip: Flip | None
    changes_tried: int = 0  # in the search for a flip
    options: dict[str, Option]  # by key, the best first
    too_close: list[str]  # the keys of the options that cannot be separated from the best
    too_rare: bool = False  # always false
    opponent_points: list[RivalPoints]
    opponent_holds: list[HeldKind]
    what_if: list[WhatIf]
    samples: int  # how often each option was played
    described: Inline[AsDescribed | None] = None
    recorded: Inline[AsRecorded | None] = None
    players: int
    strategies: list[Named]  # who plays on: for the advised seat, then for the others
    played_out: bool  # whether to the end of the match
    judge: str | None  # otherwise, evaluator or equity-table
    assumptions: list[str]  # sentences
