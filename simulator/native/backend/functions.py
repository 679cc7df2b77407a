"""Kernels and struct methods in compiled code: each is typed and lowered once, on first use."""

import contextlib
import dis
import inspect
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any
from weakref import WeakKeyDictionary

from numba import typeof, types
from numba.core import cgutils, codegen, compiler, config, errors
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr
from numba.extending import lower_builtin, lower_getattr_generic

from simulator.native import layout
from simulator.native.backend import checked_calls, kernels
from simulator.native.backend.records import Ref, find_field, read_field, value_type

Function = Callable[..., Any]

checked: WeakKeyDictionary[Function, Any] = WeakKeyDictionary()
"""Users' functions, with the numba pipeline of each. They get bounds checks and a full runtime."""

failures: list[tuple[Function, Exception]] = []
"""What failed to compile, innermost first; numba buries these under its own messages."""


class _Unoptimised(codegen.JITCodeLibrary):
    """IR left as it was lowered. numba would optimise and assemble it again in every caller."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


def _has_loop(function: Function) -> bool:
    return any("BACKWARD" in step.opname for step in dis.get_instructions(function))


@contextlib.contextmanager
def _own_settings() -> Iterator[None]:
    """NUMBA_BOUNDSCHECK and the like are meant for the user's other code, and would break ours."""
    ours = {"BOUNDSCHECK": None, "DISABLE_JIT": 0, "DEBUGINFO_DEFAULT": 0}
    config.reload_config()
    theirs = {name: getattr(config, name) for name in ours}
    vars(config).update(ours)
    try:
        yield
    finally:
        vars(config).update(theirs)


@cache
@_own_settings()
def lowered(function: Function, args: tuple[Any, ...], returns: Any = None) -> Any:
    try:
        if function not in checked:
            return kernels.lower(function, args, returns)
        flags = compiler.Flags()
        flags.no_cpython_wrapper = flags.no_cfunc_wrapper = flags.no_compile = True
        flags.nrt = flags.boundscheck = True
        flags.forceinline = not _has_loop(function)  # copies of loops are slow to compile
        typing, target = cpu_target.typing_context, cpu_target.target_context
        library = _Unoptimised(target.codegen(), function.__name__)
        return compiler.compile_extra(
            typing, target, function, args, returns, flags, {}, library, checked[function]
        )
    except Exception as error:
        failures.append((function, error))
        raise


def _widened(type_: Any) -> Any:
    """One type for all integers, or each constant argument would get its own compilation."""
    return types.int64 if isinstance(type_, types.Integer) else types.unliteral(type_)


def _signature(function: Function, args: Any, keywords: Any) -> Any:
    declared = inspect.signature(function)
    try:
        given = declared.bind(*args, **keywords).arguments
    except TypeError as error:
        raise errors.TypingError(f"{function.__name__}(): {error}") from None
    parameters = declared.parameters.items()
    folded = (given[name] if name in given else typeof(p.default) for name, p in parameters)
    return lowered(function, tuple(map(_widened, folded))).signature.replace(pysig=declared)


def emit_call(function: Function, context: Any, builder: Any, arg_types: Any, args: Any) -> Any:
    result = lowered(function, tuple(arg_types))
    context.add_linking_libs([result.library])
    callee = context.declare_function(builder.module, result.fndesc)
    if hasattr(function, "rare"):
        callee.calling_convention = kernels.OUT_OF_LINE
    if function in checked or hasattr(builder, "steps"):
        context.active_code_library.may_raise = True
        return checked_calls.call_and_propagate(context, builder, result, args)
    if result.library.may_raise:
        return context.call_internal(builder, result.fndesc, result.signature, args)
    # Checking for an exception after every call would be much of the IR.
    returns, convention = result.signature.return_type, context.call_conv
    value = cgutils.alloca_once(builder, convention.get_return_type(returns).pointee)
    packed = convention._get_arg_packer(result.signature.args).as_arguments(builder, args)
    builder.call(callee, [value, callee.args[1].type(None), *packed])
    return context.get_returned_value(builder, returns, builder.load(value))


@cache
def _template(function: Function, receiver: Ref | None = None) -> Any:
    class Template(AbstractTemplate):
        key = staticmethod(function)

        def generic(self, args: Any, keywords: Any) -> Any:
            if receiver is None:
                return _signature(function, args, keywords)
            return _signature(function, (receiver, *args), keywords).as_method()

    _register_lowering(function)
    return Template


@cache
def _register_lowering(function: Function) -> None:
    lower_builtin(function, types.VarArg(types.Any))(
        lambda context, builder, sig, args: emit_call(function, context, builder, sig.args, args)
    )


@cache
def declare(function: Function) -> None:
    """Let compiled code call `function` by its global name."""
    cpu_target.typing_context.insert_global(function, types.Function(_template(function)))


def declare_kernels() -> None:
    for function in layout.kernels:
        declare(function)


@infer_getattr
class _Members(AttributeTemplate):
    key = Ref

    def generic_resolve(self, ref: Ref, name: str) -> Any:
        if field := find_field(ref, name):
            return value_type(field[0])
        member = getattr(ref.ctype, name, None)
        if isinstance(member, property) and member.fget:
            return lowered(member.fget, (ref,)).signature.return_type
        if inspect.isfunction(member):
            return types.BoundFunction(_template(member, ref), ref)
        return None


@lower_getattr_generic(Ref)
def _read_member(context: Any, builder: Any, ref: Ref, record: Any, name: str) -> Any:
    if find_field(ref, name):
        return read_field(context, builder, ref, record, name)
    return emit_call(getattr(ref.ctype, name).fget, context, builder, (ref,), [record])
