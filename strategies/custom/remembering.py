"""Lists in memory stay where they are, so assigning one copies. Python would share it instead.

The difference shows only if one list has two names, and that is refused here.
"""

import ast

from strategies.custom.syntax import Scope, users_methods
from strategies.memory import Memory
from strategies.policies import once

_USE_AT_ONCE = (len, sum, min, max, any, all, sorted, list, tuple, set, enumerate, zip)


def memory_at(node: ast.AST, scope: Scope) -> Memory | None:
    """The memory that `self.name` or `self.name[...]` is in."""
    if isinstance(node, ast.Subscript):
        return memory_at(node.value, scope)
    is_own = isinstance(node, ast.Attribute) and scope.is_self(node.value)
    return value if is_own and isinstance(value := scope.value(node), Memory) else None


def depth_of(node: ast.AST, scope: Scope) -> int:
    """1 for a list in memory, 2 for a list of lists there, and 0 for anything else."""
    if isinstance(node, ast.Subscript):
        return max(0, depth_of(node.value, scope) - 1)
    return len(kept.shape) if (kept := memory_at(node, scope)) else 0


def check(scope: Scope) -> None:
    for parent in ast.walk(scope.tree):
        for node in ast.iter_child_nodes(parent):
            if depth_of(node, scope) and (problem := _problem(node, parent, scope)):
                raise scope.mistake(node, problem)


def _problem(node: ast.AST, parent: ast.AST, scope: Scope) -> str:
    name, depth = ast.unparse(node), depth_of(node, scope)
    if isinstance(getattr(node, "ctx", None), ast.Store):
        is_alone = isinstance(parent, ast.Assign) and len(parent.targets) == 1
        if is_alone and _is_new(parent.value, depth, scope):  # type: ignore[attr-defined]
            return ""
        example = "[0] * 20" if depth == 1 else "[[0] * 20 for seat in range(4)]"
        return f"{name} can only be given a new list of its length, as in {name} = {example}"
    if id(memory_at(node, scope)) not in _replaced(scope.cls) or _is_brief(node, parent, scope):
        return ""
    return f"{name} is replaced elsewhere, so it cannot have a second name; use list({name})"


def _is_new(value: ast.expr, depth: int, scope: Scope) -> bool:
    if depth == 2:
        rows = [value.elt] if isinstance(value, ast.ListComp) else getattr(value, "elts", [])
        return bool(rows) and all(_is_new(row, 1, scope) for row in rows)
    callee = scope.value(value.func) if isinstance(value, ast.Call) else None
    return isinstance(value, ast.List | ast.ListComp | ast.BinOp) or callee in (list, sorted)


def _is_brief(node: ast.AST, parent: ast.AST, scope: Scope) -> bool:
    """Whether a list is done with before anything could replace it."""
    if isinstance(parent, ast.Subscript | ast.Compare | ast.Attribute):
        return True
    if isinstance(parent, ast.Call) and scope.value(parent.func) is len:
        return True
    if isinstance(parent, ast.For):
        stored = [n for n in ast.walk(parent) if isinstance(getattr(n, "ctx", None), ast.Store)]
        return not any(depth_of(target, scope) for target in stored)
    is_used = isinstance(parent, ast.Call) and scope.value(parent.func) in _USE_AT_ONCE
    return isinstance(parent, ast.comprehension) or (is_used and depth_of(node, scope) == 1)


@once
def _replaced(cls: type) -> set[int]:
    """The identities of the memories in which a whole list is assigned."""
    return {
        id(memory_at(node, scope))
        for scope in (Scope(function, cls) for _, _, function in users_methods(cls))
        for node in ast.walk(scope.tree)
        if isinstance(getattr(node, "ctx", None), ast.Store) and depth_of(node, scope)
    }
