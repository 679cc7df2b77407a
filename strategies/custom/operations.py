"""One operation of a user's function, once numba knows its types: is it Python's, and how large?"""

import operator
from collections.abc import Sequence
from typing import Any, NamedTuple

from numba import types

from strategies.custom.limits import PLAIN_PYTHON

_WHOLE = types.Integer | types.Boolean
_EQUALITIES = ("eq", "ne")
_KEYED = ("getitem", "setitem", "delitem", "contains", "get", "pop", "setdefault")
_ORDER_FREE = (
    *("len", "set", "bool", "truth", "not_", "contains", "eq", "ne", "lt", "le", "gt", "ge"),
    *("or_", "and_", "xor", "sub", "add", "discard", "remove", "clear", "copy", "update"),
    *("union", "intersection", "difference", "symmetric_difference"),
    *("intersection_update", "difference_update", "symmetric_difference_update"),
    *("issubset", "issuperset", "isdisjoint"),
)
_QUICK = ("len", "append", "getiter", "enumerate", "zip", "reversed", "iter", "bool", "not_")
_INDEXING = ("getitem", "setitem", "pop")
_COUNTS = {"eye": (0, 0), "identity": (0, 0), "linspace": (2,), "repeat": (0, 1)}
_COUNTS |= dict.fromkeys(("zeros", "ones", "empty", "full"), (0,))
_COUNTS |= dict.fromkeys(("ljust", "rjust", "center", "zfill"), (1,))
"""For functions that are told how much to allocate, the operands that multiply to that."""

SIZED = types.List | types.Array | types.RangeType | types.UnicodeType


def plain_type(type_: Any) -> Any:
    return types.unliteral(type_.type if isinstance(type_, types.Optional) else type_)


def narrows(given: Any, held: Any) -> bool:
    """Whether numba would convert a value so that it changes, as from 0.5 to 0."""
    given, held = plain_type(given), plain_type(held)
    if isinstance(given, types.BaseTuple) and isinstance(held, types.BaseTuple):
        return any(map(narrows, given, held))
    if isinstance(given, types.Float):
        return isinstance(held, _WHOLE)
    return isinstance(given, types.Integer) and isinstance(held, types.Boolean)


def storing_problem(given: Any, held: Any) -> str:
    if not narrows(given, held):
        return ""
    if isinstance(plain_type(held), types.Boolean):
        return "this was made with True or False, so holds no other numbers; start it with 0 or 1"
    return "this was made with whole numbers, so holds no fractions; start it with 0.0, not 0"


class Operation(NamedTuple):
    function: Any  # for a method, its name
    given: Sequence[Any]  # the types of the operands; a method's receiver is the first
    wanted: Sequence[Any]  # those that numba converts them to

    @property
    def name(self) -> str:
        return str(getattr(self.function, "__name__", self.function))

    def problem(self, in_any_order: bool) -> str:
        """Why it cannot be compiled to do what Python does, if it cannot."""
        if any(isinstance(type_, types.Set) for type_ in self.given):
            into_list = isinstance(self.given[0], types.List)
            if into_list or not (in_any_order or self.name in _ORDER_FREE):
                return "a set's order is not the same when compiled; go through sorted(the_set)"
        problems = [storing_problem(*pair) for pair in self._stored()]
        return next(filter(None, problems), self._type_problem())

    def _stored(self) -> list[tuple[Any, Any]]:
        """What is put in a collection, or looked up there, with the type that it has room for."""
        (holder, *others), name = self.given or [None], self.name
        if isinstance(holder, types.DictType) and name in _KEYED:
            slots = (holder.key_type, holder.value_type)[: 1 if name in ("get", "pop") else 2]
            return list(zip(others, slots, strict=False))
        if isinstance(holder, types.DictType) and name == "update":
            return [(other.keyvalue_type, holder.keyvalue_type) for other in others]
        if not isinstance(holder, types.List | types.Set) or self.function is operator.add:
            return []
        is_slice = name == "setitem" and isinstance(others[0], types.SliceType)
        if is_slice or name in ("extend", "iadd", "update"):
            return [(getattr(others[-1], "dtype", holder.dtype), holder.dtype)]
        is_searched = isinstance(holder, types.Set) and name in ("contains", "discard", "remove")
        is_stored = name in ("append", "insert", "setitem", "add")
        return [(others[-1], holder.dtype)] if is_stored or is_searched else []

    def _type_problem(self) -> str:
        given, name = self.given, self.name
        converted = list(zip(given, self.wanted, strict=False))
        if name == "setitem" and isinstance(given[0], types.Array):  # numpy cuts it short too
            converted.pop()
        if any(narrows(*pair) for pair in converted):
            return "this needs a whole number, not a fraction; use // or int()"
        if name in ("is_", "is_not") and any(isinstance(type_, types.Number) for type_ in given):
            return "" if types.none in given else "compare numbers with == or !=, not with `is`"
        if name == "invert" and given[0] == types.boolean:
            return "~True is -2; use `not`"
        if name in _EQUALITIES and any(isinstance(type_, types.List) for type_ in given):
            if any(isinstance(type_, types.BaseTuple) for type_ in given):
                return "this compares a list with a tuple; compare their items"
        elif name in ("str", "repr") and given and given[0] not in (types.int64, types.string):
            return f"compiled code can only make text of a whole number; {PLAIN_PYTHON}"
        return ""

    def costs(self) -> list[tuple[int, ...]]:
        """The steps that it takes: a sum of products of operands' sizes, by their positions."""
        given, name = self.given, self.name
        sized = [at for at, type_ in enumerate(given) if isinstance(type_, SIZED)]
        if name in _COUNTS:
            return [tuple(at for at in _COUNTS[name] if at < len(given))]
        if name == "arange":
            return [(at,) for at in range(len(given))]
        if (
            name in ("mul", "imul")
            and any(given[at].mutable or given[at] == types.string for at in sized)
            and not any(isinstance(t, types.Array) for t in given)
        ):
            return [(0, 1)]
        if name in _INDEXING and all(isinstance(t, _WHOLE | types.BaseTuple) for t in given[1:2]):
            return []
        if name in _QUICK or (name in (*_EQUALITIES, "contains") and not given[0].mutable):
            return []
        return [(at,) for at in sized]
