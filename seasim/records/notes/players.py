"""The players of a match in notes, and the ways to call them."""

import re
from typing import NamedTuple

from seasim.records.header import find_seat
from simulator.errors import SeasimError, quoted
from simulator.rules import player_count

_TYPOGRAPHY = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2014\u2212\u2192\u2026", "''\"\"--->.")
_ME = re.compile(r"(?i)(?<=\S) ?\(me\)\.?$")
_AND = r" (?:and|vs?\.?|versus|&) "


def fold(text: str) -> str:
    return text.casefold().translate(_TYPOGRAPHY)


def split_names(text: str) -> list[str]:
    names = re.split(rf"[,;](?: ?and )?|{_AND}(?!.*[,;])", text, flags=re.IGNORECASE)
    if not re.search("[,;]", text) and len(names) == 1:
        names = re.split(" ?/ ?" if "/" in text else r" (?!\()", text)
    return [name.strip() for name in names if re.search(r"[^\s.-]", name)]


class Mention(NamedTuple):
    seat: int
    name: str
    end: int
    owns: bool  # as in `Bob's` and `my`


class Players:
    def __init__(self, text: str) -> None:
        listed = split_names(re.sub(r"(?<=\w{3})\.$", "", text))
        self.names = [_ME.sub("", name) for name in listed]
        self._seats = {fold(name).rstrip("."): seat for seat, name in enumerate(self.names)}
        if len(self._seats) < max(2, len(self.names)):
            raise SeasimError("name each player once, in turn order, with commas between")
        player_count(len(self.names))
        self.viewer: int | None = None
        marked = [seat for seat, name in enumerate(listed) if _ME.search(name)]
        if marked[1:]:
            raise SeasimError("only one player can be '(me)'")
        self.set_viewer(marked[0] if marked else self._seats.get("me", self._seats.get("i")))

    def __len__(self) -> int:
        return len(self.names)

    def seat(self, name: str) -> int:
        seat = self._seats.get(fold(name).rstrip("."))
        return find_seat(name, self.names) if seat is None else seat

    def set_viewer(self, seat: int | None) -> None:
        self.viewer = seat
        if seat is not None:
            self._seats = dict.fromkeys(("i", "me", "you", "my", "your"), seat) | self._seats
        names = "|".join(map(re.escape, sorted(self._seats, key=len, reverse=True)))
        self.pattern = rf"(?:{names})(?!\w)"
        self._name = re.compile(rf"({self.pattern})('s(?!\w)|(?<=s)'(?!\w))?")

    def at(self, text: str, start: int = 0) -> Mention | None:
        """The player whose name starts at this place of a folded text."""
        if found := self._name.match(text, start):
            owns = bool(found[2]) or found[1] in ("my", "your")
            return Mention(self._seats[found[1]], found[1], found.end(), owns)
        return None

    def numbers(self, text: str) -> dict[int, str]:
        """The numbers of `11, 1`, `11-1`, `Ann 11, Bob 1` or `11 for Ann`, by seat."""
        number, name = r"(?P<number>\d+(?:\.0)?|\?)(?: ?(?:points?|pts))?", self.pattern
        between = r"(?:[,;:/|]? ?(?:and )?| ?[,;:/|] ?| - |-| to )"
        text = re.sub(r"\((\d+)\)", r"\1", fold(text).rstrip("."))
        for item in (
            number,
            rf"(?P<name>{name})\.?(?:[ :=]+| - |-| ha(?:s|d|ve) ){number}",
            rf"{number} (?:for |to )?(?P<name>{name})",
        ):
            step = re.compile(rf"{item}(?![\w.]){between}(?=$|[\w?])")
            items, at = [], 0
            while found := step.match(text, at):
                items.append(found)
                at = found.end()
            if items and at == len(text):
                return self._by_seat(items)
        raise SeasimError(
            "give each player's number after the name, or all in turn order; none is below 0"
        )

    def _by_seat(self, items: list[re.Match[str]]) -> dict[int, str]:
        if "name" not in items[0].re.groupindex:
            if len(items) != len(self):
                raise SeasimError(f"give {len(self)} numbers, one for each player")
            return {seat: item["number"] for seat, item in enumerate(items)}
        numbers: dict[int, str] = {}
        for item in items:
            if (seat := self._seats[item["name"]]) in numbers:
                raise SeasimError(f"{quoted(self.names[seat])} has two numbers")
            numbers[seat] = item["number"]
        return numbers
