"""Looking inside experiments and jobs: for their strategies, and for a key that identifies them."""

import dataclasses
import hashlib
import json
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from seasim.running.stored_names import fields_of, name_of
from simulator.rules import Rules
from strategies.catalog import Contender
from strategies.custom.classes import sources_in

Found = TypeVar("Found")


def digest(data: Any) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:32]


def _fields(record: Any) -> dict[str, Any]:
    return {field.name: getattr(record, field.name) for field in dataclasses.fields(record)}


def key_of(job: Any) -> str:
    """The same for equal jobs, in any process, and whatever the code of built-in strategies."""
    return digest(_identity(job))


def _identity(value: Any) -> Any:
    if isinstance(value, Contender):  # not by the paths of its files, which may move
        return [value.spec, [file.digest for file in value.files], class_hash(value)]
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


def class_hash(contender: Contender) -> str:
    """Of a strategy that was given as a class, and so has no files."""
    return digest([*sources_in(contender.cls)]) if isinstance(contender.origin, type) else ""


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


def rules_in(value: Any) -> Rules:
    """The first, of an experiment that has several."""
    return next(found_in(value, Rules), Rules())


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
