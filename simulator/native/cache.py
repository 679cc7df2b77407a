"""The disk cache of compiled entries, keyed on every source file that went into them."""

import contextlib
import hashlib
import os
import platform
import re
from functools import cache
from importlib.metadata import version
from pathlib import Path

import platformdirs

from simulator.native import machine
from simulator.native.machine import ObjectCode
from simulator.writing import write_whole

_ROOT = Path(__file__).parents[2]
_IMPORT = re.compile(
    r"^from ((?:simulator|strategies|seasim)[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE
)
_COMPILER = "simulator.native.backend.compiler"
_CHECKSUM_BYTES = hashlib.sha256().digest_size


def folder() -> Path:
    return Path(os.environ.get("SEASIM_CACHE") or platformdirs.user_cache_dir("seasim", False))


def read(name: str) -> ObjectCode | None:
    """The cached code of an entry, unless it is missing, stale or damaged."""
    try:
        stored = _path(name).read_bytes()
    except (OSError, RuntimeError):
        return None
    checksum, body = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
    if hashlib.sha256(body).digest() != checksum:
        return None
    callees, binary = body.split(b"\n", 1)
    return ObjectCode(binary, tuple(callees.decode().split()))


def write(name: str, code: ObjectCode) -> None:
    """Store an entry if there is anywhere to: without a cache, things are only slower to start."""
    body = " ".join(code.callees).encode() + b"\n" + code.binary
    with contextlib.suppress(OSError, RuntimeError):
        path = _path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, hashlib.sha256(body).digest() + body)


def _path(name: str) -> Path:
    key = source_hash(name.partition(":")[0], _COMPILER) + _tools() + name
    return folder() / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.bin"


@cache
def _tools() -> str:
    """What compiles the source, and for which processor. Importing numba would take a second."""
    releases = [platform.python_version(), *map(version, ("numba", "llvmlite", "numpy"))]
    return " ".join([*releases, machine.description()])


@cache
def source_hash(*modules: str) -> str:
    """A digest of these modules and of all of the project's modules that they import."""
    sources: dict[str, str] = {}
    pending = list(modules)
    while pending:
        module = pending.pop()
        if module not in sources:
            sources[module] = _source(module)
            for package, names in _IMPORT.findall(sources[module]):
                pending += [package, *(f"{package}.{n}" for n in re.findall(r"\w+", names))]
    return hashlib.sha256(repr(sorted(sources.items())).encode()).hexdigest()


@cache
def _source(module: str) -> str:
    base = _ROOT.joinpath(*module.split("."))
    paths = [path for path in (base.with_suffix(".py"), base / "__init__.py") if path.is_file()]
    return paths[0].read_text(encoding="utf-8") if paths else ""
