"""From what a user types, such as `cautious:call_at=9` or `mine.py`, to a strategy to play."""

import contextlib
import hashlib
import inspect
import os
import pkgutil
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from simulator.errors import SeasimError, listed, quoted, unknown
from simulator.kinds import Kind
from simulator.native.cache import source_hash
from simulator.play import Policy
from simulator.rules import STANDARD_CALL_POINTS, Rules
from strategies.contract import Strategy
from strategies.custom import places, toml_files
from strategies.custom.classes import Packed, as_it_stands
from strategies.custom.scripts import Script, SourceFile
from strategies.custom.syntax import is_compiled, text_of_class
from strategies.guide.form import upgraded
from strategies.memory import remembered
from strategies.parameters import Parameter, Value
from strategies.policies import build_policy, built_in_base, is_ours, parameters_of

_PRESETS = "balanced cautious aggressive octopus shells penguins sailors mermaids duos"
STYLES = ("beginner", "gambler", "collector", "patient", "regular")
BUILT_IN = {
    "random": "strategies.contract:Strategy",
    "greedy": "strategies.greedy:Greedy",
    **{name: f"strategies.presets:{name.title()}" for name in _PRESETS.split()},
    "expert": "strategies.expert.player:Expert",
    "champion": "strategies.champion:Champion",
    "master": "strategies.master.player:Master",
    "grandmaster": "strategies.master.grandmaster:Grandmaster",
    **{name: f"strategies.styles:{name.title()}" for name in STYLES},
    "habits": "strategies.guide.habits:Habits",
    "master-habits": "strategies.guide.habits:MasterHabits",
    "rules-of-thumb": "strategies.guide.rules_of_thumb:RulesOfThumb",
    "cheat-sheet": "strategies.guide.cheat_sheet:CheatSheet",
    "cheat-sheet-3": "strategies.guide.cheat_sheet:CheatSheet3",
    "cheat-sheet-4": "strategies.guide.cheat_sheet:CheatSheet4",
}
LISTED = tuple(name for name in BUILT_IN if not name.endswith("habits"))
"""What players are shown. The others are the guide's instruments, which can still be named."""
REVISIONS = {"master": 6, "cheat-sheet": 5}
"""Goes up when a strategy, and so all that derive from it, is retrained or corrected. Others are
at 1. Stored runs of an earlier revision do not go on, and its seeded figures are not promised.
"""
PRESETS = tuple(_PRESETS.split())
ENTRY_POINTS = "seasim.strategies"
_FILE_END = re.compile(r"\.(?:py|toml)(?=\s*(?::|$))", re.IGNORECASE)
_MOST_BASES = 16

Values = tuple[tuple[str, Value], ...]


@dataclass(frozen=True)
class Contender:
    """A strategy with its parameters set. It is plain data, so it can be hashed or sent."""

    name: str  # as typed, without the parameters
    values: Values = ()
    origin: str | Script | Packed | type[Strategy] = ""  # a name other than `name`, or its code
    tomls: tuple[SourceFile, ...] = ()  # the TOML files that it came through
    defaults: Values = ()  # what they set
    debug: bool = False  # whether a user's code runs uncompiled

    @property
    def spec(self) -> str:
        """What to type to get it."""
        settings = ",".join(f"{name}={str(value).lower()}" for name, value in self.values)
        return f"{self.name}:{settings}" if settings else self.name

    @property
    def label(self) -> str:
        """What to call it in a table: `spec` without the folder."""
        return self.spec[len(self.name) - len(os.path.basename(self.name)) :]

    @property
    def cls(self) -> type[Strategy]:
        if isinstance(self.origin, Script | Packed):
            return self.origin.strategy
        return self.origin if isinstance(self.origin, type) else _named(self.origin or self.name)

    @property
    def revision(self) -> int:
        homes = {f"{cls.__module__}:{cls.__name__}" for cls in self.cls.__mro__}
        return max((n for name, n in REVISIONS.items() if BUILT_IN[name] in homes), default=1)

    @property
    def is_plain(self) -> bool:
        """Whether it is declared with `compiled=False`."""
        return not is_compiled(self.cls)

    @property
    def remembers(self) -> bool:
        return self.is_plain or bool(remembered(self.cls))

    @property
    def is_translated(self) -> bool:
        """Whether a user's code is compiled for it."""
        return not (is_ours(self.cls) or self.debug or self.is_plain)

    @property
    def description(self) -> str:
        texts = [toml_files.parse(file.text, file.path).description for file in self.tomls]
        texts.append(inspect.cleandoc(self.cls.__doc__ or "").partition("\n")[0])
        return next(filter(None, texts), "")

    @property
    def parameters(self) -> dict[str, Parameter]:
        found = parameters_of(self.cls)
        return found | {name: replace(found[name], default=value) for name, value in self.defaults}

    @property
    def settings(self) -> dict[str, Value]:
        """The value of every parameter."""
        return {name: p.default for name, p in self.parameters.items()} | dict(self.values)

    @property
    def files(self) -> tuple[SourceFile, ...]:
        """The user's files that it was read from."""
        return self.tomls + (self.origin.sources if isinstance(self.origin, Script) else ())

    def with_values(self, changes: Mapping[str, object]) -> "Contender":
        values, parameters = dict(self.values), self.parameters
        for given, value in changes.items():
            name = given.strip().lower().replace("-", "_")
            if name not in parameters:
                raise self.no_parameter(given, parameters)
            values[name] = parameters[name].parse(name, value)
        return replace(self, values=tuple(values.items()))

    def no_parameter(self, name: str, known: Iterable[str]) -> SeasimError:
        """The nearest name to a card's points would be a strategy's taste for that card."""
        kinds = [k.label for k in Kind if k.label.removesuffix("y") in name.lower()]
        if kinds and re.search("point|pts|scor|valu|worth", name.lower()):
            return SeasimError(
                f"{self.name} has no parameter {quoted(name)}; a card's points are a rule, "
                f"points.{max(kinds, key=len)}, which `seasim sweep` and --variant can change"
            )
        return unknown(f"{self.name} parameter", name, known)

    def under(self, rules: Rules) -> "Contender":
        """A built-in's `call_at` moves with the points to call. One that a user set stays."""
        shift = rules.call_points - STANDARD_CALL_POINTS
        owner = next((cls for cls in self.cls.__mro__ if "call_at" in vars(cls)), None)
        if not shift or not is_ours(owner) or "call_at" in dict(self.defaults + self.values):
            return self
        call_at = int(self.settings["call_at"]) + shift
        return replace(self, defaults=(*self.defaults, ("call_at", call_at)))

    def debugged(self, debug: bool = True) -> "Contender":
        """The same strategy, with a user's code run uncompiled. Built-ins stay compiled."""
        return replace(self, debug=debug and not is_ours(self.cls))

    def policy(self, rules: Rules, players: int) -> Policy:
        """Machine code and parameters, compiled on first use. Threads may share it, unless it
        has a keeper: then it holds one seat's memory.
        """
        cls, values = self.cls, dict(self.under(rules).defaults + self.values)
        if is_ours(cls):
            return build_policy(cls, values, rules, players)
        from strategies.custom import overrides

        return overrides.policy_of(cls, values, rules, players, self.debug)

    def to_dict(self) -> dict[str, Any]:
        """JSON data for a manifest. `source_hash` covers seasim's code and the user's."""
        digest = source_hash(built_in_base(self.cls).__module__)
        if not is_ours(self.cls):
            texts = [digest, text_of_class(self.cls), *(file.text for file in self.files)]
            digest = hashlib.sha256(repr(texts).encode()).hexdigest()
        return {
            "spec": self.spec,
            "parameters": self.settings,
            "source_hash": digest,
            "files": [{"path": file.path, "sha256": file.digest} for file in self.files],
        }

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> "Contender":
        """Read `to_dict`'s strategy again, from any folder. Refuses if a file has changed since."""
        name, settings = _split(data["spec"])
        if not data.get("files"):
            return resolve(data["spec"])
        path = _FILE_END.split(name)[-1]  # "", or a colon and a class
        moved = not os.path.exists(data["files"][0]["path"])
        found = _find(name if moved else data["files"][0]["path"] + path)
        for file, recorded in zip(found.files, data["files"], strict=False):
            if file.digest != recorded["sha256"]:
                raise SeasimError(
                    f"{places.place(file.path, None)} has changed since this experiment began; "
                    "restore it, or start a new experiment"
                )
        return replace(found, name=name).with_values(settings)

    def to_toml(self, folder: str | os.PathLike[str] = ".", description: str = "") -> str:
        """The text of a strategy file, to be saved in `folder`, that plays as this does."""
        base = self.origin or self.name
        if isinstance(base, Script):
            path = base.sources[0].path
            with contextlib.suppress(ValueError):  # no relative path leads to another drive
                path = os.path.relpath(path, folder)
            path = Path(path).as_posix()
            base = f"{path}:{base.class_name}" if base.class_name else path
        elif not isinstance(base, str):
            raise SeasimError(f"put {self.name} in a file and name that, so that TOML can name it")
        saved = toml_files.TomlStrategy(base, description, dict(self.defaults + self.values))
        return toml_files.text_of(saved, self.parameters)


Spec = str | os.PathLike[str] | type[Strategy] | Contender
"""A strategy, wherever one is named."""


def resolve(spec: Spec) -> Contender:
    """The strategy that `spec` names: a name or a file, then any `:PARAMETER=VALUE,...`."""
    if isinstance(spec, Contender):
        return spec
    if isinstance(spec, type) and issubclass(spec, Strategy):
        named = {path: name for name, path in BUILT_IN.items()}
        if name := named.get(f"{spec.__module__}:{spec.__name__}"):
            return Contender(name)
        return _checked(Contender(spec.__name__, origin=as_it_stands(spec)))
    if isinstance(spec, Strategy):
        raise SeasimError(f"give the class {type(spec).__name__} itself, without ()")
    if not isinstance(spec, str | os.PathLike):
        raise SeasimError(f"a strategy is a name, a file or a class, not {quoted(spec)}")
    name, settings = _split(os.fspath(spec))
    return _find(name).with_values(settings)


@cache
def installed() -> dict[str, str]:
    """The strategies that installed packages add, and where each is."""
    from importlib.metadata import entry_points

    found = {point.name.lower(): point.value for point in entry_points(group=ENTRY_POINTS)}
    return {name: found[name] for name in sorted(found) if name not in BUILT_IN}


def _split(spec: str, folder: str = "") -> tuple[str, dict[str, str]]:
    """A name and its parameters. A path may itself contain colons, commas and equals signs."""
    spec = spec.strip()
    ends = [found.end() for found in _FILE_END.finditer(spec)]
    real = [end for end in ends if os.path.exists(_within(folder, spec[:end]))]
    drive, rest = os.path.splitdrive(spec)
    end = real[-1] if real else ends[0] if ends else len(drive + rest.partition(":")[0])
    name, words = spec[:end], [word.strip() for word in re.split("[:,]", spec[end:])]
    words = [word for word in words if word]
    if name.lower().endswith(".py") and words and "=" not in words[0]:
        name += f":{words.pop(0)}"
    settings = {}
    for word in words:
        parameter, equals, value = word.partition("=")
        if not equals:
            raise SeasimError(f"{quoted(word)} has no value; write it as {word}=VALUE")
        settings[parameter] = value
    return name, settings


def _within(folder: str, path: str) -> str:
    return os.path.join(folder, os.path.expanduser(path))


def _find(name: str, folder: str = "", depth: int = 0) -> Contender:
    if name.lower().endswith(".toml"):
        return _read_toml(_within(folder, name), depth)
    if script := re.fullmatch(r"(.*\.py)(?::([^:]*))?", name, re.IGNORECASE | re.DOTALL):
        origin = Script.read(_within(folder, script[1]), script[2] or "")
        return _checked(Contender(name, origin=origin))
    word = name.strip().lower()
    if word in BUILT_IN:
        return Contender(word)
    if word in installed():
        return _checked(Contender(word))
    if word == "unknown":
        raise SeasimError(f"'unknown' is only an opponent for advice; try {listed(STYLES, 'or')}")
    for ending in (".py", ".toml"):
        if os.path.isfile(_within(folder, name + ending)):
            raise SeasimError(f"unknown strategy {quoted(name)}; did you mean '{name}{ending}'?")
    if os.path.exists(_within(folder, name)) and word:
        raise SeasimError(f"{name} is not a strategy file, whose name ends in .py or .toml")
    raise unknown("strategy", name, [*LISTED, *installed()])


def _read_toml(path: str, depth: int) -> Contender:
    if depth > _MOST_BASES:
        raise SeasimError("its base leads back to itself; end the chain at a built-in or a .py")
    source = SourceFile.read(path)
    saved, folder = toml_files.parse(source.text, path), os.path.dirname(path)
    try:
        name, settings = _split(saved.base, folder)
        base = _find(name, folder, depth + 1).with_values(settings | saved.values)
    except SeasimError as error:
        raise (error if depth else SeasimError(f"{path}: {error}")) from None
    origin, values = base.origin or base.name, dict(base.defaults + base.values)
    if origin == "cheat-sheet":
        values = upgraded(values)
    return Contender(
        path, origin=origin, tomls=(source, *base.tomls), defaults=tuple(values.items())
    )


def _named(name: str) -> type[Strategy]:
    if name in BUILT_IN:
        built_in: type[Strategy] = pkgutil.resolve_name(BUILT_IN[name])
        return built_in
    if name not in installed():
        raise SeasimError(f"the package with the strategy {name} is not installed here")
    try:
        found = pkgutil.resolve_name(installed()[name])
    except Exception as error:
        raise SeasimError(
            f"the installed strategy {name} cannot be loaded: {places.summary(error)}"
        ) from error
    if not (isinstance(found, type) and issubclass(found, Strategy)):
        raise SeasimError(f"the entry point {name} must name a subclass of seasim's Strategy")
    return found


def _checked(contender: Contender) -> Contender:
    """Refuse a user's class with a mistake that can be seen without running it."""
    from strategies.custom.checks import check

    check(contender.cls)
    return contender
