"""A position as a player describes it, alike in flags, Python, a TOML file and the page."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Annotated, Any, TypedDict

from seasim.reading.card_text import Face, items_of, parse_cards, parse_event
from simulator.cards import MAX_CARDS
from simulator.errors import SeasimError, unknown, whole_number
from simulator.events import Event
from simulator.moves import Phase
from simulator.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from strategies.text_files import FileName, check_format, read_toml

POSITION_FORMAT = 1
DESCRIBABLE = (Phase.CALL, Phase.TAKE, Phase.KEEP, Phase.DISCARD, Phase.LAY)
_RULE_KEYS = {"expansion": "expansions", "rules": "edition", "white_colour": "white_is_colour"} | {
    field.name: field.name for field in fields(Rules)
}
_UNKNOWN, _NONE = ("?", "unknown"), ("none", "nothing", "empty", "-")
_BETWEEN_NUMBERS = re.compile(r"[\s,;:/\[\]]+|(?<=\d)[-\u2013](?=\d)")

Faces = tuple[Face, ...]
Cards = str | Sequence[str]
Reader = Callable[[str, Any], Any]  # given what to call the value, and the value


@dataclass(frozen=True)
class Player:
    """None is whatever was left out, here and in `Position`."""

    hand: Faces | None = None  # all of the advised player's; what is known of an opponent's
    played: Faces | None = None
    hand_size: int | None = None
    cards: int | None = None  # held and laid
    event: Event | None = None  # held


@dataclass(frozen=True)
class Position:
    rules: Rules
    decision: Phase
    seats: tuple[Player, ...]  # the advised player, then the others in turn order
    score: tuple[int, ...] | None = None
    points: int | None = None
    colour_bonus: int | None = None
    tops: tuple[Faces | None, ...] = (None, None)  # left and right; no card if a pile is empty
    deck: int | None = None
    event: Event | None = None
    drawn: Faces = ()

    @property
    def me(self) -> Player:
        return self.seats[0]

    @property
    def has_cards(self) -> bool:
        groups = [*self.tops, *(cards for p in self.seats for cards in (p.hand, p.played))]
        return bool(self.drawn) or any(cards is not None for cards in groups)

    @property
    def has_events(self) -> bool:
        return any(event is not None for event in (self.event, *(p.event for p in self.seats)))

    def faces(self) -> list[Face]:
        groups = [self.drawn, *self.tops, *(c for p in self.seats for c in (p.hand, p.played))]
        return [face for cards in groups for face in cards or ()]

    def events_of(self, player: Player) -> list[Event]:
        return [event for event in (self.event, player.event) if event is not None]

    def to_dict(self) -> dict[str, Any]:
        """What was given, under the keys that `read_position` takes."""
        me, *others = self.seats
        values = {
            "players": len(self.seats),
            "decision": self.decision,
            "points": self.points,
            "colour_bonus": self.colour_bonus,
            "score": self.score and list(self.score),
            "hand": me.hand,
            "played": me.played,
            "drawn": self.drawn or None,
            "opponent_cards": [other.cards for other in others],
            "opponent_hand_size": [other.hand_size for other in others],
            "opponent_played": [other.played for other in others],
            "opponent_known": [other.hand for other in others],
            "left": self.tops[0],
            "right": self.tops[1],
            "deck": self.deck,
            "event": self.event,
            "held_event": me.event,
            "opponent_event": [other.event for other in others],
        }
        return {k: _plain(v) for k, v in values.items() if v not in (None, [None] * len(others))}

    def flags(self) -> Iterator[str]:
        for key, value in self.to_dict().items():
            if (key, value) != ("decision", Phase.CALL.label):
                yield f"--{key.replace('_', '-')}"
                items = value if isinstance(value, list) else [value]
                yield from ("?" if item is None else str(item) for item in items)


def _plain(value: Any) -> Any:
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, tuple):
        counted = (f"{n} " * (n > 1) + face.label for face, n in Counter(value).items())
        return ", ".join(counted) or "none"
    return getattr(value, "label", value)


def read_file(path: FileName) -> tuple[dict[str, Any], dict[str, Any]]:
    """A position file's keys: those of the position with `me` and `opponent`, and of `Rules`."""
    name = os.fspath(path)
    if name.isdigit() and not os.path.exists(name):
        raise SeasimError(
            f"there is no position file {name}; for your points, write --points {name}"
        )
    if name.lower().endswith((".json", ".jsonl", ".gz")):
        raise SeasimError(f"{name} is not a TOML position file; name a record with --record")
    data = {key.replace("color", "colour"): value for key, value in read_toml(path).items()}
    check_format(data.pop("format", POSITION_FORMAT), POSITION_FORMAT, name)
    known = (*KEYS, "me", "opponent")
    for key, value in data.items():
        if isinstance(value, dict):
            raise SeasimError(
                f"{path}: [{key}] is a table; write plain keys, as in opponent_cards = 5"
            )
        if key not in (*known, *_RULE_KEYS):
            raise SeasimError(f"{path}: {unknown('key', key, (*known, *_RULE_KEYS))}")
    rules = {_RULE_KEYS[key]: value for key, value in data.items() if key in _RULE_KEYS}
    return {key: value for key, value in data.items() if key in known}, rules


def read_position(given: Mapping[str, Any], rules: Rules, players: int = MIN_PLAYERS) -> Position:
    """Read what is `Described`. `players` applies if neither they nor the score are given."""
    said = {key: _read(key, given.get(key)) for key in KEYS if key not in _OF_OPPONENTS}
    score, hand, drawn = said["score"], said["hand"], said["drawn"] or ()
    players = said["players"] or len(score or ()) or players
    if score and len(score) != players:
        raise SeasimError(f"{players} players need {players} scores, yours first, not {len(score)}")
    if score and max(score) >= (target := rules.target_for(players)):
        raise SeasimError(
            f"the match is already over: with {players} players it ends at {target}, and "
            f"someone has {max(score)}; give the totals from before this round"
        )
    played = () if hand is not None and said["played"] is None else said["played"]
    theirs = [_per_opponent(key, given.get(key), players - 1) for key in _OF_OPPONENTS]
    decision = {0: Phase.CALL, 1: Phase.DISCARD}.get(len(drawn), Phase.KEEP)
    return Position(
        rules,
        decision if said["decision"] is None else said["decision"],
        (Player(hand, played, event=said["held_event"]), *map(Player, *theirs)),
        tops=(said["left"], said["right"]),
        drawn=drawn,
        **{key: said[key] for key in ("score", "points", "colour_bonus", "deck", "event")},
    )


def _word(value: object) -> str:
    single = value[0] if isinstance(value, list | tuple) and len(value) == 1 else value
    return single.strip().rstrip(".").lower() if isinstance(single, str) else ""


def _read(key: str, value: object) -> Any:
    if value is None or _word(value) in _UNKNOWN:
        return None
    return KEYS[key](key.replace("_", " "), value)


def _per_opponent(key: str, value: object, opponents: int) -> list[Any]:
    if value is None:
        return [None] * opponents
    values = numbers_in(value) if KEYS[key] is _count else items_of(value)
    if KEYS[key] is _cards and opponents == 1 and len(values) != 1:
        values = [values]
    if len(values) != opponents:
        raise SeasimError(
            f"with {opponents + 1} players, {key.replace('_', ' ')} takes {opponents} "
            f"{'value' if opponents == 1 else 'values in turn order, with ? for any unknown'}, "
            f"not {len(values)}"
        )
    return [_read(key, value) for value in values]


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


_count = _between(0, MAX_CARDS)


def _cards(what: str, value: object) -> Faces:
    try:
        faces = [] if _word(value) in _NONE else parse_cards(value)
    except SeasimError as error:
        raise SeasimError(f"{what}: {error}") from None
    return tuple(sorted(faces, key=lambda face: face.label))  # so that their order changes nothing


def _top(what: str, value: object) -> Faces:
    cards = _cards(what, value)
    if len(cards) > 1:
        raise SeasimError(f"name only the top card of the {what} pile, or 'empty'")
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


def _decision(what: str, name: object) -> Phase:
    phases = {phase.label: phase for phase in DESCRIBABLE}
    if _word(name) not in phases:
        raise SeasimError(f"{unknown(what, name, phases)} (a record can pose any other)")
    return phases[_word(name)]


class Described(TypedDict, total=False):
    """What may be said of a position, and how each value is read. docs/advice.md explains them."""

    players: Annotated[int | None, _between(MIN_PLAYERS, MAX_PLAYERS)]
    points: Annotated[int | None, _between(0, 99)]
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
    left: Annotated[str | None, _top]
    right: Annotated[str | None, _top]
    deck: Annotated[int | None, _count]
    event: Annotated[str | None, _event]
    held_event: Annotated[str | None, _event]
    decision: Annotated[str | None, _decision]
    drawn: Annotated[Cards | None, _cards]


KEYS: dict[str, Reader] = {k: hint.__metadata__[0] for k, hint in Described.__annotations__.items()}
_OF_OPPONENTS = [key for key in KEYS if key.startswith("opponent_")]
