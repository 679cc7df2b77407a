"""From what a user types, such as `cautious:call_at=9`, to a strategy that can be played."""

import importlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from simulator.errors import SeasimError, quoted, unknown
from simulator.native.cache import source_hash
from simulator.play import Policy
from simulator.rules import Rules
from strategies.contract import Strategy
from strategies.parameters import Parameter, Value
from strategies.policies import build_policy, built_in_code, parameters_of

_PRESETS = "balanced cautious aggressive octopus shells penguins sailors mermaids duos"
BUILT_IN = {
    "random": "strategies.contract:Strategy",
    "greedy": "strategies.greedy:Greedy",
    **{name: f"strategies.presets:{name.title()}" for name in _PRESETS.split()},
    "expert": "strategies.expert.player:Expert",
}
PRESETS = tuple(_PRESETS.split())


@dataclass(frozen=True)
class Contender:
    """A strategy with its parameters set. It is plain data, so it can be stored or sent."""

    name: str
    values: tuple[tuple[str, Value], ...] = ()

    @property
    def spec(self) -> str:
        """What to type to get it."""
        settings = ",".join(f"{name}={str(value).lower()}" for name, value in self.values)
        return f"{self.name}:{settings}" if settings else self.name

    @property
    def cls(self) -> type[Strategy]:
        module, name = BUILT_IN[self.name].split(":")
        found: type[Strategy] = getattr(importlib.import_module(module), name)
        return found

    @property
    def parameters(self) -> dict[str, Parameter]:
        return parameters_of(self.cls)

    @property
    def settings(self) -> dict[str, Value]:
        """The value of every parameter."""
        return {name: p.default for name, p in self.parameters.items()} | dict(self.values)

    def with_values(self, changes: Mapping[str, object]) -> "Contender":
        values, parameters = dict(self.values), self.parameters
        for given, value in changes.items():
            name = given.strip().lower().replace("-", "_")
            if name not in parameters:
                raise unknown(f"{self.name} parameter", given, parameters)
            values[name] = parameters[name].parse(name, value)
        return replace(self, values=tuple(values.items()))

    def policy(self, rules: Rules, players: int) -> Policy:
        """Machine code and parameters, compiled on first use. Threads may share it."""
        return build_policy(self.cls, dict(self.values), rules, players, _built_in_address)

    def to_dict(self) -> dict[str, Any]:
        source = source_hash(self.cls.__module__)
        return {"spec": self.spec, "parameters": self.settings, "source_hash": source}


def _built_in_address(cls: type[Strategy], decision: str) -> int:
    return built_in_code(cls, decision).address


def resolve(spec: "str | Contender") -> Contender:
    """The strategy that `spec` names: `NAME` or `NAME:PARAMETER=VALUE,...`."""
    if isinstance(spec, Contender):
        return spec
    name, _, settings = str(spec).partition(":")
    if name.strip().lower() not in BUILT_IN:
        raise unknown("strategy", name, BUILT_IN)
    return Contender(name.strip().lower()).with_values(_parse_settings(settings))


def _parse_settings(text: str) -> dict[str, str]:
    settings = {}
    for setting in filter(str.strip, text.replace(":", ",").split(",")):
        name, equals, value = setting.partition("=")
        if not equals:
            raise SeasimError(f"{quoted(setting)} has no value; write it as {name.strip()}=VALUE")
        settings[name] = value
    return settings
