"""From a strategy's class and parameter values to the machine code that plays it."""

import ctypes
import inspect
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Any, cast

from simulator.moves import DECISIONS, Phase
from simulator.native import Code, Entry, Struct, prepare, struct
from simulator.native.layout import Function
from simulator.play import Policy
from simulator.rules import Rules
from simulator.view import Decider, View
from strategies.contract import Strategy
from strategies.memory import remembered
from strategies.parameters import Parameter, Value

PACKAGES = ("seasim", "simulator", "strategies", "reports")
DECISION_NAMES = tuple(Phase(number).label for number in range(DECISIONS))
_EXPANSION_OF = {Phase.PEEK: "salt"} | dict.fromkeys(
    (Phase.SWAP, Phase.GIVE, Phase.ROB, Phase.ANGELFISH, Phase.EVENT), "pepper"
)


def once(function: Function) -> Function:
    """`functools.cache`, which mypy does not allow classes as arguments."""
    return cast(Function, cache(function))


def lineage(cls: type) -> list[type]:
    """The furthest ancestor of `cls`, then each nearer one, then itself."""
    return list(reversed(cls.__mro__[:-1]))


def is_ours(thing: object) -> bool:
    """Whether a class or function comes with seasim."""
    return str(getattr(thing, "__module__", "")).partition(".")[0] in PACKAGES


def built_in_base(cls: type[Strategy]) -> type[Strategy]:
    """The built-in that a user's class starts from, or a built-in itself."""
    return next(c for c in cls.__mro__ if is_ours(c) and issubclass(c, Strategy))


@once
def declared(cls: type) -> dict[str, Parameter]:
    """Parameters by attribute. A plain value declares one, or changes an inherited default."""
    found: dict[str, Parameter] = {}
    for ancestor in lineage(cls):
        for name, value in vars(ancestor).items():
            if isinstance(value, Parameter) and (name not in found or is_ours(ancestor)):
                found[name] = value
            elif name in found:
                found[name] = redeclared(name, found[name], value)
            elif isinstance(value, Code) and not name.startswith("_"):
                words = tuple((member.label, int(member)) for member in type(value))
                found[name] = Parameter(value.label, "", choices=words)
            elif isinstance(value, int | float) and not name.startswith("_"):
                found[name] = Parameter(value, "")
    return found


def redeclared(name: str, inherited: Parameter, value: object) -> Parameter:
    """An inherited parameter as a subclass sets it. Its type stays: compiled code relies on it."""
    if isinstance(value, Parameter):
        default = inherited.parse(name, value.default)
        meaning = value.meaning or inherited.meaning
        low, high = max(value.low, inherited.low), min(value.high, inherited.high)
        return Parameter(default, meaning, low, high, value.step, inherited.choices)
    given = value.label if isinstance(value, Code) else value
    return replace(inherited, default=inherited.parse(name, given))


def typed_name(attribute: str) -> str:
    """`call_` is `call`: a decision has that name."""
    return attribute.rstrip("_").lower()


def parameters_of(cls: type[Strategy]) -> dict[str, Parameter]:
    """Parameters by the name that users type."""
    return {typed_name(name): parameter for name, parameter in declared(cls).items()}


@once
def layout_of(cls: type[Strategy]) -> type[Struct]:
    """The `self` of compiled methods. It extends the parent's, so inherited code can read it."""
    if cls is Strategy:
        return _extended(Struct, cls, {}, methods_of(cls))
    parent = cls.__mro__[1] if is_ours(cls) else built_in_base(cls)
    fields: dict[str, Any] = {
        name: float if isinstance(parameter.default, float) else int
        for name, parameter in declared(cls).items()
        if name not in declared(parent)
    }
    if not is_ours(cls):  # its methods are added as they are translated
        memory = {name: kept.ctype for name, kept in remembered(cls).items()}
        return _extended(layout_of(parent), cls, fields | memory, {"writable": tuple(memory)})
    fields |= {n: h for n, h in inspect.get_annotations(cls).items() if n not in vars(cls)}
    return _extended(layout_of(parent), cls, fields, methods_of(cls))


def _extended(
    parent: type[Struct], cls: type, fields: dict[str, Any], methods: dict[str, Any]
) -> type[Struct]:
    namespace = {**methods, "__annotations__": fields, "__module__": cls.__module__}
    return struct(type(cls.__name__, (parent,), namespace))


def function_of(member: object) -> Any:
    """The function behind a method of any sort or a property; otherwise None."""
    inner = member.fget if isinstance(member, property) else getattr(member, "__func__", member)
    return inner if inspect.isfunction(inner) else None


def methods_of(cls: type) -> dict[str, Any]:
    """The methods and properties that `cls` itself defines."""
    return {
        name: member
        for name, member in vars(cls).items()
        if (inspect.isfunction(member) or isinstance(member, property)) and name[:2] != "__"
    }


def built_in_code(cls: type[Strategy], decision: str) -> Entry[...]:
    return _code(cls, getattr(cls, decision))


@once
def _code(cls: type[Strategy], method: Any) -> Entry[...]:
    """One method may make several decisions."""
    name = f"{cls.__module__}:{cls.__qualname__}/{method.__qualname__}"
    return Entry(method, (layout_of(cls), View), name)


@once
def _rewrites(cls: type, decision: str) -> bool:
    """Whether `cls` needs its own code for a decision: it overrides it, or a helper of it."""
    own, parent = methods_of(cls), cls.__mro__[1]
    helpers = [name for name in own if name not in DECISION_NAMES and hasattr(parent, name)]
    return decision in own or any(uses(cls, decision, helper) for helper in helpers)


@once
def _inherits(cls: type, decision: str) -> bool:
    return uses(cls, decision, "inherited")


def uses(cls: type, method: str, name: str, visited: set[str] | None = None) -> bool:
    """Whether a method mentions `name`, itself or through other methods."""
    visited = set() if visited is None else visited
    function = function_of(inspect.getattr_static(cls, method, None))
    if method in visited or function is None:
        return False
    visited.add(method)
    names = function.__code__.co_names
    return name in names or any(uses(cls, other, name, visited) for other in names)


def build_policy(
    cls: type[Strategy],
    values: Mapping[str, Value],
    rules: Rules,
    players: int,
) -> Policy:
    """Compile, or load, the decisions that these rules can ask for."""
    settings: Any = layout_of(cls)()
    for name, parameter in declared(cls).items():
        value = values.get(typed_name(name), parameter.default)
        setattr(settings, name, parameter.compiled(value))
    with rules.in_force():
        cls.prepare(settings, rules, players)
    policy = Policy()
    policy.settings = settings  # the deciders hold only its address
    built_ins = lineage(built_in_base(cls))
    authors = {
        decision: _authors(built_ins, decision)
        for phase, decision in enumerate(DECISION_NAMES)
        if _EXPANSION_OF.get(Phase(phase), "") in ("", *rules.expansions)
    }
    prepare(built_in_code(author, name) for name, chain in authors.items() for author in chain)
    for decision, chain in authors.items():
        policy.deciders[DECISION_NAMES.index(decision)] = _chain(chain, decision, settings)
    return policy


def _authors(built_ins: list[type[Strategy]], decision: str) -> list[type[Strategy]]:
    """The class whose code decides, and then those that `view.inherited()` leads to."""
    *earlier, last = (ancestor for ancestor in built_ins if _rewrites(ancestor, decision))
    return [last, *(_authors(earlier, decision) if earlier and _inherits(last, decision) else [])]


def _chain(authors: list[type[Strategy]], decision: str, settings: Any) -> Decider:
    code = built_in_code(authors[0], decision).address
    decider = Decider(code=code, parameters=ctypes.addressof(settings))
    if authors[1:]:
        decider.parent = _chain(authors[1:], decision, settings)
    return decider
