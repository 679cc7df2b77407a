"""One move of a record, such as `0 draw fish:black shell:grey left`, to and from its text.

A one-seat record may leave a card open, so a move's cards are *codes*: the engine's number for a
card, NO_CARD for `?`, a number above those for a kind without its colour, or MISSED.
"""

import re
from functools import lru_cache
from typing import Any, NamedTuple, Self

from seasim.reading.card_text import MAX_TEXT, Face, items_of, parse_card, parse_cards
from simulator.cards import CARD_NAMED, CARD_NUMBERS, CARDS, KIND_OF, NAMES, NO_CARD
from simulator.errors import SeasimError, unknown
from simulator.kinds import NO_KIND, Kind
from simulator.native import switched, until_switched
from simulator.observations import Observation, Verb, cards_of, observe
from simulator.rules import MAX_PLAYERS
from simulator.variant import MAX_CARDS


class Move(NamedTuple):
    seat: int
    verb: Verb
    place: int  # the pile or the victim, where the verb has one
    cards: tuple[int, ...]
    shown: tuple[int, ...] = ()  # the pile that it leaves, from the top, or the hand that it shows

    @classmethod
    def of(cls, seen: Observation) -> "Move":
        return cls(seen.seat, Verb(seen.verb), seen.place, cards_of(seen))


class Sourced(str):
    """A move's text that was made from a line of notes or of a log, which errors quote instead."""

    source: str

    @classmethod
    def of(cls, text: str, source: str) -> Self:
        sourced = cls(text)
        sourced.source = source
        return sourced


class SourcedRound(dict[str, Any]):
    """A round from notes. `sources` has the lines that its keys came from, for errors to quote."""

    def __init__(self, entry: dict[str, Any]) -> None:
        super().__init__(entry)
        self.sources: dict[str, str] = {}


MISSED = CARD_NUMBERS + NO_KIND
"""A card that the viewer could have seen, but did not."""
_UNNAMED = {"?": NO_CARD, "missed": MISSED}
NAME_OF = switched(
    lambda: (
        NAMES
        | {code: name for name, code in _UNNAMED.items()}
        | {CARD_NUMBERS + kind: kind.label for kind in Kind}
    )
)
MEANINGS = switched(
    lambda: (
        {card: frozenset([card]) for card in CARDS}
        | dict.fromkeys(_UNNAMED.values(), frozenset(CARDS))
        | {CARD_NUMBERS + kind: frozenset(c for c in CARDS if KIND_OF[c] == kind) for kind in Kind}
    )
)
"""The cards that each code may stand for."""

SIDES = ("left", "right")
_SEATS = tuple(map(str, range(MAX_PLAYERS)))
_PLACES = {"SIDE": SIDES, "VICTIM": _SEATS}
_FORMS = {
    Verb.TAKE: ["SIDE CARD"],
    Verb.DRAW: ["KEPT DISCARDED SIDE", "KEPT"],
    Verb.DUO: ["CARD CARD"],
    Verb.TRIO: ["CARD CARD STARFISH"],
    Verb.SHIELD: ["SHELL"],
    Verb.TOP: ["CARD", "CARD CARD"],
    Verb.SEARCH: ["SIDE CARD"],
    Verb.PEEK: ["KEPT" + " OTHER" * others for others in (4, 3, 2, 1, 0)],
    Verb.STEAL: ["VICTIM CARD"],
    Verb.SWAP: ["VICTIM GIVEN TAKEN", "VICTIM"],
    Verb.ROB: ["VICTIM CARD CARD"],
    Verb.END: [""],
    Verb.STOP: [""],
    Verb.LAST_CHANCE: [""],
}
_VERBS = {verb.label: verb for verb in Verb}
_FACE_UP = {Verb.DEAL: 0, Verb.DRAW: 1, Verb.DUO: 0, Verb.TRIO: 0, Verb.ROB: 0}  # from this card on
_SHOWING = (Verb.TAKE, Verb.SEARCH, Verb.SWAP, Verb.END, Verb.LAST_CHANCE)
_LONGEST_MOVE = 1200


def read_move(text: object) -> Move:
    if not isinstance(text, str) or len(text) > _LONGEST_MOVE:
        raise SeasimError("a move is a short text, such as '0 take left crab:yellow'")
    return _read_move(text)


@until_switched
@lru_cache(maxsize=1 << 14)
def _read_move(text: str) -> Move:
    text, _, showing = text.lower().partition(" showing ")
    seat, name, *words = [*text.split(), "", ""]
    words = [word for word in words if word]
    if seat not in _SEATS:
        raise SeasimError("a move starts with its seat, from 0, as in '0 take left crab:yellow'")
    if name not in _VERBS:
        raise unknown("move", name, _VERBS)
    verb = _VERBS[name]
    slots = next((form.split() for form in _FORMS[verb] if len(form.split()) == len(words)), None)
    if slots is None:
        raise SeasimError(f"write it as '{f'{seat} {name} {_FORMS[verb][0]}'.strip()}'")
    place, cards = 0, []
    for slot, word in zip(slots, words, strict=True):
        if slot not in _PLACES:
            cards.append(read_card(word))
        elif word in _PLACES[slot]:
            place = _PLACES[slot].index(word)
        else:
            raise unknown(slot.lower(), word, _PLACES[slot])
    return check_form(Move(int(seat), verb, place, tuple(cards), read_cards(showing.split())))


def check_form(move: Move) -> Move:
    """The move, if it has the cards that its verb needs."""
    if move.verb != Verb.DEAL and _slots(move) is None:
        sizes = sorted({_card_count(form.split()) for form in _FORMS[move.verb]})
        wanted = f"{sizes[0]} to {sizes[-1]}" if len(sizes) > 2 else " or ".join(map(str, sizes))
        raise SeasimError(f"'{move.verb.label}' names {wanted} cards, not {len(move.cards)}")
    if NO_CARD in move.cards[_FACE_UP.get(move.verb, len(move.cards)) :]:
        raise SeasimError("a card that lies face up needs at least its kind, as in 'crab', not '?'")
    if MISSED in move.cards and move.verb in (Verb.DUO, Verb.TRIO, Verb.ROB):
        raise SeasimError("a laid card needs at least its kind, as in 'crab'")
    if move.shown and move.verb not in _SHOWING:
        raise SeasimError(f"'{move.verb.label}' shows neither a pile nor a hand")
    return move


def read_card(name: object) -> int:
    """The code of `crab:yellow`, `crab` or `?`, in any of their spellings."""
    if isinstance(name, str) and name in CARD_NAMED:
        return CARD_NAMED[name]
    word = name.strip().lower() if isinstance(name, str) else ""
    return _UNNAMED[word] if word in _UNNAMED else _code(parse_card(name))


def read_cards(given: object) -> tuple[int, ...]:
    """The codes in a text, or in a list of texts, in their order."""
    codes: list[int] = []
    for item in items_of(given):
        for text in (
            re.split(r"(\?|missed)", item[: MAX_TEXT + 1]) if isinstance(item, str) else [item]
        ):
            codes += (
                [_UNNAMED[text]] if text in ("?", "missed") else map(_code, parse_cards([text]))
            )
        if len(codes) > MAX_CARDS:
            raise SeasimError(f"the deck has no more than {MAX_CARDS} cards")
    return tuple(codes)


def _code(face: Face) -> int:
    return CARD_NUMBERS + face.kind if face.card is None else face.card


def kind_of(code: int) -> int:
    """NO_KIND for `?` and `missed`."""
    return KIND_OF[code] if code < CARD_NUMBERS else code - CARD_NUMBERS


def is_exact(move: Move) -> bool:
    """Whether it is a move of format 1, which names every card in full and shows nothing."""
    return not move.shown and all(card in NAMES for card in move.cards)


def seen_by(move: Move, seat: int) -> Move:
    """The move with `?` for the cards that a seat did not see."""
    whole = Observation(move.seat, move.verb, move.place, len(move.cards))
    seen = cards_of(observe(whole, seat, Observation()))
    cards = (NO_CARD if at == NO_CARD else card for at, card in zip(seen, move.cards, strict=True))
    return move._replace(cards=tuple(cards))


def _card_count(slots: list[str]) -> int:
    return sum(slot not in _PLACES for slot in slots)


def _slots(move: Move) -> list[str] | None:
    forms = (form.split() for form in _FORMS[move.verb])
    return next((slots for slots in forms if _card_count(slots) == len(move.cards)), None)


def write_move(move: Move) -> str:
    cards, slots = iter(move.cards), _slots(move) or []
    words = [_PLACES[s][move.place] if s in _PLACES else NAME_OF[next(cards)] for s in slots]
    shown = ["showing", *(NAME_OF[code] for code in move.shown)] if move.shown else []
    return " ".join([str(move.seat), move.verb.label, *words, *shown])
