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
    bins: Inline[dict[str, Any]]  # which positions: see `least` and `label`
    positions: int
    weight: float = 1  # times `positions`, it says how common they are beside other rows'
    thin: bool
    played_out: bool = True  # or else a table judged each match when the round was over
    best: str
    too_close: list[str]
    lead: Estimate
    bet_won: Estimate
    stop_win: Estimate
    stop_points: Estimate
    stop_margin: Estimate
    last_chance_win: Estimate
    last_chance_points: Estimate
    last_chance_margin: Estimate
    continue_win: Estimate
    continue_points: Estimate
    continue_margin: Estimate
    last_chance_over_stop: Estimate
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
    by_players: list[CallRow]
    by_points: list[CallRow]
    by_points_and_cards: list[CallRow]
    by_opponent_cards: list[CallRow]
    by_colour_bonus: list[CallRow]
    by_deck: list[CallRow]
    by_score: list[CallRow]
    by_strategy: list[CallRow]


class DeclarationsResult(Findings):
    players: list[int]
    games: int
    strategies: list[Named]
    tables: Inline[CallTables]
    lineup: list[dict[str, Any]]
