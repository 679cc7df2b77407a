"""Generator expressions and `key=`, which numba lacks, as functions with plain loops.

`sum(view.gain(c) for c in view.hand)` becomes a call of a new function. It is given the source and
the options, which are so evaluated once and in order, and the variables that the loop reads. In the
templates `with EACH` stands for the loop, whose body sees each `$item`, and KEY for that's key.
"""

import ast
import copy
import sys
from typing import Any, NamedTuple

from strategies.custom import runtime
from strategies.custom.scoping import MARK, closure_name
from strategies.custom.syntax import bound_names

NAMESPACE = {
    f"{MARK}{f.__name__}": f
    for f in (len, range, ValueError, runtime.ordered, runtime.lost_in_adding)
}
"""What the templates call."""

_EXTREME = """
$found = False
with EACH:
    KEY
    if not $found:
        $best, $extreme, $found = $item, $key, True
    elif $key BEATS $extreme:
        $best, $extreme = $item, $key
if $found:
    return $best
OTHERWISE
"""
_PLAIN_SUM = "$sum = $start\nwith EACH:\n    $sum = $sum + $item\nreturn $sum"
_COMPENSATED_SUM = """
$sum, $lost = $start, 0
with EACH:
    $lost += $lost_in_adding($sum, $item)
    $sum = $sum + $item
return $sum + $lost if $lost and $lost - $lost == 0 else $sum
"""
_SORT = """
$items, $keys = [], []
with EACH:
    $items.append($item)
for $end in $range($len($items)):
    $item, $at = $items[$end], $end
    KEY
    $keys.append($ordered($key))
    while $at and ($key > $keys[$at - 1] if $reverse else $key < $keys[$at - 1]):
        $items[$at], $keys[$at] = $items[$at - 1], $keys[$at - 1]
        $at -= 1
    $items[$at], $keys[$at] = $item, $key
"""
_TEMPLATES: dict[Any, str] = {
    sum: _COMPENSATED_SUM if sys.version_info >= (3, 12) else _PLAIN_SUM,
    any: "with EACH:\n    if $item:\n        return True\nreturn False",
    all: "with EACH:\n    if not $item:\n        return False\nreturn True",
    next: "with EACH:\n    return $item\nOTHERWISE",
    max: _EXTREME.replace("BEATS", ">"),
    min: _EXTREME.replace("BEATS", "<"),
    sorted: _SORT + "return $items",
    list.sort: _SORT + "$source[:] = $items",
}
_SORT_EMPTIED = _SORT.replace("for $end", "$source.clear()\nfor $end") + "$source.extend($items)"
"""For a key that reads the list itself, which Python shows as empty during its sort."""
_TO_THE_END = {
    any: "$any = False\nwith EACH:\n    if $item:\n        $any = True\nreturn $any",
    all: "$all = True\nwith EACH:\n    if not $item:\n        $all = False\nreturn $all",
}
_SECOND_ARGUMENT = {sum: "start", next: "default"}
_KEYWORDS: dict[Any, set[str]] = {sum: {"start"}, any: set(), all: set(), next: set()}
_KEYWORDS |= {function: {"key", "default"} for function in (max, min)}
_KEYWORDS |= {function: {"key", "reverse"} for function in (sorted, list.sort)}
_UNSAID = {"start": 0, "reverse": False}


class Lifted(NamedTuple):
    definition: ast.FunctionDef
    source: ast.expr  # its first argument
    arguments: list[ast.expr]  # the others
    order: str  # "any" if the order of the items cannot matter; "sum" if only to rounding


def is_loop(function: object, call: ast.Call) -> bool:
    """Whether this call of `function` is one that `lift` can write as a loop."""
    if not any(function is known for known in _TEMPLATES) or not call.args:
        return False
    keywords = {keyword.arg for keyword in call.keywords}
    if not keywords <= _KEYWORDS[function] or any(isinstance(a, ast.Starred) for a in call.args):
        return False
    if function in _SECOND_ARGUMENT:
        is_lazy = function is sum or isinstance(call.args[0], ast.GeneratorExp)
        return is_lazy and len(call.args) + len(keywords) <= 2
    return len(call.args) == 1 or (function in (max, min) and keywords == {"key"})


def lift(
    function: Any, call: ast.Call, variables: set[str], closures: dict[str, ast.stmt]
) -> Lifted:
    """A function that does what `call` does, and the arguments to call it with.

    numba cannot pass `closures` as arguments, so it gets its own copy of each that it uses.
    """
    options = {str(keyword.arg): keyword.value for keyword in call.keywords}
    source, *rest = call.args
    if rest and function in _SECOND_ARGUMENT:
        options[_SECOND_ARGUMENT[function]] = rest[0]
    elif rest:
        source = ast.copy_location(ast.Tuple(call.args, ast.Load()), call)
    key = options.pop("key", None)
    key = None if isinstance(key, ast.Constant) and key.value is None else key
    template = _template(function, source, options)
    if function is list.sort and key and _names(source) & _names(key, *closures.values()):
        template = _SORT_EMPTIED
    options |= {
        name: ast.Constant(v)
        for name, v in _UNSAID.items()
        if f"${name}" in template and name not in options
    }
    lines = template.replace(
        "OTHERWISE", "return $default" if "default" in options else "raise $ValueError"
    )
    definition: Any = ast.parse(f"def {function.__name__}(): pass").body[0]
    definition.body = ast.parse(lines.replace("$", MARK)).body
    for node in ast.walk(definition):
        ast.copy_location(node, call)
    # Python finishes a list before it starts on keys or options, which shows if they draw lots.
    is_fused = isinstance(source, ast.GeneratorExp) or (
        isinstance(source, ast.ListComp)
        and (function is sorted or not key)
        and not any(isinstance(n, ast.Call) for o in options.values() for n in ast.walk(o))
    )
    filler = _Filler(source if is_fused else None, key)
    filler.visit(definition)
    definition.args.args = [ast.arg(MARK + name) for name in ("source", *options)]
    needed = _free_names(definition)
    for name, closure in reversed(closures.items()):
        if name in needed:
            needed = (needed | _free_names(closure)) - {name}
            definition.body.insert(0, copy.deepcopy(closure))
    read = sorted(needed & variables)
    definition.args.args += map(ast.arg, read)
    arguments = [*options.values(), *(ast.Name(name, ast.Load()) for name in read)]
    order = "sum" if function is sum else "" if key or function is next else "any"
    first = source.generators[0].iter if is_fused else source  # type: ignore[attr-defined]
    return Lifted(definition, first, arguments, order)


def _template(function: Any, source: ast.expr, options: dict[str, ast.expr]) -> str:
    if isinstance(options.get("start"), ast.List | ast.Tuple):
        return _PLAIN_SUM
    is_list = isinstance(source, ast.ListComp)  # every item of which Python works out
    return _TO_THE_END[function] if is_list and function in _TO_THE_END else _TEMPLATES[function]


def _names(*trees: ast.AST) -> set[str]:
    return {node.id for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Name)}


def _name(name: str, context: type[ast.expr_context] = ast.Load) -> ast.Name:
    return ast.Name(MARK + name, context())


class _Filler(ast.NodeTransformer):
    """Puts the user's code, with its own line numbers, in the place of EACH and KEY."""

    def __init__(self, comprehension: Any, key: ast.expr | None) -> None:
        self.comprehension, self.key = comprehension, key

    def visit_With(self, node: ast.With) -> Any:
        self.generic_visit(node)
        if not self.comprehension:
            return ast.copy_location(
                ast.For(_name("item", ast.Store), _name("source"), node.body, []), node
            )
        item = self.comprehension.elt
        body: list[Any] = [
            ast.copy_location(ast.Assign([_name("item", ast.Store)], item), item),
            *node.body,
        ]
        for number, clause in reversed(list(enumerate(self.comprehension.generators))):
            for test in reversed(clause.ifs):
                body = [ast.copy_location(ast.If(test, body, []), test)]
            items = clause.iter if number else _name("source")
            body = [ast.copy_location(ast.For(clause.target, items, body, []), clause.iter)]
        return body

    def visit_Expr(self, node: ast.Expr) -> Any:
        if not isinstance(node.value, ast.Name):
            return node
        key, value = self.key, _name("item")
        steps: list[tuple[ast.expr, ast.expr]] = []
        if (
            isinstance(key, ast.Lambda)
            and key.args.args
            and len(key.args.args) <= len(key.args.defaults) + 1
        ):
            first, *others = (ast.Name(argument.arg, ast.Store()) for argument in key.args.args)
            steps = [
                (first, value),
                *zip(reversed(others), reversed(key.args.defaults), strict=False),
            ]
            steps.append((_name("key", ast.Store), key.body))
        else:
            steps = [
                (
                    _name("key", ast.Store),
                    ast.copy_location(ast.Call(key, [value], []), key) if key else value,
                )
            ]
        return [
            ast.copy_location(ast.Assign([target], value), key or node) for target, value in steps
        ]


def _free_names(node: ast.AST) -> set[str]:
    """The names that code reads from outside itself. No inner name is also an outer one."""
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)} - bound_names(node)


def closures_of(function: ast.FunctionDef) -> dict[str, ast.stmt]:
    """Copies of the functions that are defined inside another, by `def` or by naming a lambda."""
    inner = [
        node for line in function.body for node in ast.walk(line) if isinstance(node, ast.stmt)
    ]
    return {closure_name(node): copy.deepcopy(node) for node in inner if closure_name(node)}


def drop_unused(function: ast.FunctionDef, closures: dict[str, ast.stmt]) -> None:
    """Remove those that only lifted loops use: numba compiles a closure only by inlining it."""
    for name in reversed(closures):
        names = [node for node in ast.walk(function) if isinstance(node, ast.Name)]
        if not any(node.id == name and isinstance(node.ctx, ast.Load) for node in names):
            for node in ast.walk(function):
                for part in ("body", "orelse"):
                    if isinstance(block := getattr(node, part, None), list):
                        block[:] = [ast.Pass() if closure_name(s) == name else s for s in block]
