"""Machine code for this processor: making it from LLVM IR, and loading it into the process."""

from functools import cache
from typing import Any, NamedTuple

import llvmlite.binding as llvm

SYMBOL = "seasim_entry"
CALLEE_PREFIX = "seasim_callee:"


class ObjectCode(NamedTuple):
    binary: bytes
    callees: tuple[str, ...]  # the other entries that it calls


class Loaded(NamedTuple):
    address: int
    owner: Any  # the code lives as long as this does


@cache
def description() -> str:
    """Everything about this machine that compiled code depends on."""
    return " ".join([llvm.get_process_triple(), *_processor()])


def _processor() -> tuple[str, str]:
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot list them on some platforms
        features = ""
    return llvm.get_host_cpu_name(), features


def target_machine() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    cpu, features = _processor()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    relocation = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(cpu, features, opt=3, reloc=relocation, jit=True)


def optimise(module: Any) -> None:
    """Inline and optimise everything in `module`, leaving only `SYMBOL` visible."""
    for value in [*module.functions, *module.global_variables]:
        if not value.is_declaration and value.name != SYMBOL:
            value.linkage = "internal"
    options = llvm.create_pipeline_tuning_options(speed_level=3)
    options.slp_vectorization = False  # packing fields that were just stored stalls the loads
    options.loop_vectorization = False  # nearly every loop runs two to four times
    for _ in range(2):  # LLVM looks only so far back for a repeated load, and numba's IR is long
        builder = llvm.create_pass_builder(target_machine(), options)
        builder.getModulePassManager().run(module, builder)


def assemble(module: Any) -> ObjectCode:
    names = [function.name for function in module.functions]
    callees = tuple(n.removeprefix(CALLEE_PREFIX) for n in names if n.startswith(CALLEE_PREFIX))
    return ObjectCode(target_machine().emit_object(module), callees)


def define(symbol: str, address: int) -> None:
    """Let code that is loaded from now on refer to this address."""
    llvm.add_symbol(symbol, address)


def load(code: ObjectCode, callees: dict[str, int]) -> Loaded:
    for name, address in callees.items():
        define(CALLEE_PREFIX + name, address)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code.binary))
    engine.finalize_object()
    return Loaded(engine.get_function_address(SYMBOL), engine)
