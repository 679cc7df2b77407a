"""A position as a player describes it, read alike from flags, from Python and from a TOML file."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, fields
from typing import Any, TypeVar

from seasim.reading.card_text import Face, items_of, parse_cards, parse_event
from simulator.cards import MAX_CARDS
from simulator.errors import SeasimError, quoted, unknown, whole_number
from simulator.events import Event
from simulator.moves import Phase
from simulator.rules import MAX_PLAYERS, MIN_PLAYERS, Rules, player_count
from strategies.text_files import FileName, read_toml

POSITION_FORMAT = 1
DESCRIBABLE = (Phase.CALL, Phase.TAKE, Phase.KEEP, Phase.DISCARD, Phase.LAY)
KEYS = (
    *("players", "points", "colour_bonus", "score", "hand", "played"),
    *("opponent_cards", "opponent_hand_size", "opponent_played", "opponent_known"),
    *("left", "right", "deck", "event", "held_event", "opponent_event", "decision", "drawn"),
)
_RULE_KEYS = {"expansion": "expansions", "rules": "edition", "white_colour": "white_is_colour"} | {
    field.name: field.name for field in fields(Rules)
}
_UNKNOWN, _NONE = ("?", "unknown"), ("none", "nothing", "empty", "-")
_BETWEEN_NUMBERS = re.compile(r"[\s,;:/\[\]]+|(?<=\d)[-\u2013](?=\d)")
_MOST_POINTS, _LARGEST_COLOUR = 99, 10

Faces = tuple[Face, ...]
Value = TypeVar("Value")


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
    data = read_toml(path)
    version = data.pop("format", POSITION_FORMAT)
    if str(version).strip() != str(POSITION_FORMAT):
        raise SeasimError(
            f"{path} is in format {quoted(version)}, but this seasim reads format {POSITION_FORMAT}"
        )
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
    """Parse the values of `KEYS`. `players` applies if neither they nor the score are given."""
    score = _score(given.get("score"), rules)
    players = len(score) if score else players
    if given.get("players") is not None:
        players = player_count(_number(given["players"]))
    if score and len(score) != players:
        raise SeasimError(f"{players} players need {players} scores, yours first, not {len(score)}")

    def one(key: str, parse: Callable[[str, Any], Value]) -> Value | None:
        return _unless_unknown(key, given.get(key), parse)

    def each(key: str, parse: Callable[[str, Any], Value]) -> list[Value | None]:
        values = _per_opponent(key, given.get(key), players - 1, parse)
        return [_unless_unknown(key, value, parse) for value in values]

    hand, played, drawn = (one(key, _cards) for key in ("hand", "played", "drawn"))
    others = zip(
        each("opponent_known", _cards),
        each("opponent_played", _cards),
        each("opponent_hand_size", _count),
        each("opponent_cards", _count),
        each("opponent_event", _event),
        strict=True,
    )
    if hand is not None and played is None:
        played = ()
    return Position(
        rules,
        _decision(given.get("decision"), drawn or ()),
        (Player(hand, played, event=one("held_event", _event)), *(Player(*o) for o in others)),
        score,
        one("points", lambda what, n: whole_number(what, _number(n), 0, _MOST_POINTS)),
        one("colour_bonus", lambda what, n: whole_number(what, _number(n), 0, _LARGEST_COLOUR)),
        (one("left", _top), one("right", _top)),
        one("deck", _count),
        one("event", _event),
        drawn or (),
    )


def _is_word(value: object, words: tuple[str, ...]) -> bool:
    single = value[0] if isinstance(value, list | tuple) and len(value) == 1 else value
    return isinstance(single, str) and single.strip().lower() in words


def _unless_unknown(key: str, value: object, parse: Callable[[str, Any], Value]) -> Value | None:
    if value is None or _is_word(value, _UNKNOWN):
        return None
    return parse(key.replace("_", " "), value)


def _per_opponent(key: str, value: object, opponents: int, parse: object) -> list[Any]:
    if value is None:
        return [None] * opponents
    values = numbers_in(value) if parse is _count else items_of(value)
    if parse is _cards and opponents == 1 and len(values) != 1:
        return [values]
    if len(values) != opponents:
        raise SeasimError(
            f"with {opponents + 1} players, {key.replace('_', ' ')} takes {opponents} "
            f"{'value' if opponents == 1 else 'values in turn order, with ? for any unknown'}, "
            f"not {len(values)}"
        )
    return values


def numbers_in(value: object) -> list[Any]:
    """A list of numbers, however it is typed: 22 31, 22,31 or 22-31."""
    return [
        word
        for item in items_of(value)
        for word in (_BETWEEN_NUMBERS.split(item) if isinstance(item, str) else [item])
        if word != ""
    ]


def _number(value: object) -> object:
    digits = value.strip() if isinstance(value, str) else ""
    return int(digits) if digits.isascii() and digits.isdigit() and len(digits) < 10 else value


def _count(what: str, value: object) -> int:
    return whole_number(what, _number(value), 0, MAX_CARDS)


def _cards(what: str, value: object) -> Faces:
    try:
        faces = [] if _is_word(value, _NONE) else parse_cards(value)
    except SeasimError as error:
        raise SeasimError(f"{what}: {error}") from None
    return tuple(sorted(faces, key=lambda face: face.label))  # so that their order changes nothing


def _top(what: str, value: object) -> Faces:
    cards = _cards(what, value)
    if len(cards) > 1:
        raise SeasimError(f"name only the top card of the {what} pile, or 'empty'")
    return cards


def _event(_: str, value: object) -> Event | None:
    return None if _is_word(value, _NONE) else parse_event(value)


def _score(value: object, rules: Rules) -> tuple[int, ...] | None:
    if value is None:
        return None
    totals = numbers_in(value)
    if not MIN_PLAYERS <= len(totals) <= MAX_PLAYERS:
        raise SeasimError(
            f"the score is a total for each of {MIN_PLAYERS} to {MAX_PLAYERS} players, yours "
            f"first, such as 22 31; this has {len(totals)}"
        )
    score = tuple(whole_number("each score", _number(total), 0, 10_000) for total in totals)
    if max(score) >= (target := rules.target_for(len(score))):
        raise SeasimError(
            f"the match is already over: with {len(score)} players it ends at {target}, and "
            f"someone has {max(score)}; give the totals from before this round"
        )
    return score


def _decision(name: object, drawn: Faces) -> Phase:
    if name is None:
        return {0: Phase.CALL, 1: Phase.DISCARD}.get(len(drawn), Phase.KEEP)
    phases = {phase.label: phase for phase in DESCRIBABLE}
    if not _is_word(name, tuple(phases)) or not isinstance(name, str):
        raise SeasimError(f"{unknown('decision', name, phases)} (a record can pose any other)")
    return phases[name.strip().lower()]
