"""The machine instructions behind `simulator.native.primitives`."""

import ctypes
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils, imputils
from numba.core.typing import signature as signature_of
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, models, register_model

from simulator.native import primitives
from simulator.native.backend.records import ADDRESS, WORD, Ref

Emitter = Callable[..., Any]
_FALSE = ir.IntType(1)(0)


class MembersType(types.SimpleIterableType):
    pass


class MembersIterator(types.SimpleIteratorType):
    pass


MEMBERS = MembersType("members", MembersIterator("iter(members)", types.int64))
register_model(MembersType)(lambda manager, type_: models.PrimitiveModel(manager, type_, WORD))
register_model(MembersIterator)(
    lambda manager, type_: models.PrimitiveModel(manager, type_, WORD.as_pointer())
)


def instruction(function: Any, typer: Any) -> Callable[[Emitter], Emitter]:
    """Compile calls of `function` with `emit(builder, signature, *arguments)`.

    `typer` is its signature, or a function from argument types to its signature.
    """

    def register(emit: Emitter) -> Emitter:
        class Template(AbstractTemplate):
            key = function

            def generic(self, args: Any, keywords: Any) -> Any:
                return typer if hasattr(typer, "return_type") else typer(*args)

        @lower_builtin(function, types.VarArg(types.Any))
        def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            result = emit(builder, signature, *args)
            return context.get_dummy_value() if signature.return_type is types.none else result

        infer_global(function, types.Function(Template))
        return emit

    return register


@instruction(primitives.popcount, types.int64(types.int64))
def _popcount(builder: Any, _: Any, word: Any) -> Any:
    return builder.ctpop(word)


@instruction(primitives.bit_length, types.int64(types.int64))
def _bit_length(builder: Any, _: Any, word: Any) -> Any:
    return builder.sub(WORD(64), builder.ctlz(word, _FALSE))


@instruction(primitives.lowest_bit, types.int64(types.int64))
def _lowest_bit(builder: Any, _: Any, word: Any) -> Any:
    return builder.cttz(word, _FALSE)


@instruction(primitives.fold_multiply, types.int64(types.int64, types.int64))
def _fold_multiply(builder: Any, _: Any, a: Any, b: Any) -> Any:
    wide = ir.IntType(128)
    product = builder.mul(builder.zext(a, wide), builder.zext(b, wide))
    return builder.trunc(builder.xor(product, builder.lshr(product, wide(64))), WORD)


def _type_choose(condition: Any, yes: Any, no: Any) -> Any:
    floating = isinstance(yes, types.Float) or isinstance(no, types.Float)
    result = types.float64 if floating else types.int64
    return result(types.boolean, result, result)


@instruction(primitives.choose, _type_choose)
def _choose(builder: Any, _: Any, condition: Any, yes: Any, no: Any) -> Any:
    chosen = builder.select(condition, yes, no)
    chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
    return chosen


@instruction(primitives.local, lambda layout: Ref(layout.ctype)(layout))
def _local(builder: Any, signature: Any, layout: Any) -> Any:
    words = -(-ctypes.sizeof(signature.return_type.ctype) // 8)
    with builder.goto_entry_block():
        return builder.bitcast(builder.alloca(ir.ArrayType(WORD, words)), ADDRESS)


@instruction(primitives.clear, lambda record: signature_of(types.none, record))
def _clear(builder: Any, signature: Any, record: Any) -> None:
    cgutils.memset(builder, record, WORD(ctypes.sizeof(signature.args[0].ctype)), 0)


@instruction(primitives.copy, lambda target, _: signature_of(types.none, target, target))
def _copy(builder: Any, signature: Any, target: Any, source: Any) -> None:
    cgutils.raw_memcpy(builder, target, source, WORD(ctypes.sizeof(signature.args[0].ctype)), 1)


def _type_call(*args: Any) -> Any:
    return types.int64(*(arg if isinstance(arg, Ref) else types.int64 for arg in args))


@instruction(primitives.call, _type_call)
def _call(builder: Any, _: Any, address: Any, *args: Any) -> Any:
    prototype = ir.FunctionType(WORD, [arg.type for arg in args])
    return builder.call(builder.inttoptr(address, prototype.as_pointer()), args)


@instruction(primitives.members, MEMBERS(types.int64))
def _members(builder: Any, _: Any, word: Any) -> Any:
    return word


@lower_builtin("getiter", MembersType)
def _iterate_members(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return cgutils.alloca_once_value(builder, args[0])


@lower_builtin("iternext", MembersIterator)
@imputils.iternext_impl(imputils.RefType.UNTRACKED)
def _next_member(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    rest = builder.load(args[0])
    result.set_valid(builder.icmp_unsigned("!=", rest, WORD(0)))
    result.yield_(builder.cttz(rest, _FALSE))
    builder.store(builder.and_(rest, builder.sub(rest, WORD(1))), args[0])
