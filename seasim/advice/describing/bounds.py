"""The most card points that a player could have, given how many of their cards are hidden."""

from collections import Counter
from itertools import product

from seasim.advice.describing.position import KnownPlayer, Position
from seasim.lookups.scoring import Score, score_faces
from seasim.reading.colourings import bunched
from simulator import scoring
from simulator.cards import BASE_DECK, FULL_DECK, KIND_COPIES, KIND_OF
from simulator.events import Event
from simulator.holding import Holding
from simulator.kinds import FAMILIES, KIND_SHIFT, SETS, Kind, count
from simulator.native import switched

UNBOUNDED = 1000
# The most that one of these adds, beyond what the scoring tables give.
_EXTRA = switched(
    lambda: {
        Kind.STARFISH: scoring.WORTH[Kind.STARFISH],
        Kind.SEAHORSE: max(
            2,
            *(
                scoring.plain_gain(n << KIND_SHIFT[k], k)
                for k in SETS
                for n in range(KIND_COPIES[k])
            ),
        ),
    }
)


def known_score(position: Position, player: KnownPlayer) -> Score:
    """What the cards that are named of a player score."""
    hand, played = list(player.hand or ()), list(player.played or ())
    return score_faces(hand, played, position.events_of(player), position.rules)


def most_described(position: Position, player: KnownPlayer, cards: int | None) -> int:
    """A bound on the card points of a described player who has at most `cards`."""
    events = position.events_of(player)
    unknown_event = position.rules.pepper and position.event is None
    if cards is None or unknown_event or Event.WATER_RODEO in events:
        return UNBOUNDED
    named = [*(player.hand or ()), *(f for f in player.played or () if f.kind != Kind.SHELL)]
    most_known = known_score(position, player).points_range[1]
    if cards <= len(named):
        return most_known
    unseen = Counter(Kind(KIND_OF[c]) for c in (FULL_DECK if position.rules.salt else BASE_DECK))
    unseen.subtract(face.kind for face in position.faces())
    known = Holding()
    known.begin(sum(1 << event for event in events), position.rules.white_is_colour)
    for card in bunched(named, 1, position.rules.white_is_colour):
        known.add(card)
    return most_known + most_points(known, cards - len(named), unseen) - known.points


def most_points(known: Holding, hidden: int, unseen: Counter[Kind]) -> int:
    """A bound on the card points of `known` with `hidden` more cards out of `unseen`."""
    if not hidden:
        return known.points
    best = [0] * (hidden + 1)  # by the cards used so far
    for family in FAMILIES:
        room = [min(unseen[k], KIND_COPIES[k] - count(known.kinds, k)) for k in family]
        gains = [0] * (hidden + 1)
        for more in product(*(range(cards + 1) for cards in room)):
            if sum(more) <= hidden:
                gain = _gain(known, dict(zip(family, more, strict=True)), hidden)
                gains[sum(more)] = max(gains[sum(more)], gain)
        best = [max(best[n - k] + gains[k] for k in range(n + 1)) for n in range(hidden + 1)]
    return known.points + max(best)


def _gain(known: Holding, more: dict[Kind, int], hidden: int) -> int:
    """A bound on what more cards of one family add, together with that family's wild cards."""
    kind = next(iter(more))
    owned = count(known.kinds, kind) + more[kind]
    if kind == Kind.MERMAID:
        # Each new one finds a group no larger than the largest, and each card adds to one group.
        return more[kind] * known.colour_bonus + (owned > 0) * hidden
    if kind in _EXTRA:
        return owned * _EXTRA[kind]
    added = sum(cards << KIND_SHIFT[kind] for kind, cards in more.items())
    duos = scoring.duo_points(known.hand_kinds + added) - scoring.duo_points(known.hand_kinds)
    sets = [scoring.set_and_multiplier_points(known.kinds + k, known.events) for k in (added, 0)]
    return duos + sets[0] - sets[1]
