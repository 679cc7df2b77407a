"""Rewriting a user's everyday Python into the part of the language that numba compiles.

Lines keep their numbers, so that numba's complaints point into the user's file.
"""

import ast
import inspect
from collections.abc import Callable
from types import FunctionType, ModuleType
from typing import Any, cast

from simulator.native import Code
from simulator.native.layout import CodeType
from strategies.contract import Strategy
from strategies.custom import guards, idioms, loops, remembering, runtime, scoping, syntax
from strategies.custom.constants import ConstantFolder
from strategies.custom.limits import PLAIN_PYTHON
from strategies.custom.syntax import UNKNOWN, Scope
from strategies.memory import Memory
from strategies.policies import DECISION_NAMES, declared, function_of, is_ours

_COLLECTIONS = ("options", "hand", "opponents")
_NEEDS_DEBUG = (print, breakpoint, input, runtime.name_of)
_SEE_TYPES = (isinstance, type, hash, id)
_TAKE_ALL = ("extend", "update", "join")
_LIST = f"{scoping.MARK}list"


class Translator:
    """Makes a compilable twin of each function that one strategy class uses."""

    def __init__(self, cls: type[Strategy], signed_powers: bool) -> None:
        self.cls = cls
        self.signed_powers = signed_powers  # whether `2 ** -n` and its like are held as fractions
        self.has_signed_powers = False
        self.made: list[FunctionType] = []
        self.borrowed: set[FunctionType] = set()  # seasim's own, called by name
        self._twins: dict[FunctionType, FunctionType] = {}
        scopes = [Scope(function, cls) for _, _, function in syntax.users_methods(cls)]
        self.called_on_self = {
            node.attr
            for scope in scopes
            for node in ast.walk(scope.tree)
            if isinstance(node, ast.Attribute) and scope.is_self(node.value)
        }

    def twin(self, function: FunctionType) -> FunctionType:
        if not syntax.is_users(function):
            if is_ours(function):
                self.borrowed.add(function)
            return function
        if function not in self._twins:
            self._twins[function] = _Rewriter(Scope(function, self.cls), self).rewritten()
        return self._twins[function]


class _Rewriter(ConstantFolder):
    def __init__(self, scope: Scope, translator: Translator) -> None:
        super().__init__(scope, translator.twin)
        self.translator = translator
        self.namespace |= guards.NAMESPACE | loops.NAMESPACE
        self.decides = any(name in DECISION_NAMES for name in scope.names)
        promises = [
            kind
            for name, kind in syntax.overridden_helpers(scope.cls).items()
            if name in scope.names
        ]
        self.answer: Any = runtime.whole if self.decides or int in promises else None  # checks it
        self.answer = runtime.rating if float in promises else self.answer
        idioms.spell_out_maps(scope)
        scope.globals[_LIST] = list
        scoping.separate(scope)
        self.signed = idioms.signed_names(scope)
        generators = [node for node in ast.walk(scope.tree) if isinstance(node, ast.GeneratorExp)]
        self.timely = {idioms.span(g) for g in generators if not idioms.is_timeless(g, scope)}
        guards.guard(scope)
        self.closures = loops.closures_of(scope.tree)

    def rewritten(self) -> FunctionType:
        tree, original = self.scope.tree, self.scope.function
        tree.decorator_list, tree.returns = [], None
        tree.args.defaults, tree.args.kw_defaults = [], []
        tree.args.args += tree.args.kwonlyargs
        tree.args.kwonlyargs = []
        tree.body = self.generic_visit(ast.Module(tree.body, [])).body  # type: ignore[attr-defined]
        if self.answer:
            tree.body.append(self._no_answer(tree))
        loops.drop_unused(tree, self.closures)
        twin = self._define(tree)
        parameters = inspect.signature(original, follow_wrapped=False).parameters.values()
        defaults = [p.default for p in parameters if p.default is not p.empty]
        twin.__defaults__ = tuple(self._frozen(value, tree) for value in defaults)
        return twin

    def _define(self, tree: ast.FunctionDef) -> FunctionType:
        module = ast.fix_missing_locations(ast.Module([tree], []))
        defined: dict[str, FunctionType] = {}
        file = self.scope.function.__code__.co_filename
        for argument in ast.walk(tree):
            if isinstance(argument, ast.arg):
                argument.annotation = None
        exec(compile(module, file, "exec"), self.namespace, defined)
        self.translator.made.append(defined[tree.name])
        return defined[tree.name]

    def _no_answer(self, at: ast.AST) -> ast.Return:
        """Raises, yet tells numba that the decision returns a number."""
        return ast.copy_location(ast.Return(self._call(runtime.plain, at, ast.Constant(-1))), at)

    def _is_collection(self, node: ast.AST) -> bool:
        """Whether it is one of the view's collections, which compiled code can only loop over."""
        member, names = (
            (node.func, ("pile",)) if isinstance(node, ast.Call) else (node, _COLLECTIONS)
        )
        named = isinstance(member, ast.Attribute) and member.attr in names
        return named and self.scope.value(member) is UNKNOWN

    def _iterable(self, node: ast.expr) -> ast.expr:
        """An expression that is only looped over, so needs no list."""
        if table := self._dictionary(node):
            return table[0]
        if isinstance(names := self.scope.value(node), CodeType):
            return self._constant(self._frozen(list(names), node), node)
        if isinstance(node, ast.List) and (numbers := self._numbers(node)):
            return self._constant(self._frozen(numbers, node), node)
        visited: Any = self.generic_visit(node) if self._is_collection(node) else self.visit(node)
        return cast(ast.expr, visited)

    def _listed(self, node: ast.expr) -> ast.expr:
        if isinstance(node, ast.GeneratorExp):
            return cast(
                ast.expr,
                self.visit(ast.copy_location(ast.ListComp(node.elt, node.generators), node)),
            )
        name = f"{scoping.MARK}each"
        each = ast.comprehension(ast.Name(name, ast.Store()), self._iterable(node), [], 0)
        return ast.copy_location(ast.ListComp(ast.Name(name, ast.Load()), [each]), node)

    def _refuse_set(self, node: ast.AST) -> None:
        if isinstance(self.scope.value(node), set | frozenset):
            raise self.scope.mistake(node, "a constant set can only be searched or looped over")

    def visit_Name(self, node: ast.Name) -> ast.expr:
        value = self.scope.value(node)
        return node if value is UNKNOWN else self._constant(self._frozen(value, node), node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if self.scope.is_self(node.value) and node.attr in declared(self.scope.cls):
            return node
        value = self.scope.value(node)
        if isinstance(value, Memory):
            node.attr = self.scope.attribute(node)
            return node
        if isinstance(value, property):
            getter = self.translator.twin(function_of(value))
            return self._call(getter, node, ast.Name(self.scope.self or "", ast.Load()))
        if value is not UNKNOWN and not isinstance(value, ModuleType):
            return self._constant(self._frozen(value, node), node)
        return self._listed(node) if self._is_collection(node) else self.generic_visit(node)

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        if table := self._dictionary(node.value):
            return self._call(runtime.item, node, *table, self.visit(node.slice))
        self._refuse_set(node.value)
        return self.generic_visit(node)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        if len(node.ops) > 1 or not isinstance(node.ops[0], ast.In | ast.NotIn):
            for side in (node.left, *node.comparators):
                self._refuse_set(side)
            return self.generic_visit(node)
        within = node.comparators[0]
        if isinstance(within, ast.Set) and self._numbers(within):
            within = ast.copy_location(ast.List(within.elts, ast.Load()), within)
        if not (
            self._is_collection(within)
            or self._dictionary(within)
            or isinstance(within, ast.List)
            or remembering.depth_of(within, self.scope)
        ):
            return self.generic_visit(node)
        found = self._call(runtime.is_among, node, self.visit(node.left), self._iterable(within))
        return found if isinstance(node.ops[0], ast.In) else ast.UnaryOp(ast.Not(), found)

    def visit_For(self, node: ast.For | ast.comprehension) -> ast.AST:
        iterable, node.iter = self._iterable(node.iter), ast.Constant(None)
        self.generic_visit(node)
        node.iter = iterable
        return node

    visit_comprehension = visit_For

    def visit_GeneratorExp(self, node: ast.GeneratorExp) -> ast.AST:
        if idioms.span(node) in self.timely:
            problem = "this generator is not used up at once; make it a list, with [ ] for ( )"
            raise self.scope.mistake(node, problem)
        return self._listed(node)

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        if isinstance(node.op, ast.Pow) and self._is_signed(node.right):
            return self._call(runtime.signed_power, node, *map(self.visit, (node.left, node.right)))
        return self.generic_visit(node)

    def _is_signed(self, exponent: ast.expr) -> bool:
        is_signed = self.translator.signed_powers and idioms.has_minus(
            exponent, self.signed, self.scope
        )
        self.translator.has_signed_powers |= is_signed
        return is_signed

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        call = node.value  # numba's own sort takes seconds to compile
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute) and not call.args:
            whole = ast.copy_location(ast.Call(call.func, [call.func.value], call.keywords), node)
            if call.func.attr == "sort" and loops.is_loop(list.sort, whole):
                node.value = self._lifted(list.sort, whole)
                return node
        return self.generic_visit(node)

    def visit_MatchValue(self, node: ast.MatchValue) -> ast.AST:
        if isinstance(value := self.scope.value(node.value), int):
            node.value = ast.Constant(int(value))
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> Any:
        plain = ast.Assign([node.target], node.value) if node.value else ast.Pass()
        return self.visit(ast.copy_location(plain, node))

    def visit_Assign(self, node: ast.Assign) -> Any:
        depth = remembering.depth_of(node.targets[0], self.scope)
        self.generic_visit(node)
        if not depth:
            return node
        row: Any = node.targets[0]
        row.ctx, items = ast.Load(), f"{scoping.MARK}items_{node.lineno}_{node.col_offset}"
        node.targets = [ast.Name(items, ast.Store())]  # Python works out the right side first
        refill = runtime.refill if depth == 1 else runtime.refill_rows
        filling = ast.Expr(self._call(refill, node, row, ast.Name(items, ast.Load())))
        return [node, ast.copy_location(filling, node)]

    def visit_Raise(self, node: ast.Raise | ast.Assert) -> ast.AST:
        """Messages come from running the decision again in Python, so need no compiling."""
        if isinstance(node, ast.Assert):
            return ast.copy_location(ast.Assert(self.visit(node.test), None), node)
        if self.answer:
            return self._no_answer(node)
        return ast.copy_location(ast.Raise(self._constant(Exception, node), None), node)

    visit_Assert = visit_Raise

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        outer, node.returns = (self.decides, self.answer), None
        self.decides, self.answer = False, None
        self.generic_visit(node)
        self.decides, self.answer = outer
        return node

    def visit_Return(self, node: ast.Return) -> ast.AST:
        self.generic_visit(node)
        if self.answer and not node.value:
            return self._no_answer(node)
        if self.answer and node.value:
            node.value = self._call(self.answer, node, node.value)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        callee = self.scope.value(node.func)
        if (
            any(callee is tool for tool in _NEEDS_DEBUG)
            or getattr(callee, "__module__", "") == "pdb"
        ):
            problem = f"{ast.unparse(node.func)}() needs --debug; add that, or remove this line"
            raise self.scope.mistake(node, problem)
        if any(callee is tool for tool in _SEE_TYPES):
            problem = f"{ast.unparse(node.func)}() differs when compiled; {PLAIN_PYTHON}"
            raise self.scope.mistake(node, problem)
        if callee is pow and len(node.args) == 2:
            return self.visit_BinOp(
                ast.copy_location(ast.BinOp(node.args[0], ast.Pow(), node.args[1]), node)
            )
        takes_all = callee is set or callee is dict or getattr(node.func, "attr", "") in _TAKE_ALL
        if takes_all and len(node.args) == 1 and idioms.is_iterator(node.args[0], self.scope):
            node.args = [
                ast.copy_location(ast.Call(ast.Name(_LIST, ast.Load()), node.args, []), node)
            ]
        if loops.is_loop(callee, node):
            return self._lifted(callee, node)
        if self._is_collection(node):
            return self._listed(node)
        if (callee is list or callee is tuple) and len(node.args) == 1:
            return self._listed(node.args[0])
        if (
            callee is len
            and node.args
            and isinstance(self.scope.value(node.args[0]), dict | CodeType)
        ):
            return self._call(len, node, self._iterable(node.args[0]))
        if isinstance(callee, type) and issubclass(callee, Code) and len(node.args) == 1:
            members = self._constant(self._frozen(list(callee), node), node)
            return self._call(runtime.member, node, members, self.visit(node.args[0]))
        if isinstance(node.func, ast.Attribute):
            return self._method_call(node, node.func, callee)
        return self.generic_visit(node)

    def _method_call(self, node: ast.Call, method: ast.Attribute, callee: Any) -> ast.AST:
        scope, receiver = self.scope, method.value
        if method.attr == "inherited":
            return self._call(runtime.inherited, node, self.visit(receiver))
        if table := self._dictionary(receiver):
            return self._dictionary_call(node, method.attr, *table)
        if not (scope.is_self(receiver) or scope.is_super(receiver)) or not function_of(callee):
            return self.generic_visit(node)
        only_asked = (
            scope.names == [method.attr] and method.attr not in self.translator.called_on_self
        )
        if scope.is_super(receiver) and self.decides and only_asked:
            return self._call(runtime.inherited, node, ast.Name(scope.arguments[1], ast.Load()))
        node.func = self._constant(self.translator.twin(function_of(callee)), node)
        node.args = [self.visit(argument) for argument in node.args]
        node.keywords = [self.visit(keyword) for keyword in node.keywords]
        if not isinstance(callee, staticmethod):
            node.args.insert(0, ast.Name(scope.self or "", ast.Load()))
        return node

    def _lifted(self, callee: Callable[..., Any], node: ast.Call) -> ast.Call:
        definition, source, arguments, order = loops.lift(
            callee, node, self.scope.locals, self.closures
        )
        outer, self.scope.locals = (
            self.scope.locals,
            self.scope.locals | syntax.bound_names(definition),
        )
        self.visit_FunctionDef(definition)
        self.scope.locals = outer
        loops.drop_unused(definition, self.closures)
        function: Any = self._define(definition)
        function.order = order
        given = self.visit(source) if callee is list.sort else self._iterable(source)
        return self._call(function, node, given, *map(self.visit, arguments))
