"""Recognising ways of writing that numba would take differently: lazy iterators, signed powers."""

import ast
from typing import Any

from strategies.custom.scoping import MARK, Comprehension, Function, name_bound_by
from strategies.custom.syntax import Scope, bound_names
from strategies.memory import remembered

_REPEATING = ast.For | ast.While | Function | Comprehension
_MUTATORS = {"append", "extend", "insert", "remove", "pop", "clear", "sort", "reverse", "add"}
_ITERATORS = (zip, enumerate, reversed, map, filter)


def spell_out_maps(scope: Scope) -> None:
    """Write `map(f, items)` and `filter(f, items)` as generators, whose calls are then checked."""

    class Speller(ast.NodeTransformer):
        def visit_Call(self, node: ast.Call) -> ast.AST:
            self.generic_visit(node)
            callee = scope.value(node.func)
            if not (callee is map or callee is filter) or len(node.args) != 2:
                return node
            (function, items), name = node.args, f"{MARK}mapped"
            each: ast.expr = ast.Name(name, ast.Load())
            is_none = isinstance(function, ast.Constant) and callee is filter
            called = each if is_none else ast.Call(function, [ast.Name(name, ast.Load())], [])
            tests = [called] * (callee is filter)
            clause = ast.comprehension(ast.Name(name, ast.Store()), items, tests, 0)
            spelt = ast.GeneratorExp(ast.Name(name, ast.Load()) if tests else called, [clause])
            return ast.fix_missing_locations(ast.copy_location(spelt, node))

    Speller().visit(scope.tree)


def is_iterator(node: ast.expr, scope: Scope) -> bool:
    callee = scope.value(node.func) if isinstance(node, ast.Call) else None
    return isinstance(node, ast.GeneratorExp) or any(callee is maker for maker in _ITERATORS)


def span(node: ast.expr) -> tuple[int | None, ...]:
    return node.lineno, node.col_offset, node.end_lineno, node.end_col_offset


def is_timeless(generator: ast.GeneratorExp, scope: Scope) -> bool:
    """Whether a generator that is used bit by bit gives what a list made at once would."""
    inside, nodes = list(ast.walk(generator)), list(ast.walk(scope.tree))
    placed: list[Any] = [node for node in nodes if hasattr(node, "lineno")]
    later = [node for node in placed if (node.lineno, node.col_offset) >= span(generator)[2:]]
    reads = {node.id for node in inside if isinstance(node, ast.Name)}
    draws_lots = any(getattr(node, "attr", "") == "random" for node in inside)
    may_read_memory = scope.self in reads and remembered(scope.cls)
    names = {
        name
        for node in nodes
        if isinstance(node, ast.Assign) and node.value is generator
        for name in bound_names(node.targets[0])
    }
    uses = {node for node in later if isinstance(node, ast.Name) and node.id in names}
    repeated = {part for node in later if isinstance(node, _REPEATING) for part in _laps(node)}
    is_reused = len(uses) > 1 or uses & repeated
    return not (draws_lots or may_read_memory or is_reused or reads & set(map(_changed_by, later)))


def _changed_by(node: ast.AST) -> str:
    if isinstance(node, ast.Subscript) and not isinstance(node.ctx, ast.Load):
        return ast.unparse(node.value)
    if isinstance(node, ast.Attribute) and node.attr in _MUTATORS:
        return ast.unparse(node.value)
    return name_bound_by(node)


def _laps(loop: Any) -> set[ast.AST]:
    """The parts of a loop that run at every lap."""
    first = loop.generators[0] if isinstance(loop, Comprehension) else loop
    return set(ast.walk(loop)) - set(ast.walk(getattr(first, "iter", ast.Pass())))


def has_minus(node: ast.AST, signed: set[str], scope: Scope) -> bool:
    """Whether an expression looks as if it could be negative."""
    for part in ast.walk(node):
        constant = getattr(scope.value(part), "default", scope.value(part))
        if isinstance(part, ast.USub | ast.Sub) or getattr(part, "id", "") in signed:
            return True
        if isinstance(constant, int) and constant < 0:
            return True
    return False


def signed_names(scope: Scope) -> set[str]:
    """The variables that are given a value that looks as if it could be negative."""
    signed: set[str] = set()
    for node in ast.walk(scope.tree):
        if isinstance(node, ast.For | ast.comprehension):
            signed |= bound_names(node.target) if has_minus(node.iter, signed, scope) else set()
        elif isinstance(node, ast.Assign | ast.AugAssign | ast.AnnAssign | ast.NamedExpr):
            signed |= bound_names(node) if has_minus(node, signed, scope) else set()
    return signed
