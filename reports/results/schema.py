"""Results as dataclasses, and how those are written as JSON and read back.

| A field | In JSON |
|---|---|
| `x: Estimate` | `x`, and its interval as `x_ci95` |
| `x: Main` | `x`, and its interval as `ci95` |
| `x: Inline[Part]` | The keys of `Part`, beside its parent's; a dict has all the undeclared keys |
| `x: ... = None` | Left out while it is None |
"""

from collections.abc import Mapping
from dataclasses import MISSING, dataclass, fields
from types import UnionType
from typing import (
    Annotated,
    Any,
    ClassVar,
    NamedTuple,
    Self,
    TypeVar,
    Union,
    dataclass_transform,
    get_args,
    get_origin,
)

from reports.results.estimate import Estimate

_Part = TypeVar("_Part")
INLINE = "inline"
Main = Annotated[Estimate, "ci95"]
Inline = Annotated[_Part, INLINE]


@dataclass_transform(kw_only_default=True)
class Schema:
    """A result, or a part of one. Each subclass is a dataclass."""

    _fields: ClassVar[list["_Declared"]]

    def __init_subclass__(cls) -> None:
        declared = fields(dataclass(cls, kw_only=True))  # type: ignore[arg-type]
        cls._fields = [_Declared(f.name, *unwrapped(f.type), f.default) for f in declared]

    def flat(self) -> dict[str, Any]:
        """The fields by name, with those of inline parts among them."""
        found = {}
        for name, _, mark, _ in self._fields:
            value = getattr(self, name)
            if mark != INLINE:
                found[name] = value
            elif value is not None:
                found |= value.flat() if isinstance(value, Schema) else value
        return found

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {}
        for name, kind, mark, default in self._fields:
            value = getattr(self, name)
            if value is None and default is None:
                continue
            if kind is Estimate:
                data |= value.fields(name, mark)
            else:
                data |= _written(value) if mark == INLINE else {name: _written(value)}
        return data

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        values: dict[str, Any] = {}
        for name, kind, mark, default in cls._fields:
            if mark == INLINE and not _is_schema(kind):
                declared = cls.json_keys()
                values[name] = {key: value for key, value in data.items() if key not in declared}
            elif mark == INLINE:
                if default is MISSING or kind._fields[0].name in data:
                    values[name] = kind.from_json(data)
            elif name in data:
                is_estimate = kind is Estimate
                values[name] = (
                    Estimate.of(data, name, mark) if is_estimate else _read(kind, data[name])
                )
        return cls(**values)

    @classmethod
    def json_keys(cls) -> set[str]:
        """Those that its fields may take."""
        keys = {"ci95"}
        for name, kind, mark, _ in cls._fields:
            if mark != INLINE:
                keys |= {name, f"{name}_ci95"}
            elif _is_schema(kind):
                keys |= kind.json_keys()
        return keys


class _Declared(NamedTuple):
    name: str
    kind: Any
    mark: str | None
    default: object


def unwrapped(kind: Any, mark: str | None = None) -> tuple[Any, str | None]:
    """A type without `Annotated` and `| None`, and what it was annotated with."""
    if get_origin(kind) is Annotated:
        return unwrapped(*get_args(kind))
    if get_origin(kind) in (Union, UnionType):
        return unwrapped(get_args(kind)[0], mark)
    return kind, mark


def _is_schema(kind: Any) -> bool:
    return hasattr(kind, "from_json")


def _written(value: Any) -> Any:
    if isinstance(value, list):
        return [_written(item) for item in value]
    if isinstance(value, dict):
        return {key: _written(item) for key, item in value.items()}
    return value.to_json() if isinstance(value, Schema) else value


def _read(kind: Any, value: Any) -> Any:
    if value is None or isinstance(value, str | int | float):
        return value
    if get_origin(kind) is list:
        return [_read(get_args(kind)[0], item) for item in value]
    if get_origin(kind) is dict:
        return {key: _read(get_args(kind)[1], item) for key, item in value.items()}
    return kind.from_json(value) if _is_schema(kind) else value
