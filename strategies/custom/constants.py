"""The constants that a user's function reads, in the forms that numba can hold."""

import ast
import inspect
from collections.abc import Callable
from types import FunctionType
from typing import Any

from simulator.errors import quoted
from simulator.native import Code, Lookup, Switched
from strategies.custom import runtime
from strategies.custom.limits import ADVICE, Halt
from strategies.custom.scoping import MARK
from strategies.custom.syntax import Scope

_LONGEST = 1000  # numba's limit for a tuple


class ConstantFolder(ast.NodeTransformer):
    """The part of the rewriting that fills `namespace`, the globals of the new function."""

    def __init__(self, scope: Scope, twin: Callable[[FunctionType], FunctionType]) -> None:
        self.scope, self._twin = scope, twin
        self.namespace: dict[str, Any] = {"__name__": scope.function.__module__}

    def _constant(self, value: object, at: ast.AST) -> ast.Name:
        spelt = getattr(at, "id", getattr(at, "attr", "this"))  # for messages
        name = f"{spelt}{MARK}constant_{len(self.namespace)}"
        self.namespace[name] = value
        return ast.copy_location(ast.Name(name, ast.Load()), at)

    def _call(self, function: object, at: ast.AST, *arguments: ast.expr) -> ast.Call:
        return ast.copy_location(ast.Call(self._constant(function, at), [*arguments], []), at)

    def _frozen(self, value: Any, at: ast.AST) -> Any:
        """A constant as numba can hold it. Tuples that a variable indexes must be of one type."""
        if isinstance(value, list | tuple | set | frozenset | range) and type(value) not in (
            Lookup,
            Switched,
        ):
            if hasattr(value, "_fields"):
                return value
            if len(value) > _LONGEST:
                raise self.scope.mistake(
                    at, f"past {_LONGEST:,} items, a constant must be a numpy array"
                )
            items = [self._frozen(item, at) for item in value]
            if {type(item) for item in items} == {int, float} and not _is_record(value):
                if any(item == item != float(item) for item in items):
                    raise self.scope.mistake(at, ADVICE[Halt.INEXACT])
                return tuple(map(float, items))
            return tuple(items)
        if isinstance(value, dict):
            raise self.scope.mistake(
                at, "a constant dict can only be indexed, searched or looped over, by its own name"
            )
        if isinstance(value, Code):
            return int(value)
        value = getattr(value, "py_func", value)  # what numba.njit wraps
        return self._twin(value) if inspect.isfunction(value) else value

    def _dictionary(self, node: ast.AST) -> tuple[ast.expr, ast.expr] | None:
        """The keys and the values, if `node` is a constant dict."""
        table = self.scope.value(node)
        if not isinstance(table, dict):
            return None
        keys, values = (self._frozen(list(part), node) for part in (table, table.values()))
        return self._constant(keys, node), self._constant(values, node)

    def _numbers(self, display: ast.List | ast.Set) -> list[Any]:
        """The items of `[Kind.SHELL, 2]`, if all are constant numbers."""
        items = [
            i.value if isinstance(i, ast.Constant) else self.scope.value(i) for i in display.elts
        ]
        fixed = not any(self.scope.is_self(getattr(item, "value", item)) for item in display.elts)
        return items if fixed and all(isinstance(item, int | float) for item in items) else []

    def _dictionary_call(
        self, node: ast.Call, method: str, keys: ast.expr, values: ast.expr
    ) -> ast.expr:
        arguments = [self.visit(argument) for argument in node.args]
        if method == "get" and arguments:
            default = arguments[1:] or [ast.Constant(None)]
            return self._call(runtime.get, node, keys, values, arguments[0], *default)
        results = {"keys": keys, "values": values, "items": self._call(zip, node, keys, values)}
        if method not in results:
            problem = f"a constant dict has get, keys, values and items here, not {quoted(method)}"
            raise self.scope.mistake(node, problem)
        return results[method]


def _is_record(value: Any) -> bool:
    """Whether it looks like `(Kind.SHELL, 0.5)`, whose first item must stay a whole number."""
    return any(isinstance(item, Code) for item in value)
