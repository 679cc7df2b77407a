"""From LLVM IR to machine code for this processor.

Run as a program, it serves `in_background`, so that LLVM works on other cores while numba works
on one. It imports nothing of ours, so that it starts at once.
"""

import atexit
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Sequence
from functools import cache
from typing import Any

import llvmlite.binding as llvm

SYMBOL = "seasim_entry"


@cache
def processor() -> tuple[str, str]:
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot list them on some platforms
        features = ""
    return llvm.get_host_cpu_name(), features


def new_target_machine(cpu: str, features: str) -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    relocation = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(cpu, features, opt=3, reloc=relocation, jit=True)


@cache
def _machine() -> Any:
    return new_target_machine(*processor())


def _pass_builder() -> Any:
    options = llvm.create_pipeline_tuning_options(speed_level=3)
    options.slp_vectorization = False  # packing fields that were just stored stalls the loads
    options.loop_vectorization = False  # nearly every loop runs two to four times
    return llvm.create_pass_builder(_machine(), options)


@cache
def _tidied(text: str) -> Any:
    """One function, without the stack slot that numba gives each variable."""
    module = llvm.parse_assembly(text)
    module.data_layout = str(_machine().target_data)
    passes = llvm.create_new_module_pass_manager()
    passes.add_sroa_pass()
    passes.add_simplify_cfg_pass()
    passes.run(module, _pass_builder())
    for function in module.functions:
        if not function.is_declaration and function.linkage == llvm.Linkage.external:
            function.linkage = "linkonce_odr"  # several callers may bring it
    return module


def linked(texts: Sequence[str]) -> Any:
    module = _tidied(texts[0]).clone()
    for text in texts[1:]:
        module.link_in(_tidied(text), preserve=True)
    return module


def optimised(texts: Sequence[str]) -> Any:
    """An entry with everything inlined, which is also the thing to read when tuning."""
    module = linked(texts)
    for value in [*module.functions, *module.global_variables]:
        if not value.is_declaration:
            value.linkage = "external" if value.name == SYMBOL else "internal"
    for _ in range(2):  # LLVM looks only so far back for a repeated load, and numba's IR is long
        builder = _pass_builder()
        builder.getModulePassManager().run(module, builder)
    return module


@cache
def _server(process: int, thread: str) -> Any:
    """One for each asker, since no two may share the pipes, even after a fork."""
    # Ctrl-C reaches it too, and then it has nothing to say.
    command, pipe = [sys.executable, "-P", __file__], subprocess.PIPE
    server = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
    atexit.register(server.communicate)
    atexit.register(server.kill)
    return server


def in_background(texts: Sequence[str]) -> bytes:
    """An entry's object file. Threads of different names may ask at once."""
    server = _server(os.getpid(), threading.current_thread().name)
    try:
        pickle.dump(texts, server.stdin)
        server.stdin.flush()
        return bytes(pickle.load(server.stdout))
    except (OSError, EOFError, pickle.UnpicklingError):  # it was stopped, or LLVM has an error
        _server.cache_clear()
        return _assembled(texts)


def _assembled(texts: Sequence[str]) -> bytes:
    return bytes(_machine().emit_object(optimised(texts)))


if __name__ == "__main__":
    while True:  # until there is no more to read
        pickle.dump(_assembled(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
        sys.stdout.flush()
