"""The results of the strategy lab: `compare`, `tournament`, `sweep` and `tune`."""

from typing import Any

from reports.results.common import Character, Findings, Named, WinRate
from reports.results.estimate import Estimate
from reports.results.schema import Inline, Main, Schema

AVERAGE_ELO = 1500.0
FIRST, SECOND, EQUAL, UNDECIDED = "first", "second", "equal", "undecided"
Value = Any  # of a parameter: a number, a word, or true or false


class Look(Schema):
    games: int
    win_rate: float
    interval: list[float]


class CompareResult(Findings):
    players: int
    outcome: str
    winner: str | None
    games: int
    most_games: int
    unfinished: int
    margin: float
    alpha: float
    strategies: list[WinRate]
    looks: list[Look]


class Standing(WinRate):
    elo: Estimate
    mix: Estimate


class Matchup(Named):
    opponent: str
    win_rate: Main
    beats: bool


class Circle(Schema):
    strategies: list[str]


class TournamentResult(Findings):
    players: int
    games: int
    games_per_table: int
    unfinished: int
    strategies: list[Standing]
    elo_lead: Estimate
    win_matrix: list[list[float | None]]
    matchups: list[Matchup]
    circles: list[Circle]


class Improvement(Schema):
    win_rate: Main
    start_win_rate: Estimate
    gain: Estimate


class OpponentCheck(Named):
    change: Inline[Improvement]


class Check(Schema):
    """The best that a search found, and its start, on fresh deals."""

    check_seed: int
    games: int
    change: Inline[Improvement]
    opponents: list[OpponentCheck]


class Search(Findings):
    players: int
    strategy: str
    opponents: list[Named]
    check: Inline[Check | None] = None  # it comes last, so a partial result has none


class Axis(Named):
    start: Value
    values: list[Value]


class Point(Schema):
    settings: Inline[dict[str, Value]]
    win_rate: Main
    behind_best: Estimate
    surely_worse: bool


class SweepResult(Search):
    parameters: list[Axis]
    games_per_point: int
    points: list[Point]
    best: dict[str, Value]
    best_strategy: str


class RulePoint(Schema):
    settings: Inline[dict[str, Value]]  # the rule's, then any parameter's
    win_rate: Main
    best: bool  # of the settings under its rule
    surely_worse: bool  # than that one
    game: Inline[Character]


class RuleSweepResult(Search):
    rule: str
    parameters: list[Axis]  # the rule first
    games_per_point: int
    points: list[RulePoint]


class Tuned(Named):
    start: Value
    tuned: Value
    step: float


class LeftAlone(Named):
    value: Value
    reason: str


class Generation(Schema):
    generation: int
    win_rate: Main


class TuneResult(Search):
    tuned_strategy: str
    saved_to: str | None
    self_play: bool
    population: int
    games_per_candidate: int
    parameters: list[Tuned]
    left_alone: list[LeftAlone]
    generations: list[Generation]
