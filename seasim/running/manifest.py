"""The manifest of a run folder: which experiment it holds, and how far that has got."""

from pathlib import Path
from typing import Any

from seasim.running import plain
from seasim.running.errors import Outdated
from seasim.running.files import MANIFEST, RESULT, command_for, read_json
from seasim.running.result import heading
from seasim.running.stored_names import REVISIONS, class_named
from seasim.version import __version__
from simulator.errors import SeasimError

MANIFEST_FORMAT = 1


def describe(experiment: object, command: str, kind: str) -> dict[str, Any]:
    fields = plain.store(experiment)
    return {
        **heading(kind),
        "command": command,
        "format": MANIFEST_FORMAT,
        "revision": REVISIONS.get(kind, 1),
        "experiment": fields,
        "checksum": plain.digest(fields),
    }


def read_manifest(folder: Path) -> dict[str, Any]:
    if not (folder / MANIFEST).exists():
        raise SeasimError(f"{folder} has no {MANIFEST}, so it cannot be resumed; run it again")
    return read_json(folder / MANIFEST, MANIFEST_FORMAT)


def experiment_in(folder: Path) -> Any:
    manifest = read_manifest(folder)
    if plain.digest(manifest.get("experiment")) != manifest.get("checksum"):
        raise SeasimError(f"{folder / MANIFEST} was edited or damaged; restore it, or run again")
    try:
        cls = class_named(manifest["kind"])
        if manifest.get("revision", 1) != REVISIONS.get(manifest["kind"], 1):
            raise Outdated(f"`seasim {manifest['kind']}` measures differently now")
        return plain.restore(cls, manifest["experiment"])
    except Outdated as error:
        raise Outdated(
            f"cannot resume {folder} from seasim {manifest['version']:.20}: {error}; "
            f"start a new run{_or_report(folder)}"
        ) from None
    except SeasimError as error:
        raise SeasimError(f"cannot resume {folder}: {error}") from None
    except (AttributeError, LookupError, TypeError, ValueError):
        raise SeasimError(
            f"seasim {__version__} does not know the experiment in {folder}; "
            f"resume it with seasim {manifest['version']:.20}"
        ) from None


def _or_report(folder: Path) -> str:
    has_result = (folder / RESULT).exists()
    return f", or draw this one with: {command_for('report', folder)}" if has_result else ""
