"""The disk cache of compiled entries, keyed on every source file that went into them."""

import ast
import contextlib
import hashlib
import os
import platform
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.metadata import version
from importlib.util import resolve_name
from itertools import accumulate
from pathlib import Path

import platformdirs

from simulator.native import machine
from simulator.native.machine import ObjectCode
from simulator.writing import write_whole

_ROOT = Path(__file__).parents[2]
# The rest of `reports` only words and draws results, so a change to it compiles nothing.
_SOURCES = ("simulator.", "strategies.", "seasim.", "reports.results.")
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
    if not name.startswith(_SOURCES):
        return  # a script's or a test's: its key would not follow its source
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
    """A digest of these modules and of all that they import from `_SOURCES`, at any depth."""
    digests: dict[str, str] = {}
    pending = list(modules)
    while pending:
        module = pending.pop()
        if module not in digests and f"{module}.".startswith(_SOURCES):
            digests[module], imported = _read(module)
            pending += imported
    return hashlib.sha256(repr(sorted(digests.items())).encode()).hexdigest()


@cache
def _read(module: str) -> tuple[str, list[str]]:
    """A module's digest and what it imports. Other names, such as a function's, have neither."""
    base = _ROOT.joinpath(*module.split("."))
    homes = {base / "__init__.py": module, base.with_suffix(".py"): module.rpartition(".")[0]}
    for path, package in homes.items():
        if path.is_file():
            text = path.read_text(encoding="utf-8")
            digest = hashlib.sha256(text.encode()).hexdigest()
            return digest, list(_imported(_statements(text), package))
    return "", []


def _statements(text: str) -> list[ast.stmt]:
    """Up to the last import, as parsing whole files would slow every start."""
    before, word, after = text.rpartition("import")
    try:
        return ast.parse(before + word + after.partition("\n\n")[0]).body
    except SyntaxError:
        return ast.parse(text).body


def _imported(nodes: Iterable[ast.AST], package: str) -> Iterator[str]:
    for node in nodes:
        match node:
            case ast.Import(names):  # `import a.b` gives access to `a` too
                for alias in names:
                    yield from accumulate(alias.name.split("."), "{}.{}".format)
            case ast.ImportFrom(module, names, level):
                home = resolve_name("." * level + (module or ""), package)
                yield from (home, *(f"{home}.{alias.name}" for alias in names))
            case ast.If(ast.Name("TYPE_CHECKING"), orelse=otherwise):
                yield from _imported(otherwise, package)
            case _ if not isinstance(node, ast.expr):
                yield from _imported(ast.iter_child_nodes(node), package)
