"""Counting the points of cards that a player names."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any

from seasim.reading.card_text import Face, check_deck, parse_cards, parse_events
from seasim.reading.colourings import bunched, spread
from seasim.reading.inputs import check_rules
from seasim.reading.laid import Laid, group_played
from seasim.running.result import heading
from simulator.cards import NO_CARD
from simulator.errors import SeasimError
from simulator.events import Event
from simulator.go import points_to_call
from simulator.holding import Holding
from simulator.kinds import Kind
from simulator.rules import MIN_PLAYERS, Rules
from simulator.scoring import SOURCES, Source
from simulator.state import make_setup

_MAX_EVENTS = 2
_MERMAIDS_TO_WIN = 4


@dataclass(frozen=True)
class Score:
    """What a holding scores. Where missing colours leave a range, a plain figure is its low end.

    Attributes:
        points, colour_bonus: the card points, and the size of the largest colour group.
        points_range, colour_bonus_range: the least and most, over all colours that the deck allows.
        breakdown: `points` by source.
        can_call: whether the points allow a call; None if that depends on the missing colours.
        calls: the calls that enough points allow: "stop" and "last-chance", or just the latter.
        wins_by_mermaids: whether the holding wins the match at once.
        hand, played, events: as they were understood.
    """

    points: int
    colour_bonus: int
    points_range: tuple[int, int]
    colour_bonus_range: tuple[int, int]
    breakdown: dict[str, int]
    points_to_call: int
    can_call: bool | None
    calls: tuple[str, ...]
    wins_by_mermaids: bool
    hand: tuple[str, ...]
    played: tuple[str, ...]
    events: tuple[str, ...]
    rules: Rules

    @property
    def exact(self) -> bool:
        """Whether no missing colour changes the points or the colour bonus."""
        return (self.points, self.colour_bonus) == (
            self.points_range[1],
            self.colour_bonus_range[1],
        )

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return (
            heading("score") | asdict(self) | {"exact": self.exact, "rules": self.rules.to_dict()}
        )


def score(
    hand: str | Iterable[str],
    played: str | Iterable[str] = (),
    events: str | Iterable[str] = (),
    *,
    rules: Rules | None = None,
) -> Score:
    """Score one player's cards, such as `score(["3 octopus", "yellow crab"])`.

    Args:
        hand: the cards held. Colours are optional.
        played: the cards laid: duos, trios, and the coral reef's shell.
        events: the Extra Pepper events that apply to the player.
        rules: for the house rules and the variant. Extra Salt's cards are accepted without it.
    """
    rules = check_rules(rules)
    with rules.in_force():
        return score_faces(parse_cards(hand), parse_cards(played), parse_events(events), rules)


def score_faces(hand: list[Face], played: list[Face], events: list[Event], rules: Rules) -> Score:
    check_deck([*hand, *played])
    if len(events) > _MAX_EVENTS:
        raise SeasimError("at most two events apply to a player: the round's, and one that is held")
    laid, active = group_played(played, events), sum(1 << event for event in events)
    faces = [face for duo in laid.duos for face in duo[1:] if face] + hand
    shield, white = [laid.shield] if laid.shield else [], rules.white_is_colour
    mermaids = Counter(face.kind for face in hand)[Kind.MERMAID]
    worst = most_points = most_bonus = _holding(spread(faces, shield), laid, active, white)
    if any(face.colour is None for face in faces):
        most_points = _holding(bunched(faces, mermaids, white, shield), laid, active, white)
        most_bonus = _holding(bunched(faces, 1, white, shield), laid, active, white)
    sources = [0] * SOURCES
    worst.add_sources(sources)
    needed = points_to_call(make_setup(rules, MIN_PLAYERS), active)
    return Score(
        points=worst.points,
        colour_bonus=worst.colour_bonus,
        points_range=(worst.points, most_points.points),
        colour_bonus_range=(worst.colour_bonus, most_bonus.colour_bonus),
        breakdown={s.label: sources[s] for s in Source if s != Source.COLOUR_BONUS},
        points_to_call=needed,
        can_call=None if worst.points < needed <= most_points.points else worst.points >= needed,
        calls=("last-chance",) if Event.DIODON in events else ("stop", "last-chance"),
        wins_by_mermaids=mermaids + (Event.MERMAID_DANCE in events) >= _MERMAIDS_TO_WIN,
        hand=tuple(face.label for face in hand),
        played=tuple(face.label for face in played),
        events=tuple(event.label for event in events),
        rules=rules,
    )


def _holding(cards: list[int], laid: Laid, events: int, white_counts: bool) -> Holding:
    """`cards` are those of each laid duo in turn, and then the hand."""
    holding, rest = Holding(), iter(cards)
    holding.begin(events, white_counts)
    for duo in laid.duos:
        holding.add_meld(next(rest), next(rest), next(rest) if duo.starfish else NO_CARD)
    for card in rest:
        holding.count_card(card, 1)
        holding.count_in_hand(card, 1)
    holding.rescore()
    return holding
