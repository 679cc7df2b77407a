"""Mistakes in a user's class that can be seen without running it, compiled or not."""

import ast
import difflib
import inspect
import sys
from types import FunctionType, ModuleType
from typing import Any

from simulator.errors import SeasimError
from simulator.memory import MAX_WORDS
from strategies.contract import Strategy
from strategies.custom import places, syntax
from strategies.custom.bodies import (
    CHANCE,
    NO_MEMORY,
    OWN_CHANCE,
    check_function,
    check_plain_function,
    is_chance,
)
from strategies.custom.limits import PLAIN_PYTHON
from strategies.memory import Memory, remembered
from strategies.parameters import Parameter
from strategies.policies import (
    DECISION_NAMES,
    built_in_base,
    declared,
    function_of,
    is_ours,
    layout_of,
    lineage,
    methods_of,
    once,
    redeclared,
)


@once
def check(cls: type[Strategy]) -> None:
    """Raise a `SeasimError` with the file and line of the first mistake."""
    _check_bases(cls)
    compiled = syntax.is_compiled(cls)
    for owner in syntax.users_classes(cls):
        if compiled:
            _check_chance(owner)
        for name, member in vars(owner).items():
            if problem := _member_problem(cls, owner, name, member):
                raise places.mistake(*_whereabouts(owner, name), problem)
        _check_strays(owner)
    finished: set[FunctionType] = set()
    for _, _, function in syntax.users_methods(cls):
        if compiled:
            check_function(function, cls, (), finished)
        elif syntax.is_users(function):
            check_plain_function(function, cls)
    if sum(len(kept.values) for kept in remembered(cls).values()) > MAX_WORDS:
        problem = f"memory holds at most {MAX_WORDS:,} numbers in all; keep fewer"
        raise places.mistake(*_whereabouts(cls), problem)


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
    for other in filter(is_ours, lineage(cls)):
        if not issubclass(base, other) and methods_of(other):
            problem = f"{cls.__name__} cannot inherit from {base.__name__} and {other.__name__}"
            raise places.mistake(*_whereabouts(cls), f"{problem}; choose one")


def _check_strays(owner: type) -> None:
    file, tree = _source_of(owner)
    for node in tree.body:
        if isinstance(node, ast.FunctionDef) and node.name in DECISION_NAMES:  # noqa: SIM102
            if node.name not in _mentioned(owner):
                problem = f"{node.name} is outside the class; indent it, with self and view"
                raise places.mistake(file, node.lineno, problem)


def _check_chance(owner: type) -> None:
    """Even at import, a number drawn elsewhere would make runs unrepeatable."""
    file, tree = _source_of(owner)
    namespace = vars(sys.modules[owner.__module__]) if owner.__module__ in sys.modules else {}
    if "__source__" in namespace:  # a script that only holds the class may use chance for itself
        for node in ast.walk(tree):
            if isinstance(node, ast.Name) and is_chance(namespace.get(node.id)):
                raise places.mistake(file, node.lineno, OWN_CHANCE)
            if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
                holder = namespace.get(node.value.id)
                if isinstance(holder, ModuleType) and f"{holder.__name__}.{node.attr}" in CHANCE:
                    raise places.mistake(file, node.lineno, OWN_CHANCE)


def _member_problem(cls: type[Strategy], owner: type, name: str, member: object) -> str:
    base, function = built_in_base(cls), function_of(member)
    if name in ("__init__", "__new__") and syntax.is_compiled(cls):
        return (
            f"{name} is never called, as {NO_MEMORY}; set values in the class, as in `limit = 9` "
            f"or `seen = memory(0)`, or {PLAIN_PYTHON}"
        )
    if name == "compiled" and member is False:
        return f"this belongs in the first line: `class {owner.__name__}(..., compiled=False):`"
    if name == "observe" and (hook := syntax.hook_of(cls)):
        return "" if _takes(hook, 3) else "write `def observe(self, view, move):`"
    if name.startswith("_") or name == "prepare":
        return ""
    earlier = [c for c in lineage(owner)[:-1] if name in declared(c)]
    if earlier or name in declared(base):
        if function or isinstance(member, Memory):
            return f"{name} is already a parameter; give this another name"
        try:
            redeclared(name, declared(earlier[-1] if earlier else base)[name], member)
        except SeasimError as error:
            return str(error)
        return ""
    if inherited := function_of(inspect.getattr_static(base, name, None)):
        arguments = list(inspect.signature(inherited).parameters)
        if inspect.isfunction(member) and (
            member.__code__.co_argcount == len(arguments)
            or (not syntax.is_compiled(cls) and _takes(member, len(arguments)))
        ):
            return ""
        return _clash(base, name, f"`def {name}({', '.join(arguments)}):`", bool(function))
    if hasattr(layout_of(base), name):
        return f"{base.__name__} uses the name {name} itself; choose another"
    if isinstance(member, Parameter) and (problem := _parameter_problem(name, member)):
        return problem
    if not syntax.is_compiled(cls):
        return _misspelling(cls, name, member)
    if function and name == "observe" and name not in _mentioned(cls):
        return f"observe can keep nothing; declare `seen = memory(0)`, or {PLAIN_PYTHON}"
    if function and name not in _mentioned(cls):
        hint = places.nearest(name, [*DECISION_NAMES, "observe"])
        return f"{name} is not a decision, and nothing calls it; {hint}"
    if isinstance(member, int | float | Parameter) and name not in _mentioned(cls):
        hint = places.nearest(name, list(declared(base)))
        return f"{name} is not a parameter of {base.__name__}, and nothing reads it; {hint}"
    return ""


def _clash(base: type[Strategy], name: str, form: str, is_method: bool) -> str:
    """What to do about a member that does not fit the built-in's method of that name."""
    if name not in DECISION_NAMES:
        problem = f"{base.__name__} uses the name {name} itself; choose another"
        return f"{problem}, or override it with {form}" if is_method else problem
    if is_method:
        return f"the decision {name} is written {form}"
    parameter = f", or set the parameter {name}_" * (f"{name}_" in declared(base))
    return f"{name} is a decision; rename this, or write {form}{parameter}"


def _takes(function: Any, count: int) -> bool:
    try:
        inspect.signature(function).bind(*range(count))
    except (TypeError, ValueError):
        return False
    return True


def _misspelling(cls: type[Strategy], name: str, member: object) -> str:
    """Plain Python may have any attribute, but an unused one that is nearly seasim's is a slip."""
    is_method, base = bool(function_of(member)), built_in_base(cls)
    known = [*DECISION_NAMES, "observe"] if is_method else list(declared(base))
    near = difflib.get_close_matches(name, known, n=1, cutoff=0.85)
    if not near or name in _mentioned(cls) or not _source_of(cls)[1].body:
        return ""
    return f"nothing uses {name}; did you mean '{near[0]}'? If not, start its name with _"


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
