"""A figure with its 95% interval."""

import math
from collections.abc import Callable, Iterable, Mapping
from statistics import NormalDist
from typing import Any, NamedTuple, TypeVar

_Row = TypeVar("_Row")


class Estimate(NamedTuple):
    """A figure and its interval. What the data cannot tell is NaN."""

    value: float
    low: float
    high: float

    @classmethod
    def of(cls, row: Mapping[str, Any], name: str, interval: str | None = None) -> "Estimate":
        """Read back what `fields` wrote."""
        low, high = row.get(interval or f"{name}_ci95") or (math.nan, math.nan)
        return cls(math.nan if row.get(name) is None else row[name], low, high)

    @classmethod
    def exactly(cls, value: float) -> "Estimate":
        return cls(value, value, value)

    def __neg__(self) -> "Estimate":
        return Estimate(-self.value, -self.high, -self.low)

    @property
    def margin(self) -> float:
        return (self.high - self.low) / 2

    @property
    def bounds(self) -> list[float] | None:
        """The interval, for JSON."""
        return None if math.isnan(self.low) else [self.low, self.high]

    @property
    def known(self) -> bool:
        return not math.isnan(self.value)

    def side(self, of: float = 0) -> int:
        """1 if the whole interval is above `of`, -1 if it is below, and otherwise 0."""
        return (self.low > of) - (self.high < of)

    def as_one_of(self, count: int) -> "Estimate":
        """Stretched by Bonferroni's rule, for asking whether any of `count` figures stands out."""
        stretch = NormalDist().inv_cdf(0.025 / count) / NormalDist().inv_cdf(0.025)
        return Estimate(*(self.value + stretch * (end - self.value) for end in self))

    def widened(self, margin: float, least: float = -1) -> "Estimate":
        """With a further, independent error in a chance, or in the gap between two."""
        if not margin or not self.margin >= 0:
            return self
        below, above = (math.hypot(end - self.value, margin) for end in (self.low, self.high))
        return Estimate(self.value, max(least, self.value - below), min(1, self.value + above))

    def minus(self, other: "Estimate") -> "Estimate":
        """The gap to an estimate that is independent of this one."""
        gap, margin = self.value - other.value, math.hypot(self.margin, other.margin)
        return Estimate(gap, gap - margin, gap + margin)

    def at_least(self, least: float) -> "Estimate":
        """For a figure that cannot be below `least`."""
        return self._replace(low=least) if self.low < least else self

    def fields(self, name: str, interval: str | None = None) -> dict[str, Any]:
        """For JSON: `name`, and `name_ci95` as a pair. What is unknown is None."""
        return {
            name: None if math.isnan(self.value) else self.value,
            interval or f"{name}_ci95": self.bounds,
        }


UNKNOWN = Estimate(math.nan, math.nan, math.nan)


def ranked(rows: Iterable[_Row], figure: Callable[[_Row], Estimate]) -> list[_Row]:
    """The rows that have the figure, the greatest first."""
    return sorted((row for row in rows if figure(row).known), key=lambda row: -figure(row).value)
