"""From a Python function to machine code that follows the C calling convention."""

import contextlib
import dis
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.compiler_lock import global_compiler_lock
from numba.core.interpreter import Interpreter
from numba.core.registry import cpu_target
from numba.extending import typeof_impl

from simulator.native import machine
from simulator.native.assembler import SYMBOL
from simulator.native.backend import (  # noqa: F401
    checked_calls,
    functions,
    instructions,
    kernels,
    rows,
    vectors,
)
from simulator.native.backend.functions import Function
from simulator.native.backend.records import WORD, value_type
from simulator.native.entry import RAISED, Entry


class CompileError(Exception):
    """numba refused `function`; `__cause__` says why."""

    def __init__(self, function: Function) -> None:
        super().__init__(f"cannot compile {function.__qualname__}")
        self.function = function


_declared: dict[Entry[...], Any] = {}


@typeof_impl.register(Entry)
def _typeof_entry(entry: Entry[...], _: Any) -> Any:
    """One entry calls another by symbol, so that the callee is compiled only once."""
    if entry not in _declared:

        def stand_in() -> None: ...

        @instructions.instruction(stand_in, types.int64(*map(value_type, entry.argument_types)))
        def emit(builder: Any, _: Any, *args: Any) -> Any:
            prototype = ir.FunctionType(WORD, [arg.type for arg in args])
            symbol = machine.CALLEE_PREFIX + entry.name
            callee = cgutils.get_or_insert_function(builder.module, prototype, symbol)
            return builder.call(callee, args)

        cpu_target.typing_context.refresh()
        _declared[entry] = cpu_target.typing_context.resolve_value_type(stand_in)
    return _declared[entry]


def ir_of(entry: Entry[...]) -> tuple[str, ...]:
    """An entry's function and all that it inlines, for `assembler`."""
    with global_compiler_lock:
        library = kernels.Library(entry.name)
        _wrap(entry.function, entry.argument_types, library, SYMBOL)
        return library.texts()


@contextlib.contextmanager
def _keeping_temporaries() -> Iterator[None]:
    """numba shortens `$1 = f(); x = $1` to `x = f()`, even where `x := f()` needs `$1` again."""
    shorten = Interpreter._remove_unused_temporaries

    def shorten_if_safe(interpreter: Any) -> None:
        names = [step.opname for step in dis.get_instructions(interpreter.func_id.code)]
        if not any(one == "COPY" and "STORE" in other for one, other in pairwise(names)):
            shorten(interpreter)

    Interpreter._remove_unused_temporaries = shorten_if_safe
    try:
        yield
    finally:
        Interpreter._remove_unused_temporaries = shorten


def compile_checked(
    function: Function, argument_types: tuple[Any, ...], helpers: Iterable[Function], pipeline: Any
) -> machine.Loaded:
    """Compile a user's function, and the `helpers` that it may call, with every check on.

    When it fails, it returns RAISED plus its status code.
    """
    with global_compiler_lock, _keeping_temporaries():
        for helper in {function, *helpers}:
            functions.checked[helper] = pipeline
            functions.declare(helper)
        functions.failures.clear()
        library = cpu_target.target_context.codegen().create_library(function.__name__)
        symbol = f"{SYMBOL}_{id(function)}_{id(argument_types[0])}"
        try:
            _wrap(function, argument_types, library, symbol)
        except Exception as error:
            failures = [pair for pair in functions.failures if pair[0] in functions.checked]
            culprit, cause = failures[0] if failures else (function, error)
            raise CompileError(culprit) from cause
        return machine.Loaded(library.get_pointer_to_function(symbol), library)


def _wrap(function: Function, argument_types: tuple[Any, ...], library: Any, symbol: str) -> None:
    """Fill `library` with a C function `symbol` that returns what `function` does, or RAISED."""
    context = cpu_target.target_context
    context.refresh()
    cpu_target.typing_context.refresh()
    functions.declare_kernels()
    arg_types = tuple(map(value_type, argument_types))
    result = functions.lowered(function, arg_types, types.int64)
    module = library.create_ir_module(symbol)
    prototype = ir.FunctionType(WORD, [context.get_value_type(type_) for type_ in arg_types])
    wrapper = ir.Function(module, prototype, symbol)
    builder = ir.IRBuilder(wrapper.append_basic_block())
    status, value = checked_calls.call(context, builder, result, wrapper.args)
    raised = WORD(RAISED)
    if function in functions.checked:
        raised = builder.add(raised, builder.zext(status.code, WORD))
    builder.ret(builder.select(status.is_error, raised, value))
    library.add_ir_module(module)
    library.add_linking_library(result.library)
    library.finalize()
