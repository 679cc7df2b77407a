"""Ranking the figures of a guide."""

from collections.abc import Iterable
from typing import TypeVar

from reports.results.guide import CardValue, SetValue

_Valued = TypeVar("_Valued", CardValue, SetValue)


def ranked(rows: Iterable[_Valued]) -> list[_Valued]:
    """The rows that were measured, highest `value` first."""
    return sorted((row for row in rows if row.value.known), key=lambda row: -row.value.value)
