"""Our packages have everyday names, so a user's `strategies.py` can be imported in their place."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

_PACKAGES = ("simulator", "strategies", "reports")
_HOME = str(Path(__file__).resolve().parents[2])


def check() -> None:
    """Raise an ImportError that names the file which hides one of our packages, if any does."""
    if _run_as_module() and os.path.realpath(os.getcwd()) != _HOME and sys.path[0] == os.getcwd():
        del sys.path[0]  # as the `seasim` command has it
    for name in _PACKAGES:
        spec = (
            getattr(sys.modules[name], "__spec__", None) if name in sys.modules else find_spec(name)
        )
        found = spec and (spec.origin or next(iter(spec.submodule_search_locations or ()), None))
        if found and not _is_ours(found, name):
            theirs = found.removesuffix(os.sep + "__init__.py")
            raise ImportError(
                f"{theirs} hides seasim's own package '{name}'; "
                f"rename it, say to my_{os.path.basename(theirs)}"
            )


def _is_ours(file: str, name: str) -> bool:
    return os.path.realpath(file) == os.path.realpath(os.path.join(_HOME, name, "__init__.py"))


def _run_as_module() -> bool:
    """Whether this is `python -m seasim`, which puts the current folder first in the path."""
    return sys.argv[:1] == ["-m"] and sys.orig_argv[-len(sys.argv)] in ("seasim", "-mseasim")
