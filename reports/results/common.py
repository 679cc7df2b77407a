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

    version: str | None = None  # seasim's
    command: str | None = None  # the command that repeats it, quoted for this system's shell
    seed: int
    rules: dict[str, Any]  # the arguments of `seasim.Rules`
    rules_text: str  # the same in words
    partial: bool | None = None  # true if Ctrl-C stopped it
    timing: dict[str, float] | None = None  # what no seed fixes, as `simulation_seconds`


class Named(Schema):
    name: str


class WinRate(Named):
    win_rate: Main


class Character(Schema):
    """What matches are like under some rules."""

    starter_win_rate: Estimate  # of finished matches, for whoever began the first round
    mermaid_win_rate: Estimate  # the share of matches that mermaids win
    last_chance_share: Estimate  # of rounds
    empty_deck_share: Estimate  # of rounds
    bets_won_per_bet: Estimate
    rounds_per_game: Estimate
    turns_per_round: Estimate  # a turn is one player's go
    points_per_round: Estimate  # for one player
