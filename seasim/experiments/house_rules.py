"""The rules that a sweep can vary, as if they were a strategy's parameters."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from seasim.experiments import ranges
from seasim.reading.card_text import items_of
from seasim.reading.variants import read_figures
from simulator.errors import SeasimError
from simulator.kinds import SETS, Kind
from simulator.rules import EDITIONS, MAX_CALL_POINTS, MAX_TARGET, TIE_BREAKS, Rules
from simulator.variant import MOST_EACH, MOST_FOR_A_SET, SAME_DUO, checked_points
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
POINTS = {f"points.{kind.label}": SAME_DUO.get(kind, kind) for kind in Kind}
NAMES = [*(start + name for start in ("", PREFIX) for name in PARAMETERS), *POINTS]
_ANY_POINTS = Parameter(1, "", 0, MOST_FOR_A_SET)


def value_of(name: str, rules: Rules, players: int) -> Any:
    if name in POINTS:
        return _value(POINTS[name], rules.cards.points[POINTS[name]])
    return rules.target_for(players) if name == "target" else getattr(rules, name)


def values_of(name: str, rules: Rules, players: int, given: Any) -> tuple[Value, ...]:
    if name in PARAMETERS:
        return ranges.values_of(name, PARAMETERS[name], value_of(name, rules, players), given)
    kind = POINTS[name]
    if not any(
        n and SAME_DUO.get(face.kind, face.kind) == kind for face, n, _ in rules.cards.faces
    ):
        raise SeasimError(f"{name}: the variant removes that card; sweep another")
    now = checked_points(kind, rules.cards.points[kind], name)
    if kind not in SETS:
        return ranges.values_of(name, replace(_ANY_POINTS, high=MOST_EACH), now[0], given)
    if given is None or isinstance(given, range) or ":" in str(given):
        # A range is of what each card after the first adds.
        steps = ranges.values_of(name, _ANY_POINTS, 1, given or "1:5")
        cards = max(2, sum(n for face, n, _ in rules.cards.faces if face.kind == kind))
        given = [[now[0] + int(step) * more for more in range(cards)] for step in steps]
    elif isinstance(given, str):
        given = re.findall(r"\[[^][]+\]|[^][,\s]+", given)
    sets = [read_figures(kind, item, name) for item in items_of(given)]
    if any(len(figures) < 2 for figures in sets) or len(set(sets)) < 2:
        raise SeasimError(f"give at least two ways to score the set, as {name}=0/2/4/6,0/3/6/9")
    return tuple(dict.fromkeys(_value(kind, figures) for figures in sets))


def _value(kind: Kind, figures: tuple[int, ...]) -> Value:
    return "/".join(map(str, figures)) if kind in SETS else figures[0]


def changed(rules: Rules, name: str, value: Value) -> Rules:
    change: dict[str, Any] = {name: value}
    if name in POINTS:
        file = rules.variant.to_dict() if rules.variant else {}
        points = file.get("points", {}) | {POINTS[name].label: value}
        change = {"variant": file | {"points": points}}
    return replace(rules, **change)
