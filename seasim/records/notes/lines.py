"""The sorts of line in notes, and where one match ends and the next begins."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from difflib import get_close_matches
from typing import NamedTuple
from unicodedata import normalize

from seasim.records.header import RecordError
from seasim.records.notes.players import Players, fold, split_names
from seasim.records.notes.words import PILE, VERB
from simulator.errors import SeasimError

LONGEST_LINE = 400
_SPELLINGS = {
    "players": "players",
    "me": "me|viewer|i am|i'm",
    "first": "first(?: player)?(?! to)|starter|starting player",
    "expansions": "expansions?",
    "rules": "rules|edition",
    "target": "target(?: score)?|goal|points to win|(?:first|play(?:ing|ed)?|game|match) to",
    "call points": "call[ _-]?points",
    "tie break": "tie[ _-]?break(?:er)?",
    "piles": "(?:discard )?piles",
    "event": "event",
    "points": "(?:card[ _-])?points",
    "bonus": "(?:colou?r[ _-])?bonus(?:es)?",
    "totals": "totals?",
    "winner": "winner(?= ?[:=])",
}
KEYS = tuple(_SPELLINGS)
HEADINGS, OF_ROUNDS = KEYS[:8], KEYS[8:]
_KEY = re.compile(
    rf"(?:{'|'.join(f'({words})' for words in _SPELLINGS.values())})\b"
    r"(?: ?(?P<colon>[:=])| ?[\u2013\u2014-](?!\d)| (?:is|are)\b| |$) ?(?P<value>.*)",
    re.IGNORECASE,
)
_BULLET = re.compile(r"(?i)^(?:\d+[.)] ?(?=\D)|(?:turn|go|move) \d+[:.] |[*\u2022\u2013>-] )")
TURN = re.compile(r" (?:turn|go)\b\W*")  # after `Ann's`
_SCORE = re.compile(r"(?:final )?(?:scores?|result)\b.*\d")
_COMMENT = re.compile(r"(^|\s)#.*|[\ufeff\u200b\x1a]")


class Keyed(NamedTuple):
    key: str
    value: str
    colon: bool


def tidy(raw: str) -> str:
    """A line without its comment and spare spaces. Empty if it has no word."""
    line = " ".join(_COMMENT.sub("", normalize("NFC", raw)).split())
    return line if re.search(r"\w", line) else ""


def without_bullet(line: str) -> str:
    return _BULLET.sub("", line)


def keyed(line: str) -> Keyed | None:
    if found := _KEY.fullmatch(line):
        key = next(key for key, words in zip(KEYS, found.groups(), strict=False) if words)
        return Keyed(key, found["value"], bool(found["colon"]))
    return None


def misspelt_key(line: str) -> str | None:
    """The key that a line such as `Totlas: 13, 2` was meant to have."""
    found = re.match(r"([a-z ]+?) ?(?:[:=]|\d)", fold(line))
    return next(iter(get_close_matches(found[1], KEYS, 1, 0.75)), None) if found else None


def players_of(line: str) -> str | None:
    """The names, if this line starts a match. `Players of the year` is a title."""
    found = keyed(line)
    if not found or found.key != "players":
        return None
    listed = re.search(r"[,;&/]| (?:and|vs?\.?) ", found.value) and split_names(found.value)[1:]
    return found.value if found.colon or listed or re.match(r"\w+ ?-", line) else None


def split_notes(lines: Iterable[str], limit: int) -> Iterator[tuple[int, str]]:
    """The text of each match, after the number of its first line. Nothing if these are not notes.

    Titles and headings above a `Players:` line go with it. A match may have `limit` characters.
    """
    held: list[str] = []
    first, size, names = 1, 0, None
    for raw in lines:
        starts = players_of(_bare(raw)) if "players" in raw.lower() else None
        if starts is not None and names is not None:
            end = _end_of_match(held, names)
            yield first, "".join(held[:end])
            first, held = first + end, held[end:]
            size = sum(map(len, held))
        names = names if starts is None else starts
        held.append(raw)
        size += len(raw)
        if size > limit and names is None:
            return
        if size > limit:
            raise RecordError(f"the match at line {first:,} has more than {limit:,} characters")
    if names is not None:
        yield first, "".join(held)


def _bare(raw: str) -> str:
    return without_bullet(tidy(raw[: 2 * LONGEST_LINE]))


def _end_of_match(lines: list[str], names: str) -> int:
    players = None
    with suppress(SeasimError):  # reading the match will say so
        players = Players(names)
    end = len(lines)
    while not _may_tell_play(_bare(lines[end - 1]), players):
        end -= 1
    return end


def _may_tell_play(line: str, players: Players | None) -> bool:
    """A slip in a match's last line must not pass for the next one's title."""
    text, found = fold(line), keyed(line)
    if _SCORE.match(text):
        return True
    if players_of(line) is not None or (found.key if found else misspelt_key(line)) in OF_ROUNDS:
        return True
    if found and found.colon:
        return found.key == "me" and bool(VERB.match(fold(found.value)))
    named = players.at(text) if players else None
    if named and not re.match(r" ?(?:[,&-]|and\b|vs?\b|versus)", text[named.end :]):
        return not named.owns or bool(TURN.match(text, named.end))
    second = text.partition(" ")[2]
    scores = re.fullmatch(r"(?:\d{1,3}[ ,-]*){2,4}", text) and re.search("[ ,-]", text)
    verb = not found and (VERB.match(text) or VERB.match(second))
    return bool(verb or PILE.search(text) or scores or (named and VERB.search(text)))
