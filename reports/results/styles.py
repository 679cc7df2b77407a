"""What advice says of an unknown opponent's style."""

from typing import TypedDict

Bounds = list[float] | None


class StyleRow(TypedDict):
    """The advised option against one group of styles."""

    style: str
    share: float  # of the samples
    best: str  # the best option against this style
    label: str
    changes: bool  # whether that one is clearly better than the advised one
    win_probability: float
    ci95: Bounds
    loss: float
    loss_ci95: Bounds
    bet_won: float | None
    bet_won_ci95: Bounds
    samples: int
    thin: bool


class AcrossStyles(TypedDict):
    win_probability_range: list[float]
    bet_won_range: Bounds
    best_changes: bool
    styles: list[StyleRow]


class StyleChance(TypedDict):
    style: str
    probability: float


class InferredStyle(TypedDict):
    seat: int
    styles: list[StyleChance]  # the likeliest first
