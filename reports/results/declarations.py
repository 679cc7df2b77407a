"""The result of `seasim declarations`."""

from typing import Any, Literal

from reports.results.common import Findings, Named
from reports.results.estimate import Estimate
from reports.results.schema import Inline, Schema

THIN = 400
"""A row with fewer positions than this is marked as thin."""
Factor = Literal["points", "opponent_cards", "colour_bonus", "deck", "needs", "opponent_needs"]


class CallRow(Schema):
    """What the three calls are worth in some positions."""

    players: int
    bins: Inline[dict[str, Any]]  # the bins: each one's least value as `x`, its text as `x_label`
    positions: int
    weight: float = 1  # times `positions`, it says how common they are beside other rows'
    thin: bool  # under 400 positions
    played_out: bool = True  # or else a table judged each match when the round was over
    best: str  # stop, last-chance or continue
    too_close: list[str]  # the calls that cannot be separated from the best
    lead: Estimate  # of the best call over the next
    bet_won: Estimate  # among the bets that are scored
    stop_win: Estimate  # the chance to win the match
    stop_points: Estimate  # scored in the round
    stop_margin: Estimate  # those less the best opponent's
    last_chance_win: Estimate
    last_chance_points: Estimate
    last_chance_margin: Estimate
    continue_win: Estimate
    continue_points: Estimate
    continue_margin: Estimate
    last_chance_over_stop: Estimate  # a paired difference in the chance to win, like the next two
    continue_over_stop: Estimate
    continue_over_last_chance: Estimate

    @property
    def frequency(self) -> float:
        return self.positions * self.weight

    def least(self, factor: Factor) -> int:
        return int(self.bins[factor])

    def label(self, factor: Factor) -> str:
        """Such as 7, 10-19 or 15+."""
        return str(self.bins[f"{factor}_label"])


class CallTables(Schema):
    by_players: list[CallRow]  # all positions of each player count
    by_points: list[CallRow]  # the caller's card `points`
    by_points_and_cards: list[CallRow]  # `points` and `opponent_cards`
    by_opponent_cards: list[CallRow]  # the most cards, held or laid, that an opponent has
    by_colour_bonus: list[CallRow]  # the caller's `colour_bonus`
    by_deck: list[CallRow]  # the cards left in the `deck`, in tens
    by_score: list[CallRow]  # the points still needed, in tens: `needs` and `opponent_needs`
    by_strategy: list[CallRow]  # who may call


class DeclarationsResult(Findings):
    players: list[int]
    games: int  # the matches that positions were taken from
    strategies: list[Named]
    tables: Inline[CallTables]
    lineup: list[dict[str, Any]]  # every parameter of each strategy
