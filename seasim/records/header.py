"""What a record says before its rounds: the players and the rules."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from unicodedata import normalize

from simulator.errors import SeasimError, listed, printable, quoted, unknown, whole_number
from simulator.rules import Rules, player_count
from strategies.text_files import check_format

FORMAT, ONE_SEAT_FORMAT = 1, 2
MAX_ROUNDS, MOST_POINTS = 2000, 10_000
_HOUSE_RULES = ("target", "call_points", "white_is_colour", "tie_break", "variant")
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
    format: int = FORMAT
    viewer: int | None = None  # whose knowledge a one-seat record holds
    conceded: int | None = None

    def to_dict(self) -> dict[str, Any]:
        house = {
            name: value
            for name, value in self.rules.to_dict().items()
            if name in _HOUSE_RULES and value != getattr(Rules, name)
        }
        return {
            "format": self.format,
            "players": self.players,
            "rules": self.rules.edition,
            "expansions": list(self.rules.expansions),
            **({"house_rules": house} if house else {}),
            "first": self.first,
            **({} if self.viewer is None else {"viewer": self.viewer}),
            **({} if self.conceded is None else {"conceded": self.conceded}),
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
    version = check_format(required(record, "format"), ONE_SEAT_FORMAT, "the record")
    players = player_count(required(record, "players"))
    house = record.get("house_rules", {})
    if not isinstance(house, Mapping):
        raise SeasimError(f"'house_rules' must be an object, not {quoted(house)}")
    for name in house:
        if name not in _HOUSE_RULES:
            raise unknown("house rule", name, _HOUSE_RULES)
    if not isinstance(house.get("variant"), Mapping | None):  # a record never leads to a file
        raise SeasimError(f"'variant' must be an object, not {quoted(house['variant'])}")
    rules = Rules(required_list(record, "expansions"), required(record, "rules"), **house)
    first = whole_number("'first'", required(record, "first"), 0, players - 1)

    def seat(key: str) -> int | None:
        given = record.get(key)
        return None if given is None else whole_number(f"'{key}'", given, 0, players - 1)

    viewer = seat("viewer") if version == ONE_SEAT_FORMAT else None
    return Header(rules, players, first, version, viewer, seat("conceded"))


def strategies_of(record: Mapping[str, Any], players: int) -> list[str] | None:
    """The strategy in each seat, safe to print, if the record says."""
    return _texts(record.get("strategies"), players)


def names_of(record: Mapping[str, Any], players: int) -> list[str] | None:
    """The name of each seat's player, safe to print, if the record says."""
    return _texts(record.get("names"), players)


def _texts(names: object, players: int) -> list[str] | None:
    if not isinstance(names, list) or [type(name) for name in names] != [str] * players:
        return None
    return [printable(name[:_LONGEST_NAME]) for name in names]


def seats_named(name: str, names: Sequence[str]) -> list[int]:
    """Those with exactly this name, or else with it but for letter case and spaces."""

    def plain(text: str) -> list[str]:
        return normalize("NFKC", text).casefold().split()

    exact = [seat for seat, other in enumerate(names) if other == name]
    return exact or [seat for seat, other in enumerate(names) if plain(other) == plain(name)]


def find_seat(name: str, names: Sequence[str]) -> int:
    seats = seats_named(name, names)
    if not seats:
        players = listed(map(quoted, names))
        raise SeasimError(f"nobody is called {quoted(name)}: the players are {players}")
    return seats[0]
