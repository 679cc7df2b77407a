"""Numbers, lists and commands as people read them."""

import math
import re
import shlex
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from reports.results.estimate import Estimate
from simulator.errors import ON_WINDOWS, printable

MISSING = "-"
PARTIAL = "Partial result: the experiment was stopped early."
INTERVALS = "Brackets and ± give 95% intervals."
WHISKERS = "Black lines are 95% intervals."
BANDS = "Bands are 95% intervals."
_MOST_EXTRA_DIGITS = 2
_ALIKE = 3  # margins within this factor of each other are stated once, as the widest


@dataclass(frozen=True)
class Style:
    """A way to write numbers: `percent(0.543)` is "54.3%"."""

    digits: int
    scale: float = 1
    unit: str = ""
    sign: bool = False
    least: float = -math.inf  # that such a figure can be, so that no interval goes further
    most: float = math.inf

    def __call__(self, value: float | Estimate | None) -> str:
        """An estimate gets only the digits that its interval supports."""
        if isinstance(value, Estimate):
            return self._supported(value.margin)(value.value)
        if value is None or math.isnan(value):
            return MISSING
        return self._digits(self._possible(value)) + self.unit

    def estimate(self, figure: Estimate, about: bool = False, brackets: bool = True) -> str:
        """As "54.3% (54.2 to 54.4)", with more digits if the two ends would look the same.

        With `about` it starts with that word, unless it already says that it is rough.
        """
        if figure.known and figure.bounds is None:  # too few cases; bare, it would pass for exact
            return f"about {replace(self, digits=max(0, self.digits - 1))(figure.value)}"
        if not figure.margin > 0:
            return "about " * about + self(figure.value)
        style = self._supported(figure.margin)
        value, low, high = map(self._possible, figure)
        for _ in range(_MOST_EXTRA_DIGITS):
            if style(low) == style(high) and low < high:
                style = replace(style, digits=style.digits + 1)
        if style(high) == style(0) == style(low) and low >= 0:
            return f"under {style(style._step)}"
        interval = f" ({style._digits(low)} to {style._digits(high)})"
        return "about " * about + style(value) + interval * brackets

    def column(
        self, figures: Sequence[Estimate], about: bool = False, brackets: bool = True
    ) -> tuple[str, list[str]]:
        """A margin such as "±0.3" with bare figures, if that is fair to all of them.

        Otherwise there is no margin, and each figure has its own interval.
        """
        known = [figure for figure in figures if figure.known]
        reaches = [abs(end - f.value) for f in known for end in (f.low, f.high)]
        widest = max(reaches, default=0)
        narrowest = min(filter(None, reaches), default=0)
        style = self._supported(widest)
        alike = widest <= max(_ALIKE * narrowest, style._step)
        possible = all(self.least + widest <= f.value <= self.most - widest for f in known)
        still_clear = all(abs(f.value) > widest for f in known if f.side())
        if not (widest > 0 and alike and possible and still_clear) or any(map(math.isnan, reaches)):
            return "", [self.estimate(figure, about, brackets) for figure in figures]
        for _ in range(_MOST_EXTRA_DIGITS):
            if widest < style._step / 5:
                style = replace(style, digits=style.digits + 1)
        margin = replace(style, sign=False)._digits(max(widest, style._step))
        return f"±{margin}", ["about " * about + style(figure.value) for figure in figures]

    def rounded(self, value: float, margin: float) -> float:
        """To the digits that a figure with that margin is shown with."""
        return round(value * self.scale, self._supported(margin).digits) / self.scale

    def tick(self, value: float, _position: object = None) -> str:
        """For an axis: with no needless zeros."""
        shown = round(value * self.scale, 8)
        return f"{shown:{'+' if self.sign and shown else ''}z,.10g}{self.unit}"

    @property
    def _step(self) -> float:
        """What the last digit is worth."""
        return 10.0**-self.digits / self.scale

    def _supported(self, margin: float) -> "Style":
        """Without any decimal place that is a twentieth of the margin, or less."""
        if not 0 < margin < math.inf:
            return self
        places = -math.floor(math.log10(margin * self.scale / 2))
        return replace(self, digits=max(0, min(self.digits, places)))

    def _possible(self, value: float) -> float:
        return min(max(value, self.least), self.most)

    def _digits(self, value: float) -> str:
        shown = round(value * self.scale, self.digits)
        return f"{shown:{'+' if self.sign and shown else ''}z,.{self.digits}f}"


percent = Style(1, 100, "%", least=0, most=1)
whole_percent = replace(percent, digits=0)
percent_gap = Style(1, 100, sign=True)  # a difference of two rates, in percentage points
percent_loss = Style(1, 100, least=0)  # the same, behind the best
whole = Style(0)
tenths = Style(1, least=0)
number = Style(2, least=0)
signed = Style(2, sign=True)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def breakable(text: str) -> str:
    """With a space after each comma in a strategy's parameters, where a line may then end."""
    return re.sub(r",(?=[a-z]\w*=)", ", ", text)


def shell_lines(command: str, columns: int) -> list[str]:
    """A long command on several lines, which a shell joins again."""
    columns, lines = columns - 2, [""]
    if ON_WINDOWS:  # cmd.exe cannot join the pieces of a quoted word
        words = (word.replace(" ", "\0") for word in shlex.split(printable(command), posix=False))
        lines = textwrap.wrap(" ".join(words), columns - 1, break_on_hyphens=False)
        return " ^\n".join(lines).replace("\0", " ").splitlines()
    for word, following in pairwise([*shlex.split(printable(command)), ""]):
        if word.startswith("--") and len(f"{lines[-1]} {word} {following}") > columns:
            lines[-1:] = [f"{lines[-1]} ", ""]  # a flag stays with its value
        # Within quotes a shell would keep the line break, so a long word is quoted in pieces.
        is_long = len(shlex.quote(word)) > columns
        pieces = re.findall(f"[^,]{{1,{columns // 2}}},?|,", word) if is_long else [word]
        lines[-1] += " " * bool(lines[-1])
        for piece in map(shlex.quote, pieces):
            if lines[-1] and len(lines[-1] + piece) > columns:
                lines.append("")
            lines[-1] += piece
    return [line + "\\" for line in lines[:-1]] + lines[-1:]


def counted(count: int, noun: str) -> str:
    """As "1 match" or "1,000 matches"."""
    ending = "" if count == 1 else "es" if noun.endswith(("ch", "s")) else "s"
    return f"{count:,} {noun}{ending}"
