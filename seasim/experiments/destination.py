"""The file in which a tuned strategy is saved: checked before the search, written after it."""

import hashlib
import itertools
import os
import re
from dataclasses import dataclass
from pathlib import Path

from seasim.running.files import check_writable, path_of
from simulator.errors import SeasimError
from simulator.writing import write_whole
from strategies.catalog import Contender

_LONGEST_STEM = 60


@dataclass(frozen=True)
class Destination:
    path: str  # absolute, so that the search can be resumed from any folder
    replaces: str = ""  # the digest of the one file that the user agreed to lose

    @classmethod
    def checked(cls, given: object, strategy: Contender, overwrite: bool) -> "Destination":
        """A file's path, or True for a new name in the current folder."""
        named = given is not True
        path = path_of(given, "save") if named else Path(f"{_stem(strategy)}-tuned.toml")
        if path.suffix.lower() != ".toml":
            raise SeasimError(f"cannot save the strategy as {path}; end its name in .toml")
        check_writable(path.parent, "--save", path.name)
        strategy.to_toml(path.parent)  # refuses a strategy that no file can name
        if not named or not (path.exists() or path.is_symlink()):
            return cls(os.path.abspath(path))
        if not path.is_file():
            raise SeasimError(f"{path} is not a file; choose another name with --save")
        if not overwrite:
            raise SeasimError(
                f"{path} exists; choose another --save, or replace it with --overwrite"
            )
        return cls(os.path.abspath(path), _digest(path.read_bytes()))

    def write(self, strategy: Contender, description: str) -> str:
        """Save it, under a numbered name if another file has taken this one, and say where."""
        wanted = Path(self.path)
        content = strategy.to_toml(wanted.parent, description).encode(errors="replace")
        wanted.parent.mkdir(parents=True, exist_ok=True)
        numbered = (wanted.with_stem(f"{wanted.stem}-{number}") for number in itertools.count(2))
        for path in itertools.chain([wanted], numbered):
            try:
                path.touch(exist_ok=False)  # claims the name, even against another search
            except FileExistsError:
                found = _digest(path.read_bytes()) if path.is_file() else None
                if found != _digest(content) and (path, found) != (wanted, self.replaces):
                    continue
            write_whole(path, content)
            break
        return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def _stem(strategy: Contender) -> str:
    name = re.split(r"\.(?:py|toml)\b", os.path.basename(strategy.name), flags=re.IGNORECASE)[0]
    return re.sub(r"-tuned(-\d+)?$", "", name)[:_LONGEST_STEM]


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
