"""Finding the syntax of a user's functions, and what the names in them stand for."""

import ast
import builtins
import copy
import enum
import inspect
import linecache
import sys
from functools import lru_cache
from types import FunctionType, ModuleType
from typing import Any

from strategies.contract import Strategy
from strategies.custom import places
from strategies.custom.limits import PLAIN_PYTHON
from strategies.memory import remembered
from strategies.policies import (
    DECISION_NAMES,
    built_in_base,
    declared,
    function_of,
    is_ours,
    lineage,
    once,
    uses,
)

UNKNOWN: Any = object()
"""What an expression stands for if that is only known once it runs."""

_LIBRARIES = {*sys.stdlib_module_names, "numba", "numpy", "scipy", "pandas"}


def is_users(thing: object) -> bool:
    """Whether a function or class is a user's, rather than seasim's or a library's."""
    package = str(getattr(thing, "__module__", "")).partition(".")[0]
    return package == "__main__" or not (is_ours(thing) or package in _LIBRARIES)


def is_compiled(cls: type) -> bool:
    return getattr(cls, "__compiled__", True)


def hook_of(cls: type) -> Any:
    """Its `observe` hook, or None. In a class that keeps nothing, that is any other helper."""
    return getattr(cls, "observe", None) if remembered(cls) or not is_compiled(cls) else None


def users_classes(cls: type) -> list[type]:
    """The user's part of the lineage of `cls`, furthest ancestor first."""
    return [ancestor for ancestor in lineage(cls) if is_users(ancestor)]


def users_methods(cls: type) -> list[tuple[type, str, FunctionType]]:
    """Each method or property that a user wrote for `cls`, with its class and name."""
    return [
        (owner, name, function)
        for owner in users_classes(cls)
        for name, member in vars(owner).items()
        if (function := function_of(member)) and not name.endswith("__") and name != "prepare"
    ]


def text_of(function: FunctionType) -> str:
    """The whole file that defines a function."""
    file, namespace = function.__code__.co_filename, function.__globals__
    return str(namespace.get("__source__") or "".join(linecache.getlines(file, namespace)))


def text_of_class(cls: type) -> str:
    return "".join(dict.fromkeys(text_of(function) for _, _, function in users_methods(cls)))


@lru_cache(maxsize=16)
def parsed(text: str) -> ast.Module:
    return ast.parse(text)


def definition_of(function: FunctionType) -> ast.FunctionDef:
    """A copy of the function's syntax. A lambda is given as the `def` that does the same."""
    code, found = function.__code__, []
    for node in ast.walk(parsed(text_of(function))):
        if isinstance(node, ast.FunctionDef) and node.name == code.co_name:
            if min([node.lineno, *(n.lineno for n in node.decorator_list)]) == code.co_firstlineno:
                found.append(node)
        elif isinstance(node, ast.Lambda) and code.co_name == "<lambda>":  # noqa: SIM102
            if node.lineno == code.co_firstlineno:
                named: Any = ast.parse("def anonymous(): pass").body[0]
                named.args, named.body = node.args, [ast.copy_location(ast.Return(node.body), node)]
                found.append(ast.copy_location(named, node))
    if len(found) != 1:
        raise places.mistake_in(
            function,
            f"cannot find the source of {code.co_name}; write it as a `def` in a file, "
            f"or {PLAIN_PYTHON}",
        )
    return copy.deepcopy(found[0])


def bound_names(tree: ast.AST) -> set[str]:
    """Every name that is given a value anywhere in `tree`."""
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            names.add(node.id)
        elif isinstance(node, ast.arg):
            names.add(node.arg)
        elif isinstance(node, ast.FunctionDef | ast.ExceptHandler) and node is not tree:
            names.add(node.name or "")
        elif isinstance(node, ast.MatchAs | ast.MatchStar) and node.name:
            names.add(node.name)
    return names


class Scope:
    """One function of a user's, as a strategy class uses it."""

    def __init__(self, function: FunctionType, cls: type) -> None:
        self.function, self.cls = function, cls
        self.tree = definition_of(function)
        self.locals = bound_names(self.tree)
        self.arguments = [arg.arg for arg in self.tree.args.posonlyargs + self.tree.args.args]
        bindings = [(owner, name) for owner, name, f in users_methods(cls) if f is function]
        self.owner = bindings[0][0] if bindings else None
        self.names = [name for _, name in bindings]
        member = vars(self.owner)[self.names[0]] if self.owner else None
        takes_self = self.owner and self.arguments and not isinstance(member, staticmethod)
        self.self = self.arguments[0] if takes_self else None
        self.observes = "observe" in self.names and bool(hook_of(cls))
        is_asked = self.observes or any(name in DECISION_NAMES for name in self.names)
        self.view = self.arguments[1] if is_asked and self.arguments[1:] else "view"
        cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
        enclosed = {name: cell.cell_contents for name, cell in cells}
        self.globals = vars(builtins) | function.__globals__ | enclosed

    def mistake(self, node: ast.AST, problem: str) -> Exception:
        return places.mistake(
            self.function.__code__.co_filename, getattr(node, "lineno", 0), problem
        )

    def is_self(self, node: ast.AST) -> bool:
        return isinstance(node, ast.Name) and node.id == self.self

    def is_super(self, node: ast.AST) -> bool:
        return isinstance(node, ast.Call) and self.value(node.func) is super

    def value(self, node: ast.AST) -> Any:
        """What a global name, or an attribute of a module, a class or `self`, stands for."""
        if isinstance(node, ast.Name):
            return UNKNOWN if node.id in self.locals else self.globals.get(node.id, UNKNOWN)
        if not isinstance(node, ast.Attribute):
            return UNKNOWN
        if self.is_self(node.value):
            return inspect.getattr_static(self.cls, self.attribute(node), UNKNOWN)
        if self.owner and self.is_super(node.value):
            above = self.cls.__mro__[self.cls.__mro__.index(self.owner) + 1 :]
            return next((vars(c)[node.attr] for c in above if node.attr in vars(c)), UNKNOWN)
        holder = self.value(node.value)
        if isinstance(holder, ModuleType | type | enum.Enum):
            return getattr(holder, node.attr, UNKNOWN)
        return UNKNOWN

    def attribute(self, node: ast.Attribute) -> str:
        """An attribute's real name: Python puts the class's before that of `self.__secret`."""
        hidden = self.owner and node.attr.startswith("__") and not node.attr.endswith("__")
        return f"_{self.owner.__name__}{node.attr}" if self.owner and hidden else node.attr


@once
def overridden_helpers(cls: type[Strategy]) -> dict[str, object]:
    """The built-in's helpers that the user has overridden, with what each must return."""
    base = built_in_base(cls)
    return {
        name: inspect.get_annotations(inherited).get("return")
        for _, name, _ in users_methods(cls)
        if name not in DECISION_NAMES and inspect.isfunction(inherited := getattr(base, name, None))
    }


def changes_helpers(cls: type[Strategy], decision: str) -> bool:
    """Whether the built-in's method relies on a helper that the user has overridden."""
    base = built_in_base(cls)
    names = {name for owner in users_classes(cls) for name in vars(owner)}
    helpers = names - {*DECISION_NAMES, *declared(cls)}
    return any(uses(base, decision, helper) for helper in helpers if hasattr(base, helper))
