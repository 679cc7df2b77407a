"""One move of a record, such as `0 draw fish:black shell:grey left`, to and from its text."""

from functools import lru_cache
from typing import NamedTuple

from seasim.reading.card_text import parse_card
from simulator.cards import CARD_NAMED, NAMES
from simulator.errors import SeasimError, quoted, unknown
from simulator.observations import Observation, Verb, cards_of
from simulator.rules import MAX_PLAYERS


class Move(NamedTuple):
    seat: int
    verb: Verb
    place: int  # the pile or the victim, where the verb has one
    cards: tuple[int, ...]

    @classmethod
    def of(cls, seen: Observation) -> "Move":
        return cls(seen.seat, Verb(seen.verb), seen.place, cards_of(seen))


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
_LONGEST_MOVE = 200


def read_move(text: object) -> Move:
    if not isinstance(text, str) or len(text) > _LONGEST_MOVE:
        raise SeasimError("a move is a short text, such as '0 take left crab:yellow'")
    return _read_move(text)


@lru_cache(maxsize=1 << 14)
def _read_move(text: str) -> Move:
    seat, name, *words = [*text.lower().split(), "", ""]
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
    return Move(int(seat), verb, place, tuple(cards))


def read_card(name: object) -> int:
    if isinstance(name, str) and name in CARD_NAMED:
        return CARD_NAMED[name]
    card = parse_card(name).card
    if card is None:
        raise SeasimError(f"{quoted(name)} needs its colour in a record, as in 'crab:yellow'")
    return card


def write_move(move: Move) -> str:
    forms = (form.split() for form in _FORMS[move.verb])
    slots = next(s for s in forms if sum(slot not in _PLACES for slot in s) == len(move.cards))
    cards = iter(move.cards)
    words = [_PLACES[s][move.place] if s in _PLACES else NAMES[next(cards)] for s in slots]
    return " ".join([str(move.seat), move.verb.label, *words])
