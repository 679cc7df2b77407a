"""The text of a player's log, in English, which names the cards that this player saw."""

import re
from typing import NamedTuple

from seasim.importing.log import SAVE_THE_REPLAY, GameLog, NoGame
from seasim.reading.card_text import parse_card
from seasim.records.draft import Draft
from seasim.records.header import find_seat
from seasim.records.notation import Move
from simulator.cards import NO_CARD
from simulator.errors import SeasimError, quoted
from simulator.kinds import SALT_KINDS
from simulator.observations import Verb
from simulator.rules import MAX_PLAYERS, MIN_PLAYERS, Rules

_LONGEST_LINE, _MOST_LINES = 300, 100_000  # a long match has 2,000
_PARTS = {
    "WHO": r"(?P<who>.+?)",
    "VICTIM": r"(?P<victim>.+)",
    "CARD": r"(?P<card>[a-z ]+?)",
    "OTHER": r"(?P<other>[a-z ]+?)",
    "PILE": r"discard pile (?P<pile>[12])",
    "NUMBER": r"(?P<number>\d{1,3})",
    "BONUS": r"(?P<bonus>\d{1,3})",
}
# Where two could match, the first is meant.
_SENTENCES = {
    "deal": "The cards CARD and OTHER form the discard piles",
    "keep": "You choose CARD card",
    "top": "You take CARD card from deck",
    "search": "You take CARD from PILE",
    "steal": "Card CARD was picked from VICTIM hand",
    "stolen": "Card CARD was stolen from your hand",
    "void": "The round ends immediately without scoring.*",
    "end": r"(?:The )?end of (?:the )?game(?: ?: WHO wins)?",
    "expansion": ".*(?: the event card.*| plays cards .+ with a .+|Shell face down.*"
    r"| apply The \w+ effect|\(The angelfish power\)|swap a card with.*)",
    "picks": "WHO picks NUMBER cards? from the deck",
    "keeps": "WHO chooses a card",
    "discards": "WHO puts CARD to PILE",
    "tops": "WHO took a card from deck",
    "lays": "WHO plays cards CARD and OTHER and .+",
    "searches": "WHO takes a card from PILE",
    "takes": "WHO takes CARD from PILE",
    "steals": "WHO steals a card from VICTIM hand",
    "stops": "WHO announces STOP",
    "bets": "WHO announces LAST CHANCE",
    "reveals": "WHO reveals a hand worth NUMBER points?",
    "scores": "WHO scores NUMBER points? in this round.*",
    "wins bet": "WHO won the bet and scores NUMBER for cards points, and the color bonus of BONUS",
    "bonus": r"WHO only scores the color bonus of BONUS \(NUMBER cards points are ignored\)",
    "mermaids": "WHO placed NUMBER mermaid cards.*",
    "concedes": "WHO concedes this game",
    "leaves": "WHO (?:has quit the game|has left the table|quitted the game|is out of time, so).*",
    "returns": "WHO gets back in the game",
}
_TIME = r"(?:[\d/.-]{8,10} )?\d\d?:\d\d(?::\d\d)?(?: ?[AP]M)?"
_PATTERNS = {
    name: re.compile(
        rf"(?:\[?{_TIME}\]? )?"
        + re.sub("|".join(_PARTS), lambda part: _PARTS[part[0]], sentence)
        + rf"[.!]?(?: ?\[?{_TIME}\]?)?",
        re.IGNORECASE,
    )
    for name, sentence in _SENTENCES.items()
}
_OWN = ("keep", "top", "search", "steal")
_MASKED = ("keeps", "tops", "searches")


class LogLine(NamedTuple):
    what: str
    parts: dict[str, str]
    source: str
    number: int


def games_told(text: str) -> list[list[LogLine]]:
    """The sentences of each game. A deal after the end of one begins the next."""
    games: list[list[LogLine]] = [[]]
    over = False
    for line in _lines(text):
        if over and line.what == "deal":
            games.append([])
        over = line.what in ("end", "concedes") or (over and line.what != "deal")
        games[-1].append(line)
    games = [lines for lines in games if any(line.what == "deal" for line in lines)]
    backwards = games[0][0].number > games[-1][0].number
    return games[::-1] if backwards else games


def _lines(text: str) -> list[LogLine]:
    """The sentences, oldest first, without the chatter."""
    matched, written = [], [each for each in enumerate(text.split("\n"), 1) if each[1].strip()]
    if len(written) > _MOST_LINES:
        raise NoGame(f"it has more than {_MOST_LINES:,} lines, and no replay; {SAVE_THE_REPLAY}")
    for number, raw in written:
        line = " ".join(raw[: 2 * _LONGEST_LINE].replace("\ufeff", "").split())
        for what, pattern in _PATTERNS.items() if len(line) <= _LONGEST_LINE else ():
            if found := pattern.fullmatch(line):
                source = f"line {number}, {line!r}"
                matched.append((line, LogLine(what, found.groupdict(""), source, number)))
                break
    chat = tuple({f"{name}:" for name in _takers([line for _, line in matched])})
    lines = [line for words, line in matched if not words.startswith(chat)]
    kinds = [line.what for line in lines]
    if not {"deal", "discards", "takes"} & set(kinds):
        raise NoGame(
            "it is not a Sea Salt & Paper log in English: it is another game's, or in another "
            f"language; {SAVE_THE_REPLAY}, which works in any language"
        )
    play = [what for what in kinds if what not in ("end", "expansion")]
    if "deal" not in (play[0], play[-1]):
        raise SeasimError(
            "it lacks the start of the game, so a hand cannot be rebuilt: a copy of the log panel "
            f"holds only the last few goes; {SAVE_THE_REPLAY}"
        )
    if play[0] == play[-1]:  # it stops at a deal; a take follows a deal, and never precedes one
        return lines if play[1:2] in (["picks"], ["takes"]) else lines[::-1]
    return lines if play[0] == "deal" else lines[::-1]


def _takers(lines: list[LogLine]) -> list[str]:
    return [line.parts["who"] for line in lines if line.what in ("picks", "takes")]


def _names(lines: list[LogLine]) -> list[str]:
    """In turn order: those who take a card before the first of them is on again."""
    takers = _takers(lines)
    turns = [name for name, before in zip(takers, [None, *takers], strict=False) if name != before]
    names = turns[: next((at for at, name in enumerate(turns) if name in turns[:at]), 0)]
    if not MIN_PLAYERS <= len(names) <= MAX_PLAYERS:
        raise SeasimError(f"it stops before it shows who the players are; {SAVE_THE_REPLAY}")
    return names


def _viewer(lines: list[LogLine], names: list[str], me: str | None) -> int:
    """The one to whom the log says "You"."""
    mover, addressed, masked = None, [], set()
    for line in lines:
        if line.parts.get("who") in names and line.what != "reveals":
            mover = line.parts["who"]
        if line.what in _OWN and mover:
            addressed.append(mover)
        elif line.what in _MASKED:
            masked.add(mover)
    possible = [max(names, key=addressed.count)] if addressed else []
    possible = possible or [name for name in names if name not in masked]
    if me is not None and not addressed:
        possible = [name for name in possible if name == names[find_seat(me, names)]]
    if len(possible) != 1:
        raise SeasimError(
            "it names nobody's drawn cards, so a hand cannot be rebuilt: a review page leaves "
            f'out the lines that say "You"; {SAVE_THE_REPLAY}'
        )
    if me is not None and names[find_seat(me, names)] != possible[0]:
        raise SeasimError(f"it is the log of {quoted(possible[0])}, not of {quoted(me)}")
    return names.index(possible[0])


class LogText(GameLog):
    """A one-seat record, with `?` wherever the log does not say."""

    def __init__(self, lines: list[LogLine], me: str | None) -> None:
        if any(line.what == "expansion" or _names_salt(line) for line in lines):
            raise SeasimError(
                "it is a game with an expansion, of which the text says too little; "
                + SAVE_THE_REPLAY
            )
        names = _names(lines)
        self._viewer = _viewer(lines, names, me)
        super().__init__(Draft(Rules(edition="bga"), names), self._viewer, last=lines[-1].source)
        self._totals = [0] * len(names)
        self._seat, self._offered, self._kept = 0, 0, NO_CARD
        for line in lines:
            if line.parts.get("who", names[0]) in names:
                try:
                    self._read(line)
                except SeasimError as error:
                    self.unreadable = f"{line.source}: {error}"
                    break

    def _read(self, line: LogLine) -> None:
        what, parts, source, _ = line
        draft, number = self.draft, int(parts.get("number", 0))
        cards = tuple(_card(parts[key]) for key in ("card", "other") if key in parts)
        place = int(parts.get("pile", 1)) - 1
        seat = draft.names.index(parts["who"]) if "who" in parts else self._seat
        if "victim" in parts:
            place = find_seat(parts["victim"], draft.names)
        if what in ("picks", "takes"):
            self._seat = seat

        def add(verb: Verb, place: int, *cards: int) -> None:
            # A page may have both the public line of a move and the viewer's own.
            twice = verb != Verb.TAKE and len(cards) == 1
            if twice and draft.moves and draft.moves[-1][:3] == (seat, verb, place):
                cards = min(cards, draft.retract().cards)
            draft.add(Move(seat, verb, place, cards), source)

        match what:
            case "deal":
                draft.deal(cards)
            case "picks":
                self._offered, self._kept = number, NO_CARD
            case "keep" | "keeps":
                self._kept = min((self._kept, *cards))
                if self._offered == 1:
                    add(Verb.DRAW, 0, self._kept)
            case "discards":
                add(Verb.DRAW, place, self._kept, *cards)
            case "stolen":
                add(Verb.STEAL, self._viewer, *cards)
            case "stops" | "bets":
                add(Verb.STOP if what == "stops" else Verb.LAST_CHANCE, 0)
            case "reveals":
                draft.state("card_points", seat, number)
            case "scores" | "wins bet" | "bonus":
                draft.end_round(source)
                self._totals[seat] += number * (what != "bonus") + int(parts.get("bonus", 0))
                draft.state("card_points", seat, number)
                draft.state("totals", seat, self._totals[seat])
            case "void":
                draft.end_round(source)
            case "mermaids":
                draft.round["ending"] = "mermaids"
            case "concedes":
                draft.conceded = seat
            case "leaves":
                self.leave(seat)
            case "returns":
                self.come_back(seat)
            case _ if what in _VERBS:
                add(_VERBS[what], place, *(cards or [NO_CARD]))


_VERBS = {
    "takes": Verb.TAKE,
    "lays": Verb.DUO,
    **dict.fromkeys(["top", "tops"], Verb.TOP),
    **dict.fromkeys(["search", "searches"], Verb.SEARCH),
    **dict.fromkeys(["steal", "steals"], Verb.STEAL),
}


def _card(name: str) -> int:
    card = parse_card(name).card
    if card is None:
        raise SeasimError(f"{quoted(name)} has no colour")
    return card


def _names_salt(line: LogLine) -> bool:
    named = f"{line.parts.get('card')} {line.parts.get('other')}".lower()
    return "cast of crabs" in named or any(kind.label in named for kind in SALT_KINDS)
