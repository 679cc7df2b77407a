"""What a record says before its rounds: the players and the rules."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from simulator.errors import SeasimError, printable, quoted, unknown, whole_number
from simulator.rules import Rules, player_count
from strategies.text_files import check_format

FORMAT = 1
MAX_ROUNDS = 2000
_HOUSE_RULES = ("target", "call_points", "white_is_colour", "tie_break")
_LONGEST_NAME = 80


class RecordError(SeasimError):
    """A record that is malformed or breaks a rule.

    Attributes:
        reason: what is wrong, in words.
        match, round, move: where, counted from 1; None for those that do not apply.
    """

    exit_code = 1

    def __init__(
        self,
        reason: str,
        match: int | None = None,
        round: int | None = None,
        move: int | None = None,
    ) -> None:
        super().__init__(reason, match, round, move)
        self.reason, self.match, self.round, self.move = reason, match, round, move

    def __str__(self) -> str:
        places = {"match": self.match, "round": self.round, "move": self.move}
        where = ", ".join(f"{name} {number}" for name, number in places.items() if number)
        return f"{where}: {self.reason}" if where else self.reason


class Header(NamedTuple):
    rules: Rules
    players: int
    first: int = 0

    def to_dict(self) -> dict[str, Any]:
        house = {
            name: getattr(self.rules, name)
            for name in _HOUSE_RULES
            if getattr(self.rules, name) != getattr(Rules, name)
        }
        return {
            "format": FORMAT,
            "players": self.players,
            "rules": self.rules.edition,
            "expansions": list(self.rules.expansions),
            **({"house_rules": house} if house else {}),
            "first": self.first,
        }


def required(holder: Mapping[str, Any], key: str) -> Any:
    if key not in holder:
        raise SeasimError(f"'{key}' is missing")
    return holder[key]


def required_list(holder: Mapping[str, Any], key: str, size: int | None = None) -> list[Any]:
    items = required(holder, key)
    if not isinstance(items, list | tuple) or size not in (None, len(items)):
        wanted = "a list" if size is None else f"a list of {size}"
        raise SeasimError(f"'{key}' must be {wanted}, not {quoted(items)}")
    return list(items)


def read_header(record: object) -> Header:
    if not isinstance(record, Mapping):
        raise SeasimError(f"a record is a JSON object (in Python, a dict), not {quoted(record)}")
    check_format(required(record, "format"), FORMAT, "the record")
    players = player_count(required(record, "players"))
    house = record.get("house_rules", {})
    if not isinstance(house, Mapping):
        raise SeasimError(f"'house_rules' must be an object, not {quoted(house)}")
    for name in house:
        if name not in _HOUSE_RULES:
            raise unknown("house rule", name, _HOUSE_RULES)
    rules = Rules(required_list(record, "expansions"), required(record, "rules"), **house)
    return Header(
        rules, players, whole_number("'first'", required(record, "first"), 0, players - 1)
    )


def strategies_of(record: Mapping[str, Any], players: int) -> list[str] | None:
    """Who sat in each seat, safe to print, if the record says."""
    names = record.get("strategies")
    if not isinstance(names, list) or [type(name) for name in names] != [str] * players:
        return None
    return [printable(name[:_LONGEST_NAME]) for name in names]
