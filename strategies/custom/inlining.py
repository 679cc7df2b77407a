"""numba's two inlining passes, without the removal of "dead" code with which they end.

That removal drops unused expressions that would raise, and writes to a list through a second name,
as in `for row in rows: row[0] = 1`. A single comprehension in a function sets it off.
"""

from typing import Any
from unittest.mock import patch

from numba.core import inline_closurecall, ir, postproc, typed_passes, untyped_passes
from numba.core.compiler_machinery import register_pass

_REMOVAL = "dead_code_elimination"  # replaced only while numba's compiler lock is held


def _is_inert(value: Any) -> bool:
    if isinstance(value, ir.Expr):
        return value.op in ("make_function", "build_tuple")
    return isinstance(value, ir.Var | ir.Const | ir.Global | ir.FreeVar)


def _used_names(function: Any) -> set[str]:
    return {
        variable.name
        for block in function.blocks.values()
        for statement in block.body
        if not isinstance(statement, ir.Del)
        for variable in statement.list_vars()
        if not isinstance(statement, ir.Assign) or variable is not statement.target
    }


def _remove_leftovers(function: Any, typemap: Any = None) -> None:
    """Remove only what cannot have an effect. An inlined closure has to go: it has no type."""
    while True:
        used = _used_names(function)
        unused = [
            (block, statement)
            for block in function.blocks.values()
            for statement in block.find_insts(ir.Assign)
            if statement.target.name not in used and _is_inert(statement.value)
        ]
        if not unused:
            break
        for block, statement in unused:
            block.body = [other for other in block.body if other is not statement]
    postproc.PostProcessor(function).run()


@register_pass(mutates_CFG=True, analysis_only=False)
class InlineClosures(untyped_passes.InlineClosureLikes):  # type: ignore[misc]
    _name = "seasim_inline_closures"

    def run_pass(self, state: Any) -> Any:
        # Its short cut for `np.array([... for ...])` needs the removal, and a source with a length.
        changes: dict[str, Any] = {_REMOVAL: _remove_leftovers, "enable_inline_arraycall": False}
        with patch.multiple(inline_closurecall, **changes):
            return super().run_pass(state)


@register_pass(mutates_CFG=True, analysis_only=False)
class InlineOverloads(typed_passes.InlineOverloads):  # type: ignore[misc]
    _name = "seasim_inline_overloads"

    def run_pass(self, state: Any) -> Any:
        with patch.object(typed_passes, _REMOVAL, _remove_leftovers):
            return super().run_pass(state)
