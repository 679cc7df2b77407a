"""The results of the strategy lab: `compare`, `tournament`, `sweep` and `tune`."""

from typing import Any

from reports.results.common import Character, Findings, Named, WinRate
from reports.results.estimate import Estimate
from reports.results.schema import Inline, Main, Schema

AVERAGE_ELO = 1500.0
FIRST, SECOND, EQUAL, UNDECIDED = "first", "second", "equal", "undecided"
Value = Any  # of a parameter: a number, a word, or true or false


class Look(Schema):
    """The test after so many matches."""

    games: int
    win_rate: float  # of the first strategy
    interval: list[float]


class CompareResult(Findings):
    players: int
    outcome: str  # first or second wins more; they are equal within `margin`; or it is undecided
    winner: str | None  # its name
    games: int  # that were played
    most_games: int  # after which it would have given up
    unfinished: int
    margin: float
    alpha: float  # the highest chance of a wrong verdict
    strategies: list[WinRate]  # stopping early flatters the winner's
    looks: list[Look]


class Standing(WinRate):
    elo: Estimate  # the field averages 1500, so ratings from different fields do not compare
    mix: Estimate  # how often to pick it, so that none of the field has an edge on you


class Matchup(Named):
    opponent: str
    win_rate: Main  # alone against a table of `opponent`
    beats: bool  # it surely wins more than `opponent` does against it


class Circle(Schema):
    """Each surely beats the next, and the last the first. Ratings cannot express that."""

    strategies: list[str]


class TournamentResult(Findings):
    players: int
    games: int
    games_per_table: int
    unfinished: int
    strategies: list[Standing]  # the best first
    elo_lead: Estimate  # of the best over the next
    win_matrix: list[list[float | None]]  # the row's win rate, in the order of `strategies`
    matchups: list[Matchup]
    circles: list[Circle]


class Improvement(Schema):
    win_rate: Main  # of the best that was found, on fresh deals
    start_win_rate: Estimate  # of the unchanged strategy, on the same deals
    gain: Estimate  # their paired difference


class OpponentCheck(Named):
    change: Inline[Improvement]


class Check(Schema):
    """The best that a search found, and its start, on fresh deals."""

    check_seed: int  # `seed` itself if a sweep's best is its start, which needs no fresh deals
    games: int  # on those deals
    change: Inline[Improvement]
    opponents: list[OpponentCheck]


class SearchResult(Findings):
    players: int
    strategy: str
    opponents: list[Named]
    check: Inline[Check | None] = None  # it comes last, so a partial result has none


class Axis(Named):
    start: Value  # its value in the unchanged strategy or rules
    values: list[Value]


class Point(Schema):
    settings: Inline[dict[str, Value]]  # each parameter's value, under its name
    win_rate: Main
    behind_best: Estimate  # a paired difference
    surely_worse: bool  # than the best, allowing for the number of points


class SweepResult(SearchResult):
    parameters: list[Axis]
    games_per_point: int
    points: list[Point]
    best: dict[str, Value]  # by parameter
    best_strategy: str  # what to type to play it


class RulePoint(Schema):
    settings: Inline[dict[str, Value]]  # the rule's value and any parameter's, by name
    win_rate: Main
    best: bool  # it won most under this value of the rule
    surely_worse: bool  # than that one
    game: Inline[Character]


class RuleSweepResult(SearchResult):
    """Nothing is measured again on fresh deals, so the best settings are a little flattered."""

    rule: str  # its name
    parameters: list[Axis]  # the rule first
    games_per_point: int
    points: list[RulePoint]


class Tuned(Named):
    start: Value
    tuned: Value
    step: float  # the size of its first moves


class LeftAlone(Named):
    """A parameter that was not tuned."""

    value: Value
    reason: str


class Generation(Schema):
    generation: int
    win_rate: Main


class TuneResult(SearchResult):
    tuned_strategy: str  # what to type to play it
    saved_to: str | None  # the TOML file
    self_play: bool
    population: int
    games_per_candidate: int
    parameters: list[Tuned]
    left_alone: list[LeftAlone]
    generations: list[Generation]
