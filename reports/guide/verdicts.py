"""Comparing the figures of a guide."""

import math
from collections.abc import Iterable
from typing import TypeVar

from reports.results.estimate import Estimate
from reports.results.guide import CardValue, SetValue

_Valued = TypeVar("_Valued", CardValue, SetValue)


def ranked(rows: Iterable[_Valued]) -> list[_Valued]:
    """The rows that were measured, highest `value` first."""
    return sorted((row for row in rows if row.value.known), key=lambda row: -row.value.value)


def differ(one: Estimate, other: Estimate) -> int:
    """The `side` of the gap between two independent estimates."""
    gap, margin = one.value - other.value, math.hypot(one.margin, other.margin)
    return Estimate(gap, gap - margin, gap + margin).side()
