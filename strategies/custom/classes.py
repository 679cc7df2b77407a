"""Strategies that are given as classes, by the user's own script or notebook.

Unlike a file's, their constants and helpers may change between two experiments, and a cluster's
workers can neither import them nor read their source.
"""

import hashlib
import inspect
import pickle
import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from types import CodeType, FunctionType, ModuleType
from typing import Any

from simulator.errors import SeasimError
from strategies.contract import Strategy
from strategies.custom import places, syntax
from strategies.memory import Memory
from strategies.parameters import Parameter
from strategies.policies import function_of

_versions: dict[type, tuple[list[object], type[Strategy]]] = {}
_unpacked: dict[int, tuple[str, type[Strategy]]] = {}
_unpacking = threading.Lock()


def as_written(cls: type[Strategy]) -> type[Strategy]:
    """The user's class, if `cls` is a subclass that seasim made of it."""
    written: type[Strategy] = vars(cls).get("__written__", cls)
    return written


def as_it_stands(cls: type[Strategy]) -> type[Strategy]:
    """`cls`; or after a change to anything that it reads, a subclass, which is compiled anew."""
    cls = as_written(cls)
    if syntax.is_compiled(cls):
        state = list(_read_by(cls, set()))
    else:  # Python itself reads all but the parameters and the methods anew
        owned = [m for owner in syntax.users_classes(cls) for m in vars(owner).values()]
        state = [m for m in owned if isinstance(m, int | float | Parameter | FunctionType)]
    before, version = _versions.get(cls, (state, cls))
    if state != before:
        members = {"__module__": cls.__module__, "__doc__": cls.__doc__, "__written__": cls}
        version = type(cls.__name__, (cls,), members)
    _versions[cls] = state, version
    return version


def functions_in(cls: type[Strategy]) -> list[FunctionType]:
    """The user's methods and, if they are compiled, all of the user's that those may call."""
    methods = (function for _, _, function in syntax.users_methods(cls))
    reached = _read_by(cls, set()) if syntax.is_compiled(cls) else methods
    return [f for f in reached if isinstance(f, FunctionType) and syntax.is_users(f)]


def sources_in(cls: type[Strategy]) -> Iterator[str]:
    """The text of each of those. The script around them changes freely, say to call `resume`."""
    for function in functions_in(cls):
        with suppress(OSError):  # typed at a prompt
            yield inspect.getsource(function)


def _read_by(thing: Any, visited: set[int], names: tuple[str, ...] = ()) -> Iterator[object]:
    """The users' functions and the constants that compiling `thing` could build in."""
    thing = function_of(getattr(thing, "py_func", thing)) or thing
    parts: list[Any] = []
    if isinstance(thing, int | float | str | range | Parameter | Memory):
        yield repr(thing)
    elif hasattr(type(thing), "dtype"):  # numpy's arrays and numbers
        yield thing.dtype, thing.shape, hashlib.sha256(thing.tobytes()).digest()
    elif id(thing) not in visited:
        visited = visited | {id(thing)}
        yield thing if callable(thing) else type(thing)
        if isinstance(thing, list | tuple | set | frozenset | dict):
            parts = list(thing.items() if isinstance(thing, dict) else thing)
            yield len(parts)
        elif isinstance(thing, ModuleType):
            parts = [vars(thing)[name] for name in names if name in vars(thing)]
        elif isinstance(thing, type):
            owned = [vars(owner).items() for owner in syntax.users_classes(thing)]
            parts = [value for items in owned for name, value in items if name[-2:] != "__"]
        elif inspect.isfunction(thing) and syntax.is_users(thing):
            names = tuple(_names_in(thing.__code__))
            parts = [thing.__globals__[name] for name in names if name in thing.__globals__]
            parts += [cell.cell_contents for cell in thing.__closure__ or ()]
            parts += [thing.__defaults__, thing.__kwdefaults__]
    for part in parts:
        yield from _read_by(part, visited, names)


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in filter(inspect.iscode, code.co_consts):
        yield from _names_in(inner)


@dataclass(frozen=True)
class Packed:
    """A class as plain data, with the text of its functions, for a cluster's workers."""

    identity: int
    digest: str
    pickled: bytes = field(compare=False, repr=False)

    @classmethod
    def of(cls, strategy: type[Strategy]) -> "Packed":
        import cloudpickle

        files = {function: function.__code__.co_filename for function in functions_in(strategy)}
        texts = {file: syntax.text_of(function) for function, file in files.items()}
        try:
            pickled = cloudpickle.dumps((strategy, files, texts))
        except Exception as error:
            raise SeasimError(
                f"{strategy.__name__} cannot be sent to the workers ({places.summary(error)}); "
                "put it in a file of its own, and name that file"
            ) from None
        digest = hashlib.sha256(pickled).hexdigest()
        _unpacked[id(strategy)] = digest, strategy  # unpickled here, it would alter the original
        return cls(id(strategy), digest, pickled)

    @property
    def strategy(self) -> type[Strategy]:
        with _unpacking:
            if _unpacked.get(self.identity, [""])[0] != self.digest:
                strategy, files, texts = pickle.loads(self.pickled)
                for function, file in files.items():  # cloudpickle drops the names of files
                    function.__code__ = function.__code__.replace(co_filename=file)
                    places.remember(file, texts[file])
                _unpacked[self.identity] = self.digest, as_it_stands(strategy)
            return _unpacked[self.identity][1]
