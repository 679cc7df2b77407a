"""What the results of all experiments have."""

from typing import Any, TypedDict

from reports.results.estimate import Estimate
from reports.results.schema import Main, Schema


class Conditions(TypedDict):
    """How a result was made."""

    seed: int
    players: int
    rules: dict[str, Any]
    rules_text: str


class Findings(Schema):
    """An experiment leaves the optional fields to whatever conducts it."""

    version: str | None = None
    command: str | None = None
    seed: int
    rules: dict[str, Any]
    rules_text: str
    partial: bool | None = None
    timing: dict[str, float] | None = None


class Named(Schema):
    name: str


class WinRate(Named):
    win_rate: Main


class Character(Schema):
    """What matches are like under some rules."""

    starter_win_rate: Estimate
    mermaid_win_rate: Estimate
    last_chance_share: Estimate
    empty_deck_share: Estimate
    bets_won_per_bet: Estimate
    rounds_per_game: Estimate
    turns_per_round: Estimate
    points_per_round: Estimate
