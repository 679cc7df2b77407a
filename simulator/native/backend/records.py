"""Structs, rows, lookups and enums in compiled code.

A struct or row is a bare pointer. Unlike numba's arrays it has no reference count, shape or
negative indices, which is most of why the engine compiles quickly and runs like C. Users' code is
compiled with `boundscheck`, and there every index is checked and only what is marked
`writable` can be written: a row, or the named fields of a struct.
"""

import ctypes
import hashlib
import operator
from functools import cache
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils, errors, imputils
from numba.extending import (
    lower_builtin,
    lower_setattr_generic,
    models,
    register_model,
    type_callable,
    typeof_impl,
)

from simulator.native.layout import Code, CodeType, Lookup, pointer_field
from simulator.native.tables import Switched

WORD = ir.IntType(64)
ADDRESS = ir.IntType(8).as_pointer()
_SCALARS = {
    ctypes.c_int8: types.int8,
    ctypes.c_int16: types.int16,
    ctypes.c_int64: types.int64,
    ctypes.c_float: types.float32,
    ctypes.c_double: types.float64,
}
_NARROW = (ctypes.c_int8, ctypes.c_int16)


class Ref(types.Type):
    """A pointer to a ctypes structure or array."""

    def __init__(self, ctype: Any) -> None:
        self.ctype = ctype
        super().__init__(ctype.__name__)

    @property
    def key(self) -> Any:
        return self.ctype

    @property
    def is_row(self) -> bool:
        return issubclass(self.ctype, ctypes.Array)


class WritableRow(Ref, types.IterableType):
    """A row that indexes and loops as a list does. See `rows`."""

    @property
    def iterator_type(self) -> Any:
        return RowIterator(self)


class RowIterator(types.SimpleIteratorType):
    def __init__(self, row: WritableRow) -> None:
        self.row = row
        super().__init__(f"iter({row})", value_type(row.ctype._type_))


class Layout(types.Dummy):
    """A `Struct` class itself, as given to `local`."""

    def __init__(self, ctype: Any) -> None:
        self.ctype = ctype
        super().__init__(f"type[{ctype.__module__}.{ctype.__name__}]")


register_model(Ref)(models.OpaqueModel)
register_model(WritableRow)(models.OpaqueModel)
register_model(Layout)(models.OpaqueModel)
typeof_impl.register(type(ctypes.Structure))(lambda ctype, _: Layout(ctype))
typeof_impl.register(CodeType)(lambda enum, _: types.Module(enum))
typeof_impl.register(Code)(lambda *_: types.int64)


@typeof_impl.register(Lookup)
def _typeof_lookup(table: Lookup, _: Any) -> Ref:
    return Ref(_lookup_row(len(table), int(min(table)), int(max(table))))


@cache
def _lookup_row(length: int, least: int, most: int) -> Any:
    """The row type of a constant table. LLVM drops the checks that its range makes needless."""
    item = ctypes.c_int8 if least > -128 and most < 127 else ctypes.c_int64
    name = f"Lookup_{length}_{least}_{most}"
    return type(name, (item * length,), {"bounds": (least, most + 1)})


@typeof_impl.register(Switched)
def _typeof_table(table: Switched, _: Any) -> Ref:
    return Ref(type(table.memory))


@imputils.lower_constant(Ref)
def _constant_lookup(context: Any, builder: Any, ref: Ref, table: Lookup | Switched) -> Any:
    if isinstance(table, Switched):
        found = builder.module.globals.get(table.symbol)
        layout = ir.ArrayType(ir.IntType(8), ctypes.sizeof(table.memory))
        found = found or ir.GlobalVariable(builder.module, layout, table.symbol)
        found.global_constant = True
        return builder.bitcast(found, ADDRESS)
    data = bytes(ref.ctype(*table))
    name = f".lookup.{hashlib.sha256(data).hexdigest()[:16]}"
    constant = context.insert_unique_const(builder.module, name, cgutils.make_bytearray(data))
    constant.align, constant.unnamed_addr = 8, True
    return builder.bitcast(constant, ADDRESS)


def value_type(ctype: Any) -> Any:
    """What reading a `ctype` gives. Integers of every size are read as int64."""
    if ctype in _SCALARS:
        return types.int64 if ctype in _NARROW else _SCALARS[ctype]
    if issubclass(ctype, ctypes.Array) and hasattr(ctype, "writable"):
        return WritableRow(ctype)
    return Ref(ctype._type_ if issubclass(ctype, ctypes._Pointer) else ctype)


def find_field(ref: Ref, name: str) -> tuple[Any, int] | None:
    """The C type and offset of a struct's field."""
    for owner in ref.ctype.__mro__:
        for field, ctype in vars(owner).get("_fields_", ()):
            if field in (name, pointer_field(name)):
                return ctype, getattr(owner, field).offset
    return None


def _slot(context: Any, builder: Any, ctype: Any, address: Any) -> Any:
    stored = context.get_value_type(_SCALARS[ctype]) if ctype in _SCALARS else ADDRESS
    return builder.bitcast(address, stored.as_pointer())


def _label(access: Any, name: str) -> Any:
    """Tell LLVM that accesses with different names never overlap, so it need not reload."""
    node, zero = access.module.add_metadata, WORD(0)
    type_ = node([name, node(["seasim"]), zero])
    access.set_metadata("tbaa", node([type_, type_, zero]))
    return access


def _read(context: Any, builder: Any, ctype: Any, address: Any, name: str) -> Any:
    if issubclass(ctype, ctypes.Structure | ctypes.Array):
        return address
    value = _label(builder.load(_slot(context, builder, ctype, address)), name)
    return builder.sext(value, WORD) if ctype in _NARROW else value


def _write(
    context: Any, builder: Any, ctype: Any, address: Any, name: str, value: Any, given: Any
) -> None:
    if issubclass(ctype, ctypes.Structure | ctypes.Array):
        raise errors.TypingError(f"use copy() to assign a whole {ctype.__name__}")
    value = context.cast(builder, value, given, _SCALARS.get(ctype) or value_type(ctype))
    _label(builder.store(value, _slot(context, builder, ctype, address)), name)


def _check_writable(context: Any, is_writable: bool) -> None:
    if context.enable_boundscheck and not is_writable:
        raise errors.TypingError("a strategy cannot change the view or its own parameters")


def _field(builder: Any, ref: Ref, record: Any, name: str) -> tuple[Any, Any, str]:
    found = find_field(ref, name)
    assert found, f"{ref}.{name} is not a field"
    return found[0], builder.gep(record, [WORD(found[1])], inbounds=True), name


def read_field(context: Any, builder: Any, ref: Ref, record: Any, name: str) -> Any:
    return _read(context, builder, *_field(builder, ref, record, name))


@lower_setattr_generic(Ref)
def _write_field(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    ref, given = signature.args
    _check_writable(context, name in getattr(ref.ctype, "writable", ()))
    _write(context, builder, *_field(builder, ref, args[0], name), args[1], given)


def _item(context: Any, builder: Any, signature: Any, args: Any) -> tuple[Any, Any, str]:
    row = signature.args[0].ctype
    index = context.cast(builder, args[1], signature.args[1], types.int64)
    if isinstance(signature.args[0], WritableRow):
        from_the_end = builder.icmp_signed("<", index, WORD(0))
        index = builder.select(from_the_end, builder.add(index, WORD(row._length_)), index)
    if context.enable_boundscheck:
        with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", index, WORD(row._length_))):
            context.call_conv.return_user_exc(builder, IndexError, ("index out of range",))
    offset = builder.mul(index, WORD(ctypes.sizeof(row._type_)))
    return row._type_, builder.gep(args[0], [offset], inbounds=True), row.__name__


def read_item(context: Any, builder: Any, row: Ref, record: Any, index: Any) -> Any:
    place = _item(context, builder, types.none(row, types.int64), (record, index))
    return _read(context, builder, *place)


def _indexes_row(row: Any, index: Any) -> bool:
    return isinstance(row, Ref) and row.is_row and isinstance(index, types.Integer | types.Boolean)


@type_callable(operator.getitem)
def _type_getitem(_: Any) -> Any:
    return lambda row, index: value_type(row.ctype._type_) if _indexes_row(row, index) else None


@type_callable(operator.setitem)
def _type_setitem(_: Any) -> Any:
    return lambda row, index, value: types.none if _indexes_row(row, index) else None


@lower_builtin(operator.getitem, Ref, types.Any)
def _getitem(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    value = _read(context, builder, *_item(context, builder, signature, args))
    if bounds := getattr(signature.args[0].ctype, "bounds", None):
        load = value.operands[0] if value.opname == "sext" else value
        load.set_metadata("range", builder.module.add_metadata([load.type(end) for end in bounds]))
    return value


@lower_builtin(operator.setitem, Ref, types.Any, types.Any)
def _setitem(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    _check_writable(context, isinstance(signature.args[0], WritableRow))
    _write(context, builder, *_item(context, builder, signature, args), args[2], signature.args[2])
    return context.get_dummy_value()
