"""Parameters and their values as users type them: `call_at=7:14`, `shell=0:2:0.5`, `draw=1,2`."""

import itertools
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import Any

from simulator.errors import SeasimError, quoted
from strategies.catalog import Contender
from strategies.parameters import Parameter, Value

Parameters = str | Iterable[str] | Mapping[str, Any]
MAX_VALUES = 101
_INTERVALS = 10  # of a range of fractions that has no step
_LONGEST_TEXT = 10_000
_NUMBER = r"\s*([+-]?(?:\d+(?:\.\d+)?|\.\d+)(?:e[+-]?\d{1,2})?)\s*"
_RANGE = re.compile(rf"{_NUMBER}(?::|\.\.\.?|-|\u2013|to){_NUMBER}(?:(?::|\.\.|by|step){_NUMBER})?")


def named(contender: Contender, given: Parameters, others: Iterable[str] = ()) -> dict[str, Any]:
    """Each parameter, or one of `others`, that was named, with what was given for it, or None."""
    known = [*contender.parameters, *others]
    if isinstance(given, Mapping):
        pairs = list(given.items())
    else:
        words = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
        pairs = _pairs(",".join(map(str, words)), known, contender.parameters)
    found: dict[str, Any] = {}
    for word, values in pairs:
        name = _tidy(word)
        if name not in known:
            raise contender.no_parameter(str(word), known)
        if name in found:
            raise SeasimError(f"the parameter {name} is named twice; name it once")
        found[name] = values
    return found


def _tidy(word: object) -> str:
    return str(word).strip().lower().replace("-", "_")


def _pairs(
    text: str, known: list[str], parameters: Mapping[str, Parameter]
) -> list[tuple[str, str | None]]:
    """A comma starts another parameter where a name follows it, and else separates values."""
    if len(text) > _LONGEST_TEXT:
        raise SeasimError(f"{quoted(text)} is longer than {_LONGEST_TEXT:,} characters")
    pairs: list[tuple[str, str | None]] = []
    for part in filter(str.strip, text.split(",")):
        name, equals, values = part.partition("=")
        earlier = pairs[-1][1] if pairs else None
        is_value = earlier is not None or re.match(_NUMBER, part)
        last = parameters.get(_tidy(pairs[-1][0])) if pairs else None
        is_choice = last and _tidy(part) in (_tidy(word) for word, _ in last.choices)
        if pairs and is_value and not equals and (is_choice or _tidy(part) not in known):
            pairs[-1] = (pairs[-1][0], f"{earlier},{part}" if earlier else part)
        else:
            pairs.append((name, values if equals else None))
    return pairs


def is_number(parameter: Parameter) -> bool:
    return not isinstance(parameter.default, bool | str)


def range_text(given: object) -> str:
    """`(7, 14)` and `range(7, 15)` as they would be typed."""
    if isinstance(given, range) and given:
        given = given[0], given[-1]
    return ":".join(map(str, given)) if isinstance(given, list | tuple) else str(given)


def span(name: str, parameter: Parameter, given: str) -> tuple[float, float, float | None]:
    """The ends and the step, if it has one, of a range such as `7:14`."""
    found = _RANGE.fullmatch(given.lower())
    if not found:
        raise SeasimError(f"{quoted(given)} is not a range; write {name}=LOW:HIGH")
    low, high = sorted(float(parameter.parse(name, end)) for end in found.groups()[:2])
    step = abs(float(found[3])) if found[3] else None
    if step == 0 or (step and isinstance(parameter.default, int) and not step.is_integer()):
        whole = "whole " * isinstance(parameter.default, int)
        raise SeasimError(f"the step of {name} must be a {whole}number above 0, not {found[3]}")
    return low, high, step


def values_of(name: str, parameter: Parameter, current: Value, given: Any) -> tuple[Value, ...]:
    """The values to try: numbers in order, or words as they were given."""
    if given is None:
        items: Iterable[Any] = _usual_values(parameter, current)
    elif isinstance(given, str):
        items = [
            v for part in given.strip("[]{} ").split(",") for v in _expand(name, parameter, part)
        ]
    else:
        items = given if isinstance(given, Iterable) else [given]
    values: list[Value] = []
    for item in items:
        values.append(parameter.parse(name, item))
        if len(values) > MAX_VALUES:
            raise _too_many(name)
    values = list(dict.fromkeys(values))
    if len(values) < 2:
        raise SeasimError(
            f"give at least two values of {name}, as {name}=LOW:HIGH or {name}=A,B,C; "
            f"to fix it, write the strategy as NAME:{name}=VALUE"
        )
    return tuple(sorted(values) if is_number(parameter) else values)


def _too_many(name: str) -> SeasimError:
    return SeasimError(f"{name} may take at most {MAX_VALUES} values; use a larger step")


def _expand(name: str, parameter: Parameter, part: str) -> list[Any]:
    if not is_number(parameter):
        return [part] if part.strip() else []
    if ":" not in part and not _RANGE.fullmatch(part.lower()):
        return part.split()
    low, high, step = span(name, parameter, part)
    first, length = Decimal(str(low)), Decimal(str(high)) - Decimal(str(low))
    usual = Decimal(1) if isinstance(parameter.default, int) else length / _INTERVALS
    stride = Decimal(str(step)) if step else usual or Decimal(1)
    if length / stride >= MAX_VALUES:
        raise _too_many(name)
    return [first + stride * at for at in range(int(length / stride) + 1)]


def step_of(parameter: Parameter, current: Value) -> float:
    """The size of a change that matters: as declared, or else guessed from the value."""
    if parameter.step:
        return parameter.step
    guess = abs(float(current)) / 8
    if isinstance(parameter.default, int):
        return max(1, math.floor(guess))
    return float(f"{guess:.1g}") or 0.1


def _usual_values(parameter: Parameter, current: Value) -> list[Any]:
    """For a parameter named alone: all its choices, or five steps to either side."""
    if not is_number(parameter):
        return [word for word, _ in parameter.choices] or [False, True]
    step = step_of(parameter, current)
    if isinstance(parameter.default, int):
        step = math.ceil(step)
    around = (Decimal(str(current)) + at * Decimal(str(step)) for at in range(-5, 6))
    return [value for value in around if parameter.low <= float(value) <= parameter.high]


def typed(values: Sequence[Value]) -> str:
    """What to type for these values: a range, if they are many and evenly spaced."""
    if len(values) > 3 and not isinstance(values[0], str):
        exact = [Decimal(str(value)) for value in values]
        steps = {after - before for before, after in itertools.pairwise(exact)}
        if len(steps) == 1:
            return f"{values[0]}:{values[-1]}:{steps.pop():f}"
    return ",".join(str(value).lower() for value in values)
