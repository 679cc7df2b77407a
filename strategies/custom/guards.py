"""Checks that numba leaves out: it reads an unset variable as 0, and Ctrl-C cannot stop a loop."""

import ast
from typing import Any

from strategies.custom import runtime
from strategies.custom.syntax import bound_names

NAMESPACE = {"_assigned": runtime.assigned, "_lap": runtime.lap}
"""What guarded code calls."""

_LEAVES = ast.Return | ast.Raise | ast.Break | ast.Continue


def guard(function: ast.FunctionDef) -> None:
    """Make `function` raise on reading a variable that is not set, or on looping for ever."""
    variables = bound_names(function) - bound_names(function.args)
    doubts = _Doubts(variables)
    doubts.follow(function.body, set())
    _flag_assignments(function, doubts.doubtful)
    start = [f"_has_{name} = False" for name in sorted(doubts.doubtful)]
    for node in ast.walk(function):
        if isinstance(node, ast.While):
            node.body.insert(0, _statement("_laps = _lap(_laps)", node))
            start.append("_laps = 0")
    function.body[:0] = [_statement(line, function) for line in start]


def _statement(text: str, at: ast.AST) -> ast.stmt:
    statement = ast.parse(text).body[0]
    for node in ast.walk(statement):
        ast.copy_location(node, at)
    return statement


class _Doubts(ast.NodeTransformer):
    """Wraps each reading of a variable that some path reaches without setting it."""

    def __init__(self, variables: set[str]) -> None:
        self.variables = variables
        self.doubtful: set[str] = set()
        self._sure: set[str] = set()

    def follow(self, block: list[ast.stmt], sure: set[str]) -> set[str]:
        """Returns the variables that are surely set after `block`."""
        for statement in block:
            if isinstance(statement, ast.If):
                statement.test = self._checked(statement.test, sure)
                sure = sure | bound_names(statement.test)
                sure = self.follow(statement.body, sure) & self.follow(statement.orelse, sure)
            elif isinstance(statement, ast.For | ast.While):
                head = "iter" if isinstance(statement, ast.For) else "test"
                setattr(statement, head, self._checked(getattr(statement, head), sure))
                inside = bound_names(getattr(statement, "target", getattr(statement, head)))
                self.follow(statement.body, sure | inside)
                self.follow(statement.orelse, sure)
            else:
                self._checked(statement, sure)
                named = {getattr(statement, "name", "")}
                sure = self.variables if isinstance(statement, _LEAVES) else sure | named
                sure = sure | bound_names(statement)
        return sure

    def _checked(self, node: ast.AST, sure: set[str]) -> Any:
        self._sure = sure | bound_names(node)
        return node if isinstance(node, ast.FunctionDef) else self.visit(node)

    def visit_Name(self, node: ast.Name) -> ast.AST:
        if node.id not in self.variables - self._sure:
            return node
        self.doubtful.add(node.id)
        wrapped: Any = _statement(f"_assigned(_has_{node.id}, {node.id})", node)
        return ast.copy_location(wrapped.value, node)  # type: ignore[no-any-return]


def _flag_assignments(function: ast.FunctionDef, names: set[str]) -> None:
    def flags(setter: ast.AST) -> list[ast.stmt]:
        return [_statement(f"_has_{n} = True", setter) for n in sorted(bound_names(setter) & names)]

    for node in list(ast.walk(function)):
        for part in ("body", "orelse"):
            if isinstance(block := getattr(node, part, None), list):
                block[:] = [
                    line
                    for statement in block
                    for line in (statement, *flags(statement) * (not hasattr(statement, "body")))
                ]
                if isinstance(node, ast.For) and part == "body":
                    block[:0] = flags(node.target)
                elif isinstance(node, ast.If | ast.While):
                    block[:0] = flags(node.test)
