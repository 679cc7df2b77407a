"""What may be said of a position, alike in flags, Python, a TOML file and the page."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, Any, TypedDict

from seasim.reading.card_text import Face, items_of, parse_cards, parse_event
from simulator.errors import SeasimError, as_whole, quoted, unknown, whole_number
from simulator.events import Event
from simulator.moves import DECISIONS, Phase, Place, Play
from simulator.native import Code
from simulator.rules import MAX_PLAYERS, MIN_PLAYERS
from simulator.variant import MAX_CARDS

DESCRIBABLE = (Phase.CALL, *(Phase(n) for n in range(DECISIONS) if n != Phase.CALL))
ME = "me"
_UNKNOWN, _NONE = ("?", "unknown"), ("none", "nothing", "empty", "-")
_SEATS = {ME: 0, "i": 0, "you": 0, "opponent": 1, "them": 1}
_BETWEEN_NUMBERS = re.compile(r"[\s,;:/\[\]]+|(?<=\d)[-\u2013](?=\d)")

Faces = tuple[Face, ...]
Cards = str | Sequence[str]
Reader = Callable[[str, Any], Any]  # given what to call the value, and the value


def _word(value: object) -> str:
    single = value[0] if isinstance(value, list | tuple) and len(value) == 1 else value
    return single.strip().rstrip(".").lower() if isinstance(single, str) else ""


def is_unknown(value: object) -> bool:
    """Whether a value says "?", as opposed to being left out."""
    return _word(value) in _UNKNOWN


def read_value(key: str, value: object) -> Any:
    if value is None or is_unknown(value):
        return None
    return KEYS[key](key.replace("_", " "), value)


def read_per_opponent(key: str, value: object, opponents: int) -> list[Any]:
    if value is None:
        return [None] * opponents
    values = numbers_in(value) if KEYS[key] in (_count, _points) else items_of(value)
    if KEYS[key] is _cards and opponents == 1 and len(values) != 1:
        values = [values]
    if len(values) != opponents:
        raise SeasimError(
            f"with {opponents + 1} players, {key.replace('_', ' ')} takes {opponents} "
            f"{'value' if opponents == 1 else 'values in turn order, with ? for any unknown'}, "
            f"not {len(values)}"
        )
    return [read_value(key, value) for value in values]


def numbers_in(value: object) -> list[Any]:
    """A list of numbers, however it is typed: 22 31, 22,31 or 22-31."""
    return [
        word
        for item in items_of(value)
        for word in (_BETWEEN_NUMBERS.split(item) if isinstance(item, str) else [item])
        if word != ""
    ]


def _between(low: int, high: int) -> Reader:
    return lambda what, value: whole_number(what, value, low, high)


_count, _points = _between(0, MAX_CARDS), _between(0, 99)


def _in_order(what: str, value: object) -> Faces:
    try:
        return () if _word(value) in _NONE else tuple(parse_cards(value))
    except SeasimError as error:
        raise SeasimError(f"{what}: {error}") from None


def _cards(what: str, value: object) -> Faces:
    """Sorted, so that their order changes nothing."""
    return tuple(sorted(_in_order(what, value), key=lambda face: face.label))


def _card(what: str, value: object) -> Faces:
    cards = _cards(what, value)
    if len(cards) != 1:
        raise SeasimError(f"{what}: name exactly one card")
    return cards


def _top(what: str, value: object) -> Faces:
    cards = _cards(what, value)
    if len(cards) > 1:
        raise SeasimError(
            f"name only the top card of the {what} pile, or 'empty'; the rest go in '{what} under'"
        )
    return cards


def _event(_: str, value: object) -> Event | None:
    return None if _word(value) in _NONE else parse_event(value)


def _score(_: str, value: object) -> tuple[int, ...]:
    totals = numbers_in(value)
    if not MIN_PLAYERS <= len(totals) <= MAX_PLAYERS:
        raise SeasimError(
            f"the score is a total for each of {MIN_PLAYERS} to {MAX_PLAYERS} players, yours "
            f"first, such as 22 31; this has {len(totals)}"
        )
    return tuple(whole_number("each score", total, 0, 10_000) for total in totals)


def _seat(what: str, value: object) -> int | None:
    word = _word(value)
    if word in _NONE or word == "nobody":
        return None
    seat = _SEATS.get(word, as_whole(word.removeprefix("opponent").strip(" -") or value))
    if seat is None or not 0 <= seat < MAX_PLAYERS:
        raise SeasimError(
            f"the {what} is '{ME}', or an opponent's number in turn order from 1, "
            f"not {quoted(value)}"
        )
    return seat


def _one_of(choices: Iterable[Code]) -> Reader:
    named = {choice.label: choice for choice in choices}

    def read(what: str, value: object) -> Code:
        label = "-".join(word for word in re.findall(r"\w+", _word(value)) if word != "and")
        if label not in named:
            raise unknown(what, value, named)
        return named[label]

    return read


class PositionKeys(TypedDict, total=False):
    """What may be said of a position, and how each value is read. `advise --help` explains them."""

    players: Annotated[int | None, _between(MIN_PLAYERS, MAX_PLAYERS)]
    points: Annotated[int | None, _points]
    colour_bonus: Annotated[int | None, _between(0, 10)]
    score: Annotated[Sequence[int] | None, _score]
    hand: Annotated[Cards | None, _cards]
    played: Annotated[Cards | None, _cards]
    # In the order of the fields of `Player`.
    opponent_known: Annotated[str | Sequence[Cards | None] | None, _cards]
    opponent_played: Annotated[str | Sequence[Cards | None] | None, _cards]
    opponent_hand_size: Annotated[int | Sequence[int | None] | None, _count]
    opponent_cards: Annotated[int | Sequence[int | None] | None, _count]
    opponent_event: Annotated[str | Sequence[str | None] | None, _event]
    opponent_points: Annotated[int | Sequence[int | None] | None, _points]
    left: Annotated[str | None, _top]
    right: Annotated[str | None, _top]
    left_under: Annotated[Cards | None, _in_order]
    right_under: Annotated[Cards | None, _in_order]
    left_size: Annotated[int | None, _count]
    right_size: Annotated[int | None, _count]
    deck: Annotated[int | None, _count]
    event: Annotated[str | None, _event]
    held_event: Annotated[str | None, _event]
    starter: Annotated[int | str | None, _seat]
    caller: Annotated[int | str | None, _seat]
    stinger: Annotated[int | str | None, _seat]
    decision: Annotated[str | None, _one_of(DESCRIBABLE)]
    drawn: Annotated[Cards | None, _cards]
    pile: Annotated[str | None, _one_of([Place.LEFT, Place.RIGHT])]
    duo: Annotated[str | None, _one_of([Play.SWIMMER_SHARK, Play.SWIMMERS])]
    victim: Annotated[int | str | None, _seat]
    wanted: Annotated[str | None, _card]
    new_event: Annotated[str | None, _event]


KEYS: dict[str, Reader] = {
    k: hint.__metadata__[0] for k, hint in PositionKeys.__annotations__.items()
}
OF_OPPONENTS = [key for key in KEYS if key.startswith("opponent_")]
SEAT_KEYS = [key for key in KEYS if KEYS[key] is _seat]
