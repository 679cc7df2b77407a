"""Colours that colour-blind readers can tell apart: Okabe and Ito's, then Paul Tol's muted set."""

from collections.abc import Iterable
from itertools import cycle

INK, MUTED, FAINT, PAPER = "#1b2733", "#5d6b78", "#dde3e8", "#ffffff"
SEA, FOAM, WARNING = "#0b3c5d", "#eef4f8", "#b34700"
NEUTRAL = "#6b8499"  # for figures that belong to no one strategy
STRATEGIES = (
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00"),
    *("#332288", "#999933", "#882255", "#44aa99", "#000000", "#ddcc77"),
)
CALLS = {"stop": "#882255", "last-chance": "#44aa99", "continue": "#ddcc77"}


def colours_of(names: Iterable[str]) -> dict[str, str]:
    """A colour for each strategy. Give the names in the result's order, for every chart."""
    return dict(zip(names, cycle(STRATEGIES)))
