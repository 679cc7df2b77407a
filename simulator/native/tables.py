"""Tables that can be switched between calls, without compiling anything.

Each is built by a function, from tables that were declared before it. To compiled code, a table
is a constant at a fixed address, so threads hold the key that they need, and wait for their turn.
"""

import ctypes
import time
from collections.abc import Callable, Hashable, Iterable
from functools import wraps
from threading import Condition, RLock, get_ident
from typing import Any, TypeVar, cast

from simulator.native import machine
from simulator.native.layout import Function, ctype_of

Container = TypeVar("Container", bound=list[Any] | dict[Any, Any])

_switched: list[Callable[[Hashable], None]] = []
_current: list[Hashable] = [None]
_held: dict[int, Hashable] = {}  # by thread
_waiting: list[Hashable] = []
_brief_calls: list[Hashable] = []
_lock = RLock()
_released = Condition(_lock)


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
    """It takes no lock as a rule: a thread that comes to switch after the check sees this hold."""
    thread = get_ident()
    before = _held.get(thread)
    if key is None:
        _held.pop(thread, None)
    else:
        _held[thread] = key
    if _waiting or (key is not None and key is not _current[0]):
        _take_turn(key, thread)
    return before


def _take_turn(key: Hashable, thread: int) -> None:
    with _lock:
        _held.pop(thread, None)
        _released.notify_all()
        if key is not None:
            _waiting.append(key)
            try:
                _released.wait_for(lambda: key == _current[0] or not _held)
                while _brief_calls:
                    time.sleep(0.001)
                _switch(key)
                _held[thread] = key
            finally:
                _waiting.remove(key)


def _switch(key: Hashable) -> None:
    """Build every table anew, or as it was when it was last built under `key`."""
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


def briefly(key: Hashable, function: Callable[..., int], *args: Any) -> int:
    """A cheaper `Held`, around a quick call that holds nothing itself."""
    _brief_calls.append(key)
    try:
        if not _waiting and key is _current[0]:
            return function(*args)
    finally:
        _brief_calls.pop()
    with Held(key):
        return function(*args)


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
