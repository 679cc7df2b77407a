"""TOML strategies: another strategy, with some parameters changed."""

import json
import textwrap
from collections.abc import Mapping
from typing import Any, NamedTuple

from simulator.errors import SeasimError, printable, quoted, suggestion
from strategies.parameters import Parameter, Value
from strategies.text_files import check_format, parse_toml

FORMAT = 1
_KEYS = ("format", "base", "description", "parameters")


class TomlStrategy(NamedTuple):
    base: str
    description: str
    values: dict[str, Any]


def parse(text: str, name: str) -> TomlStrategy:
    """Parameters may stand under `[parameters]` or beside `base`. `name` is for the errors."""
    data = parse_toml(text, name)
    check_format(data.get("format", FORMAT), FORMAT, name)
    base, table = data.get("base"), data.get("parameters", {})
    if not isinstance(base, str) or not base.strip():
        raise SeasimError(f'{name} needs a line such as base = "balanced", above any [table]')
    if not isinstance(table, dict):
        raise SeasimError(f"{name}: write [parameters] on a line, then one NAME = VALUE a line")
    loose = {key: value for key, value in data.items() if key not in _KEYS}
    for key, value in loose.items():
        if isinstance(value, dict):
            raise SeasimError(f"{name}: unknown table {quoted(key)}; {suggestion(key, _KEYS[3:])}")
        if key in table:
            raise SeasimError(f"{name} sets {quoted(key)} twice; remove one")
    return TomlStrategy(base.strip(), str(data.get("description", "")), loose | table)


def text_of(strategy: TomlStrategy, parameters: Mapping[str, Parameter]) -> str:
    lines = [f"format = {FORMAT}", f"base = {_literal(strategy.base)}"]
    if strategy.description:
        lines.append(f"description = {_literal(strategy.description)}")
    lines += ["", "[parameters]"]
    for name, value in strategy.values.items():
        meaning = textwrap.shorten(printable(parameters[name].meaning), 200)
        key = name if name.isascii() else _literal(name)
        lines.append(f"{key} = {_literal(value)}" + (f"  # {meaning}" if meaning else ""))
    return "\n".join(lines) + "\n"


def _literal(value: Value) -> str:
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
