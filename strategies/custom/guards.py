"""numba reads a variable that is not set as 0. Here each doubtful one gets a flag, to be tested."""

import ast
from typing import Any

from strategies.custom import runtime
from strategies.custom.scoping import (
    MARK,
    Comprehension,
    as_written,
    closure_name,
    own_names,
)
from strategies.custom.syntax import Scope, bound_names

NAMESPACE = {f"{MARK}assigned": runtime.assigned}
"""What guarded code calls."""


def guard(scope: Scope) -> None:
    """Make a function raise on reading a variable that is not set. Its names must be separate."""
    doubts = _Doubts(scope)
    scope.tree.body = doubts.follow(scope.tree.body)
    _Flags(doubts.doubtful).visit(scope.tree)
    scope.locals = bound_names(scope.tree)


def _flag(name: str) -> str:
    return f"{MARK}has_{name}"


def _parsed(text: str, at: ast.AST) -> Any:
    statement = ast.parse(text).body[0]
    for node in ast.walk(statement):
        ast.copy_location(node, at)
    return statement


class _Doubts(ast.NodeTransformer):
    """Follows the order of evaluation, and wraps each reading that some path reaches unset."""

    def __init__(self, scope: Scope) -> None:
        self.scope, nodes = scope, list(ast.walk(scope.tree))
        self.doubtful: set[str] = set()
        self.sure = bound_names(scope.tree.args)
        self._deleted = {
            n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Del)
        }
        self._unflagged = {closure_name(node) for node in nodes[1:]}  # these can have no flag
        for node in nodes:
            if isinstance(node, ast.Lambda | Comprehension):
                self._unflagged |= bound_names(node)

    def follow(self, block: list[Any]) -> list[Any]:
        visited = [self.visit(node) for node in block]
        return [node for part in visited for node in (part if isinstance(part, list) else [part])]

    def _perhaps(self, block: list[Any], given: set[str] | None = None) -> set[str]:
        """Follow what may not run, and return what would be sure if it did."""
        before, self.sure = self.sure, self.sure | (given or set())
        block[:] = self.follow(block)
        after, self.sure = self.sure, before
        return after

    def _wrapped(self, name: str, at: ast.AST) -> Any:
        if name not in self.scope.locals or name in self.sure - self._deleted:
            return None
        if name in self._unflagged:
            raise self.scope.mistake(at, f"{as_written(name)} may not be set here; set it earlier")
        self.doubtful.add(name)
        return _parsed(f"{MARK}assigned({_flag(name)}, {name})", at)

    def visit_Name(self, node: ast.Name) -> Any:
        if isinstance(node.ctx, ast.Store):
            self.sure = self.sure | {node.id}
        wrapped = isinstance(node.ctx, ast.Load) and self._wrapped(node.id, node)
        return wrapped.value if wrapped else node

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        node.value = self.visit(node.value)
        node.targets = self.follow(node.targets)
        return node

    def visit_NamedExpr(self, node: Any) -> Any:
        if node.value:
            node.value = self.visit(node.value)
            node.target = self.visit(node.target)
        return node

    visit_AnnAssign = visit_NamedExpr

    def visit_AugAssign(self, node: ast.AugAssign) -> Any:
        test = isinstance(node.target, ast.Name) and self._wrapped(node.target.id, node)
        return [test, self.generic_visit(node)] if test else self.generic_visit(node)

    def visit_Delete(self, node: ast.Delete) -> Any:
        tests = [self._wrapped(t.id, node) for t in node.targets if isinstance(t, ast.Name)]
        return [*tests, self.generic_visit(node)]

    def visit_Return(self, node: ast.stmt) -> ast.AST:
        self.generic_visit(node)
        self.sure = self.scope.locals  # nothing after it is reached
        return node

    visit_Raise = visit_Break = visit_Continue = visit_Return

    def visit_Assert(self, node: ast.Assert) -> ast.AST:
        node.test = self.visit(node.test)
        return node

    def visit_If(self, node: ast.If) -> ast.AST:
        node.test = self.visit(node.test)
        self.sure = self._perhaps(node.body) & self._perhaps(node.orelse)
        return node

    def visit_IfExp(self, node: ast.IfExp) -> ast.AST:
        node.test = self.visit(node.test)
        yes, no = [node.body], [node.orelse]
        self.sure = self._perhaps(yes) & self._perhaps(no)
        node.body, node.orelse = *yes, *no
        return node

    def _short_circuit(self, operands: list[ast.expr]) -> list[ast.expr]:
        first, rest = self.visit(operands[0]), operands[1:]
        self._perhaps(rest)
        return [first, *rest]

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.AST:
        node.values = self._short_circuit(node.values)
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        node.left = self.visit(node.left)
        node.comparators = self._short_circuit(node.comparators)
        return node

    def visit_For(self, node: ast.For) -> ast.AST:
        node.iter = self.visit(node.iter)
        self._perhaps(node.body, bound_names(node.target))
        self._perhaps(node.orelse)
        return node

    def visit_While(self, node: ast.While) -> ast.AST:
        node.test = self.visit(node.test)
        self._perhaps(node.body)
        self._perhaps(node.orelse)
        return node

    def visit_Try(self, node: ast.Try) -> ast.AST:
        tried = self._perhaps(node.body)
        ends = [self._perhaps(node.orelse, tried), *(self._perhaps(h.body) for h in node.handlers)]
        self.sure = self._perhaps(node.finalbody) | set.intersection(*ends)
        return node

    def visit_Match(self, node: ast.Match) -> ast.AST:
        node.subject = self.visit(node.subject)
        for case in node.cases:
            guard = [case.guard] if case.guard else []
            self._perhaps(case.body, self._perhaps(guard, bound_names(case.pattern)))
            case.guard = guard[0] if guard else None
        return node

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        node.args.defaults, body = self.follow(node.args.defaults), [node.body]
        self._perhaps(body, bound_names(node.args))
        node.body = body[0]
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        closures = {closure_name(other) for other in ast.walk(self.scope.tree)} - own_names(node)
        self._perhaps(node.body, bound_names(node.args) | closures)
        self.sure = self.sure | {node.name}
        return node

    def visit_ListComp(self, node: Any) -> Any:
        before = self.sure
        for clause in node.generators:
            clause.iter = self.visit(clause.iter)
            self.sure = self.sure | bound_names(clause.target)
            tests = [
                t.values if isinstance(getattr(t, "op", None), ast.And) else [t] for t in clause.ifs
            ]
            clause.ifs = self.follow([part for test in tests for part in test])
        for part in ("elt", "key", "value"):
            if hasattr(node, part):
                setattr(node, part, self.visit(getattr(node, part)))
        self.sure = before
        return node

    visit_GeneratorExp = visit_SetComp = visit_DictComp = visit_ListComp


class _Flags(ast.NodeTransformer):
    """Keeps the flag of each doubtful variable up to date."""

    def __init__(self, doubtful: set[str]) -> None:
        self.doubtful = doubtful

    def _set(self, names: set[str], value: bool, at: ast.AST) -> list[ast.stmt]:
        return [_parsed(f"{_flag(name)} = {value}", at) for name in sorted(names & self.doubtful)]

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        names, arguments = own_names(node), bound_names(node.args)
        self.generic_visit(node)
        node.body[:0] = self._set(names - arguments, False, node) + self._set(arguments, True, node)
        return node

    def visit_Assign(self, node: Any) -> Any:
        targets = getattr(node, "targets", None) or [node.target] * bool(node.value)
        names = set().union(*map(bound_names, targets))
        return [self.generic_visit(node), *self._set(names, not isinstance(node, ast.Delete), node)]

    visit_AnnAssign = visit_Delete = visit_Assign

    def visit_For(self, node: ast.For) -> ast.AST:
        self.generic_visit(node)
        node.body[:0] = self._set(bound_names(node.target), True, node)
        return node

    def visit_NamedExpr(self, node: ast.NamedExpr) -> Any:
        self.generic_visit(node)
        if node.target.id not in self.doubtful:
            return node
        both = _parsed(f"(..., ({_flag(node.target.id)} := True))[0]", node).value
        both.value.elts[0] = node
        return both

    def visit_match_case(self, node: ast.match_case) -> ast.AST:
        self.generic_visit(node)
        for name in sorted(bound_names(node.pattern) & self.doubtful):
            noted = _parsed(f"({_flag(name)} := True)", node.pattern).value
            node.guard = ast.BoolOp(ast.And(), [noted, node.guard]) if node.guard else noted
        return node
