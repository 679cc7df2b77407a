"""The rules that a sweep can vary, as if they were a strategy's parameters."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from simulator.rules import EDITIONS, MAX_CALL_POINTS, MAX_TARGET, TIE_BREAKS, Rules
from strategies.parameters import Parameter, Value

PREFIX = "rules."
"""Tells a rule from a strategy's parameter of the same name."""


def _one_of(words: Sequence[str]) -> Parameter:
    return Parameter(words[0], "", choices=tuple((word, at) for at, word in enumerate(words)))


PARAMETERS = {
    "call_points": Parameter(Rules.call_points, "", 1, MAX_CALL_POINTS, step=1),
    "target": Parameter(MAX_TARGET, "", 1, MAX_TARGET, step=5),
    "white_is_colour": Parameter(Rules.white_is_colour, ""),
    "tie_break": _one_of(TIE_BREAKS),
    "edition": _one_of(EDITIONS),
}


def value_of(name: str, rules: Rules, players: int) -> Any:
    return rules.target_for(players) if name == "target" else getattr(rules, name)


def changed(rules: Rules, name: str, value: Value) -> Rules:
    change: dict[str, Any] = {name: value}
    return replace(rules, **change)
