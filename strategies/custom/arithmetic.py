"""Machine instructions for numbers that give Python's result, or stop the decision.

Left to itself numba wraps round, shifts by any count, multiplies out powers, and turns NaN into
some whole number.
"""

import math
import operator
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any, NamedTuple

from llvmlite import ir
from numba import types
from numba.core import cgutils

from simulator.native.backend import functions, instructions
from simulator.native.backend.records import WORD
from strategies.custom import runtime
from strategies.custom.limits import Halt

REAL = ir.DoubleType()
STATUS = ir.IntType(32)
_LARGEST = 2**63 - 1
_OVERFLOWING = {operator.add: "sadd", operator.sub: "ssub", operator.mul: "smul"}
_DIVISIONS = (operator.floordiv, operator.mod, divmod)
_COMPARISONS = (operator.lt, operator.le, operator.eq, operator.ne, operator.ge, operator.gt)
_TO_WHOLE = (int, round, math.floor, math.ceil, math.trunc)
_POWERS = (operator.pow, pow, math.pow)
_OTHERS = (operator.neg, operator.truediv, operator.lshift, operator.rshift, abs, max, min, range)


def is_math(function: Any) -> bool:
    return getattr(function, "__module__", "") == "math"


def is_checked(function: Any) -> bool:
    checked = (*_OVERFLOWING, *_DIVISIONS, *_COMPARISONS, *_TO_WHOLE, *_POWERS, *_OTHERS)
    return is_math(function) or function in checked


class Number(NamedTuple):
    """An int64 or a float64."""

    value: Any

    @property
    def is_whole(self) -> bool:
        return bool(self.value.type == WORD)

    @property
    def type(self) -> Any:
        return types.int64 if self.is_whole else types.float64


def stop_if(builder: Any, condition: Any, reason: Halt) -> None:
    with cgutils.if_unlikely(builder, condition):
        builder.ret(STATUS(int(reason)))


@instructions.instruction(runtime.stop, types.none(types.int64))
def _stop(builder: Any, _: Any, code: Any) -> None:
    with builder.if_then(cgutils.true_bit):
        builder.ret(builder.trunc(code, STATUS))


@instructions.instruction(runtime.multiply_add, types.float64(*[types.float64] * 3))
def _multiply_add(builder: Any, _: Any, *terms: Any) -> Any:
    return builder.fma(*terms)


class Arithmetic:
    def __init__(self, context: Any, builder: Any) -> None:
        self.context, self.builder = context, builder

    def apply(self, function: Any, numbers: Sequence[Number]) -> Number | None:
        """The result; or None if numba's own is right, given the checks that this has emitted."""
        values = [number.value for number in numbers]
        if function in _POWERS and len(numbers) == 2:
            if function is not math.pow and all(number.is_whole for number in numbers):
                return self._call(runtime.whole_power, numbers)
            return self._power(*numbers)
        if function is round and len(numbers) == 2 and numbers[1].is_whole:
            return self._call(runtime.rounded, [Number(self.exactly(numbers[0])), numbers[1]])
        if function is math.log:
            for real in map(self._real, numbers):
                self._stop_if(self.builder.fcmp_ordered("<=", real, REAL(0)), Halt.EXCEPTION)
        if all(number.is_whole for number in numbers):
            result = self._on_wholes(function, *values)
        else:
            result = self._on_fractions(function, numbers)
        return None if result is None else Number(result)

    def _on_wholes(self, function: Any, first: Any, *others: Any) -> Any:
        builder = self.builder
        if not others:
            if function is operator.neg or function is abs:
                negative = self._checked("ssub", WORD(0), first)
                is_positive = builder.icmp_signed(">", first, WORD(0))
                return builder.select(is_positive, first, negative) if function is abs else negative
            return first if function in _TO_WHOLE else None
        second = others[0]
        if function in _OVERFLOWING:
            return self._checked(_OVERFLOWING[function], first, second)
        if function is operator.lshift or function is operator.rshift:
            return self._shifted(first, second, function is operator.lshift)
        if function is range:
            self._checked("ssub", second, first)
        elif function is operator.truediv:
            self.exactly(Number(first))
            self.exactly(Number(second))
        elif function in _DIVISIONS:
            with cgutils.if_unlikely(builder, builder.icmp_signed("==", second, WORD(-1))):
                self._checked("ssub", WORD(0), first)
        return None

    def _on_fractions(self, function: Any, numbers: Sequence[Number]) -> Any:
        builder = self.builder
        if function in _TO_WHOLE:
            self._stop_if(builder.not_(self._is_finite(numbers[0].value)), Halt.EXCEPTION)
            self._stop_if(self._reaches(numbers[0].value, 2**63), Halt.OVERFLOW)
        elif function in _COMPARISONS:
            for number in numbers:
                self.exactly(number)
        elif function in _DIVISIONS:  # it may be a whole number that is held as a fraction
            real = self._real(numbers[0])
            is_huge = builder.and_(self._is_finite(real), self._reaches(real, runtime.EXACT))
            self._stop_if(is_huge, Halt.INEXACT)
        elif function is max or function is min:
            beats = ">" if function is max else "<"
            return reduce(
                lambda best, new: builder.select(builder.fcmp_ordered(beats, new, best), new, best),
                map(self.exactly, numbers),
            )
        return None

    def check_domain(self, result: Any, numbers: Sequence[Number]) -> None:
        """As `math` does: NaN or infinity may come out only if it went in."""
        builder, reals = self.builder, list(map(self._real, numbers))
        with cgutils.if_unlikely(builder, builder.not_(self._is_finite(result))):
            all_finite = reduce(builder.and_, map(self._is_finite, reals))
            any_nan = reduce(builder.or_, map(self._is_nan, reals))
            new_nan = builder.and_(self._is_nan(result), builder.not_(any_nan))
            self._stop_if(builder.or_(all_finite, new_nan), Halt.EXCEPTION)

    def exactly(self, number: Number) -> Any:
        """As a fraction, where Python keeps every digit. `sys.maxsize` passes for infinity."""
        builder, value, real = self.builder, number.value, self._real(number)
        if number.is_whole:
            offset = builder.add(value, WORD(runtime.EXACT))
            is_large = builder.icmp_unsigned(">", offset, WORD(2 * runtime.EXACT))
            with cgutils.if_unlikely(builder, is_large):
                back = builder.select(
                    self._reaches(real, 2**63),
                    builder.select(
                        builder.icmp_signed("<", value, WORD(0)), WORD(-_LARGEST), WORD(_LARGEST)
                    ),
                    builder.fptosi(real, WORD),
                )
                self._stop_if(builder.icmp_signed("!=", back, value), Halt.INEXACT)
        return real

    def _power(self, base: Number, exponent: Number) -> Number:
        prototype = ir.FunctionType(REAL, [REAL, REAL])
        library = cgutils.get_or_insert_function(self.builder.module, prototype, "pow")
        library.attributes.add("nobuiltin")  # LLVM's short cuts round differently
        result = self.builder.call(library, [self._real(base), self._real(exponent)])
        self.check_domain(result, [base, exponent])
        return Number(result)

    def _shifted(self, value: Any, count: Any, leftwards: bool) -> Any:
        builder = self.builder
        self._stop_if(builder.icmp_signed("<", count, WORD(0)), Halt.EXCEPTION)
        is_long = builder.icmp_signed(">", count, WORD(63))
        count = builder.select(is_long, WORD(63), count)
        if not leftwards:
            return builder.ashr(value, count)
        result = builder.shl(value, count)
        lost = builder.icmp_signed("!=", builder.ashr(result, count), value)
        too_far = builder.and_(is_long, builder.icmp_signed("!=", value, WORD(0)))
        self._stop_if(builder.or_(lost, too_far), Halt.OVERFLOW)
        return result

    def _checked(self, operation: str, left: Any, right: Any) -> Any:
        pair = getattr(self.builder, f"{operation}_with_overflow")(left, right)
        self._stop_if(self.builder.extract_value(pair, 1), Halt.OVERFLOW)
        return self.builder.extract_value(pair, 0)

    def _call(self, function: Callable[..., Any], numbers: Sequence[Number]) -> Number:
        given, values = [n.type for n in numbers], [n.value for n in numbers]
        return Number(functions.emit_call(function, self.context, self.builder, given, values))

    def _real(self, number: Number) -> Any:
        return self.builder.sitofp(number.value, REAL) if number.is_whole else number.value

    def _reaches(self, real: Any, limit: float) -> Any:
        """Whether its size is `limit` or more, or it is NaN."""
        size = self.builder.call(
            self.builder.module.declare_intrinsic(
                "llvm.fabs", [REAL], ir.FunctionType(REAL, [REAL])
            ),
            [real],
        )
        return self.builder.fcmp_unordered(">=", size, REAL(float(limit)))

    def _is_finite(self, real: Any) -> Any:
        return self.builder.not_(self._reaches(real, math.inf))

    def _is_nan(self, real: Any) -> Any:
        return self.builder.fcmp_unordered("uno", real, real)

    def _stop_if(self, condition: Any, reason: Halt) -> None:
        stop_if(self.builder, condition, reason)
