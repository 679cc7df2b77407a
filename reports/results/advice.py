"""The advice on one decision."""

from reports.results.estimate import Estimate
from reports.results.schema import Main, Schema


class Outcome(Schema):
    """One way that the round can go after an option. An option's outcomes cover every sample."""

    case: str
    probability: Estimate
    win_probability: Main  # in that case
    round_points: list[float]  # on average: yours, and the best opponent's
    totals: list[float]  # the same, for the match once the round is scored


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
