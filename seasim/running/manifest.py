"""The manifest of a run folder: which experiment it holds, and how far that has got."""

import dataclasses
import sys
from itertools import product
from pathlib import Path
from typing import Any

from seasim.running.contents import class_hash, contenders_in, digest
from seasim.running.files import MANIFEST, RESULT, command_for, read_json
from seasim.running.result import heading
from seasim.running.stored_names import REVISIONS, class_named, fields_of, name_of
from seasim.version import __version__
from simulator.errors import SeasimError
from simulator.rules import Rules
from strategies.catalog import Contender, resolve
from strategies.policies import is_ours

MANIFEST_FORMAT = 1


class _Outdated(SeasimError):
    """New matches would not be like the stored ones."""


def describe(experiment: object, command: str, kind: str) -> dict[str, Any]:
    fields = store(experiment)
    return {
        **heading(kind),
        "command": command,
        "format": MANIFEST_FORMAT,
        "revision": REVISIONS.get(kind, 1),
        "follows_rules": True,
        "experiment": fields,
        "checksum": digest(fields),
    }


def experiment_in(folder: Path) -> Any:
    if not (folder / MANIFEST).exists():
        raise SeasimError(f"{folder} has no {MANIFEST}, so it cannot be resumed; run it again")
    manifest = read_json(folder / MANIFEST, MANIFEST_FORMAT)
    kind, version = manifest["kind"], f"{manifest['version']:.20}"
    if digest(manifest.get("experiment")) != manifest.get("checksum"):
        raise SeasimError(f"{folder / MANIFEST} was edited or damaged; restore it, or run again")
    try:
        cls = class_named(kind)
        if manifest.get("revision", 1) != REVISIONS.get(kind, 1):
            raise _Outdated(f"`seasim {kind}` measures differently now")
        experiment = restore(cls, manifest["experiment"])
        if not manifest.get("follows_rules"):
            _check_calls(experiment)
        return experiment
    except _Outdated as error:
        fix = "start a new run"
        if (folder / RESULT).exists():
            fix += f", or draw this one with: {command_for('report', folder)}"
        raise SeasimError(f"cannot resume {folder} from seasim {version}: {error}; {fix}") from None
    except SeasimError as error:
        raise SeasimError(f"cannot resume {folder}: {error}") from None
    except (AttributeError, LookupError, TypeError, ValueError):
        raise SeasimError(
            f"seasim {__version__} does not know the experiment in {folder}; "
            f"resume it with seasim {version}"
        ) from None


def _check_calls(experiment: Any) -> None:
    """For a run from before built-ins followed the points to call."""
    rule, values = getattr(experiment, "rule", None) or ("", ())
    house = set(values if rule == "call_points" else [experiment.rules.call_points])
    for points, one in product(house - {Rules.call_points}, contenders_in(experiment)):
        now = one.under(Rules(call_points=points))
        is_same = now == one or (
            is_ours(one.cls) and one.settings["call_at"] == Rules.call_points < points
        )
        if not is_same:
            raise _Outdated(f"{one.label} now adapts to calls from {points} points")


def store(record: Any) -> dict[str, Any]:
    """The fields of a dataclass, for `restore`."""
    return {name: _stored(getattr(record, f.name)) for name, f in fields_of(record).items()}


def _stored(value: Any) -> Any:
    if isinstance(value, Contender):
        stored = {"strategy": value.to_dict(), "revision": value.revision}
        if isinstance(value.origin, type):
            stored |= {"defined_in": value.origin.__module__, "text": class_hash(value)}
        return stored
    if isinstance(value, Rules):
        return {"rules": value.to_dict()}
    if dataclasses.is_dataclass(value):
        return {"class": name_of(type(value)), "fields": store(value)}
    return [*map(_stored, value)] if isinstance(value, tuple) else value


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
        raise _Outdated(f"{contender.label} plays differently now")
    if stored.get("text") not in (None, class_hash(contender)):
        raise SeasimError(f"{contender.name} was edited; restore it, or start a new experiment")
    for name, value in contender.settings.items():
        if (before := stored["strategy"]["parameters"].get(name, value)) != value:
            raise _Outdated(f"{name} of {contender.label} has changed from {before} to {value}")
    return contender
