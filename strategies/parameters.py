"""A strategy's named settings: declaring them, and reading the values that users give."""

import math
from dataclasses import dataclass
from typing import Any, TypeVar

from simulator.errors import SeasimError, listed, quoted, unknown

Value = int | float | bool | str
Number = TypeVar("Number", int, float, bool)
LIMIT = 1_000_000
_TRUTH = {"true": True, "yes": True, "on": True, "1": True}
_TRUTH |= {"false": False, "no": False, "off": False, "0": False}


@dataclass(frozen=True)
class Parameter:
    default: Value
    meaning: str
    low: float = -LIMIT
    high: float = LIMIT
    step: float | None = None  # the size of a change that matters; tuning skips those without one
    choices: tuple[tuple[str, int], ...] = ()  # each word, and the number that the code sees

    def parse(self, name: str, given: object) -> Value:
        """Check a value from the command line, a file or Python."""
        text = str(given).strip().lower()
        if self.choices:
            word = text.replace("_", "-").replace(" ", "-")
            if word not in dict(self.choices):
                raise unknown(f"{name} value", given, dict(self.choices))
            return word
        if isinstance(self.default, bool):
            if text not in _TRUTH:
                raise SeasimError(f"{name} must be true or false, not {quoted(given)}")
            return _TRUTH[text]
        whole = isinstance(self.default, int)
        try:
            number = float(text)
        except ValueError:
            number = math.nan
        if not self.low <= number <= self.high or (whole and not number.is_integer()):
            raise SeasimError(
                f"{name} must be a {'whole ' * whole}number "
                f"from {self.low:.10g} to {self.high:.10g}, not {quoted(given)}"
            )
        return int(number) if whole else number

    def compiled(self, value: Value) -> int | float:
        return dict(self.choices)[value] if isinstance(value, str) else value


@dataclass(frozen=True)
class Letters(Parameter):
    """A word as long as its default, of these letters. Code sees a digit for each letter."""

    letters: str = ""

    def parse(self, name: str, given: object) -> Value:
        word, length = "".join(str(given).lower().split()), len(str(self.default))
        if len(word) != length or not set(word) <= set(self.letters):
            raise SeasimError(
                f"{name} must be {length} letters, each {listed(self.letters, 'or')}, "
                f"not {quoted(given)}"
            )
        return word

    def compiled(self, value: Value) -> int:
        return int("".join(str(self.letters.index(letter)) for letter in str(value)))

    def spelt(self, number: int) -> str:
        """The word that `compiled` made this number of."""
        digits = str(number).zfill(len(str(self.default)))
        return "".join(self.letters[int(digit)] for digit in digits)


def parameter(
    default: Number,
    meaning: str = "",
    low: float = -LIMIT,
    high: float = LIMIT,
    step: float | None = None,
) -> Number:
    """Declare a setting of a strategy: a whole number, a fraction or a flag, as `default` is.

    Users can then set it by name and sweep it, and `seasim tune` tunes it if it has a `step`.
    """
    declared: Any = Parameter(default, meaning, low, high, step)
    return declared  # type: ignore[no-any-return]


def choice(default: str, meaning: str, choices: dict[str, int]) -> int:
    """Declare a setting that users give as a word, and the strategy reads as its number."""
    declared: Any = Parameter(default, meaning, choices=tuple(choices.items()))
    return declared  # type: ignore[no-any-return]
