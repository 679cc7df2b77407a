"""The result of `seasim run`."""

from dataclasses import field
from typing import Any

from reports.results.common import Findings, Named, WinRate
from reports.results.declarations import CallRow
from reports.results.estimate import Estimate
from reports.results.schema import Main, Schema

THIN = 30
"""A figure from fewer cases than this is marked as thin."""


class StrategyRow(WinRate):
    wins: float
    points_per_round: Estimate
    stops: int
    last_chances: int
    bets: int
    bets_won: int
    mermaid_wins: int
    stops_per_round: Estimate
    last_chances_per_round: Estimate
    bets_won_per_bet: Estimate


class Lead(Named):
    over: str
    lead: Main


class SeatRow(Schema):
    seat: int
    win_rate: Main


class EndingRow(Schema):
    ending: str
    rounds: int
    share: Main


class SourceRow(Named):
    source: str
    points_per_round: Main


class EventRow(Schema):
    event: str
    rounds: int
    points_per_round: Estimate
    turns_per_round: Estimate
    bets_won_per_bet: Estimate
    stop_share: Estimate
    last_chance_share: Estimate
    empty_deck_share: Estimate
    mermaids_share: Estimate


class EventPoints(Named):
    event: str
    points_per_round: Main


class Bets(Schema):
    points: int
    opponent_cards: int | None = None
    bets: int
    bets_won_per_bet: Main
    thin: bool


class RoundLength(Schema):
    turns: int
    or_more: bool
    share: Main


class MatchLength(Schema):
    rounds: int
    or_more: bool
    share: Main


class ScoreShare(Named):
    points: int
    or_more: bool
    share: Main


class RateSoFar(Named):
    games: int
    win_rate: Main


class RunResult(Findings):
    players: int
    winner: str | None
    games: int
    deals: int
    fresh_deals: bool = False
    precision: float | None = None
    precision_reached: bool | None = None
    unfinished: int
    rounds: int
    bets: int
    strategies: list[StrategyRow]
    rounds_per_game: Estimate
    turns_per_round: Estimate
    starter_win_rate: Estimate
    bets_won_per_bet: Estimate
    mermaid_win_rate: Estimate
    leads: list[Lead]
    seats: list[SeatRow]
    endings: list[EndingRow]
    sources: list[SourceRow]
    events: list[EventRow]
    event_points: list[EventPoints]
    bets_by_points: list[Bets]
    bets_by_position: list[Bets]
    round_lengths: list[RoundLength]
    match_lengths: list[MatchLength]
    round_scores: list[ScoreShare]
    final_scores: list[ScoreShare]
    convergence: list[RateSoFar]
    declarations: list[CallRow] = field(default_factory=list)
    declarations_by_position: list[CallRow] = field(default_factory=list)
    declarations_by_strategy: list[CallRow] = field(default_factory=list)
    lineup: list[dict[str, Any]] = field(default_factory=list)


def contenders(strategies: list[StrategyRow], leads: list[Lead]) -> list[str]:
    """The strategy with most wins, then those that it does not clearly beat."""
    best, *others = (row.name for row in sorted(strategies, key=lambda row: -row.win_rate.value))
    beaten = {row.over for row in leads if row.name == best and row.lead.low > 0}
    return [best, *(name for name in others if name not in beaten)]
