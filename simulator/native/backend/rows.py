"""The rows in a user's strategy's memory, which it can measure and loop over, as it can a list."""

from typing import Any

from numba import types
from numba.core import cgutils, imputils
from numba.extending import lower_builtin, models, register_model, type_callable

from simulator.native.backend.records import WORD, RowIterator, WritableRow, read_item


@register_model(RowIterator)
class _IteratorModel(models.StructModel):
    def __init__(self, manager: Any, type_: RowIterator) -> None:
        fields = [("row", type_.row), ("index", types.EphemeralPointer(types.int64))]
        super().__init__(manager, type_, fields)


@type_callable(len)
def _type_len(_: Any) -> Any:
    return lambda row: types.int64 if isinstance(row, WritableRow) else None


@lower_builtin(len, WritableRow)
def _len(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return WORD(signature.args[0].ctype._length_)


@lower_builtin("getiter", WritableRow)
def _iterate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    iterator = context.make_helper(builder, signature.return_type)
    iterator.row, iterator.index = args[0], cgutils.alloca_once_value(builder, WORD(0))
    return iterator._getvalue()


@lower_builtin("iternext", RowIterator)
@imputils.iternext_impl(imputils.RefType.UNTRACKED)
def _next(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    iterator, row = context.make_helper(builder, signature.args[0], args[0]), signature.args[0].row
    index = builder.load(iterator.index)
    result.set_valid(valid := builder.icmp_signed("<", index, WORD(row.ctype._length_)))
    with builder.if_then(valid):
        result.yield_(read_item(context, builder, row, iterator.row, index))
        builder.store(builder.add(index, WORD(1)), iterator.index)
