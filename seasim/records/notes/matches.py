"""One match of notes, line by line."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import product
from typing import Any

from seasim.reading.card_text import parse_event
from seasim.records.draft import Draft
from seasim.records.header import MOST_POINTS, RecordError
from seasim.records.notation import NAME_OF, read_cards
from seasim.records.notes import lines
from seasim.records.notes.clauses import Clause, read_clauses
from seasim.records.notes.drawing import cards_in
from seasim.records.notes.goes import Goes, Misread
from seasim.records.notes.lines import HEADINGS, OF_ROUNDS, Keyed, keyed
from seasim.records.notes.players import Players, fold
from seasim.records.notes.words import PILE, VERB, side_of, tokens
from simulator.errors import SeasimError, quoted, suggestion, whole_number
from simulator.observations import Verb
from simulator.rules import Rules

_RULES = {"expansions": "expansions", "rules": "edition", "target": "target"}
_RULES |= {"call points": "call_points", "tie break": "tie_break"}
_RESULTS = {"points": "card_points", "bonus": "colour_bonuses", "totals": "totals"}
_ORDINALS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_ROUND = re.compile(
    rf"\W*(?:new |next )?round(?: ?(\d{{1,4}}|{'|'.join(_ORDINALS)}))?\b[^\w?]*", re.IGNORECASE
)
_IN_TITLES = {
    "target": r"\b(?:(?<!\d )to|target\W*) ?\d{1,3}\b(?![:./-]\d| ?[ap]m)"
    r"|\d[ -]points? (?:to win|game|match)",
    "rules": r"\bbga rules\b",
    "expansions": r"\b(?:extra|with) (?:salt|pepper)\b|\b(?:salt|pepper) expansion",
}


def read_notes(text: str, match: int | None = None, first_line: int = 1) -> dict[str, Any]:
    """The record of a match, not yet checked against the rules."""
    numbered = enumerate(map(lines.tidy, text.split("\n")), first_line)
    told = [
        (lines.without_bullet(line), _source(number, line)) for number, line in numbered if line
    ]
    try:
        return _Match(told).record()
    except SeasimError as error:
        raise RecordError(str(error), match) from None


def _source(number: int, line: str) -> str:
    return f"line {number}, {quoted(line) if len(line) > lines.LONGEST_LINE else repr(line)}"


class _Match:
    def __init__(self, told: list[tuple[str, str]]) -> None:
        self.source = ""
        self.headings: set[str] = set()
        self.rules = Rules()
        self.starter: int | None = None  # who is said to move next
        self.events: dict[str, Any] = {}  # of a round that has yet to be dealt
        self.event_sources: dict[str, str] = {}
        self.winners: list[int] = []
        start = next((at for at, (line, _) in enumerate(told) if lines.players_of(line)), None)
        if start is None:
            raise SeasimError("name the players first, as in 'Players: Ann, Bob'")
        with self._at(*told[start]) as line:
            self.players = Players(lines.players_of(line) or "")
            for found in filter(None, map(keyed, self.players.names)):
                if found.colon or found.value.isdigit():
                    raise SeasimError(f"give '{found.key}' a line of its own")
        self.draft = Draft(self.rules, self.players.names)
        self.goes = Goes(self.draft, None)
        for at, each in enumerate(told):
            with self._at(*each) as line:
                if at != start:
                    (self._above if at < start else self._read)(line)
        for each, (key, mention) in product(told[:start], _IN_TITLES.items()):
            with self._at(*each) as line:
                if key not in self.headings and re.search(mention, fold(line)):
                    raise SeasimError(f"a title sets no rule; add a line '{key.capitalize()}: ...'")

    @contextmanager
    def _at(self, line: str, source: str) -> Iterator[str]:
        self.source = source
        try:
            if len(line) > lines.LONGEST_LINE:
                raise SeasimError("the line is too long; put each go on a line of its own")
            yield line
        except Misread:
            raise
        except SeasimError as error:
            raise Misread(f"{source}: {error}") from None

    def record(self) -> dict[str, Any]:
        draft, viewer = self.draft, self.players.viewer
        self.goes.flush()
        if not draft.rounds:
            raise SeasimError("the notes have no round; start one with 'Piles: crab, shell'")
        self._check_events_are_dealt()
        if self.winners:
            self.goes.draw_for_fish(self.source)
        elif draft.mover not in (None, viewer) and draft.conceded is None:
            self.goes.draw_for_fish(self.source)
            if draft.moves[-1].verb != Verb.DUO:  # or else its effect is still to come
                draft.end_go(self.source)
        return draft.record(viewer) | ({"winners": self.winners} if self.winners else {})

    def _above(self, line: str) -> None:
        """Above the players a line is a title, unless it is plainly meant as more."""
        found, named = keyed(line), self.players.at(fold(line))
        if found and found.key in OF_ROUNDS and (found.colon or found.key == "piles"):
            raise SeasimError("name the players first, as in 'Players: Ann, Bob'")
        if found and found.key in HEADINGS[1:]:
            try:
                self._heading(found)
            except SeasimError:
                brief = " " not in found.value or found.key == "expansions"
                if found.colon or (brief and found.key in _RULES):  # `First game` is a title
                    raise
        elif (key := lines.misspelt_key(line)) and not found:
            raise SeasimError(f"did you mean '{key.capitalize()}:'?")
        elif named and re.fullmatch(r" (?:starts|begins|goes first)\.?", fold(line)[named.end :]):
            self._read(line)

    def _read(self, line: str) -> None:
        text, found = fold(line), keyed(line)
        named, players = self.players.at(text), rf"(?<!from )(?<!with ){self.players.pattern}"
        rest = text[named.end :].lstrip(":.,- ") if named else ""
        if named and named.owns:  # only as in `Ann's turn:`
            turn = lines.TURN.match(text, named.end)
            named, rest = (named, text[turn.end() :]) if turn else (None, "")
        elif not named and (late := re.fullmatch(rf"(after .+?),? ({players})( .+)", text)):
            named, rest = self.players.at(late[2]), f"{late[1]},{late[3]}"
        acts = named and (VERB.match(rest) or not (found or _ROUND.match(line)))
        if (
            found
            and found.key in HEADINGS
            and not (acts and (self.draft.rounds or not found.colon))
        ):
            self._heading(found)
        elif named and acts:
            for clause in read_clauses(named.seat, tokens(rest, self.players), self.source):
                self._clause(clause)
        elif found:
            self.goes.flush()
            self._of_round(found)
        elif title := _ROUND.match(line):
            self._next_round(fold(title[1] or ""))
            if title.end() < len(line):
                self._read(line[title.end() :])
        elif re.match(r"(?:i|you)\b", text):
            raise SeasimError("say who that is, with a line such as 'Me: Ann' below the players")
        else:
            keys = (f"{key}:" for key in (OF_ROUNDS if self.draft.rounds else lines.KEYS[1:]))
            hint = suggestion(text.split()[0], (*map(fold, self.players.names), *keys))
            raise SeasimError(
                f"a line starts with a player's name or with a key, and a remark with #; {hint}"
            )

    def _heading(self, found: Keyed) -> None:
        key, value = found.key, found.value.rstrip(". ")
        if self.draft.rounds or key in self.headings or key == "players":
            raise SeasimError(f"give '{key}' once, above the first round")
        if key == "me":
            if self.players.viewer not in (None, seat := self.players.seat(value)):
                raise SeasimError(
                    f"the players' line says that you are {self.players.names[self.players.viewer]}"
                )
            self.players.set_viewer(seat)
        elif key == "first":
            self._starts(self.players.seat(value))
        else:
            change: dict[str, Any] = {
                _RULES[key]: re.sub(r"(?<=\d) ?(?:points|pts)$", "", fold(value))
            }
            self.draft.rules = self.rules = replace(self.rules, **change)
        self.headings.add(key)

    def _starts(self, seat: int) -> None:
        if self.starter not in (None, seat):
            raise SeasimError(f"{self.players.names[self.starter]} is said to start")
        self.starter = seat
        if self.draft.first is None:
            self.draft.first = seat

    def _next_round(self, number: str) -> None:
        self._end_round()
        due = len(self.draft.rounds) + (bool(self.draft.moves) or not self.draft.rounds)
        if number and due != (int(number) if number.isdigit() else _ORDINALS.index(number) + 1):
            raise SeasimError(f"round {due} comes next: notes tell every round, from the first")

    def _end_round(self) -> None:
        self.goes.flush()
        if self.draft.moves:
            self.goes.draw_for_fish(self.source)
            self.draft.end_round(self.source)

    def _of_round(self, found: Keyed) -> None:
        if found.key == "piles":
            self._deal(fold(found.value))
        elif found.key == "winner":
            self._in_round(Clause(self.players.seat(found.value), "win", "winner", self.source))
        elif found.key == "event":
            entry = self._events_of_round("event")
            if "event" in entry:
                raise SeasimError("the round has an event already")
            entry["event"] = parse_event(found.value).label
        else:
            self._check_in_round()
            self._end_round()
            numbers = self.players.numbers(found.value)
            if found.key == "totals" and (
                len(numbers) < len(self.players) or "?" in numbers.values()
            ):
                raise SeasimError("give every player's total")
            for seat, number in numbers.items():
                if number != "?":
                    value = whole_number("a score", number, 0, MOST_POINTS)
                    self._state(_RESULTS[found.key], seat, value)

    def _deal(self, text: str) -> None:
        self._check_not_over()
        self._end_round()
        held = {"held": [None] * len(self.players)} if self.rules.pepper else {}
        self.draft.deal(_piles(text), **held | self.events)
        self.draft.round.sources |= self.event_sources | {"piles": self.source}
        self.events, self.event_sources, self.goes.viewer = {}, {}, self.players.viewer

    def _events_of_round(self, key: str) -> dict[str, Any]:
        """Events may stand above or below their round's piles."""
        if not self.rules.pepper:
            raise SeasimError("events need the line 'Expansions: pepper' above the first round")
        dealt = self.draft.rounds and not self.draft.moves
        (self.draft.round.sources if dealt else self.event_sources)[key] = self.source
        return self.draft.round if dealt else self.events

    def _check_events_are_dealt(self) -> None:
        for source in self.event_sources.values():
            raise Misread(f"{source}: events stand next to their round's 'Piles:' line")

    def _check_in_round(self) -> None:
        if not self.draft.rounds:
            raise SeasimError("a round starts with its piles, as in 'Piles: crab, shell'")
        self._check_events_are_dealt()

    def _check_not_over(self) -> None:
        if self.winners or self.draft.conceded is not None:
            raise SeasimError("the match is already over")

    def _state(self, key: str, seat: int, value: object) -> None:
        if self._stated(key, seat) not in (None, value):
            raise SeasimError(f"it contradicts {self.draft.round.sources[key]}")
        self.draft.state(key, seat, value)
        earlier = self.draft.round.sources.get(key, self.source)
        self.draft.round.sources[key] = " and ".join(dict.fromkeys([earlier, self.source]))

    def _stated(self, key: str, seat: int) -> object:
        return self.draft.round[key][seat] if key in self.draft.round else None

    def _clause(self, clause: Clause) -> None:
        seat, verb = clause.seat, clause.verb
        if verb in ("start", "hold", "show", "concede", "win"):
            self.goes.flush()
        if verb == "start":
            self._starts(seat)
        elif verb == "hold":
            held = self._events_of_round("held").setdefault("held", [None] * len(self.players))
            if held[seat] is not None:
                raise SeasimError("a player holds one event at most")
            if "cards" in clause or "nothing" not in clause:
                held[seat] = parse_event(clause.words()).label
        else:
            self._check_in_round()
            self._in_round(clause)

    def _in_round(self, clause: Clause) -> None:
        seat, verb = clause.seat, clause.verb
        if verb == "show":
            if ("cards" in clause) == ("nothing" in clause):
                raise SeasimError("name the cards that are shown, or write 'shows nothing'")
            self._state("hands", seat, [NAME_OF[card] for card in cards_in(clause.words())])
        elif verb == "win":
            self._check_in_round()
            self.winners += [seat] * (seat not in self.winners)
            self.draft.round.sources["winners"] = self.source
        elif verb == "concede":
            if self.draft.conceded is not None:
                raise SeasimError("the match is already over")
            self.draft.conceded = seat
        else:
            self._check_not_over()
            if self.starter not in (None, seat):
                raise SeasimError(f"{self.players.names[self.starter]} is said to start")
            results = [
                key for key in ("hands", *_RESULTS.values()) if self._stated(key, seat) is not None
            ]
            if results and verb not in ("end", "stop", "last_chance"):
                source = self.draft.round.sources[results[0]]
                raise SeasimError(f"the player's part in the round ended at {source}")
            if "points" in clause:
                self._state("card_points", seat, clause.value("points"))
            self.starter = None
            self.goes.add(clause)


def _piles(text: str) -> tuple[int, ...]:
    """Left and right, of two cards with the side of either, both or none."""
    piles = list(PILE.finditer(text))
    between = [part for at, part in enumerate(PILE.split(text)) if at % (PILE.groups + 1) == 0]
    parts = [read_cards(re.sub("[=>]", " ", part).strip(" :-")) for part in between]
    cards, sides = [card for part in parts for card in part], [side_of(pile) for pile in piles]
    if len(cards) != 2:
        raise SeasimError("name two cards: the left pile's, then the right pile's")
    if len(sides) == 1:
        ends_first = bool(re.match(r"\W*?(?:[,;/|]|\band\b)", between[1]))
        starts_second = bool(re.search(r"(?:[,;/|]|\band\b)\W*$", between[0]))
        if all(parts) and ends_first == starts_second:
            raise SeasimError("say which card is on which side")
        of_first = not parts[0] or (bool(parts[1]) and ends_first)
        sides = [sides[0], 1 - sides[0]][:: 1 if of_first else -1]
    if sides not in ([], [0, 1], [1, 0]):
        raise SeasimError("one card is on the left, and one on the right")
    return tuple(cards[::-1] if sides == [1, 0] else cards)
