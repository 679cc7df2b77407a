"""Calls to and from users' functions, which count their steps and can stop for good.

numba passes each function the address of a slot for its exception. Here a second word follows that
slot: the steps taken so far. The status code of a failure has its reason in the low bits. Reason 1
is an ordinary exception, and any higher one passes every `try`.
"""

from typing import Any

from llvmlite import ir
from numba.core import callconv, cgutils, imputils

from simulator.native.backend.records import WORD

REASONS = 256
_FRAME = ir.LiteralStructType([callconv.excinfo_ptr_t, WORD])


def steps_given(context: Any, builder: Any) -> Any:
    """The address of the count that `call` handed to the function being built."""
    slot = context.call_conv._get_excinfo_argument(builder.function)
    return cgutils.gep_inbounds(builder, builder.bitcast(slot, _FRAME.as_pointer()), 0, 1)


def call(context: Any, builder: Any, callee: Any, args: Any) -> tuple[Any, Any]:
    """The status and the value. The count goes on from `builder.steps`, if there is one."""
    convention, signature = context.call_conv, callee.signature
    frame = cgutils.alloca_once(builder, _FRAME, zfill=True)
    exception, steps = (cgutils.gep_inbounds(builder, frame, 0, field) for field in range(2))
    returns = convention.get_return_type(signature.return_type).pointee
    value = cgutils.alloca_once(builder, returns, zfill=True)
    packed = convention._get_arg_packer(signature.args).as_arguments(builder, args)
    counted = getattr(builder, "steps", steps)
    builder.store(builder.load(counted), steps)
    function = context.declare_function(builder.module, callee.fndesc)
    code = builder.call(function, [value, exception, *packed])
    builder.store(builder.load(steps), counted)
    status = convention._get_return_status(builder, code, builder.load(exception))
    return status, context.get_returned_value(builder, signature.return_type, builder.load(value))


def call_and_propagate(context: Any, builder: Any, callee: Any, args: Any) -> Any:
    status, value = call(context, builder, callee, args)
    with cgutils.if_unlikely(builder, status.is_error):
        code = status.code
        final = builder.icmp_signed(">", builder.srem(code, code.type(REASONS)), code.type(1))
        with builder.if_then(final):
            builder.ret(code)
        context.call_conv.return_status_propagate(builder, status)
    return imputils.fix_returning_optional(context, builder, callee.signature, status, value)
