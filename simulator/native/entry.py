"""Entry points: functions compiled on first use, kept on disk, and called without the GIL."""

import ctypes
import importlib
import threading
from collections.abc import Callable
from functools import cached_property
from typing import Any, Generic, ParamSpec, get_type_hints

from simulator.native import cache, machine
from simulator.native.layout import ctype_of

Arguments = ParamSpec("Arguments")

RAISED = -(1 << 62)
"""What an entry returns when its code raises an exception."""

compile_listeners: list[Callable[[], None]] = []
"""Each is called before anything is compiled, so that a front end can explain the wait."""

_loading = threading.RLock()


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
                self._loaded = self._load()
        return self._loaded.address

    def __call__(self, *arguments: Arguments.args, **keywords: Arguments.kwargs) -> int:
        result: int = self._native(*arguments, **keywords)
        return result

    @cached_property
    def _native(self) -> Any:
        types = [t if t is ctypes.c_int64 else ctypes.POINTER(t) for t in self.argument_types]
        return ctypes.CFUNCTYPE(ctypes.c_int64, *types)(self.address)

    def _load(self) -> machine.Loaded:
        code = cache.read(self.name)
        if code is None:
            code = backend().compile_entry(self)
            cache.write(self.name, code)
        return machine.load(code, {name: _named(name).address for name in code.callees})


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
