"""What advice says of an unknown opponent's style."""

from reports.results.estimate import Estimate
from reports.results.schema import Main, Schema


class StyleRow(Schema):
    """The advised option against one group of styles."""

    style: str
    share: float  # of the samples
    best: str  # the best option against this style
    label: str
    changes: bool  # whether that one is clearly better than the advised one
    win_probability: Main
    loss: Estimate
    bet_won: Estimate
    samples: int
    thin: bool


class AcrossStyles(Schema):
    win_probability_range: list[float]
    bet_won_range: list[float] | None
    best_changes: bool
    styles: list[StyleRow]


class StyleChance(Schema):
    style: str
    probability: float


class InferredStyle(Schema):
    seat: int
    styles: list[StyleChance]  # the likeliest first
