"""Tables that can be switched between calls, without compiling anything.

Each is built by a function, from tables that were declared before it. To compiled code, a table
is a constant at a fixed address, so nothing may run while `switch` does.
"""

import ctypes
from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

from simulator.native import machine
from simulator.native.layout import ctype_of

Container = TypeVar("Container", bound=list[Any] | dict[Any, Any])

_switched: list[Callable[[Hashable], None]] = []
_current: list[Hashable] = [None]


def switch(key: Hashable) -> None:
    """Build every table anew, or as it was when it was last built under `key`."""
    _current[0] = key
    for refill in _switched:
        refill(key)


def switched(build: Callable[[], Container]) -> Container:
    """A list or a dict for Python alone, which is refilled in place."""
    container = build()
    built = {_current[0]: container.copy()}

    def refill(key: Hashable) -> None:
        if key not in built:
            built[key] = build()
        container.clear()
        (container.extend if isinstance(container, list) else container.update)(built[key])

    _switched.append(refill)
    return container


class Switched(list[int]):
    """A `Lookup` that is switched. Its length must stay the same."""

    def __init__(self, build: Callable[[], Iterable[int]], item: Any = int) -> None:
        super().__init__(build())
        self.symbol = f"seasim_table:{build.__module__}:{build.__code__.co_firstlineno}"
        self.memory = (ctype_of(item) * len(self))(*self)
        self._build, self._built = build, {_current[0]: (self.copy(), bytes(self.memory))}
        machine.define(self.symbol, ctypes.addressof(self.memory))
        _switched.append(self._refill)

    def _refill(self, key: Hashable) -> None:
        if key not in self._built:
            values = list(self._build())
            assert len(values) == len(self), self.symbol
            self._built[key] = values, bytes(type(self.memory)(*values))
        self[:], packed = self._built[key]
        ctypes.memmove(self.memory, packed, len(packed))
