"""Cards, kinds, colours and answers are all numbers, so mistaking one for another would run.

What each expression is, its *sort*, is followed through a function's variables. Where that leaves
any doubt it has no sort, and nothing is refused.
"""

import ast
import inspect
from collections import defaultdict
from typing import Any

from simulator.kinds import Colour, Kind
from simulator.view import View, colour_of, kind_of
from strategies.custom.syntax import UNKNOWN, Scope, is_compiled
from strategies.parameters import Parameter
from strategies.policies import is_ours

CARD, KIND, COLOUR = "card", "kind", "colour"
NUMBER, TEXT, NONE, TRUTH = "number", "text", "None", "truth"
_FACES = {CARD, KIND, COLOUR}
_CARD_MEMBERS = ("top", "drawn", "buried", "duo_card", "wanted")
_CARD_COLLECTIONS = ("hand", "pile")
_CARD_DECISIONS = {"keep", "search", "peek", "swap", "give"}
_SORTS = {Kind: KIND, Colour: COLOUR, str: TEXT, type(None): NONE, bool: TRUTH}


def _only(sorts: set[str]) -> str:
    return min(sorts) if len(sorts) == 1 else ""


class Sorts:
    """The sorts of the expressions in one function, whose view is called `view`."""

    def __init__(self, scope: Scope, view: str) -> None:
        self.scope, self.view = scope, view
        self._given: dict[ast.AST, tuple[ast.expr, bool]] = {}  # a value, or what it is one of
        self._bindings: dict[str, list[ast.AST]] = defaultdict(list)
        self._following: set[str] = set()
        self._moves = {"move", *scope.arguments[2:3]} if scope.observes else set()
        for node in ast.walk(scope.tree):
            match node:
                case ast.Assign([target], value) | ast.NamedExpr(target, value):
                    self._assign(target, value)
                case ast.For(target, items) | ast.comprehension(target, items):
                    self._given[target] = items, True
                case ast.Name(name, ast.Store()) | ast.arg(name):
                    self._bindings[name].append(node)

    def _assign(self, target: ast.expr, value: ast.expr) -> None:
        self._given[target] = value, False
        if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
            for part, its_value in zip(target.elts, value.elts, strict=False):
                self._assign(part, its_value)

    def member_of(self, node: ast.AST) -> str:
        """The name of what `node` reads or calls on the view, if it does."""
        member = node.func if isinstance(node, ast.Call) else node
        of_view = isinstance(member, ast.Attribute) and ast.unparse(member.value) == self.view
        return member.attr if isinstance(member, ast.Attribute) and of_view else ""

    def of(self, node: ast.AST) -> str:
        if self.member_of(node) in _CARD_MEMBERS:
            return CARD
        match node:
            case ast.Call(ast.Attribute(ast.Name(move), "card")) if move in self._moves:
                return CARD
            case ast.Name(name) if name in self._bindings:
                return self._of_variable(name)
            case ast.Compare() | ast.UnaryOp(ast.Not()):
                return TRUTH
            case ast.BoolOp(_, parts):
                return _only(set(map(self.of, parts)))
            case ast.Constant(value):
                return _SORTS.get(type(value), "")
        value = self.scope.value(node)
        callee = self.scope.value(node.func) if isinstance(node, ast.Call) else None
        if callee is kind_of or callee is colour_of:
            return KIND if callee is kind_of else COLOUR
        ours = self.member_of(node) or isinstance(value, Parameter)
        if ours or (callee and is_ours(callee)):
            return NUMBER
        return _SORTS[type(value)] if isinstance(value, Kind | Colour) else ""

    def of_items(self, node: ast.AST) -> str:
        """The sort of what a collection holds, or of a dictionary's keys."""
        member, value = self.member_of(node), self.scope.value(node)
        offers_cards = self.scope.names and set(self.scope.names) <= _CARD_DECISIONS
        if member in _CARD_COLLECTIONS or (member == "options" and offers_cards):
            return CARD
        if isinstance(node, ast.Tuple | ast.List | ast.Set):
            return _only(set(map(self.of, node.elts)))
        if value is Kind or value is Colour or isinstance(value, list | tuple | set | dict):
            return _only({_SORTS.get(type(item), "") for item in value})
        return ""

    def _of_variable(self, name: str) -> str:
        if name in self._following:
            return ""
        self._following.add(name)
        sort = _only({self._of_binding(binding) for binding in self._bindings[name]})
        self._following.remove(name)
        return sort

    def _of_binding(self, binding: ast.AST) -> str:
        if binding not in self._given:
            return CARD if isinstance(binding, ast.arg) and binding.arg == "card" else ""
        value, is_item = self._given[binding]
        return self.of_items(value) if is_item else self.of(value)

    def mix_up(self, node: ast.AST) -> str:
        """What is wrong with `node`, if anything."""
        if isinstance(node, ast.Compare):
            return self._in_comparison(node)
        if isinstance(node, ast.Subscript) and isinstance(self.scope.value(node.value), dict):
            return _confusion({self.of(node.slice), self.of_items(node.value)}, "look up")
        method: Any = getattr(View, self.member_of(node), None)
        if isinstance(node, ast.Call) and inspect.isfunction(method):
            wanted = list(inspect.signature(method).parameters)[1:]
            for name, given in zip(wanted, map(self.of, node.args), strict=False):
                if name != given and {name, given} <= _FACES:
                    hint = f"; use {name}_of(card)" * (given == CARD)
                    return f"{self.view}.{method.__name__}() takes a {name}, not a {given}{hint}"
        return ""

    def _is_ours(self, node: ast.AST) -> bool:
        """Whether it is a plain number from seasim, such as `kind_of(card)`."""
        return (
            isinstance(node, ast.Call | ast.Attribute)
            and self.scope.value(node) is UNKNOWN
            and self.of(node) in (NUMBER, *_FACES)
        )

    def _in_comparison(self, node: ast.Compare) -> str:
        sides = (node.left, *node.comparators)
        sorts = {self.of(node.left)} | {
            self.of_items(side) if isinstance(op, ast.In | ast.NotIn) else self.of(side)
            for op, side in zip(node.ops, node.comparators, strict=True)
        }
        if sorts == {CARD, NONE} and not any(ast.unparse(side) == "card" for side in sides):
            return "a missing card is NO_CARD, not None"
        by_identity = any(isinstance(op, ast.Is | ast.IsNot) for op in node.ops)
        by_identity &= is_compiled(self.scope.cls) or any(map(self._is_ours, sides))
        if by_identity and any(isinstance(self.scope.value(side), int) for side in sides):
            return "the view gives plain numbers, so compare with == or !=, not with `is`"
        if TEXT in sorts and sorts & {NUMBER, *_FACES}:
            return "this compares a number with text; use a name such as Kind.SHELL or Call.STOP"
        if self.member_of(sides[-1]) == "hand" and KIND in sorts:
            return f"the hand holds cards, not kinds; ask {self.view}.in_hand(kind)"
        return _confusion(sorts, "compare")


def _confusion(sorts: set[str], verb: str) -> str:
    if CARD in sorts and (other := sorts & {KIND, COLOUR}):
        return f"a card is not a {min(other)}; {verb} {min(other)}_of(card)"
    return "a kind is not a colour; use kind_of or colour_of" if sorts >= {KIND, COLOUR} else ""
