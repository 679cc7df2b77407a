"""Mistakes in the body of a user's function that can be seen without running it."""

import ast
import inspect
import re
import sys
from collections.abc import Iterator
from types import FunctionType, ModuleType
from typing import Any

from simulator.errors import SeasimError
from simulator.moves import Call, Place, Play
from simulator.native.layout import CodeType
from simulator.view import View
from strategies.contract import Strategy
from strategies.custom import places, remembering, syntax
from strategies.custom.limits import PLAIN_PYTHON
from strategies.custom.mix_ups import TRUTH, Sorts
from strategies.custom.syntax import UNKNOWN, Scope
from strategies.policies import (
    DECISION_NAMES,
    built_in_base,
    declared,
    function_of,
    is_ours,
    layout_of,
    methods_of,
)

VIEW_MEMBERS = {name: member for name, member in methods_of(View).items() if name[0] != "_"}
ANSWER_TYPES: dict[str, Any] = {"lay": Play, "call": Call} | dict.fromkeys(
    ("take", "discard", "pile", "angelfish"), Place
)
_PRIVATE = {name for name in vars(View) if name[0] == "_"} | {"_cards"}
NO_MEMORY = "a strategy keeps nothing but its declared memory"
CHANCE = ("random", "secrets", "numpy.random")
OWN_CHANCE = "this chance would not follow --seed; use view.random(), a number from 0 to 1"


def check_function(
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
    view = scope.view
    sorts = Sorts(scope, view)
    for node in nodes:
        problem = _name_problem(node, scope) or _view_problem(node, view, nodes)
        problem = problem or _answer_problem(node, scope, decisions) or sorts.mix_up(node)
        if problem:
            raise scope.mistake(node, problem)
        for callee in _users_callees(function_of(scope.value(node)), cls, set()):
            if callee in (*callers, function):
                raise scope.mistake(
                    node,
                    f"{callee.__name__} ends up calling itself, which a strategy cannot; "
                    "use a loop, or super() for the inherited method",
                )
            check_function(callee, cls, (*callers, function), finished)
    remembering.check(scope)
    _check_truths(scope, sorts, decisions)
    finished.add(function)


def check_plain_function(function: FunctionType, cls: type) -> None:
    """Plain Python may do anything. This finds only what would run, and silently go wrong."""
    try:
        scope = Scope(function, cls)
    except (SeasimError, ValueError):  # it has no source, or encloses a name that is not yet set
        return
    decisions, sorts = [n for n in scope.names if n in DECISION_NAMES], Sorts(scope, scope.view)
    for node in ast.walk(scope.tree):
        if problem := _answer_problem(node, scope, decisions) or sorts.mix_up(node):
            raise scope.mistake(node, problem)
    _check_truths(scope, sorts, decisions)


def _check_truths(scope: Scope, sorts: Sorts, decisions: list[str]) -> None:
    if len(decisions) == 1 and ANSWER_TYPES.get(decisions[0]) is not Place:  # there, True is RIGHT
        for answer in _own_returns(scope.tree):
            if answer.value and sorts.of(answer.value) == TRUTH:
                problem = f"{decisions[0]} cannot return True or False; {wanted_by(decisions[0])}"
                raise scope.mistake(answer, problem)


def _own_returns(node: ast.AST) -> Iterator[ast.Return]:
    """A function's `return` statements, without those of any function inside it."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Return):
            yield child
        elif not isinstance(child, ast.FunctionDef):
            yield from _own_returns(child)


def _users_callees(function: Any, cls: type, visited: set[Any]) -> list[FunctionType]:
    """A user's function itself, or the user's helpers that a built-in's method calls."""
    if function is None or function in visited:
        return []
    if syntax.is_users(function):
        return [function]
    visited.add(function)
    names = re.findall(r"\bself\.(\w+)", inspect.getsource(function)) if is_ours(function) else []
    members = [function_of(inspect.getattr_static(cls, name, None)) for name in names]
    return [found for member in members for found in _users_callees(member, cls, visited)]


def _name_problem(node: ast.AST, scope: Scope) -> str:
    if isinstance(node, ast.Global | ast.Nonlocal):
        return f"{node.names[0]} cannot be changed, as {NO_MEMORY}; pass it as an argument"
    if isinstance(node, ast.Attribute) and node.attr == "inherited" and scope.names:
        name = scope.names[0]
        if scope.observes:
            return "inherited() answers a decision, and observe makes none"
        if name not in DECISION_NAMES and hasattr(built_in_base(scope.cls), name):
            return f"inherited() answers a whole decision; here, use super().{name}(...)"
    if isinstance(node, ast.Import | ast.ImportFrom):
        return "move this import to the top of the file"
    if is_chance(scope.value(node)):
        return OWN_CHANCE
    if isinstance(node, ast.Name) and node.id not in {*scope.locals, *scope.globals}:
        if node.id in getattr(sys.modules.get("seasim.strategy"), "__all__", ()):
            return f"{node.id} is not defined; add `from seasim.strategy import {node.id}`"
        if scope.self and hasattr(scope.cls, node.id):
            return f"{node.id} is not defined; did you mean '{scope.self}.{node.id}'?"
        known = [name for name in (*scope.locals, *scope.function.__globals__) if name[:1] != "_"]
        known += [f"{scope.self}.{name}" for name in declared(scope.cls) if scope.self]
        return f"{node.id} is not defined; {places.nearest(node.id, sorted(known))}"
    if isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load):
        if remembering.memory_at(node, scope) and isinstance(node.ctx, ast.Store):
            return ""
        if isinstance(node, ast.Attribute) or scope.value(node.value) is not UNKNOWN:
            is_new = scope.is_self(node.value) and scope.value(node) is UNKNOWN
            declare = f"declare `{getattr(node, 'attr', '')} = memory(0)` in the class"
            fix = declare if is_new else "use a local variable"
            return f"{ast.unparse(node)} cannot be set, as {NO_MEMORY}; {fix}, or {PLAIN_PYTHON}"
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
    if node.attr in _PRIVATE:
        return f"{node.attr} is private to the view"
    if not (isinstance(node.value, ast.Name) and node.value.id == view):
        return ""
    member = VIEW_MEMBERS.get(node.attr)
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


def is_chance(thing: Any) -> bool:
    if isinstance(thing, ModuleType):
        return thing.__name__ in CHANCE
    homes = (getattr(thing, "__module__", None), type(getattr(thing, "__self__", thing)).__module__)
    return any(f"{home}.".startswith(f"{name}.") for home in homes for name in CHANCE)
