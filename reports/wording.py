"""Numbers and lists as people read them."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

from reports.intervals import Estimate

MISSING = "-"
PARTIAL = "Partial result: the experiment was stopped early."
INTERVALS = "Brackets give 95% intervals."
_MOST_EXTRA_DIGITS = 2


@dataclass(frozen=True)
class Style:
    """A way to write numbers: `percent(0.543)` is "54.3%"."""

    digits: int
    scale: float = 1
    unit: str = ""
    sign: bool = False

    def __call__(self, value: float | None) -> str:
        if value is None or math.isnan(value):
            return MISSING
        return self._digits(value) + self.unit

    def estimate(self, figure: Estimate) -> str:
        """As "54.3% (54.2 to 54.4)", with more digits if the two ends would look the same."""
        if math.isnan(figure.low):
            return self(figure.value)
        style = self
        for _ in range(_MOST_EXTRA_DIGITS):
            if figure.low < figure.high and style(figure.low) == style(figure.high):
                style = replace(style, digits=style.digits + 1)
        ends = f"{style._digits(figure.low)} to {style._digits(figure.high)}"
        return f"{style(figure.value)} ({ends})"

    def tick(self, value: float, _position: object = None) -> str:
        """For an axis: with no needless zeros."""
        shown = round(value * self.scale, 8)
        return f"{shown:{'+' if self.sign and shown else ''}z,.10g}{self.unit}"

    def _digits(self, value: float) -> str:
        return f"{value * self.scale:{'+' if self.sign else ''}z,.{self.digits}f}"


percent = Style(1, 100, "%")
whole_percent = Style(0, 100, "%")
fine_percent = Style(2, 100, "%")
percent_gap = Style(1, 100, sign=True)  # a difference of two rates, in percentage points
whole = Style(0)
tenths = Style(1)
number = Style(2)
signed = Style(2, sign=True)


def counted(count: int, noun: str) -> str:
    """As "1 match" or "1,000 matches"."""
    ending = "" if count == 1 else "es" if noun.endswith(("ch", "s")) else "s"
    return f"{count:,} {noun}{ending}"


def listed(words: Iterable[str], joint: str = "and") -> str:
    """As "a, b and c"."""
    *others, last = list(words) or [""]
    return f"{', '.join(others)} {joint} {last}" if others else last
