"""The result of `seasim balance`."""

from typing import Any

from reports.results.common import Findings
from reports.results.estimate import Estimate
from reports.results.schema import Schema


class Side(Schema):
    """One of the games that were measured."""

    name: str  # what sets it apart from the other
    players: int
    rules: dict[str, Any]
    rules_text: str
    self_play_games: int  # the matches behind the figures of seats, lengths and calls
    learnt: bool  # whether the strategy was trained on such rules
    dominant_above: float  # a card dominates if its whole interval of worth is above this
    dead_below: float  # and is dead if that is below this
    dominant: list[str]  # kinds of card
    dead: list[str]


class Figure(Schema):
    """One measure. All but `value` need two games, and a game that lacks the card has null."""

    measure: str  # as [the designer's guide](../designer.md#the-measures) lists them
    of: str  # the card, set or seat; otherwise empty
    value: Estimate  # in the only game, or after the change
    before: Estimate | None = None
    change: Estimate | None = None  # these intervals are widened, to hold all at once
    least: float | None = None  # the smallest change that is worth reporting
    clear: bool | None = None  # whether the change is that large, and its interval leaves out 0
    could_miss: float | None = None  # a change of this size is found four times in five


class BalanceResult(Findings):
    """Its `rules` and `players` are those of the last side."""

    players: int
    games: int  # all matches, without those that the master learnt from
    strategy: str  # who played
    simple_strategy: str  # whom it played to measure skill
    shared: str  # the rules that all sides have, in words
    sides: list[Side]  # the only game, or those before and after the change
    measures: list[Figure]
