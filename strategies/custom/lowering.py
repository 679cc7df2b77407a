"""The last stage of compiling a user's function: numba's own, with Python's meaning enforced.

Each operation is refused, checked or replaced as `operations` and `arithmetic` say. Every loop
counts its laps, and every failure is marked with the user's line that it passed first.
"""

import operator
from functools import reduce
from typing import Any

from numba import types
from numba.core import (
    analysis,
    cgutils,
    compiler,
    errors,
    ir,
    lowering,
    typed_passes,
    untyped_passes,
)
from numba.core.compiler_machinery import register_pass

from simulator.native.backend import checked_calls, functions
from simulator.native.backend.records import WORD, Ref, WritableRow, value_type
from strategies.custom import inlining, limits
from strategies.custom.arithmetic import STATUS, Arithmetic, Number, is_checked, is_math, stop_if
from strategies.custom.limits import MOST_STEPS, Halt
from strategies.custom.operations import SIZED, Operation, plain_type, storing_problem
from strategies.policies import is_ours

_STEPS_PER_COLLECTION = 8  # the words that even an empty one takes
_AS_NUMBER = dict.fromkeys((types.boolean, *types.signed_domain), types.int64)  # abs(True) is int8
_AS_NUMBER[types.float64] = types.float64


class Refused(errors.TypingError):
    """Its message is for the user as it stands."""

    def __init__(self, problem: str, loc: Any = None) -> None:
        super().__init__(problem, loc=loc)
        self.problem = problem


class _Lower(lowering.Lower):  # type: ignore[misc]
    def pre_lower(self) -> None:
        super().pre_lower()
        builder, self._source = self.builder, self.func_ir.func_id.func
        self._arithmetic, self._returning = Arithmetic(self.context, builder), False
        self._loops = analysis.compute_cfg_from_blocks(self.blocks).loops()
        if self.generator_info:  # numba resumes these itself
            builder.steps = cgutils.alloca_once_value(builder, WORD(0))
        else:
            builder.steps = checked_calls.steps_given(self.context, builder)
        leave = builder.ret
        builder.ret = lambda code: leave(code if self._returning else self._marked(code))

    def _marked(self, code: Any) -> Any:
        builder = self.builder
        code = builder.select(builder.icmp_signed("<", code, STATUS(1)), STATUS(1), code)
        if is_ours(self._source):
            return code
        site = limits.number_of(limits.Site(self._source.__code__.co_filename, self.loc.line))
        is_new = builder.icmp_signed("<", code, STATUS(limits.REASONS))
        return builder.select(is_new, builder.add(code, STATUS(site)), code)

    def pre_block(self, block: Any) -> None:
        super().pre_block(block)
        self._returning = False
        if any(self.blocks[header] is block for header in self._loops):
            self.loc = block.terminator.loc
            self._spend(WORD(1))

    def post_lower(self) -> None:
        self._returning = True
        super().post_lower()

    def _spend(self, steps: Any) -> None:
        builder = self.builder
        total = builder.add(builder.load(builder.steps), steps)
        builder.store(total, builder.steps)
        stop_if(builder, builder.icmp_signed(">", total, WORD(MOST_STEPS)), Halt.STEPS)

    def lower_inst(self, inst: Any) -> None:
        value = getattr(inst, "value", None)
        self._returning = isinstance(inst, ir.Return) or isinstance(value, ir.Yield)
        if isinstance(inst, ir.SetItem | ir.StaticSetItem):
            index = getattr(inst, "index_var", None) or inst.index
            self._admit(operator.setitem, [inst.target, index, value], inst)
            if isinstance(row := self._type_of(inst.target), WritableRow):
                self._keep(value, value_type(row.ctype._type_))
        elif isinstance(inst, ir.SetAttr) and isinstance(holder := self._type_of(inst.target), Ref):
            self._keep(value, self.context.typing_context.resolve_getattr(holder, inst.attr))
        elif isinstance(inst, ir.DelItem):
            self._admit(operator.delitem, [inst.target, inst.index], inst)
        elif isinstance(value, ir.Const | ir.Global | ir.FreeVar):
            if isinstance(value.value, int) and value.value >= 2**63:
                raise Refused(limits.ADVICE[Halt.OVERFLOW], self.loc)
        elif isinstance(inst, ir.Assign) and isinstance(value, ir.Var):
            self._keep(value, self.typeof(inst.target.name))
        super().lower_inst(inst)

    def _keep(self, variable: Any, held: Any) -> None:
        """Check a value that is about to be held as another type."""
        given = self._type_of(variable)
        if problem := storing_problem(given, held):
            raise Refused(problem, self.loc)
        is_whole = types.unliteral(self.typeof(variable.name)) == types.int64
        if is_whole and plain_type(held) == types.float64:
            self._arithmetic.exactly(Number(self._cast_var(variable, types.int64)))

    def lower_expr(self, result_type: Any, expr: Any) -> Any:
        if expr.op == "cast":
            self._keep(expr.value, result_type)
        elif expr.op in ("build_list", "build_set", "build_map"):
            self._build(plain_type(result_type), expr)
        function, operands = self._parts(expr)
        if function is None:
            return super().lower_expr(result_type, expr)
        given = self._admit(function, operands, expr).given
        if not (given and is_checked(function) and all(type_ in _AS_NUMBER for type_ in given)):
            return super().lower_expr(result_type, expr)
        numbers = [
            Number(self._cast_var(o, _AS_NUMBER[t])) for o, t in zip(operands, given, strict=True)
        ]
        if result := self._arithmetic.apply(function, numbers):
            return self.context.cast(self.builder, result.value, result.type, result_type)
        value = super().lower_expr(result_type, expr)
        if is_math(function) and result_type == types.float64:
            self._arithmetic.check_domain(value, numbers)
        return value

    def _build(self, collection: Any, expr: Any) -> None:
        self._spend(WORD(_STEPS_PER_COLLECTION + len(expr.items)))
        for item in expr.items:
            if isinstance(collection, types.DictType):
                self._keep(item[0], collection.key_type)
                self._keep(item[1], collection.value_type)
            elif isinstance(collection, types.List | types.Set):
                self._keep(item, collection.dtype)

    def _parts(self, expr: Any) -> tuple[Any, list[Any]]:
        """The function and the operands of an expression, unless it is one that needs no check."""
        match expr.op:
            case "binop":
                return expr.fn, [expr.lhs, expr.rhs]
            case "inplace_binop":
                in_place = isinstance(self._type_of(expr.lhs), types.List)
                return expr.fn if in_place else expr.immutable_fn, [expr.lhs, expr.rhs]
            case "unary":
                return expr.fn, [expr.value]
            case "getiter" | "exhaust_iter":
                return "getiter", [expr.value]
            case "getitem":
                return operator.getitem, [expr.value, expr.index]
            case "static_getitem" if expr.index_var is not None:
                return operator.getitem, [expr.value, expr.index_var]
            case "call":
                return self._call_parts(expr)
        return None, []

    def _call_parts(self, call: Any) -> tuple[Any, list[Any]]:
        callee, operands = self.typeof(call.func.name), list(call.args)
        if call.vararg:
            spread = range(len(self.typeof(call.vararg.name)))
            operands += [lowering._VarArgItem(call.vararg, at) for at in spread]
        operands += [variable for _, variable in call.kws]
        if isinstance(callee, types.BoundFunction) and not isinstance(callee.this, Ref):
            key = callee.typing_key
            name = key[-1] if isinstance(key, tuple) else getattr(key, "__name__", str(key))
            return name.rpartition(".")[2], [call.func, *operands]
        function = (
            getattr(callee, "typing_key", None) if isinstance(callee, types.Function) else None
        )
        is_kernel = is_ours(function) or any(function is f for f in functions.checked)
        return None if is_kernel else function, operands

    def _type_of(self, operand: Any) -> Any:
        if isinstance(operand, lowering._VarArgItem):
            return plain_type(self.typeof(operand.vararg.name)[operand.index])
        type_ = self.typeof(operand.name)
        return plain_type(type_.this if isinstance(type_, types.BoundFunction) else type_)

    def _admit(self, function: Any, operands: list[Any], node: Any) -> Operation:
        """Refuse an operation that would not be Python's, and count the steps of any other."""
        signature = self.fndesc.calltypes.get(node)
        by_name = getattr(node, "op", "") == "call" and node.kws
        wanted = () if signature is None or by_name else signature.args
        if wanted and signature.recvr:
            wanted = (signature.recvr, *wanted)
        operation = Operation(function, list(map(self._type_of, operands)), wanted)
        order = getattr(self._source, "order", "")
        in_any_order = order == "any" or (order == "sum" and self.fndesc.restype == types.int64)
        if problem := operation.problem(in_any_order):
            raise Refused(problem, self.loc)
        for factors in operation.costs():
            self._spend(self._product([self._size(operands[at]) for at in factors]))
        return operation

    def _size(self, operand: Any) -> Any:
        """How many items it has, or asks for."""
        builder, type_ = self.builder, self._type_of(operand)
        is_receiver = isinstance(operand, ir.Var) and isinstance(
            self.typeof(operand.name), types.BoundFunction
        )
        if not isinstance(type_, SIZED | types.Number | types.Boolean | types.UniTuple):
            return WORD(1)
        value = self.loadvar(operand.name) if is_receiver else self._cast_var(operand, type_)
        if isinstance(type_, types.UniTuple):
            is_shape = type_.dtype == types.int64
            return self._product(cgutils.unpack_tuple(builder, value) if is_shape else [])
        if isinstance(type_, types.Array):
            return self.context.make_array(type_)(self.context, builder, value).nitems
        if isinstance(type_, SIZED):
            return self.context.get_function(len, types.int64(type_))(builder, [value])
        if isinstance(type_, types.Float):
            value = builder.select(
                builder.fcmp_ordered("<", value, value.type(MOST_STEPS)),
                value,
                value.type(2 * MOST_STEPS),
            )
            value = builder.select(
                builder.fcmp_ordered(">", value, value.type(0)), value, value.type(0)
            )
        return self.context.cast(builder, value, type_, types.int64)

    def _product(self, sizes: list[Any]) -> Any:
        builder, too_many = self.builder, WORD(MOST_STEPS + 1)

        def limited(size: Any) -> Any:
            size = builder.select(builder.icmp_signed("<", size, WORD(0)), WORD(0), size)
            return builder.select(builder.icmp_signed(">", size, too_many), too_many, size)

        return reduce(lambda a, b: limited(builder.mul(a, b)), map(limited, sizes), WORD(1))


@register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(typed_passes.BaseNativeLowering):  # type: ignore[misc]
    _name = "seasim_lowering"

    @property
    def lowering_class(self) -> Any:
        return _Lower


_OUR_PASSES = {
    untyped_passes.InlineClosureLikes: inlining.InlineClosures,
    typed_passes.InlineOverloads: inlining.InlineOverloads,
    typed_passes.NativeLowering: _Lowering,
}


class Pipeline(compiler.Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        (passes,) = super().define_pipelines()
        passes.passes = [(_OUR_PASSES.get(stage, stage), text) for stage, text in passes.passes]
        passes.finalize()
        return [passes]
