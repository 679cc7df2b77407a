"""A position as a player describes it, and reading one from its keys or from a file."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, replace
from itertools import groupby
from typing import Any

from seasim.advice.describing.keys import (
    KEYS,
    ME,
    OF_OPPONENTS,
    SEAT_KEYS,
    Faces,
    is_unknown,
    read_per_opponent,
    read_value,
)
from seasim.reading.card_text import Face
from seasim.reading.variants import is_inline
from simulator.cards import BASE_DECK, FULL_DECK
from simulator.errors import SeasimError, unknown
from simulator.events import Event
from simulator.kinds import NO_KIND, Kind
from simulator.moves import PLAY_KINDS, Phase, Place, Play
from simulator.rules import MIN_PLAYERS, Rules
from strategies.text_files import FileName, check_format, read_toml

POSITION_FORMAT = 1
SIDES = (Place.LEFT, Place.RIGHT)
SWAPPING = (Phase.SWAP, Phase.GIVE)
_RULE_KEYS = {"expansion": "expansions", "rules": "edition", "white_colour": "white_is_colour"} | {
    field.name: field.name for field in fields(Rules)
}
_EFFECTS = {
    Phase.PILE: Play.CRABS,
    Phase.SEARCH: Play.CRABS,
    Phase.VICTIM: Play.SWIMMER_SHARK,
    Phase.PEEK: Play.CRAB_LOBSTER,
    Phase.SWAP: Play.SWIMMERS,
    Phase.GIVE: Play.SWIMMERS,
    Phase.ROB: Play.SHARKS,
}
# Where no decision is named, the first of these keys that is given implies one.
_IMPLYING = {
    "new_event": Phase.EVENT,
    "wanted": Phase.GIVE,
    "victim": Phase.SWAP,
    "duo": Phase.VICTIM,
    "pile": Phase.SEARCH,
    "caller": Phase.TAKE,
}
_AS_THEY_ARE = ("score", "colour_bonus", "deck", "event", "pile", "duo", "new_event", *SEAT_KEYS)


@dataclass(frozen=True)
class KnownPlayer:
    """None is whatever was left out, here and in `KnownPile` and `Position`."""

    hand: Faces | None = None  # all of the advised player's; what is known of an opponent's
    played: Faces | None = None
    hand_size: int | None = None
    cards: int | None = None  # held and laid
    event: Event | None = None  # held
    points: int | None = None
    played_more: bool = False  # `played` was left out, and is only what the question implies

    @property
    def all_played(self) -> bool:
        return self.played is not None and not self.played_more

    @property
    def shields(self) -> int:
        return sum(face.kind == Kind.SHELL for face in self.played or ())

    @property
    def laid(self) -> int | None:
        """How many cards lie face up before them, if that is given."""
        if self.all_played:
            return len(self.played or ()) - self.shields
        return None if self.cards is None or self.hand_size is None else self.cards - self.hand_size

    @property
    def held(self) -> int | None:
        """How many cards they hold, if that is given."""
        return self.hand_size if self.cards is None or self.laid is None else self.cards - self.laid

    @property
    def is_all_named(self) -> bool:
        return self.all_played and self.held == len(self.hand or ())

    @property
    def is_counted(self) -> bool:
        """Whether they have just `fewest` cards."""
        return self.cards is not None or (self.hand_size is not None and self.all_played)

    @property
    def fewest(self) -> int:
        """The fewest cards that they can have, a shield included."""
        if self.cards is not None:
            return self.cards + self.shields
        return max(self.hand_size or 0, len(self.hand or ())) + len(self.played or ())


@dataclass(frozen=True)
class KnownPile:
    top: Faces | None = None  # no card if it is empty
    under: Faces = ()  # from just below the top, downwards
    size: int | None = None

    @property
    def named(self) -> Faces:
        return (*(self.top or ()), *self.under)

    @property
    def is_empty(self) -> bool:
        return self.top == () or self.size == 0

    @property
    def least(self) -> int:
        """The fewest cards that it can have."""
        return max(self.size or 0, len(self.under) + bool(self.named))


@dataclass(frozen=True)
class Position:
    rules: Rules
    decision: Phase
    seats: tuple[KnownPlayer, ...]  # the advised player, then the others in turn order
    score: tuple[int, ...] | None = None
    colour_bonus: int | None = None
    piles: tuple[KnownPile, ...] = (KnownPile(), KnownPile())
    deck: int | None = None
    event: Event | None = None
    starter: int | None = None  # a place in `seats`, like the next three
    caller: int | None = None  # of LAST CHANCE
    stinger: int | None = None
    victim: int | None = None
    drawn: Faces = ()
    wanted: Faces = ()  # in a swap; it is among the victim's known cards too
    pile: Place | None = None  # being searched
    duo: Play | None = None
    new_event: Event | None = None

    @property
    def me(self) -> KnownPlayer:
        return self.seats[0]

    @property
    def effect(self) -> Play:
        """The duo that gives the decision."""
        return self.duo or _EFFECTS.get(self.decision, Play.NOTHING)

    @property
    def implied(self) -> Faces:
        """What the advised player must have laid: only a shield keeps another's sting off."""
        sting = Play.SHIELD if self.stinger else Play.SWIMMER_JELLYFISH
        plays = [self.effect, *[sting] * (self.stinger is not None)]
        return tuple(Face(Kind(k)) for play in plays for k in PLAY_KINDS[play] if k != NO_KIND)

    @property
    def has_cards(self) -> bool:
        groups = [*(pile.top for pile in self.piles), *(p.hand for p in self.seats)]
        groups += [player.played for player in self.seats]
        return bool(self.faces()) or any(cards is not None for cards in groups)

    @property
    def has_events(self) -> bool:
        events = (self.event, self.new_event, *(player.event for player in self.seats))
        return any(event is not None for event in events)

    @property
    def deck_in_all(self) -> int:
        return len(FULL_DECK if self.rules.salt else BASE_DECK)

    @property
    def unplaced(self) -> int:
        """How many cards nothing that is given accounts for."""
        counts = [*(p.fewest for p in self.seats), *(pile.least for pile in self.piles)]
        return self.deck_in_all - sum(counts) - len(self.drawn) - (self.deck or 0)

    def is_shown(self, place: int) -> bool:
        """Whether an opponent's hand is face up: they have called, or had their last go."""
        return bool(self.caller) and place >= (self.caller or 0)

    def is_protected(self, place: int) -> bool:
        return self.is_shown(place) or bool(self.seats[place].shields)

    def faces(self) -> list[Face]:
        groups = [self.drawn, *(pile.named for pile in self.piles)]
        groups += [cards or () for p in self.seats for cards in (p.hand, p.played)]
        return [face for cards in groups for face in cards]

    def events_of(self, player: KnownPlayer) -> list[Event]:
        return [event for event in (self.event, player.event) if event is not None]

    def name_of(self, place: int) -> str:
        return "you" if not place else f"opponent {place}" if self.seats[2:] else "the opponent"

    def with_player(self, place: int, **changes: Any) -> "Position":
        changed = replace(self.seats[place], **changes)
        return replace(self, seats=(*self.seats[:place], changed, *self.seats[place + 1 :]))

    def to_dict(self) -> dict[str, Any]:
        """What was given, under the keys that `read_position` takes."""
        me, *others = self.seats
        values = {
            "players": len(self.seats),
            "decision": self.decision,
            "points": me.points,
            "colour_bonus": self.colour_bonus,
            "score": self.score and list(self.score),
            "hand": me.hand,
            "played": me.played if me.all_played else None if me.hand is None else "?",
            "drawn": self.drawn or None,
            "opponent_cards": [other.cards for other in others],
            "opponent_hand_size": [other.hand_size for other in others],
            "opponent_played": [other.played for other in others],
            "opponent_known": [other.hand for other in others],
            "opponent_points": [other.points for other in others],
            **{side.label: self.piles[side].top for side in SIDES},
            **{f"{side.label}_under": self.piles[side].under or None for side in SIDES},
            **{f"{side.label}_size": self.piles[side].size for side in SIDES},
            "deck": self.deck,
            "event": self.event,
            "held_event": me.event,
            "opponent_event": [other.event for other in others],
            "new_event": self.new_event,
            **{key: ME if (seat := getattr(self, key)) == 0 else seat for key in SEAT_KEYS},
            "pile": self.pile,
            "duo": self.duo,
            "wanted": self.wanted or None,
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
        runs = ((face, len(list(run))) for face, run in groupby(value))
        return ", ".join(f"{n} " * (n > 1) + face.label for face, n in runs) or "none"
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
    if not data:
        raise SeasimError(f'{name} is empty; describe the position, as in hand = "3 shells"')
    check_format(data.pop("format", POSITION_FORMAT), POSITION_FORMAT, name)
    known = (*KEYS, "me", "opponent")
    for key, value in data.items():
        if isinstance(value, dict) and key != "variant":
            raise SeasimError(
                f"{path}: [{key}] is a table; write plain keys, as in opponent_cards = 5"
            )
        if key not in (*known, *_RULE_KEYS):
            raise SeasimError(f"{path}: {unknown('key', key, (*known, *_RULE_KEYS))}")
    rules = {_RULE_KEYS[key]: value for key, value in data.items() if key in _RULE_KEYS}
    if isinstance(file := rules.get("variant"), str) and not is_inline(file):
        rules["variant"] = os.path.join(os.path.dirname(name), os.path.expanduser(file))
    return {key: value for key, value in data.items() if key in known}, rules


def read_position(given: Mapping[str, Any], rules: Rules, players: int = MIN_PLAYERS) -> Position:
    """Read what is `Described`. `players` applies if neither they nor the score are given."""
    said = {key: read_value(key, given.get(key)) for key in KEYS if key not in OF_OPPONENTS}
    score, hand, drawn = said["score"], said["hand"], said["drawn"] or ()
    players = said["players"] or len(score or ()) or players
    if score and len(score) != players:
        raise SeasimError(f"{players} players need {players} scores, yours first, not {len(score)}")
    if score and max(score) >= (target := rules.target_for(players)):
        raise SeasimError(
            f"the match is already over: with {players} players it ends at {target}, and "
            f"someone has {max(score)}; give the totals from before this round"
        )
    for key in SEAT_KEYS:
        if (said[key] or 0) >= players:
            raise SeasimError(
                f"with {players} players, the {key} cannot be opponent {said[key]}; "
                "opponents are numbered from 1, in turn order after you"
            )
    size = None if hand is None else len(hand)
    me = KnownPlayer(hand, said["played"], size, event=said["held_event"], points=said["points"])
    theirs = [read_per_opponent(key, given.get(key), players - 1) for key in OF_OPPONENTS]
    position = Position(
        rules,
        _decision(said),
        (me, *map(KnownPlayer, *theirs)),
        piles=tuple(
            KnownPile(
                said[side.label], said[f"{side.label}_under"] or (), said[f"{side.label}_size"]
            )
            for side in SIDES
        ),
        drawn=drawn,
        wanted=said["wanted"] or (),
        **{key: said[key] for key in _AS_THEY_ARE},
    )
    if me.played is None and hand is not None and not is_unknown(given.get("played")):
        position = position.with_player(0, played=position.implied)
    elif me.played is None and position.implied:
        position = position.with_player(0, played=position.implied, played_more=True)
    return _with_shown_hands(_with_targets(position))


def _decision(said: Mapping[str, Any]) -> Phase:
    if said["decision"] is not None:
        return Phase(said["decision"])
    if said["drawn"]:
        return {1: Phase.DISCARD, 2: Phase.KEEP}.get(len(said["drawn"]), Phase.PEEK)
    return next((phase for key, phase in _IMPLYING.items() if said[key] is not None), Phase.CALL)


def _with_targets(position: Position) -> Position:
    """The searched pile and the victim of a swap, where only one can be meant."""
    if position.decision == Phase.SEARCH and position.pile is None:
        sides = [side for side in SIDES if position.piles[side].under]
        return replace(position, pile=sides[0] if len(sides) == 1 else None)
    if position.decision in SWAPPING and position.victim is None:
        exposed = [at for at in range(1, len(position.seats)) if not position.is_protected(at)]
        meant = [at for at in exposed if position.seats[at].hand] or exposed
        return replace(position, victim=meant[0] if len(meant) == 1 else None)
    return position


def _with_shown_hands(position: Position) -> Position:
    """A hand that can be seen is all named, unless its size is given too."""
    for place, player in enumerate(position.seats[1:], 1):
        looked_at = place == position.victim
        if looked_at and position.wanted and not _has_like(player.hand or (), *position.wanted):
            position = position.with_player(place, hand=(*(player.hand or ()), *position.wanted))
        seen = position.is_shown(place) or (looked_at and position.decision == Phase.SWAP)
        if seen and player.hand is not None and player.cards is player.hand_size is None:
            position = position.with_player(place, hand_size=len(player.hand))
    return position


def could_be(one: Face, other: Face) -> bool:
    """Whether two names may be of the same card."""
    return one.kind == other.kind and (None in (one.colour, other.colour) or one == other)


def _has_like(faces: Faces, wanted: Face) -> bool:
    return any(could_be(face, wanted) for face in faces)
