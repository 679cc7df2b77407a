"""Python files as plain data: their text travels with them, to workers that lack the file."""

import ast
import builtins
import contextlib
import hashlib
import os
import sys
import threading
from dataclasses import dataclass
from functools import cache
from types import ModuleType
from typing import Any

from simulator.errors import SeasimError, unknown
from strategies.contract import Strategy
from strategies.custom import places
from strategies.policies import PACKAGES, is_ours
from strategies.text_files import read_text

_EXAMPLE = "`seasim new-strategy` writes one to start from"
_running = threading.RLock()


@dataclass(frozen=True)
class SourceFile:
    """A user's file, as it was when it was read."""

    path: str  # absolute
    text: str

    @classmethod
    def read(cls, path: str) -> "SourceFile":
        text = read_text(path)
        return cls(os.path.abspath(os.path.expanduser(path)), text)

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()

    def parse(self) -> ast.Module:
        try:
            return ast.parse(self.text, self.path)
        except SyntaxError as error:
            raise places.mistake(
                self.path, error.lineno, f"this is not valid Python: {error.msg}"
            ) from None
        except (RecursionError, MemoryError):
            raise places.mistake(self.path, None, "it is nested too deeply") from None


@dataclass(frozen=True)
class Script:
    """A strategy in a Python file."""

    sources: tuple[SourceFile, ...]  # the file, then those beside it that it imports
    class_name: str = ""  # by default its only strategy

    @classmethod
    def read(cls, path: str, class_name: str = "") -> "Script":
        sources = [SourceFile.read(path)]
        for source in sources:
            for name in _imported_names(source):
                beside = os.path.join(os.path.dirname(source.path), f"{name}.py")
                if os.path.isfile(beside) and all(beside != known.path for known in sources):
                    sources.append(SourceFile.read(beside))
        return cls(tuple(sources), class_name)

    @property
    def strategy(self) -> type[Strategy]:
        with _running:
            module = _modules(self.sources).run(self.sources[0])
        found = {
            name.lower(): member
            for name, member in vars(module).items()
            if isinstance(member, type) and issubclass(member, Strategy)
            if not is_ours(member)
        }
        file = places.place(self.sources[0].path, None)
        if not found:
            raise SeasimError(
                f"{file} has no strategy, such as `class Mine(Balanced):`; {_EXAMPLE}"
            )
        if self.class_name:
            if self.class_name.lower() not in found:
                raise unknown(f"{file} strategy", self.class_name, found)
            return found[self.class_name.lower()]
        own = {cls for cls in found.values() if cls.__module__ == module.__name__}
        own = own or set(found.values())
        final = [cls for cls in own if not any(cls in other.__mro__[1:] for other in own)]
        if len(final) > 1:
            names = sorted(cls.__name__ for cls in final)
            raise SeasimError(
                f"{file} has several strategies ({', '.join(names)}); "
                f"name one, as in {file}:{names[0]}"
            )
        return final[0]


def _imported_names(source: SourceFile) -> list[str]:
    names = []
    for node in ast.walk(source.parse()):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            names.append(node.module)
    return [name for name in names if name not in PACKAGES]


class _Modules:
    """Runs files under names of their own, so that none can shadow a package or go stale."""

    def __init__(self, sources: tuple[SourceFile, ...]) -> None:
        self._sources = {os.path.basename(source.path)[:-3]: source for source in sources}
        self._prefix = f"seasim_script_{hashlib.sha256(repr(sources).encode()).hexdigest()[:16]}"

    def run(self, source: SourceFile) -> ModuleType:
        name = f"{self._prefix}_{os.path.basename(source.path)[:-3].replace('.', '_')}"
        if name not in sys.modules:
            module = sys.modules[name] = ModuleType(name)
            module.__file__ = source.path
            vars(module)["__builtins__"] = vars(builtins) | {"__import__": self._import}
            vars(module)["__source__"] = source.text
            try:
                self._execute(source, module)
            except BaseException:
                del sys.modules[name]
                raise
        return sys.modules[name]

    def _execute(self, source: SourceFile, module: ModuleType) -> None:
        places.remember(source.path, source.text)
        try:
            code = compile(source.text, source.path, "exec", dont_inherit=True)
            with contextlib.redirect_stdout(sys.stderr):  # standard output may be JSON
                exec(code, vars(module))
        except (Exception, SystemExit) as error:
            if isinstance(error, SeasimError) and ", line " in str(error):
                raise
            where = places.raised_at(error, {known.path for known in self._sources.values()})
            if isinstance(error, SyntaxError) and error.filename == source.path:
                where = source.path, error.lineno
            raise places.mistake(*where, _explained(error)) from error

    def _import(self, name: str, *arguments: Any, **keywords: Any) -> ModuleType:
        if name in self._sources and name not in PACKAGES:
            return self.run(self._sources[name])
        return __import__(name, *arguments, **keywords)


_modules = cache(_Modules)


def _explained(error: BaseException) -> str:
    public: list[str] = getattr(sys.modules.get("seasim.strategy"), "__all__", [])
    if isinstance(error, NameError) and error.name in public:
        return f"{error.name} is not defined; add `from seasim.strategy import {error.name}`"
    if isinstance(error, ImportError) and "cannot import name" in str(error):
        wanted = str(error).split("'")[1]
        if error.name == "seasim.strategy":
            return f"seasim.strategy has no {wanted}; {places.nearest(wanted, public)}"
        if error.name in PACKAGES:
            return f"{error.name} has no {wanted}; import it from seasim.strategy"
    return places.summary(error)
