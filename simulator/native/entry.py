"""Entry points: functions compiled on first use, kept on disk, and called without the GIL."""

import ctypes
import importlib
import re
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import Any, Generic, ParamSpec, get_type_hints

from simulator.native import assembler, cache, machine
from simulator.native.layout import ctype_of

Arguments = ParamSpec("Arguments")

RAISED = -(1 << 62)
"""What an entry returns when its code raises an exception."""

compile_listeners: list[Callable[[], None]] = []
"""Each is called before anything is compiled, so that a front end can explain the wait."""

_ASSEMBLERS = 2  # the second takes over numba's core once all the IR is written
_loading = threading.RLock()
_code: dict[str, machine.ObjectCode] = {}  # of the entries that are ready to be loaded
_CALLEE = re.compile(f'@"{machine.CALLEE_PREFIX}([^"]*)"')


class Entry(Generic[Arguments]):
    """A function of integers and structs that returns an integer, as machine code."""

    def __init__(
        self, function: Callable[Arguments, int], argument_types: tuple[Any, ...], name: str
    ) -> None:
        self.function = function
        self.argument_types = argument_types
        self.name = name
        self._loaded: machine.Loaded | None = None

    @property
    def address(self) -> int:
        with _loading:
            if self._loaded is None:
                prepare([self])
                code = _code.pop(self.name)
                self._loaded = machine.load(code, {n: _named(n).address for n in code.callees})
        return self._loaded.address

    def __call__(self, *arguments: Arguments.args, **keywords: Arguments.kwargs) -> int:
        result: int = self._native(*arguments, **keywords)
        return result

    @cached_property
    def _native(self) -> Any:
        types = [t if t is ctypes.c_int64 else ctypes.POINTER(t) for t in self.argument_types]
        return ctypes.CFUNCTYPE(ctypes.c_int64, *types)(self.address)


def prepare(entries: Iterable[Entry[...]]) -> None:
    """Read or compile these entries and all that they call. Compiling many at once is quicker."""
    waiting, started = list(entries), {}
    with _loading, ThreadPoolExecutor(_ASSEMBLERS, "assembler") as background:
        for one in waiting:
            if one._loaded or one.name in _code or one.name in started:
                continue
            if code := cache.read(one.name):
                _code[one.name], callees = code, code.callees
            else:
                texts = backend().ir_of(one)
                callees = tuple(dict.fromkeys(_CALLEE.findall("".join(texts))))
                started[one.name] = background.submit(_assemble, one.name, texts, callees)
            waiting += map(_named, callees)
        _code.update((name, future.result()) for name, future in started.items())


def _assemble(name: str, texts: tuple[str, ...], callees: tuple[str, ...]) -> machine.ObjectCode:
    code = machine.ObjectCode(assembler.in_background(texts), callees)
    cache.write(name, code)
    return code


def entry(function: Callable[Arguments, int]) -> Entry[Arguments]:
    """Compile `function` for the types that annotate it. Compiled code may call it too."""
    hints = get_type_hints(function)
    types = tuple(ctype_of(hint) for name, hint in hints.items() if name != "return")
    return Entry(function, types, f"{function.__module__}:{function.__qualname__}")


def backend() -> Any:
    """The compiler. Importing it takes a second, so it is left until something needs compiling."""
    for listener in compile_listeners:
        listener()
    return importlib.import_module("simulator.native.backend.compiler")


def _named(name: str) -> Entry[...]:
    module, function = name.split(":")
    found: Entry[...] = getattr(importlib.import_module(module), function)
    return found
