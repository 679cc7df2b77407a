"""The review of one match, and of all of a player's. Losses are in chances to win the match."""

from reports.results.common import Findings, Named
from reports.results.estimate import Estimate
from reports.results.schema import Main, Schema

GRADES = {"blunder": 0.05, "mistake": 0.01, "slip": 0.0}
"""The verdicts that are errors, each with its least loss."""


class ReviewedOption(Schema):
    label: str
    win_probability: Main


class SeenPlayer(Schema):
    """As the reviewed seat saw one. What its record leaves open is None."""

    name: str
    total: int
    points: int | None  # card points, if they could be seen
    hand_size: int
    hand: list[str]  # the cards that were known
    laid: list[str]
    events: list[str]
    betting: bool


class SeenTable(Schema):
    deck_size: int
    tops: list[str | None]
    players: list[SeenPlayer]  # the reviewed one, then the others in turn order


class Choice(Schema):
    """A decision, judged. From `rival` on, the fields are there only if it had one."""

    number: int  # in order of play
    round: int
    move: int
    decision: str
    played: str  # an option's key, as are `best` and `rival`
    best: str
    verdict: str  # best, close, slip, mistake or blunder
    loss: Estimate  # the gap, if it is positive
    gap: Estimate  # what the rival wins more; unlike `loss` it may be negative, so sums are fair
    win_probability: Main  # of the option played
    views: int  # above 1, the player saw more than the record says
    options: dict[str, ReviewedOption]
    rival: str | None = None  # the option that the played one was measured against
    habit: str | None = None  # the sort of option played, and the sort of rival
    why: list[str] | None = None  # only with a loss
    position: SeenTable | None = None  # only with a loss

    @property
    def is_error(self) -> bool:
        return self.verdict in GRADES


class Anchor(Named):
    error_rate: Estimate


class Judgement(Findings):
    """What both kinds of review have. Luck, skill and the rest add up to the change in chance."""

    strategies: list[Named]  # who plays on: for the reviewed seat, then for the others
    samples: int
    played_out: bool  # whether to the end of the match
    error_rate: Estimate  # the mean `gap`
    scale: list[Anchor]  # the built-in strategies' rates, lowest first, if they were judged alike
    rough_scale: bool = False  # they are of the two-player base game, and this is not
    luck: Estimate  # what chance added to the chance to win; over several matches, the mean
    skill: Estimate  # the sum of the gaps, negated
    rest: Estimate  # the opponents' errors, and what the review misses
    one_seat: bool  # `luck` leaves out the cards that the player did not see
    # What the choices lost to those that the strategy which plays on would have made, per match.
    shortfall: Estimate | None = None
    # How often such play would beat the master: for two players, with the usual length of match
    # and the default judge, from 40 decisions.
    predicted_win_rate: Estimate | None = None


class Round(Schema):
    round: int
    start: float  # the chance to win the match before its deal
    luck: Estimate
    skill: Estimate
    end: float  # the same, after it


class MatchReview(Judgement):
    players: int
    seat: int  # the one reviewed
    seated: list[str] | None  # each seat's strategy, if the record says
    names: list[str]
    totals: list[int]
    winners: list[int] | None  # null if it is unfinished
    errors: int  # slips, mistakes and blunders
    total_loss: Estimate  # the sum of the errors' losses
    decisions: list[Choice]  # the costliest first
    rounds: list[Round]
    round: int | None = None  # if only one was reviewed
    stake: float | None = None  # for the prediction: a go as a match begins adds 1
    conceded: int | None = None  # the seat that did
    started: str | None = None

    @property
    def outcome(self) -> str:
        if not self.winners:
            return "unfinished"
        return "lost" if self.seat not in self.winners else "tied" if self.winners[1:] else "won"


class HabitExample(Schema):
    game: int
    choice: Choice


class CostlyHabit(Schema):
    habit: str
    times: int  # how many of its gaps were positive
    cost: Estimate  # in all
    examples: list[HabitExample]  # the worst first


class DecisionKind(Schema):
    decision: str
    decisions: int
    errors: int
    error_rate: Estimate
    loss_per_match: Estimate


class Reviewed(Schema):
    """One match among many."""

    game: int  # in its file, from 1
    seat: int
    outcome: str  # won, tied, lost or unfinished
    decisions: int
    errors: int
    error_rate: Estimate
    luck: Estimate
    skill: Estimate
    rest: Estimate
    started: str | None = None


class Period(Schema):
    """Matches `first` to `last`, in order of play."""

    first: int
    last: int
    error_rate: Estimate


class Skipped(Schema):
    game: int
    reason: str


class PlayerReview(Judgement):
    player: str
    games: int
    reused: int  # of them, those whose reviews were stored
    won: int
    decision_count: int
    errors: int
    change: Estimate  # of the error rate from the first match to the last, along a fitted line
    trend: list[Period]  # in up to ten periods
    by_kind: list[DecisionKind]
    habits: list[CostlyHabit]  # up to three, whose gaps add up to most
    matches: list[Reviewed]  # in order of play
    skipped: list[Skipped]  # matches without the player, or with a fault
