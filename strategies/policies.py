"""From a strategy's class and parameter values to the machine code that plays it."""

import ctypes
import inspect
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any, cast

from simulator.moves import DECISIONS, Phase
from simulator.native import Entry, Struct, struct
from simulator.native.layout import Function
from simulator.play import Policy
from simulator.rules import Rules
from simulator.view import Decider, View
from strategies.contract import Strategy
from strategies.parameters import Parameter, Value

DECISION_NAMES = tuple(Phase(number).label for number in range(DECISIONS))
_EXPANSION_OF = {Phase.PEEK: "salt"} | dict.fromkeys(
    (Phase.SWAP, Phase.GIVE, Phase.ROB, Phase.ANGELFISH, Phase.EVENT), "pepper"
)

Compiler = Callable[[type[Strategy], str], int]
"""Gives the address of the machine code for one decision of a class."""


def _once(function: Function) -> Function:
    """`functools.cache`, which mypy does not allow classes as arguments."""
    return cast(Function, cache(function))


def lineage(cls: type[Strategy]) -> list[type[Strategy]]:
    """`Strategy`, then each subclass down to `cls`."""
    return [ancestor for ancestor in reversed(cls.__mro__) if issubclass(ancestor, Strategy)]


@_once
def _declared(cls: type[Strategy]) -> dict[str, Parameter]:
    """Parameters by attribute. A plain value declares one, or changes an inherited default."""
    found: dict[str, Parameter] = {}
    for ancestor in lineage(cls):
        for name, value in vars(ancestor).items():
            if isinstance(value, Parameter):
                found[name] = value
            elif name in found:
                found[name] = replace(found[name], default=found[name].parse(name, value))
            elif isinstance(value, int | float) and not name.startswith("_"):
                found[name] = Parameter(value, "")
    return found


def parameters_of(cls: type[Strategy]) -> dict[str, Parameter]:
    """Parameters by the name that users type. `call_` is `call`: a decision has that name."""
    return {name.rstrip("_"): parameter for name, parameter in _declared(cls).items()}


@_once
def layout_of(cls: type[Strategy]) -> type[Struct]:
    """The `self` of compiled methods. It extends the parent's, so inherited code can read it."""
    *ancestors, _ = lineage(cls)
    inherited = _declared(ancestors[-1]) if ancestors else {}
    fields: dict[str, Any] = {
        name: float if isinstance(parameter.default, float) else int
        for name, parameter in _declared(cls).items()
        if name not in inherited
    }
    fields |= {n: h for n, h in inspect.get_annotations(cls).items() if n not in vars(cls)}
    namespace = {**methods_of(cls), "__annotations__": fields, "__module__": cls.__module__}
    parent = layout_of(ancestors[-1]) if ancestors else Struct
    return struct(type(cls.__name__, (parent,), namespace))


def methods_of(cls: type[Strategy]) -> dict[str, Any]:
    """The methods and properties that `cls` itself defines."""
    return {
        name: member
        for name, member in vars(cls).items()
        if (inspect.isfunction(member) or isinstance(member, property)) and name[:2] != "__"
    }


@_once
def built_in_code(cls: type[Strategy], decision: str) -> Entry[...]:
    name = f"{cls.__module__}:{cls.__qualname__}.{decision}"
    return Entry(getattr(cls, decision), (layout_of(cls), View), name)


def _rewrites(cls: type[Strategy], decision: str) -> bool:
    """Whether `cls` needs its own code for a decision: it overrides it, or a helper of it."""
    own, parent = methods_of(cls), cls.__mro__[1]
    helpers = [name for name in own if name not in DECISION_NAMES and hasattr(parent, name)]
    return decision in own or any(_uses(cls, decision, helper, set()) for helper in helpers)


def _uses(cls: type[Strategy], method: str, helper: str, visited: set[str]) -> bool:
    member = getattr(cls, method, None)
    function = member.fget if isinstance(member, property) else member
    if method in visited or not inspect.isfunction(function):
        return False
    visited.add(method)
    names = function.__code__.co_names
    return helper in names or any(_uses(cls, name, helper, visited) for name in names)


def build_policy(
    cls: type[Strategy], values: Mapping[str, Value], rules: Rules, players: int, code: Compiler
) -> Policy:
    """Compile, or load, the decisions that these rules can ask for."""
    settings: Any = layout_of(cls)()
    for name, parameter in _declared(cls).items():
        setattr(settings, name, parameter.compiled(values.get(name.rstrip("_"), parameter.default)))
    cls.prepare(settings, rules, players)
    policy = Policy()
    policy.settings = settings  # the deciders hold only its address
    for phase, decision in enumerate(DECISION_NAMES):
        if _EXPANSION_OF.get(Phase(phase), "") in ("", *rules.expansions):
            authors = [ancestor for ancestor in lineage(cls) if _rewrites(ancestor, decision)]
            policy.deciders[phase] = _chain(authors, decision, settings, code)
    return policy


def _chain(authors: list[type[Strategy]], decision: str, settings: Any, code: Compiler) -> Decider:
    """The last author's decider, linked to the earlier ones for `view.inherited()`."""
    author = authors[-1]
    decider = Decider(code=code(author, decision), parameters=ctypes.addressof(settings))
    if len(authors) > 1 and (
        not is_built_in(author) or _uses(author, decision, "inherited", set())
    ):
        decider.parent = _chain(authors[:-1], decision, settings, code)
    return decider


def is_built_in(cls: type[Strategy]) -> bool:
    return cls.__module__.startswith("strategies.")
