"""Giving each variable of a function a name of its own, so that later steps need know no scopes."""

import ast
import itertools
import re
from collections.abc import Iterator
from typing import Any

from strategies.custom.syntax import Scope, bound_names

MARK = "_seasim_"
"""Every name that seasim makes up has this in it."""

Comprehension = ast.GeneratorExp | ast.ListComp | ast.SetComp | ast.DictComp
Function = ast.FunctionDef | ast.Lambda


def as_written(name: str) -> str:
    return re.sub(rf"{MARK}\d+$", "", name)


def own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """All that is inside `node`, apart from what is inside its functions."""
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, Function):
            yield from own_nodes(child)


def own_names(function: Function) -> set[str]:
    """The local variables of a function: not those of its comprehensions, or of its functions."""
    nodes = list(own_nodes(function))
    targets = {
        part for n in nodes if isinstance(n, ast.comprehension) for part in ast.walk(n.target)
    }
    return {name for node in nodes if node not in targets and (name := name_bound_by(node))}


def name_bound_by(node: ast.AST) -> str:
    if isinstance(node, ast.Name):
        return "" if isinstance(node.ctx, ast.Load) else node.id
    return node.arg if isinstance(node, ast.arg) else getattr(node, "name", None) or ""


def separate(scope: Scope) -> None:
    """Rename what inner functions and comprehensions bind, and refuse what that cannot mend."""
    tree = scope.tree
    renamer = _Renamer({name: name for name in own_names(tree)})
    tree.body = [renamer.visit(statement) for statement in tree.body]
    scope.locals = bound_names(tree)
    nodes = list(ast.walk(tree))
    for node in nodes[1:]:
        if problem := _closure_problem(node, nodes, scope) or _walrus_problem(node, nodes):
            raise scope.mistake(node, problem)


class _Renamer(ast.NodeTransformer):
    def __init__(self, names: dict[str, str]) -> None:
        self.names, self._numbers = names, itertools.count()

    def _inside(self, names: set[str]) -> dict[str, str]:
        return self.names | {name: f"{name}{MARK}{next(self._numbers)}" for name in sorted(names)}

    def visit_Name(self, node: ast.Name) -> ast.AST:
        node.id = self.names.get(node.id, node.id)
        return node

    def visit_MatchAs(self, node: ast.MatchAs | ast.MatchStar | ast.ExceptHandler) -> ast.AST:
        node.name = node.name and self.names[node.name]
        return self.generic_visit(node)

    visit_MatchStar = visit_ExceptHandler = visit_MatchAs

    def visit_Lambda(self, node: Any) -> ast.AST:
        arguments, outer = node.args, self.names
        arguments.defaults = [self.visit(default) for default in arguments.defaults]
        arguments.kw_defaults = [
            default and self.visit(default) for default in arguments.kw_defaults
        ]
        self.names = self._inside(own_names(node))
        for argument in own_nodes(arguments):
            if isinstance(argument, ast.arg):
                argument.arg = self.names[argument.arg]
        is_lambda = isinstance(node, ast.Lambda)
        node.body = self.visit(node.body) if is_lambda else list(map(self.visit, node.body))
        self.names = outer
        if not is_lambda:
            node.name = outer[node.name]
        return node  # type: ignore[no-any-return]

    visit_FunctionDef = visit_Lambda

    def visit_ListComp(self, node: Comprehension) -> ast.AST:
        first, outer = node.generators[0], self.names
        source, first.iter = self.visit(first.iter), ast.Constant(None)
        self.names = self._inside(set().union(*(bound_names(c.target) for c in node.generators)))
        self.generic_visit(node)
        first.iter, self.names = source, outer
        return node

    visit_GeneratorExp = visit_SetComp = visit_DictComp = visit_ListComp


def closure_name(node: ast.AST) -> str:
    """The name that a statement gives to a function, by `def` or by naming a lambda."""
    if isinstance(node, ast.Assign | ast.AnnAssign) and isinstance(node.value, ast.Lambda):
        return ast.unparse(node.targets[0] if isinstance(node, ast.Assign) else node.target)
    return node.name if isinstance(node, ast.FunctionDef) else ""


def _closure_problem(node: Any, nodes: list[ast.AST], scope: Scope) -> str:
    """An inner function is copied to where it is used, so must be the same wherever that is."""
    name = closure_name(node)
    if not name:
        return ""
    bindings = [name_bound_by(other) for other in nodes[1:]]
    if bindings.count(name) > 1:
        return f"{as_written(name)} is defined twice; give each function a name of its own"
    if getattr(node, "decorator_list", None):
        return "a function inside another cannot have a decorator"
    for part in ast.walk(getattr(node, "value", node).args):
        is_variable = isinstance(part, ast.Name) and part.id in scope.locals
        if is_variable and (part.id not in scope.arguments or bindings.count(part.id) > 1):  # type: ignore[attr-defined]
            return "a default cannot be a variable here; pass it as an argument"
    return ""


def _walrus_problem(node: ast.AST, nodes: list[ast.AST]) -> str:
    if isinstance(node, Comprehension):
        inside = set(ast.walk(node))
        named = {n.target.id for n in own_nodes(node) if isinstance(n, ast.NamedExpr)}
        for other in nodes:
            name = other.id if isinstance(other, ast.Name) else name_bound_by(other)
            if name in named and other not in inside and not _is_apart(other, node, nodes):
                return f"{as_written(name)} is set in a comprehension and used outside; use a loop"
    return ""


def _is_apart(name: ast.AST, comprehension: ast.AST, nodes: list[ast.AST]) -> bool:
    """Whether `name` is in another comprehension, and in none that holds this one."""
    around = [set(ast.walk(node)) for node in nodes if isinstance(node, Comprehension)]
    around = [parts for parts in around if name in parts]
    return bool(around) and not any(comprehension in parts for parts in around)
