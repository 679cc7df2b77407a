"""Numbers and lists as people read them."""

import math
from dataclasses import dataclass, replace

from reports.results.estimate import Estimate

MISSING = "-"
PARTIAL = "Partial result: the experiment was stopped early."
INTERVALS = "Brackets give 95% intervals."
WHISKERS = "Black lines are 95% intervals."
BANDS = "Bands are 95% intervals."
_MOST_EXTRA_DIGITS = 2


@dataclass(frozen=True)
class Style:
    """A way to write numbers: `percent(0.543)` is "54.3%"."""

    digits: int
    scale: float = 1
    unit: str = ""
    sign: bool = False

    def __call__(self, value: float | Estimate | None) -> str:
        """An estimate gets only the digits that its interval supports."""
        if isinstance(value, Estimate):
            return self._supported(value)(value.value)
        if value is None or math.isnan(value):
            return MISSING
        return self._digits(value) + self.unit

    def estimate(self, figure: Estimate) -> str:
        """As "54.3% (54.2 to 54.4)", with more digits if the two ends would look the same."""
        if figure.known and figure.bounds is None:  # bare, it would pass for exact
            return f"{self(figure.value)} (no interval)"
        if not figure.margin > 0:
            return self(figure.value)
        style = self._supported(figure)
        for _ in range(_MOST_EXTRA_DIGITS):
            if style(figure.low) == style(figure.high):
                style = replace(style, digits=style.digits + 1)
        if style(figure.high) == style(0) == style(figure.low) and figure.low >= 0:
            return f"under {style(10**-style.digits / style.scale)}"
        ends = f"{style._digits(figure.low)} to {style._digits(figure.high)}"
        return f"{style(figure.value)} ({ends})"

    def _supported(self, figure: Estimate) -> "Style":
        """Without any decimal place that is a twentieth of the margin, or less."""
        if not 0 < figure.margin < math.inf:
            return self
        places = -math.floor(math.log10(figure.margin * self.scale / 2))
        return replace(self, digits=max(0, min(self.digits, places)))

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
