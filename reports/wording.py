"""Numbers and lists as people read them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from reports.results.estimate import Estimate

MISSING = "-"
PARTIAL = "Partial result: the experiment was stopped early."
INTERVALS = "Brackets give 95% intervals."
WHISKERS = "Black lines are 95% intervals."
BANDS = "Bands are 95% intervals."
_MOST_EXTRA_DIGITS = 2
_TINY = 0.01  # of the largest figure beside it


@dataclass(frozen=True)
class Style:
    """A way to write numbers: `percent(0.543)` is "54.3%"."""

    digits: int
    scale: float = 1
    unit: str = ""
    sign: bool = False

    def __call__(self, value: float | Estimate | None) -> str:
        if isinstance(value, Estimate):
            return self(value.value)
        if value is None or math.isnan(value):
            return MISSING
        return self._digits(value) + self.unit

    def estimate(self, figure: Estimate) -> str:
        """As "54.3% (54.2 to 54.4)", with more digits if the two ends would look the same."""
        if math.isnan(figure.low):
            return self(figure.value)
        style = self.fitted([figure])
        ends = f"{style._digits(figure.low)} to {style._digits(figure.high)}"
        return f"{style(figure.value)} ({ends})"

    def fitted(self, figures: Sequence[Estimate]) -> "Style":
        """With the digits that tell the ends of these intervals apart, but for tiny figures."""
        known = [figure for figure in figures if figure.low < figure.high]
        largest = max((abs(figure.value) for figure in known), default=0)
        telling = [figure for figure in known if abs(figure.value) >= _TINY * largest]
        style = self
        for _ in range(_MOST_EXTRA_DIGITS):
            if any(style(figure.low) == style(figure.high) for figure in telling):
                style = replace(style, digits=style.digits + 1)
        return style

    def tick(self, value: float, _position: object = None) -> str:
        """For an axis: with no needless zeros."""
        shown = round(value * self.scale, 8)
        return f"{shown:{'+' if self.sign and shown else ''}z,.10g}{self.unit}"

    def _digits(self, value: float) -> str:
        return f"{value * self.scale:{'+' if self.sign else ''}z,.{self.digits}f}"


percent = Style(1, 100, "%")
whole_percent = Style(0, 100, "%")
percent_gap = Style(1, 100, sign=True)  # a difference of two rates, in percentage points
whole = Style(0)
tenths = Style(1)
number = Style(2)
signed = Style(2, sign=True)


def counted(count: int, noun: str) -> str:
    """As "1 match" or "1,000 matches"."""
    ending = "" if count == 1 else "es" if noun.endswith(("ch", "s")) else "s"
    return f"{count:,} {noun}{ending}"
