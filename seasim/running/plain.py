"""Experiments and jobs as JSON data, from their dataclass fields."""

import dataclasses
import hashlib
import json
import sys
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from seasim.running.errors import Outdated
from seasim.running.stored_names import class_named, fields_of, name_of
from simulator.errors import SeasimError
from simulator.rules import Rules
from strategies.catalog import Contender, resolve
from strategies.custom.syntax import text_of_class

Found = TypeVar("Found")


def digest(data: Any) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:32]


def _fields(record: Any) -> dict[str, Any]:
    return {field.name: getattr(record, field.name) for field in dataclasses.fields(record)}


def store(record: Any) -> dict[str, Any]:
    """The fields of a dataclass, for `restore`."""
    return {name: _stored(getattr(record, f.name)) for name, f in fields_of(record).items()}


def _stored(value: Any) -> Any:
    if isinstance(value, Contender):
        stored = {"strategy": value.to_dict(), "revision": value.revision}
        if isinstance(value.origin, type):
            stored |= {"defined_in": value.origin.__module__, "text": _class_hash(value)}
        return stored
    if isinstance(value, Rules):
        return {"rules": value.to_dict()}
    if dataclasses.is_dataclass(value):
        return {"class": name_of(type(value)), "fields": store(value)}
    if isinstance(value, tuple | list):
        return [_stored(item) for item in value]
    if isinstance(value, dict):
        return {"items": _stored(list(value.items()))}
    return {"bytes": value.hex()} if isinstance(value, bytes) else value


def restore(cls: Any, fields: dict[str, Any]) -> Any:
    known = fields_of(cls)
    return cls(**{known[name].name: _restored(data) for name, data in fields.items()})


def _restored(data: Any) -> Any:
    match data:
        case {"strategy": strategy, "defined_in": module}:
            return _unchanged(_from_class(strategy["spec"], module), data)
        case {"strategy": strategy}:
            return _unchanged(Contender.from_dict(strategy), data)
        case {"rules": rules}:
            return Rules(**rules)
        case {"class": name, "fields": fields}:
            return restore(class_named(name), fields)
        case {"items": items}:
            return dict(_restored(items))
        case {"bytes": text}:
            return bytes.fromhex(text)
        case list():
            return tuple(map(_restored, data))
    return data


def _from_class(spec: str, module: str) -> Contender:
    """A strategy that was given as a class can be found only where it is defined again."""
    name, _, settings = spec.partition(":")
    cls = getattr(sys.modules.get(module), name, None)
    if not isinstance(cls, type):
        raise SeasimError(f"{name} is a class in {module}; define it, then call seasim.resume")
    return resolve(cls).with_values(dict(s.split("=") for s in settings.split(",") if s))


def _unchanged(contender: Contender, stored: dict[str, Any]) -> Contender:
    if contender.revision != stored.get("revision", 1):
        raise Outdated(f"{contender.label} plays differently now")
    if stored.get("text") not in (None, _class_hash(contender)):
        raise SeasimError(f"{contender.name} was edited; restore it, or start a new experiment")
    for name, value in contender.settings.items():
        if (before := stored["strategy"]["parameters"].get(name, value)) != value:
            raise Outdated(f"{name} of {contender.label} has changed from {before} to {value}")
    return contender


def key_of(job: Any) -> str:
    """The same for equal jobs, in any process, and whatever the code of built-in strategies."""
    return digest(_identity(job))


def _identity(value: Any) -> Any:
    if isinstance(value, Contender):  # not by the paths of its files, which may move
        return [value.spec, [file.digest for file in value.files], _class_hash(value)]
    if dataclasses.is_dataclass(value):
        # Leaving out defaults lets a later version add a field and still find its jobs.
        fields = {
            name: _identity(item)
            for name, field in fields_of(value).items()
            if field.compare and (item := getattr(value, field.name)) != field.default
        }
        return [name_of(type(value)), fields]
    if isinstance(value, tuple | list):
        return [_identity(item) for item in value]
    if isinstance(value, frozenset):
        return sorted(map(key_of, value))
    return value if isinstance(value, int | float | str | None) else repr(value)


def _class_hash(contender: Contender) -> str:
    return digest(text_of_class(contender.cls)) if isinstance(contender.origin, type) else ""


def found_in(value: Any, kind: type[Found]) -> Iterator[Found]:
    """Everything of one kind in an experiment or a job."""
    if isinstance(value, kind):
        yield value
    elif isinstance(value, tuple | list):
        for item in value:
            yield from found_in(item, kind)
    elif dataclasses.is_dataclass(value):
        yield from found_in(list(_fields(value).values()), kind)


def contenders_in(value: Any) -> Iterator[Contender]:
    return found_in(value, Contender)


def with_contenders(value: Any, change: Callable[[Contender], Contender]) -> Any:
    """An experiment or a job, with `change` made to every strategy in it."""
    if isinstance(value, Contender):
        return change(value)
    if next(contenders_in(value), None) is None:
        return value
    if isinstance(value, tuple | list):
        return type(value)(with_contenders(item, change) for item in value)
    changed = {name: with_contenders(item, change) for name, item in _fields(value).items()}
    return dataclasses.replace(value, **changed)
