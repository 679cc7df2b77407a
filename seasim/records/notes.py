"""A record in plain text, as a player would type it from notes. docs/records.md has the form."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from unicodedata import normalize

from seasim.reading.card_text import parse_event
from seasim.records.draft import Draft
from seasim.records.header import RecordError, find_seat
from seasim.records.notation import MEANINGS, NAME_OF, Move, check_form, kind_of, read_cards
from simulator.cards import NO_CARD, Kind
from simulator.errors import SeasimError, quoted, suggestion, unknown, whole_number
from simulator.observations import Verb
from simulator.rules import MAX_PLAYERS, Rules, player_count

_LONGEST_LINE = 400
_START = re.compile(r"^(?=[ \t]*players[ \t]*[:=])", re.IGNORECASE | re.MULTILINE)
_RULES = {"expansion": "expansions", "expansions": "expansions", "rules": "edition"}
_RULES |= {"target": "target", "call points": "call_points", "tie break": "tie_break"}
_HEADINGS = ("players", "me", "viewer", "first", *_RULES)
_RESULTS = {"points": "card_points", "card points": "card_points", "bonus": "colour_bonuses"}
_RESULTS |= {"colour bonuses": "colour_bonuses", "total": "totals", "totals": "totals"}
_OF_ROUNDS = ("piles", "event", *_RESULTS)
_KEY = re.compile(r"(?P<key>[a-z _-]+?) ?[:=] ?(?P<value>.*)", re.IGNORECASE)
_ROUND = re.compile(r"round ?\d* ?[:.,-]? ?", re.IGNORECASE)
_DEEDS = {
    "take": "takes?|took|picks?",
    "draw": "draws?|drew",
    "lay": "lays?|laid|plays?|played|duo|trio",
    "shield": "shields?",
    "top": "top(?! card)|gets?|got",
    "search": "search(?:es|ed)?",
    "peek": "peek(?:s|ed)?",
    "steal": "steals?|stole",
    "swap": "swap(?:s|ped)?",
    "rob": "rob(?:s|bed)?",
    "end": "ends?|pass(?:es|ed)?",
    "stop": "stop(?:s|ped)?",
    "last-chance": "last[ _-]?chance",
    "show": "shows?|showed|reveals?",
    "hold": "holds?",
    "concede": "concede[sd]?|resign(?:s|ed)?",
    "win": "wins?|won",
}
_DEED = re.compile("|".join(rf"\b({words})\b" for words in _DEEDS.values()))
_SIDE = re.compile(r"\b(?:(left|pile 1)|right|pile 2)\b")
_FILLER = re.compile(
    r"\b(?:from|on|onto|to|of(?= the (?:left|right|deck))|(?:discard )?pile|deck|top card|then"
    r"|calls?|called|announces?|nothing|(?:go|turn|game|match)|with mermaids)\b"
)
_KEEPS, _DISCARDS = r"\b(?:keeps?|kept)\b", r"\b(?:discard(?:s|ed)?|puts?)\b"


def split_notes(text: str) -> list[str]:
    """A text for each match, padded to keep its line numbers. None if these are not notes."""
    starts = [found.start() for found in _START.finditer(text)]
    bounds = zip([0, *starts[1:]], [*starts[1:], None], strict=True) if starts else ()
    return ["\n" * text.count("\n", 0, start) + text[start:end] for start, end in bounds]


def read_notes(text: str, match: int | None = None) -> dict[str, Any]:
    notes = _Notes()
    for number, raw in enumerate(normalize("NFC", text).split("\n"), 1):
        line = " ".join(re.sub(r"(^|\s)#.*|\ufeff", "", raw[: 2 * _LONGEST_LINE]).split())
        try:
            if len(line) > _LONGEST_LINE:
                raise SeasimError("the line is too long; put each go on a line of its own")
            if re.search(r"\w", line):
                notes.read(line, f"line {number}, {quoted(line)}")
        except SeasimError as error:
            raise RecordError(f"line {number}, {quoted(line)}: {error}", match) from None
    if notes.draft is None or not notes.draft.rounds:
        raise RecordError("the notes have no round; start one with 'Piles: crab, shell'", match)
    return notes.record(notes.draft)


class _Notes:
    def __init__(self) -> None:
        self.draft: Draft | None = None
        self.names: list[str] = []
        self.headings: dict[str, str] = {}
        self.rules = Rules()
        self.events: dict[str, Any] = {}
        self.winners: list[int] = []
        self.source = ""

    def read(self, line: str, source: str) -> None:
        self.source = source
        if (found := _ROUND.match(line)) and not self._mover(line):
            self._end_round()
            line = line[found.end() :]
        found = _KEY.fullmatch(line)
        key = re.sub("[ _-]+", " ", found["key"].lower()) if found else ""
        mover = self._mover(line)
        if found and key in _HEADINGS and not (mover and self.draft):
            self._heading(key, found["value"])
        elif found and key in _OF_ROUNDS:
            self._of_round(key, found["value"])
        elif mover:
            for deed, words in self._clauses(mover[1]):
                self._deed(mover[0], deed, words)
        elif line and self.draft:  # before the first round, it may be a title
            first = line.split()[0].strip(":")
            raise SeasimError(
                f"a line starts with a player's name or with a key and a colon; "
                f"{suggestion(first, [*self.names, *(f'{key}:' for key in _OF_ROUNDS)])}"
            )
        elif found and self.names:
            raise unknown("key", key, (*_HEADINGS, *_OF_ROUNDS))

    def record(self, draft: Draft) -> dict[str, Any]:
        viewer = self._viewer()
        if draft.mover not in (None, viewer) and not self.winners and draft.conceded is None:
            self._fish(draft)
            if draft.moves[-1].verb != Verb.DUO:  # or else its effect is still to come
                draft.end_go(self.source)
        return draft.record(viewer) | ({"winners": self.winners} if self.winners else {})

    def _viewer(self) -> int | None:
        me = self.headings.get("me", self.headings.get("viewer"))
        named_me = [seat for seat, name in enumerate(self.names) if name.lower() in ("me", "i")]
        return next(iter(named_me), None) if me is None else find_seat(me, self.names)

    def _heading(self, key: str, value: str) -> None:
        if self.draft or key in self.headings:
            raise SeasimError(f"give '{key}' once, above the first round")
        self.headings[key] = value = value.rstrip(". ") if key != "players" else value
        if key == "players":
            between = "[,;]" if re.search("[,;]", value) else r" (?:and|vs\.?|&) "
            names = re.split(between, value) if re.search(between, value) else value.split()
            self.names = [name.strip().removeprefix("and ") for name in names if name.strip()]
            if len({name.casefold() for name in self.names}) < max(2, len(self.names)):
                raise SeasimError("name each player once, in turn order, with commas between")
            player_count(len(self.names))
        elif key in _RULES:
            change: dict[str, Any] = {_RULES[key]: value}
            self.rules = replace(self.rules, **change)

    def _start(self) -> Draft:
        if self.draft is None:
            if not self.names:
                raise SeasimError("name the players first, as in 'Players: Ann, Bob'")
            self._viewer()
            self.draft = Draft(self.rules, self.names)
            if "first" in self.headings:
                self.draft.first = find_seat(self.headings["first"], self.names)
        return self.draft

    def _in_round(self) -> Draft:
        draft = self._start()
        if not draft.rounds:
            raise SeasimError("a round starts with its piles, as in 'Piles: crab, shell'")
        return draft

    def _end_round(self) -> None:
        if self.draft and self.draft.moves:
            self._fish(self.draft)
            self.draft.end_round(self.source)

    def _of_round(self, key: str, value: str) -> None:
        draft = self._start()
        if key == "piles":
            self._end_round()
            sides = [_side(found) for found in _SIDE.finditer(value.lower())]
            piles = read_cards(_FILLER.sub(" ", _SIDE.sub(",", value.lower().replace(": ", " "))))
            held = {"held": [None] * len(self.names)} if self.rules.pepper else {}
            draft.deal(piles[::-1] if sides[:1] == [1] else piles, **held | self.events)
            self.events = {}
        elif key == "event":
            self._before_play(draft)["event"] = parse_event(value).label
        else:
            draft = self._in_round()
            self._end_round()
            draft.round[_RESULTS[key]] = self._numbers(value)

    def _before_play(self, draft: Draft) -> dict[str, Any]:
        """Where the events go: they may stand above or below the piles."""
        return draft.round if draft.rounds and not draft.moves else self.events

    def _numbers(self, text: str) -> list[int | None]:
        named: list[str | None] = [None] * len(self.names)
        for seat in self._longest_first():
            name = re.escape(self.names[seat])
            if found := re.search(rf"(?<!\w){name}[ :=]+(\d+|\?)(?![.,]?\d)", text, re.IGNORECASE):
                named[seat], text = found[1], text.replace(found[0], ",", 1)
        if any(named) and re.search(r"\w", text.replace("and", "")):
            raise SeasimError("give each number after its player's name, or all in turn order")
        words = named if any(named) else re.findall(r"[^\s,;:/-]+", text.rstrip("."))
        if len(words) != len(self.names):
            raise SeasimError(f"give {len(self.names)} numbers, one for each player")
        return [None if n in (None, "?") else whole_number("a score", n, 0, 10**4) for n in words]

    def _longest_first(self) -> list[int]:
        return sorted(range(len(self.names)), key=lambda seat: -len(self.names[seat]))

    def _callings(self) -> list[tuple[str, int]]:
        """A pattern for each way to call a player."""
        callings = [(re.escape(self.names[seat].lower()), seat) for seat in self._longest_first()]
        viewer = self._viewer() if self.draft else None
        return callings + ([] if viewer is None else [("i|me|you", viewer)])

    def _mover(self, line: str) -> tuple[int, str] | None:
        for calling, seat in self._callings():
            if found := re.match(rf"(?:\d+[.)] ?|[*-] )?(?:{calling})(?!\w):?", line.lower()):
                return seat, line.lower()[found.end() :]
        return None

    def _clauses(self, text: str) -> Iterator[tuple[str, str]]:
        """Each deed with the words after it. A victim's name has become `@SEAT`."""
        for calling, seat in self._callings():
            before = rf"\b(from|with|{_DEEDS['steal']}|{_DEEDS['swap']}|{_DEEDS['rob']})"
            text = re.sub(rf"{before} (?:{calling})(?:['\u2019]s)?(?!\w)", rf"\1 @{seat}", text)
        starts: list[tuple[str, re.Match[str]]] = []
        for found in _DEED.finditer(text):
            deed = list(_DEEDS)[(found.lastindex or 1) - 1]
            last = starts[-1][0] if starts else ""
            same = last == deed == "lay" and found[0] in ("duo", "trio")
            if not same and not (deed in ("take", "top") and last in ("search", "peek", "steal")):
                starts.append((deed, found))
        if not starts or _loose_words(text[: starts[0][1].start()]):
            word = next(iter(text.split()), "")
            raise SeasimError(f"say what the player does; {suggestion(word, _DEEDS)}")
        for (deed, found), end in zip(
            starts, [*(f.start() for _, f in starts[1:]), None], strict=True
        ):
            yield deed, _DEED.sub(" ", text[found.end() : end])

    def _deed(self, seat: int, deed: str, words: str) -> None:
        if deed == "hold":
            held = self._before_play(self._start()).setdefault("held", [None] * len(self.names))
            held[seat] = parse_event(words).label
            return
        draft = self._in_round()
        if deed == "show":
            draft.state("hands", seat, [NAME_OF[card] for card in _cards(words)])
        elif deed == "concede":
            draft.conceded = seat
        elif deed == "win":
            self.winners.append(seat)
        else:
            move = check_form(self._move(draft, seat, deed, words))
            if move.verb != Verb.TOP:
                self._fish(draft)
            draft.add(move, self.source)

    def _move(self, draft: Draft, seat: int, deed: str, words: str) -> Move:
        words, _, showing = words.partition("showing")
        side, victim = _SIDE.search(words), re.search(rf"@([0-{MAX_PLAYERS - 1}])", words)
        cards = _drawn(words) if deed == "draw" else _cards(words)
        laid = _just_laid(draft) if draft.mover == seat else ()
        if deed == "lay":
            verb = {1: Verb.SHIELD, 3: Verb.TRIO}.get(len(cards), Verb.DUO)
        elif deed == "take" and side:
            verb = Verb.SEARCH if laid == (Kind.CRAB, Kind.CRAB) else Verb.TAKE
        elif deed in ("take", "draw") and not side:
            taking = draft.mover != seat or laid == (Kind.BOAT, Kind.BOAT)
            if taking and draft.deck_size > 1 and not (draft.rules.salt and len(cards) < 2):
                raise SeasimError("say which pile, left or right")
            verb = Verb.DRAW if taking and draft.deck_size == 1 else Verb.TOP
        else:
            verb = Verb[deed.upper().replace("-", "_")]
        place = _side(side) if side else 0
        if verb in (Verb.STEAL, Verb.SWAP, Verb.ROB):
            if not victim and len(self.names) > 2:
                raise SeasimError(f"say from whom, as in 'from {self.names[seat - 1]}'")
            place = int(victim[1]) if victim else 1 - seat
        elif verb == Verb.SEARCH and not side:
            raise SeasimError("say which pile, left or right")
        elif verb == Verb.DRAW and side and len(cards) < 2:
            raise SeasimError("name the discard, as in 'draws shell, discards crab left'")
        if not cards and verb not in (Verb.SWAP, Verb.END, Verb.STOP, Verb.LAST_CHANCE):
            cards = (NO_CARD,) * (min(5, draft.deck_size) if verb == Verb.PEEK else 1)
        return Move(seat, verb, place, cards, _cards(showing))

    def _fish(self, draft: Draft) -> None:
        """Notes may leave out the card that two fish give."""
        if _just_laid(draft) == (Kind.FISH, Kind.FISH) and draft.deck_size:
            seat = draft.moves[-1].seat
            sunfish = "sunfish" in (
                draft.round.get("event"),
                draft.round.get("held", {seat: 0})[seat],
            )
            cards = (NO_CARD,) * min(1 + sunfish, draft.deck_size)
            draft.add(Move(seat, Verb.TOP, 0, cards), self.source)


def _just_laid(draft: Draft) -> tuple[int, ...]:
    return tuple(kind_of(c) for m in draft.moves[-1:] if m.verb == Verb.DUO for c in m.cards)


def _side(found: re.Match[str]) -> int:
    return 0 if found[1] else 1


def _loose_words(text: str) -> bool:
    return bool(re.search(r"\w", _FILLER.sub("", text)))


def _cards(words: str) -> tuple[int, ...]:
    words = re.sub(
        r"\b(?:a|one|an unknown|an unseen) card\b", "?", _FILLER.sub(" ", _SIDE.sub(",", words))
    )
    return read_cards(re.sub(rf"@\d|\b(?:for|with)\b|{_KEEPS}", ",", words).strip(" ,"))


def _drawn(words: str) -> tuple[int, ...]:
    """The kept card and then the discard, from such as `crab and shell, keeps the crab`."""
    words = re.sub(
        r"^\s*(?:two|2)(?: cards)?\s*(?=$|,|and\b)|(?<=keeps) one(?! \w+(?<!and))", "", words
    )
    words, *discard = re.split(_DISCARDS, words, maxsplit=1)
    words, *keep = re.split(_KEEPS, words, maxsplit=1)
    drawn, kept, discarded = (
        list(_cards(text)) for text in (words, *(keep or [""]), *(discard or [""]))
    )
    for cards in (kept, discarded) if len(drawn) == 2 else ():
        for at, card in enumerate(cards):
            same = [other for other in drawn if MEANINGS[other] & MEANINGS[card]]
            if not same:
                raise SeasimError(f"{NAME_OF[card]} is not one of the two cards drawn")
            drawn.remove(earlier := card if card in same else same[0])
            cards[at] = min(card, earlier, key=lambda code: len(MEANINGS[code]))
    both = (*kept, *drawn, *discarded)
    return (NO_CARD, *both) if discarded and len(both) == 1 else both
