"""Reading the rows of a guide, and what their intervals show."""

import math
from collections.abc import Iterable

from reports.document import Row
from reports.results.estimate import Estimate

HOLDS, NO_DIFFERENCE, HURTS = "holds", "makes no difference", "hurts"


def side(figure: Estimate, of: float = 0) -> int:
    """1 if the whole interval is above `of`, -1 if it is below, and otherwise 0."""
    return (figure.low > of) - (figure.high < of)


def verdict(effect: Estimate) -> str:
    return {1: HOLDS, 0: NO_DIFFERENCE, -1: HURTS}[side(effect)]


def figure_of(row: Row) -> Estimate:
    """The main figure of a row that has a `value`."""
    return Estimate.of(row, "value", "ci95")


def ranked(rows: Iterable[Row]) -> list[Row]:
    """The rows that were measured, highest `value` first."""
    return sorted((row for row in rows if row["value"] is not None), key=lambda row: -row["value"])


def where(rows: Iterable[Row], **wanted: object) -> list[Row]:
    return [row for row in rows if all(row[key] == value for key, value in wanted.items())]


def differ(one: Estimate, other: Estimate) -> int:
    """The `side` of the gap between two independent estimates."""
    gap, margin = one.value - other.value, math.hypot(one.margin, other.margin)
    return side(Estimate(gap, gap - margin, gap + margin))
