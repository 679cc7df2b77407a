"""Mistakes in a user's strategy that can be seen without running it, compiled or not."""

import ast
import ctypes
import inspect
import sys
from types import FunctionType, ModuleType
from typing import Any

from simulator.errors import SeasimError
from simulator.moves import Call, Place, Play
from simulator.native.layout import CodeType
from simulator.view import View
from strategies.contract import Strategy
from strategies.custom import places, syntax
from strategies.custom.syntax import UNKNOWN, Scope
from strategies.parameters import Parameter
from strategies.policies import (
    DECISION_NAMES,
    built_in_base,
    declared,
    function_of,
    layout_of,
    lineage,
    methods_of,
    once,
    redeclared,
)

VIEW_MEMBERS = {name: member for name, member in methods_of(View).items() if name[0] != "_"}
ANSWER_TYPES: dict[str, Any] = {"lay": Play, "call": Call} | dict.fromkeys(
    ("take", "discard", "pile", "angelfish"), Place
)
_NO_MEMORY = "a strategy keeps nothing from one decision to the next"
_CHANCE = ("random", "secrets", "numpy.random")
_OWN_CHANCE = "this chance would not follow --seed; use view.random(), a number from 0 to 1"


@once
def check(cls: type[Strategy]) -> None:
    """Raise a `SeasimError` with the file and line of the first mistake."""
    _check_bases(cls)
    for owner in syntax.users_classes(cls):
        _check_chance(owner)
        for name, member in vars(owner).items():
            if problem := _member_problem(cls, owner, name, member):
                raise places.mistake(*_whereabouts(owner, name), problem)
    finished: set[FunctionType] = set()
    for _, _, function in syntax.users_methods(cls):
        _check_function(function, cls, (), finished)


def _source_of(owner: type) -> tuple[str, ast.Module]:
    functions = [f for member in vars(owner).values() if (f := function_of(member))]
    if functions and syntax.is_users(functions[0]):
        return functions[0].__code__.co_filename, syntax.parsed(syntax.text_of(functions[0]))
    module = vars(sys.modules[owner.__module__]) if owner.__module__ in sys.modules else {}
    return module.get("__file__", owner.__name__), syntax.parsed(module.get("__source__", ""))


def _whereabouts(owner: type, name: str = "") -> tuple[str, int | None]:
    """The file and line of a class, or of one of its members."""
    file, tree = _source_of(owner)
    for node in ast.walk(tree):
        if isinstance(node, ast.ClassDef) and node.name == owner.__name__:
            for line in node.body:
                given = (
                    {line.name} if isinstance(line, ast.FunctionDef) else syntax.bound_names(line)
                )
                if name in given:
                    return file, line.lineno
            return file, node.lineno
    return file, None


def _check_bases(cls: type[Strategy]) -> None:
    base = built_in_base(cls)
    for other in filter(places.is_ours, lineage(cls)):
        if not issubclass(base, other) and methods_of(other):
            problem = f"{cls.__name__} cannot inherit from {base.__name__} and {other.__name__}"
            raise places.mistake(*_whereabouts(cls), f"{problem}; choose one")


def _check_chance(owner: type) -> None:
    """Even at import, a number drawn elsewhere would make runs unrepeatable."""
    file, tree = _source_of(owner)
    namespace = vars(sys.modules[owner.__module__]) if owner.__module__ in sys.modules else {}
    if "__source__" in namespace:  # a script that only holds the class may use chance for itself
        for node in ast.walk(tree):
            if isinstance(node, ast.Name) and _is_chance(namespace.get(node.id)):
                raise places.mistake(file, node.lineno, _OWN_CHANCE)
            if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
                holder = namespace.get(node.value.id)
                if isinstance(holder, ModuleType) and f"{holder.__name__}.{node.attr}" in _CHANCE:
                    raise places.mistake(file, node.lineno, _OWN_CHANCE)


def _is_chance(thing: Any) -> bool:
    if isinstance(thing, ModuleType):
        return thing.__name__ in _CHANCE
    homes = (getattr(thing, "__module__", None), type(getattr(thing, "__self__", thing)).__module__)
    return any(f"{home}.".startswith(f"{name}.") for home in homes for name in _CHANCE)


def _member_problem(cls: type[Strategy], owner: type, name: str, member: object) -> str:
    base, function = built_in_base(cls), function_of(member)
    if name in ("__init__", "__new__"):
        return f"{name} is never called, as {_NO_MEMORY}; set values in the class: `limit = 9`"
    if name.startswith("_") or name == "prepare":
        return ""
    earlier = [c for c in lineage(owner)[:-1] if name in declared(c)]
    if earlier or name in declared(base):
        if function:
            return f"{name} is already a parameter; give this method another name"
        try:
            redeclared(name, declared(earlier[-1] if earlier else base)[name], member)
        except SeasimError as error:
            return str(error)
        return ""
    if inherited := function_of(inspect.getattr_static(base, name, None)):
        arguments = list(inspect.signature(inherited).parameters)
        if inspect.isfunction(member) and member.__code__.co_argcount == len(arguments):
            return ""
        parameter = f", or set the parameter {name}_" * (f"{name}_" in declared(base))
        return f"{name} is a method; write `def {name}({', '.join(arguments)}):`{parameter}"
    if hasattr(layout_of(base), name):
        return f"{base.__name__} uses the name {name} itself; choose another"
    if isinstance(member, Parameter) and (problem := _parameter_problem(name, member)):
        return problem
    if function and name not in _mentioned(cls):
        hint = places.nearest(name, list(DECISION_NAMES))
        return f"{name} is not a decision, and nothing calls it; {hint}"
    if isinstance(member, int | float | Parameter) and name not in _mentioned(cls):
        hint = places.nearest(name, list(declared(base)))
        return f"{name} is not a parameter of {base.__name__}, and nothing reads it; {hint}"
    return ""


def _parameter_problem(name: str, parameter: Parameter) -> str:
    try:
        if isinstance(parameter.default, str) and not parameter.choices:
            return f"{name} must be a number, True or False; for a word, use choice()"
        parameter.parse(name, parameter.default)
    except (SeasimError, TypeError) as error:
        return str(error)
    return ""


@once
def _mentioned(cls: type[Strategy]) -> set[str]:
    """Every name that is read anywhere in the files of a class."""
    return {
        node.attr if isinstance(node, ast.Attribute) else node.id
        for owner in syntax.users_classes(cls)
        for node in ast.walk(_source_of(owner)[1])
        if isinstance(node, ast.Attribute | ast.Name) and isinstance(node.ctx, ast.Load)
    }


def _check_function(
    function: FunctionType, cls: type, callers: tuple[FunctionType, ...], finished: set[Any]
) -> None:
    if function in finished:
        return
    scope = Scope(function, cls)
    decisions = [name for name in scope.names if name in DECISION_NAMES]
    nodes = [node for statement in scope.tree.body for node in ast.walk(statement)]
    if decisions and not any(isinstance(node, ast.Return | ast.Raise) for node in nodes):
        raise scope.mistake(
            scope.tree, f"{decisions[0]} has no `return`; return one of view.options"
        )
    view = scope.arguments[1] if decisions else "view"
    for node in nodes:
        problem = _name_problem(node, scope) or _view_problem(node, view, nodes)
        if problem := problem or _answer_problem(node, scope, decisions):
            raise scope.mistake(node, problem)
        callee = function_of(scope.value(node))
        if callee and syntax.is_users(callee):
            if callee in (*callers, function):
                raise scope.mistake(
                    node,
                    f"{callee.__name__} ends up calling itself, which a strategy cannot; "
                    "use a loop, or super() for the inherited method",
                )
            _check_function(callee, cls, (*callers, function), finished)
    finished.add(function)


def _name_problem(node: ast.AST, scope: Scope) -> str:
    if isinstance(node, ast.Global | ast.Nonlocal):
        return f"{node.names[0]} cannot be changed, as {_NO_MEMORY}; pass it as an argument"
    if isinstance(node, ast.Import | ast.ImportFrom):
        return "move this import to the top of the file"
    if _is_chance(scope.value(node)):
        return _OWN_CHANCE
    if isinstance(node, ast.Name) and node.id not in {*scope.locals, *scope.globals}:
        if node.id in getattr(sys.modules.get("seasim.strategy"), "__all__", ()):
            return f"{node.id} is not defined; add `from seasim.strategy import {node.id}`"
        if scope.self and hasattr(scope.cls, node.id):
            return f"{node.id} is not defined; did you mean '{scope.self}.{node.id}'?"
        known = [name for name in (*scope.locals, *scope.function.__globals__) if name[:1] != "_"]
        return f"{node.id} is not defined; {places.nearest(node.id, sorted(known))}"
    if isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load):
        if isinstance(node, ast.Attribute) or scope.value(node.value) is not UNKNOWN:
            return f"{ast.unparse(node)} cannot be set, as {_NO_MEMORY}; use a local variable"
    elif isinstance(node, ast.Attribute) and scope.value(node) is UNKNOWN:
        holder = scope.value(node.value)
        if scope.is_self(node.value) or scope.is_super(node.value):
            if hasattr(layout_of(scope.cls), node.attr):
                return ""
            holder = scope.cls
        if isinstance(holder, type | ModuleType):
            names = list(holder.__members__) if isinstance(holder, CodeType) else dir(holder)
            hint = places.nearest(node.attr, [name for name in names if name[0] != "_"])
            return f"{ast.unparse(node.value)} has no {node.attr}; {hint}"
    return ""


def _view_problem(node: ast.AST, view: str, nodes: list[ast.AST]) -> str:
    if not isinstance(node, ast.Attribute):
        return ""
    member = VIEW_MEMBERS.get(node.attr)
    if not (isinstance(node.value, ast.Name) and node.value.id == view):
        hidden = node.attr[0] == "_" and node.attr in set(dir(View)) - set(dir(ctypes.Structure))
        return f"{node.attr} is private to the view" if hidden else ""
    if member is None:
        return f"the view has no {node.attr}; {places.nearest(node.attr, list(VIEW_MEMBERS))}"
    call = next((n for n in nodes if isinstance(n, ast.Call) and n.func is node), None)
    if isinstance(member, property):
        return f"{view}.{node.attr} is a value; leave out the ()" if call else ""
    wanted = list(inspect.signature(member).parameters)[1:]
    if call is None:
        fits = any(isinstance(n, ast.keyword) and n.value is node for n in nodes)
    else:
        spread = any(isinstance(argument, ast.Starred) for argument in call.args)
        fits = spread or len(call.args) + len(call.keywords) == len(wanted)
    return "" if fits else f"write it as {view}.{node.attr}({', '.join(wanted)})"


def _answer_problem(node: ast.AST, scope: Scope, decisions: list[str]) -> str:
    """Answers are numbers, so `Call.STOP` in `take` would quietly mean `Place.RIGHT`."""
    if not (isinstance(node, ast.Return) and node.value and len(decisions) == 1):
        return ""
    given, decision = type(scope.value(node.value)), decisions[0]
    if isinstance(given, CodeType) and given is not ANSWER_TYPES.get(decision):  # noqa: SIM102
        if (decision, given.__name__) != ("event", "Event"):
            return f"{decision} cannot return a {given.__name__}; {wanted_by(decision)}"
    return ""


def wanted_by(decision: str) -> str:
    meaning = str(getattr(Strategy, decision).__doc__).replace("`", "").rstrip(".")
    meaning = meaning[0].lower() + meaning[1:] if meaning[1:4] != "all" else meaning
    return f"its answer is {meaning}"
