"""Declarations shared by Python and compiled code: records, rows, enums, tables and kernels."""

import ctypes
import enum
import inspect
from collections.abc import Callable, Iterator
from typing import Annotated, Any, Protocol, TypeVar, get_args, get_origin, get_type_hints

Item = TypeVar("Item")
Function = TypeVar("Function", bound=Callable[..., Any])
Record = TypeVar("Record", bound="Struct")

Byte = Annotated[int, ctypes.c_int8]
Short = Annotated[int, ctypes.c_int16]
Single = Annotated[float, ctypes.c_float]
POINTER = "pointer"
"""`Annotated[Other, POINTER]` refers to a struct instead of containing it."""

kernels: list[Callable[..., Any]] = []


def kernel(function: Function) -> Function:
    """Let compiled code call `function`. It is inlined there, and is still plain Python here."""
    kernels.append(function)
    return function


def rare(function: Function) -> Function:
    """Keep a kernel or method out of line, so that it does not crowd the usual path."""
    function.rare = True  # type: ignore[attr-defined]
    return function


class Row(Protocol[Item]):
    """A fixed-size array field: `Annotated[Row[Row[int]], 4, 10]` is four rows of ten."""

    def __getitem__(self, index: int) -> Item: ...
    def __setitem__(self, index: int, value: Item) -> None: ...
    def __iter__(self) -> Iterator[Item]: ...
    def __len__(self) -> int: ...


class Struct(ctypes.Structure):
    """A C record, passed by pointer. Its methods and properties are kernels."""


def struct(cls: type[Record]) -> type[Record]:
    """Lay out the annotated fields of a `Struct` subclass."""
    hints = get_type_hints(cls, localns={cls.__name__: cls}, include_extras=True)
    fields = []
    for name in inspect.get_annotations(cls):
        ctype = ctype_of(hints[name])
        if issubclass(ctype, ctypes._Pointer):
            setattr(cls, name, _dereferencing(pointer_field(name)))
            fields.append((pointer_field(name), ctype))
        else:
            fields.append((name, ctype))
    cls._fields_ = fields
    return cls


def pointer_field(name: str) -> str:
    return f"{name}_pointer"


def _dereferencing(field: str) -> property:
    return property(
        lambda record: getattr(record, field).contents,
        lambda record, target: setattr(record, field, ctypes.pointer(target)),
    )


def ctype_of(hint: Any, lengths: tuple[int, ...] = ()) -> Any:
    if get_origin(hint) is Annotated:
        base, *extras = get_args(hint)
        if extras == [POINTER]:
            return ctypes.POINTER(base)
        return ctype_of(base, tuple(extras)) if get_origin(base) is Row else extras[0]
    if get_origin(hint) is Row:
        return ctype_of(get_args(hint)[0], lengths[1:]) * lengths[0]
    return {int: ctypes.c_int64, bool: ctypes.c_int64, float: ctypes.c_double}.get(hint, hint)


class CodeType(enum.EnumType):
    """The type of `Code` enums, by which the compiler recognises them."""


class Code(enum.IntEnum, metaclass=CodeType):
    """An enum whose members are plain integers in compiled code."""

    @property
    def label(self) -> str:
        """The spelling that users see: `LAST_CHANCE` is `last-chance`."""
        return self.name.lower().replace("_", "-")


class Lookup(tuple[int, ...]):
    """A constant table that compiled code indexes without a bounds check."""
