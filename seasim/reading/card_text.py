"""The one parser of cards and events as players type them: `3 octopi, yellow crab, crab:black`."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from seasim.reading.card_words import (
    COLOUR_WORDS,
    COUNT_WORDS,
    EVENT_WORDS,
    KIND_WORDS,
    kind_name,
)
from simulator.cards import CARDS, COLOUR_OF, COPIES, KIND_COPIES, KIND_OF
from simulator.errors import SeasimError, listed, quoted, unknown
from simulator.events import EVENT_NAMED, Event
from simulator.kinds import SALT_KINDS, Colour, Kind
from simulator.native import switched, until_switched
from simulator.variant import MAX_CARDS

MAX_TEXT = 10_000
Meaning = TypeVar("Meaning")
Colours = Callable[[int], list[Colour]]
_CARD_OF = switched(lambda: {(KIND_OF[c], COLOUR_OF[c]): c for c in CARDS if COPIES[c]})


class Face(NamedTuple):
    """A card as a player names it, with or without its colour."""

    kind: Kind
    colour: Colour | None = None

    @classmethod
    def of(cls, card: int) -> "Face":
        return cls(Kind(KIND_OF[card]), Colour(COLOUR_OF[card]))

    @property
    def card(self) -> int | None:
        """The engine's number for it, if the colour is known."""
        return None if self.colour is None else _CARD_OF[self.kind, self.colour]

    @property
    def label(self) -> str:
        """`crab:yellow`, or `crab`."""
        return self.kind.label + ("" if self.colour is None else f":{self.colour.label}")

    def words(self, number: int = 1) -> str:
        """`yellow crab`. The colour goes without saying if the kind has only one."""
        plain = self.colour is None or len(colours_of(self.kind)) == 1
        colour = "" if self.colour is None or plain else f"{self.colour.label} "
        return colour + kind_name(self.kind, number)


def colours_of(kind: int) -> list[Colour]:
    return [Colour(colour) for other, colour in _CARD_OF if other == kind]


def parse_cards(given: object) -> list[Face]:
    """The cards in a text, or in a list of texts, provided that the deck can contain them."""
    texts = _texts(given, "cards", "['3 shells', 'yellow crab']")
    faces = [face for text in texts for face in _parse(text)]
    check_deck(faces)
    return faces


def parse_cards_of(given: object, colours: Colours) -> list[Face]:
    """Cards of another deck than the one in force, in which a kind may have these `colours`."""
    texts = _texts(given, "cards", "'pink shell'")
    return [
        f for t in texts for part in _phrases(_plain(t)) for f in _read(_name_words(part), colours)
    ]


def parse_kind(text: str) -> Kind:
    kind = _KINDS.get(_key(re.findall(r"[^\W_]+", _plain(text[:100]))))
    if kind is None:
        raise unknown("kind of card", text, (kind.label for kind in Kind))
    return kind


def parse_arguments(arguments: Iterable[str]) -> list[Face]:
    """`parse_cards` for a command line, where a card may be spread over several arguments."""
    return parse_cards(_NEXT_ARGUMENT.join(_texts(arguments, "cards", "3 shells")))


def parse_card(given: object) -> Face:
    faces = parse_cards(given)
    if len(faces) != 1:
        raise SeasimError(f"name exactly one card, such as 'yellow crab', not {quoted(given)}")
    return faces[0]


def is_card_text(text: str) -> bool:
    """Whether all its words can describe cards, as `rose` and `a` can."""
    try:
        return all(map(_name_words, _phrases(_plain(text))))
    except SeasimError:
        return False


def strange_words(text: str) -> list[str]:
    """Those that are no part of any card, colour or count."""
    words = re.findall(r"[^\W\d_]+", re.sub(r"x(?=\d)", " ", _plain(text)))
    return [word for word in words if _key([word]) not in _WORDS]


def check_deck(faces: Iterable[Face], salt: bool = True) -> None:
    """Refuse cards that are more than the deck has, or without `salt` are from Extra Salt."""
    counts = Counter(faces)
    kinds = Counter(face.kind for face in counts.elements())
    for kind, number in kinds.items():
        if kind in SALT_KINDS and not salt:
            raise SeasimError(f"the {kind.label} is from Extra Salt; turn on the expansion 'salt'")
        _check_count(Face(kind), number)
    for face, number in counts.items():
        _check_count(face, number)


def parse_event(given: object) -> Event:
    words = re.findall(r"[^\W_]+", _plain(given[:100])) if isinstance(given, str) else []
    event = _EVENTS.get(_key(words[1:] if words and words[0] in _ARTICLES else words))
    if event is None:
        raise unknown("event", given, EVENT_NAMED)
    return event


def parse_events(given: object) -> list[Event]:
    """The different events in a text with commas, or in a list of texts."""
    names = re.split(r"[,;+&]| and ", ",".join(_texts(given, "events", "['kraken']")))
    return list(dict.fromkeys(parse_event(name) for name in names if name.strip()))


def items_of(given: object) -> list[Any]:
    """One value or several, as a list. Reading stops once there are too many."""
    if isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping):
        return list(islice(given, MAX_TEXT + 1))
    return [given]


def _texts(given: object, what: str, example: str) -> list[str]:
    texts = items_of(given)
    for text in texts:
        if not isinstance(text, str):
            raise SeasimError(f"{what} are named in text, such as {example}, not {quoted(text)}")
    if len(texts) + sum(map(len, texts)) > MAX_TEXT:
        raise SeasimError(f"the list of {what} is longer than {MAX_TEXT:,} characters")
    return texts


def _check_count(face: Face, number: int) -> None:
    copies = KIND_COPIES[face.kind] if face.card is None else COPIES[face.card]
    if number and not copies:
        raise SeasimError(f"this variant has no {face.words()}")
    if number > copies:
        raise SeasimError(f"the deck has only {copies} {face.words(copies)}, not {number}")


class _Gap(IntEnum):
    """What lies between two words. A colour belongs to the card across the narrower gap."""

    COLON = 0
    SPACE = 1
    ARGUMENT = 2
    COMMA = 3


@dataclass
class _Word:
    text: str
    gap: _Gap  # before it
    kind: Kind | None = None
    colours: tuple[Colour, ...] = ()
    count: int | None = None
    side: int = 0  # -1 or 1 if it can only describe the card before it, or after it


_NEXT_ARGUMENT = "\x1f"
_GAPS = {
    ":": _Gap.COLON,
    "-": _Gap.COLON,
    _NEXT_ARGUMENT: _Gap.ARGUMENT,
    **dict.fromkeys([",", ";", ".", "!", "/", "|", "+", "&", "\n", "and", "et"], _Gap.COMMA),
}
_TOKEN = re.compile(
    r"x[\s\x1f]*\d+|\d+[\s\x1f]*x(?![\s\x1f]*\d)|-?\d+(?:\.\d+)?"
    r"|[^\W\d_]+?(?=x\d)|[^\W\d_]+|[\n\x1f]|[^\s_()\[\]\"'\u2018-\u201f]"
)
_COUNT = re.compile(r"(x?)\s*([0-9]{1,9})(?:\.0)?\s*(x?)")
_LONGEST_NAME = 3
_ARTICLES = ("the", "le", "la", "les", "l")


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).casefold()
    text = "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))
    return re.sub("[\u2010-\u2015]", "-", re.sub("[*\u00d7]", " x ", text))


def _key(words: Iterable[str]) -> str:
    return " ".join(word.removesuffix("s") for word in words)


def _by_name(spellings: dict[Meaning, str]) -> dict[str, Meaning]:
    return {
        _key(name.split()): meaning
        for meaning, names in spellings.items()
        for name in names.split(",")
    }


_KINDS, _COLOURS = _by_name(KIND_WORDS), _by_name(COLOUR_WORDS)
_COUNTS, _EVENTS = _by_name(COUNT_WORDS), _by_name(EVENT_WORDS)
_WORDS = set(
    _key(" ".join([*_KINDS, *_COLOURS, *_COUNTS, *_ARTICLES, *_GAPS, "x"]).split()).split()
)
SUGGESTIONS = [code.label for codes in (Kind, Colour) for code in codes]


@until_switched
@lru_cache(maxsize=256)
def _parse(text: str) -> tuple[Face, ...]:
    return tuple(face for phrase in _phrases(_plain(text)) for face in _read(_name_words(phrase)))


def _phrases(text: str) -> Iterator[list[_Word]]:
    phrase: list[_Word] = []
    gap = _Gap.SPACE
    for token in [*_TOKEN.findall(text), ","]:
        if token in _ARTICLES:
            if not phrase or _key([phrase[-1].text]) not in _KINDS:
                continue
            token = ","  # an article after a card starts the next
        if token not in _GAPS:
            phrase.append(_Word(token, gap))
        gap = _GAPS.get(token, _Gap.SPACE)
        if gap == _Gap.COMMA and phrase:
            yield phrase
            phrase = []


def _name_words(tokens: list[_Word]) -> list[_Word]:
    """Join the tokens into the longest names that they spell, and say what each means."""
    words: list[_Word] = []
    at = 0
    while at < len(tokens):
        for length in range(_LONGEST_NAME, 0, -1):
            texts = [token.text for token in tokens[at : at + length]]
            word = _meaning(texts, tokens[at].gap)
            if word and not _is_penguin_then_colony(texts, words):
                break
        else:
            raise unknown("card or colour", tokens[at].text, SUGGESTIONS)
        words.append(word)
        at += len(texts)
    return words


def _meaning(texts: list[str], gap: _Gap) -> _Word | None:
    text, key = " ".join(texts), _key(texts)
    if len(texts) == 1 and (found := _COUNT.fullmatch(text)):
        return _Word(text, gap, count=int(found[2]), side=len(found[3]) - len(found[1]))
    if key in _KINDS or key in _COLOURS or key in _COUNTS:
        return _Word(text, gap, _KINDS.get(key), _COLOURS.get(key, ()), _COUNTS.get(key))
    return None


def _is_penguin_then_colony(texts: list[str], before: list[_Word]) -> bool:
    """`penguin colony` is one card, but `2 penguin colony` and `pink penguin colony` are not."""
    if _key(texts) != "penguin colony":
        return False
    if texts[0] == "penguins" or not before:
        return texts[0] == "penguins"
    last = before[-1]
    if last.text == "penguin":
        raise SeasimError("'penguin penguin colony' is ambiguous; put commas between the cards")
    several = (last.count or 0) > 1 and last.side >= 0
    coloured = bool(last.colours) and last.colours[0] in colours_of(Kind.PENGUIN)
    return several or (coloured and not any(word.kind == Kind.PENGUIN for word in before[-2:]))


def _read(words: list[_Word], other_deck: Colours | None = None) -> list[Face]:
    """The cards of a phrase. Colours may come first or last, so both readings are tried."""
    for before, word, after in zip(words, words[1:], words[2:], strict=False):
        if before.kind is not None and word.kind is None and not word.side:
            word.side = (word.gap > after.gap) - (word.gap < after.gap)
        if before.kind is not None and word.colours and after.count is not None:
            word.side = -1  # crab yellow 2 boats
        if (
            word.colours
            and before.count is not None
            and before.side >= 0
            and after.kind is not None
        ):
            word.side = 1  # crab 2 yellow boats
    counts = _attach(words, [at for at, word in enumerate(words) if word.count is not None], 1)
    for at, word in enumerate(words if other_deck else ()):  # "mermaids" may mean one, or all
        if word.kind is not None and at not in counts and _is_plural(word.text, word.kind):
            raise SeasimError(f"say how many {word.text}")
    readings, errors = [], []
    for side in (1, -1):
        try:
            colours = _attach(words, [at for at, word in enumerate(words) if word.colours], side)
            faces = [
                face
                for at, word in enumerate(words)
                if word.kind is not None
                for face in _faces(word.kind, colours.get(at), counts.get(at), other_deck)
            ]
            check_deck(() if other_deck else faces)
            readings.append(faces)
        except SeasimError as error:
            errors.append(error)
    if not readings:
        raise errors[0]
    if Counter(readings[0]) != Counter(readings[-1]):
        text = quoted(" ".join(word.text for word in words))
        raise SeasimError(f"{text} does not say whose colour is whose; put commas between cards")
    return readings[0]


def _is_plural(text: str, kind: Kind) -> bool:
    return text == kind_name(kind, 2) != kind_name(kind, 1)


def _attach(words: list[_Word], places: list[int], preferred: int) -> dict[int, _Word]:
    """Give each colour, or each count, to a neighbouring card, on the preferred side if free."""
    given: dict[int, _Word] = {}
    for at in sorted(places, key=lambda at: (not words[at].side, -preferred * at)):
        word = words[at]
        sides = [word.side] if word.side else [preferred, -preferred]
        cards = [_nearest_card(words, at, side) for side in sides]
        free = [card for card in cards if card is not None and card not in given]
        if not free:
            raise SeasimError(
                f"{quoted(word.text)} belongs to no card; write cards as in '2 yellow crabs, shell'"
            )
        given[free[0]] = word
    return given


def _nearest_card(words: list[_Word], at: int, side: int) -> int | None:
    near = [place for place in (at + side, at + 2 * side) if 0 <= place < len(words)]
    return next((place for place in near if words[place].kind is not None), None)


def _faces(
    kind: Kind, colour: _Word | None, count: _Word | None, other_deck: Colours | None
) -> list[Face]:
    existing = (other_deck or colours_of)(kind)
    meant = [c for c in existing if colour is None or c in colour.colours]
    if colour and existing and len(meant) != 1:
        choices = listed([c.label for c in meant or existing], "or")
        problem = "say which" if meant else "there is no"
        raise SeasimError(f"{problem} {colour.text} {kind.label}: it can be {choices}")
    number = 1 if count is None or count.count is None else count.count
    _check_count(Face(kind), 0 if other_deck else number)
    return [Face(kind, meant[0] if len(meant) == 1 else None)] * min(number, MAX_CARDS)
