"""Machine code for this processor, and loading it into the process."""

from functools import cache
from typing import Any, NamedTuple

import llvmlite.binding as llvm

from simulator.native.assembler import SYMBOL, new_target_machine, processor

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
    return " ".join([llvm.get_process_triple(), *processor()])


def define(symbol: str, address: int) -> None:
    """Let code that is loaded from now on refer to this address."""
    llvm.add_symbol(symbol, address)


def load(code: ObjectCode, callees: dict[str, int]) -> Loaded:
    for name, address in callees.items():
        define(CALLEE_PREFIX + name, address)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), new_target_machine(*processor()))
    engine.add_object_file(llvm.ObjectFileRef.from_data(code.binary))
    engine.finalize_object()
    return Loaded(engine.get_function_address(SYMBOL), engine)
