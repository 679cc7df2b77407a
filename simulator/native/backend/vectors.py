"""The vector instructions behind `simulator.native.lanes` and `simulator.native.shorts`."""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing import signature as signature_of
from numba.extending import lower_builtin, models, register_model, type_callable

from simulator.native import lanes, machine, shorts
from simulator.native.backend.instructions import instruction
from simulator.native.backend.records import WORD

_INDEX = ir.IntType(32)
_VECTOR = ir.VectorType(ir.FloatType(), lanes.WIDTH)
_SHORTS = ir.VectorType(ir.IntType(16), shorts.WIDTH)
_BYTES = ir.VectorType(ir.IntType(8), shorts.WIDTH)
_PRODUCTS = ir.VectorType(_INDEX, shorts.WIDTH)
# LLVM finds x86's paired multiply-add by itself, but in a loop uses only half of its lanes.
_MULTIPLY_ADDS = {"+avx512bw": ("avx512.pmaddw.d.512", 32), "+avx2": ("avx2.pmadd.wd", 16)}


class LanesType(types.Type):
    pass


class ShortsType(types.Type):
    pass


LANES, SHORTS = LanesType("lanes"), ShortsType("shorts")
register_model(LanesType)(lambda manager, type_: models.PrimitiveModel(manager, type_, _VECTOR))
register_model(ShortsType)(lambda manager, type_: models.PrimitiveModel(manager, type_, _SHORTS))


@instruction(lanes.load, lambda row: LANES(row))
def _load(builder: Any, _: Any, row: Any) -> Any:
    return builder.load(builder.bitcast(row, _VECTOR.as_pointer()), align=4)


@instruction(lanes.store, lambda row, _: signature_of(types.none, row, LANES))
def _store(builder: Any, _: Any, row: Any, vector: Any) -> None:
    builder.store(vector, builder.bitcast(row, _VECTOR.as_pointer()), align=4)


def _pick_lanes(builder: Any, vector: Any, picks: Any) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_INDEX, len(picks))(list(picks)))


@instruction(lanes.spread, LANES(types.float32))
def _spread(builder: Any, _: Any, value: Any) -> Any:
    first = builder.insert_element(_VECTOR(None), value, _INDEX(0))
    return _pick_lanes(builder, first, [0] * lanes.WIDTH)


@instruction(lanes.where_positive, LANES(LANES, LANES))
def _where_positive(builder: Any, _: Any, test: Any, vector: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", test, _VECTOR(None)), vector, _VECTOR(None))


@instruction(lanes.total, types.float32(LANES))
def _total(builder: Any, _: Any, vector: Any) -> Any:
    while half := vector.type.count // 2:
        low, high = range(half), range(half, 2 * half)
        vector = builder.fadd(_pick_lanes(builder, vector, low), _pick_lanes(builder, vector, high))
    return builder.extract_element(vector, _INDEX(0))


def _lanewise(operation: Any, name: str) -> None:
    type_callable(operation)(lambda _: lambda a, b: LANES if a is b is LANES else None)
    lower_builtin(operation, LanesType, LanesType)(
        lambda context, builder, signature, args: getattr(builder, name)(*args)
    )


_lanewise(operator.add, "fadd")
_lanewise(operator.iadd, "fadd")
_lanewise(operator.sub, "fsub")
_lanewise(operator.mul, "fmul")
_lanewise(operator.truediv, "fdiv")


def _intrinsic(builder: Any, name: str, result: Any, *args: Any) -> Any:
    prototype = ir.FunctionType(result, [arg.type for arg in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, prototype, name), args)


@instruction(lanes.root, LANES(LANES))
def _root(builder: Any, _: Any, vector: Any) -> Any:
    return _intrinsic(builder, f"llvm.sqrt.v{lanes.WIDTH}f32", _VECTOR, vector)


@instruction(shorts.load, lambda row: SHORTS(row))
def _load_shorts(builder: Any, _: Any, row: Any) -> Any:
    return builder.load(builder.bitcast(row, _SHORTS.as_pointer()), align=2)


@instruction(shorts.widen, lambda row: SHORTS(row))
def _widen(builder: Any, _: Any, row: Any) -> Any:
    return builder.sext(builder.load(builder.bitcast(row, _BYTES.as_pointer()), align=1), _SHORTS)


@instruction(shorts.store, lambda row, _: signature_of(types.none, row, SHORTS))
def _store_shorts(builder: Any, _: Any, row: Any, vector: Any) -> None:
    builder.store(vector, builder.bitcast(row, _SHORTS.as_pointer()), align=2)


@instruction(shorts.add, SHORTS(SHORTS, SHORTS))
def _add_shorts(builder: Any, _: Any, one: Any, other: Any) -> Any:
    return _intrinsic(builder, f"llvm.sadd.sat.v{shorts.WIDTH}i16", _SHORTS, one, other)


@instruction(shorts.gate, SHORTS(SHORTS, SHORTS))
def _gate(builder: Any, _: Any, one: Any, other: Any) -> Any:
    def every(number: int) -> Any:
        return _SHORTS([number] * shorts.WIDTH)

    def raised(vector: Any) -> Any:
        for name, bound in (("smax", -128), ("smin", 127)):
            intrinsic = f"llvm.{name}.v{shorts.WIDTH}i16"
            vector = _intrinsic(builder, intrinsic, _SHORTS, vector, every(bound))
        return builder.add(vector, every(128))

    return builder.sub(builder.lshr(builder.mul(raised(one), raised(other)), every(4)), every(1024))


def _products(builder: Any, one: Any, other: Any) -> Any:
    """A vector of 32-bit numbers whose sum is the dot product."""
    for feature, (name, width) in _MULTIPLY_ADDS.items():
        if feature in machine.description():
            total = ir.VectorType(_INDEX, width // 2)(None)
            for first in range(0, shorts.WIDTH, width):
                parts = (_pick_lanes(builder, v, range(first, first + width)) for v in (one, other))
                total = builder.add(
                    total, _intrinsic(builder, f"llvm.x86.{name}", total.type, *parts)
                )
            return total
    total = builder.mul(builder.sext(one, _PRODUCTS), builder.sext(other, _PRODUCTS))
    while (half := total.type.count // 2) >= 4:
        low, high = range(half), range(half, 2 * half)
        total = builder.add(_pick_lanes(builder, total, low), _pick_lanes(builder, total, high))
    return total


def _add_neighbours(builder: Any, one: Any, other: Any) -> Any:
    """The sums of neighbouring lanes, of one vector and then of the other."""
    count = one.type.count
    picks = (ir.VectorType(_INDEX, count)(list(range(odd, 2 * count, 2))) for odd in (0, 1))
    return builder.add(*(builder.shuffle_vector(one, other, pick) for pick in picks))


@instruction(shorts.dots, lambda _, rows, totals: signature_of(types.none, SHORTS, rows, totals))
def _dots(builder: Any, _: Any, vector: Any, rows: Any, totals: Any) -> None:
    """Adding up the rows' products together takes a third of the work of doing each alone."""
    rows = builder.bitcast(rows, _SHORTS.as_pointer())
    sums = [
        _products(builder, vector, builder.load(builder.gep(rows, [WORD(row)]), align=2))
        for row in range(shorts.ROWS)
    ]
    while len(sums) * sums[0].type.count > shorts.ROWS:
        sums = [_add_neighbours(builder, *pair) for pair in zip(sums[::2], sums[1::2], strict=True)]
    wide = ir.VectorType(WORD, sums[0].type.count)
    for number, part in enumerate(sums):
        place = builder.gep(builder.bitcast(totals, wide.as_pointer()), [WORD(number)])
        builder.store(builder.sext(part, wide), place, align=8)


@instruction(shorts.rectified_dot, lambda *rows: types.int64(*rows))
def _rectified_dot(builder: Any, _: Any, totals: Any, biases: Any, weights: Any) -> Any:
    narrow, usual, wide = (ir.VectorType(ir.IntType(bits), shorts.ROWS) for bits in (16, 32, 64))

    def read(row: Any, vector: Any) -> Any:
        return builder.load(builder.bitcast(row, vector.as_pointer()), align=2)

    bias = builder.sext(read(biases, narrow), usual)
    bias = builder.shl(bias, usual([shorts.GATE_BITS] * shorts.ROWS))
    units = builder.add(builder.trunc(read(totals, wide), usual), bias)
    units = _intrinsic(builder, f"llvm.smax.v{shorts.ROWS}i32", usual, units, usual(None))
    products = builder.mul(builder.sext(units, wide), builder.sext(read(weights, narrow), wide))
    return _intrinsic(builder, f"llvm.vector.reduce.add.v{shorts.ROWS}i64", WORD, products)
