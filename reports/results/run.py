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
    wins: float  # a shared win is split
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
    lead: Main  # the win rate of `name` less that of `over`


class SeatRow(Schema):
    seat: int
    win_rate: Main


class EndingRow(Schema):
    ending: str  # stop, last-chance, empty-deck or mermaids
    rounds: int
    share: Main  # of rounds


class SourceRow(Named):
    source: str  # of the points, such as duos
    points_per_round: Main


class EventRow(Schema):
    """With Extra Pepper, the rounds in which an event was turned up."""

    event: str
    rounds: int
    points_per_round: Estimate  # for one player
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
    """The bets that were made. They describe the strategies, not what a bet is worth."""

    points: int  # the caller's card points
    opponent_cards: int | None = None  # the most that an opponent had
    bets: int
    bets_won_per_bet: Main
    thin: bool  # under 30 bets


class RoundLength(Schema):
    turns: int
    or_more: bool  # the last bin counts all beyond it, from 63 turns
    share: Main


class MatchLength(Schema):
    rounds: int
    or_more: bool  # the last bin counts all beyond it, from 31 rounds
    share: Main


class ScoreShare(Named):
    points: int
    or_more: bool  # the last bin counts all beyond it: 31 points in a round, or a total of 71
    share: Main


class RateSoFar(Named):
    """A win rate as matches are counted, a batch at a time, with the whole run's variance."""

    games: int
    win_rate: Main


class RunResult(Findings):
    players: int
    winner: str | None  # null if it is too close to call
    games: int  # matches, rounded up so that every strategy starts equally often
    deals: int  # each is played once with each strategy starting
    fresh_deals: bool = False
    precision: float | None = None
    precision_reached: bool | None = None  # whether `--games` sufficed for `--precision`
    unfinished: int  # matches that reached the limit on rounds, and count for nobody
    rounds: int
    bets: int  # LAST CHANCE calls that were played out to a score
    strategies: list[StrategyRow]
    rounds_per_game: Estimate
    turns_per_round: Estimate  # a turn is one player's go
    starter_win_rate: Estimate  # of finished matches, for whoever began the first round
    bets_won_per_bet: Estimate
    mermaid_win_rate: Estimate  # the share of matches that mermaids win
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
    declarations: list[CallRow] = field(default_factory=list)  # by `points`
    declarations_by_position: list[CallRow] = field(default_factory=list)  # also by cards
    declarations_by_strategy: list[CallRow] = field(default_factory=list)  # by `name`
    lineup: list[dict[str, Any]] = field(default_factory=list)  # every parameter of each strategy


def contenders(strategies: list[StrategyRow], leads: list[Lead]) -> list[str]:
    """The strategy with most wins, then those that it does not clearly beat."""
    best, *others = (row.name for row in sorted(strategies, key=lambda row: -row.win_rate.value))
    beaten = {row.over for row in leads if row.name == best and row.lead.low > 0}
    return [best, *(name for name in others if name not in beaten)]
