"""Generator expressions and `key=`, which numba lacks, as functions with plain loops.

`sum(view.gain(c) for c in view.hand)` becomes a call of a new function, whose arguments are the
variables that the expression reads. In the templates, `with EACH` stands for the loop,
whose body sees each `_item` and its `_key`.
"""

import ast
import copy
from typing import Any, cast

from strategies.custom.syntax import bound_names

_EXTREME = """
_found = False
with EACH:
    if not _found:
        _best, _extreme, _found = _item, _key, True
    elif _key BEATS _extreme:
        _best, _extreme = _item, _key
if _found:
    return _best
{otherwise}
"""
_TEMPLATES: dict[Any, str] = {
    sum: "_sum = {start}\nwith EACH:\n    _sum += _item\nreturn _sum",
    any: "with EACH:\n    if _item:\n        return True\nreturn False",
    all: "with EACH:\n    if not _item:\n        return False\nreturn True",
    next: "with EACH:\n    return _item\n{otherwise}",
    max: _EXTREME.replace("BEATS", ">"),
    min: _EXTREME.replace("BEATS", "<"),
    sorted: """
_items, _keys = [], []
with EACH:
    _items.append(_item)
    _keys.append(_key)
    _at = len(_keys) - 1
    while _at and (_key > _keys[_at - 1] if ({reverse}) else _key < _keys[_at - 1]):
        _items[_at], _keys[_at] = _items[_at - 1], _keys[_at - 1]
        _at -= 1
    _items[_at], _keys[_at] = _item, _key
return _items
""",
}
_SECOND_ARGUMENT = {sum: "start", next: "default"}
_KEYWORDS = {"key", "default", "start", "reverse"}


def is_loop(function: object, call: ast.Call) -> bool:
    """Whether this call of `function` is one that `lift` can write as a loop."""
    if not any(function is known for known in _TEMPLATES) or not call.args:
        return False
    keywords = {keyword.arg for keyword in call.keywords}
    if not keywords <= _KEYWORDS or any(isinstance(a, ast.Starred) for a in call.args):
        return False
    if function is next:
        return isinstance(call.args[0], ast.GeneratorExp)
    return len(call.args) == 1 or function is sum or "key" in keywords


def lift(
    function: Any, call: ast.Call, variables: set[str], closures: dict[str, ast.stmt]
) -> ast.FunctionDef:
    """A function that does what `call` does. Its arguments are those `variables` that it needs.

    numba cannot pass `closures` as arguments, so it gets its own copy of each that it uses.
    """
    options = {keyword.arg: keyword.value for keyword in call.keywords}
    source, *rest = call.args
    if rest and function in _SECOND_ARGUMENT:
        options[_SECOND_ARGUMENT[function]] = rest[0]
    elif rest:
        source = ast.Tuple(call.args, ast.Load())
    needed = _free_names(call)
    copied: list[ast.stmt] = []
    for name, closure in reversed(closures.items()):
        if name in needed:
            needed = (needed | _free_names(closure)) - {name}
            copied.insert(0, copy.deepcopy(closure))
    default = options.get("default")
    template = _TEMPLATES[function].format(
        start=ast.unparse(options.get("start", ast.Constant(0))),
        reverse=ast.unparse(options.get("reverse", ast.Constant(False))),
        otherwise=f"return {ast.unparse(default)}" if default else "raise ValueError",
    )
    before, _, after = template.partition("with EACH:\n")
    header, depth = _loop(source, options.get("key"))
    lines = [*before.splitlines(), *header]
    lines += [" " * depth + line if line[0] == " " else line for line in after.splitlines()]
    body = "".join(f" {line}\n" for line in lines)
    arguments = ", ".join(sorted(needed & variables))
    definition: Any = ast.parse(f"def {function.__name__}({arguments}):\n{body}").body[0]
    for node in ast.walk(definition):
        ast.copy_location(node, call)
    definition.body[:0] = copied
    return cast(ast.FunctionDef, definition)


def _loop(source: ast.expr, key: ast.expr | None) -> tuple[list[str], int]:
    """The lines that open the loop and set `_item` and `_key`, and how much deeper they end."""
    openings, item = [f"for _each in {ast.unparse(source)}:"], "_each"
    if isinstance(source, ast.GeneratorExp | ast.ListComp):
        openings, item = [], ast.unparse(source.elt)
        for clause in source.generators:
            openings.append(f"for {ast.unparse(clause.target)} in {ast.unparse(clause.iter)}:")
            openings += [f"if {ast.unparse(test)}:" for test in clause.ifs]
    body = [f"_item = {item}", "_key = _item"]
    if isinstance(key, ast.Lambda) and len(key.args.args) == 1:
        body[1:] = [f"{key.args.args[0].arg} = _item", f"_key = {ast.unparse(key.body)}"]
    elif key:
        body[1] = f"_key = ({ast.unparse(key)})(_item)"
    lines = ["    " * depth + line for depth, line in enumerate(openings)]
    return lines + ["    " * len(openings) + line for line in body], 4 * len(openings) - 4


def _free_names(node: ast.AST) -> set[str]:
    """The names that an expression reads from outside itself."""
    if isinstance(node, ast.Name):
        return {node.id}
    inner = set().union(*map(_free_names, ast.iter_child_nodes(node)))
    if isinstance(node, ast.Lambda):
        return inner - bound_names(node.args)
    if isinstance(node, ast.FunctionDef):
        return inner - bound_names(node)
    if isinstance(node, ast.GeneratorExp | ast.ListComp | ast.SetComp | ast.DictComp):
        targets = set().union(*(bound_names(clause.target) for clause in node.generators))
        return inner - targets | _free_names(node.generators[0].iter)
    return inner


def closures_of(function: ast.FunctionDef) -> dict[str, ast.stmt]:
    """Copies of the functions that are defined inside another, by `def` or by naming a lambda."""
    inner = [
        node for line in function.body for node in ast.walk(line) if isinstance(node, ast.stmt)
    ]
    return {_closure_name(node): copy.deepcopy(node) for node in inner if _closure_name(node)}


def drop_unused(function: ast.FunctionDef, closures: dict[str, ast.stmt]) -> None:
    """Remove those that only lifted loops use: numba compiles a closure only by inlining it."""
    for name in reversed(closures):
        names = [node for node in ast.walk(function) if isinstance(node, ast.Name)]
        if not any(node.id == name and isinstance(node.ctx, ast.Load) for node in names):
            for node in ast.walk(function):
                if isinstance(block := getattr(node, "body", None), list):
                    block[:] = [ast.Pass() if _closure_name(s) == name else s for s in block]


def _closure_name(node: ast.AST) -> str:
    if isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda):
        return ast.unparse(node.targets[0])
    return node.name if isinstance(node, ast.FunctionDef) else ""
