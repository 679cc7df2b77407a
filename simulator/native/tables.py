"""Tables that can be switched between calls, without compiling anything.

Each is built by a function, from tables that were declared before it. To compiled code, a table
is a constant at a fixed address, so threads hold the key that they need, and wait for their turn.
"""

import ctypes
import threading
from collections.abc import Callable, Hashable, Iterable
from functools import wraps
from typing import Any, TypeVar, cast

from simulator.native import machine
from simulator.native.layout import Function, ctype_of

Container = TypeVar("Container", bound=list[Any] | dict[Any, Any])

_switched: list[Callable[[Hashable], None]] = []
_current: list[Hashable] = [None]
_held: dict[int, Hashable] = {}  # by thread
_waiting: list[Hashable] = []
_lock = threading.RLock()
_released = threading.Condition(_lock)


def begin_with(key: Hashable) -> None:
    _current[0] = key


def current_key() -> Any:
    return _current[0]


class Held:
    """Within it, the tables are those of `key`. They stay so afterwards, until others are needed.

    It sets aside whatever its thread held. With None it holds nothing, to wait for other threads.
    """

    __slots__ = "_before", "_key"

    def __init__(self, key: Hashable) -> None:
        self._key = key

    def __enter__(self) -> None:
        self._before = _hold(self._key)

    def __exit__(self, *_: object) -> None:
        _hold(self._before)


def _hold(key: Hashable) -> Hashable:
    thread = threading.get_ident()
    with _lock:
        before = _held.pop(thread, None)
        if _waiting:
            _released.notify_all()
        if key is not None:
            if key is not _current[0]:
                _switch(key)
            _held[thread] = key
        return before


def _switch(key: Hashable) -> None:
    """Build every table anew, or as it was when it was last built under `key`."""
    _waiting.append(key)
    try:
        _released.wait_for(lambda: key == _current[0] or not _held)
    finally:
        _waiting.remove(key)
    same, _current[0] = key == _current[0], key
    try:
        for refill in () if same else _switched:
            refill(key)
    except BaseException:  # after Ctrl-C, the tables are nobody's
        _current[0] = None
        raise


def with_own_cards(method: Function) -> Function:
    """For a method of an object that keeps the key that it needs as `_cards`."""

    @wraps(method)
    def held(self: Any, *args: Any, **keywords: Any) -> Any:
        before = _hold(self._cards)
        try:
            return method(self, *args, **keywords)
        finally:
            _hold(before)

    return cast(Function, held)


def until_switched(cached: Function) -> Function:
    """For a function with an `lru_cache`, whose answers depend on the tables."""
    _switched.append(lambda _: cast(Any, cached).cache_clear())
    return cached


def switched(build: Callable[[], Container]) -> Container:
    """A list or a dict for Python alone, which is refilled in place."""

    def refill(key: Hashable) -> None:
        if key not in built:
            built[key] = build()
        container.clear()
        (container.extend if isinstance(container, list) else container.update)(built[key])

    with _lock:
        container = build()
        built = {_current[0]: container.copy()}
        _switched.append(refill)
    return container


class Switched(list[int]):
    """A `Lookup` that is switched. Its length must stay the same."""

    def __init__(self, build: Callable[[], Iterable[int]], item: Any = int) -> None:
        with _lock:
            super().__init__(build())
            self.memory = (ctype_of(item) * len(self))(*self)
            self._build, self._built = build, {_current[0]: (self.copy(), bytes(self.memory))}
            _switched.append(self._refill)
        self.symbol = f"seasim_table:{build.__module__}:{build.__code__.co_firstlineno}"
        machine.define(self.symbol, ctypes.addressof(self.memory))

    def _refill(self, key: Hashable) -> None:
        if key not in self._built:
            values = list(self._build())
            assert len(values) == len(self), self.symbol
            self._built[key] = values, bytes(type(self.memory)(*values))
        self[:], packed = self._built[key]
        ctypes.memmove(self.memory, packed, len(packed))
