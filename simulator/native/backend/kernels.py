"""From one of our own functions to LLVM IR, by the few of numba's passes that such code needs.

numba would also optimise each function, link its callees into it, and track when each variable
dies. That takes most of its time, and `assembler` does what is needed of it once.
"""

import contextlib
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple

from llvmlite import binding
from numba import types
from numba.core import codegen, compiler, funcdesc, lowering, typed_passes, untyped_passes
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys
from numba.core.targetconfig import ConfigStack
from numba.core.typing import signature

from simulator.native import assembler

OUT_OF_LINE = "preserve_mostcc"
"""A `@rare` function saves the registers that it uses, so that its callers need not."""

_PASSES = (
    untyped_passes.GenericRewrites,
    untyped_passes.ReconstructSSA,
    typed_passes.NopythonTypeInference,
    typed_passes.PreLowerStripPhis,
)


class Library(codegen.CodeLibrary):
    """A function's IR as text, and the libraries that it calls."""

    def __init__(self, name: str, rare: bool = False) -> None:
        super().__init__(cpu_target.target_context.codegen(), name)
        self.rare, self.text = rare, ""
        self.callees: dict[Any, None] = {}
        self.may_raise = False

    def add_ir_module(self, module: Any) -> None:
        for function in module.functions:
            if self.rare and not function.is_declaration:
                function.calling_convention = OUT_OF_LINE
                function.attributes.add("noinline")
                function.attributes.add("cold")
        self.text = str(module)
        self.may_raise |= ".const.pickledata" in self.text  # how numba holds an exception

    def add_linking_library(self, library: Any) -> None:
        if library is not rtsys.library:  # our code allocates nothing
            self.callees[library] = None
            self.may_raise |= _may_raise(library)

    def texts(self) -> tuple[str, ...]:
        """Its own, and those of all that it calls."""
        return tuple(dict.fromkeys(_texts(self)))

    def _get_module_for_linking(self) -> binding.ModuleRef:
        """numba asks for this when a user's function calls one of ours."""
        return assembler.linked(self.texts())

    def finalize(self) -> None:
        pass

    get_function = get_llvm_str = get_asm_str = None


def _may_raise(library: Any) -> bool:
    return library.may_raise if isinstance(library, Library) else "pickledata" in _texts(library)[0]


@cache
def _texts(library: Any) -> tuple[str, ...]:
    if not isinstance(library, Library):  # numba's own, such as that of `min`, or a user's helper
        library._ensure_finalized()
        return (library.get_llvm_str(),)
    return library.text, *dict.fromkeys(text for other in library.callees for text in _texts(other))


class Lowered(NamedTuple):
    signature: Any
    fndesc: Any
    library: Library


@contextlib.contextmanager
def _remembering_arithmetic() -> Iterator[None]:
    """numba tries all of numpy's rules each time that it meets `a + b`."""
    resolve = types.Function.get_call_type

    def remembered(function: Any, context: Any, args: Any, keywords: Any) -> Any:
        if keywords or not all(isinstance(arg, types.Number | types.Boolean) for arg in args):
            return resolve(function, context, args, keywords)
        known = vars(function).setdefault("known_calls", {})
        if (key := tuple(args)) not in known:
            known[key] = resolve(function, context, args, keywords)
        return known[key]

    types.Function.get_call_type = remembered
    try:
        yield
    finally:
        types.Function.get_call_type = resolve


@_remembering_arithmetic()
def lower(function: Callable[..., Any], args: tuple[Any, ...], returns: Any) -> Lowered:
    flags, library = compiler.Flags(), Library(function.__name__, hasattr(function, "rare"))
    flags.nrt = flags.boundscheck = flags.debuginfo = False
    flags.error_model = "numpy"
    typing, target = cpu_target.typing_context, cpu_target.target_context
    state = compiler.Compiler(typing, target, library, args, returns, flags, {}).state
    with ConfigStack().enter(flags), state.targetctx.push_code_library(library):
        state.func_ir = compiler.run_frontend(function)
        state.func_id = state.func_ir.func_id
        for step in _PASSES:
            step().run_pass(state)
        description = funcdesc.PythonFunctionDescriptor.from_specialized_function(
            state.func_ir,
            state.typemap,
            state.return_type,
            state.calltypes,
            mangler=target.mangler,
            inline=not library.rare,
            noalias=False,
            abi_tags=(),
        )
        lowering.Lower(state.targetctx, library, description, state.func_ir, {}).lower()
    return Lowered(signature(state.return_type, *args), description, library)
