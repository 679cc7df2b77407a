"""Proving that STOP wins or loses the match, whatever the hidden cards are."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from seasim.advice.checks import hand_size, known_score, laid_size
from seasim.advice.position import Player, Position
from seasim.advice.ranking import Ranking
from simulator import scoring
from simulator.cards import (
    BASE_DECK,
    FAMILIES,
    FULL_DECK,
    KIND_COPIES,
    KIND_OF,
    KIND_SHIFT,
    Kind,
    count,
)
from simulator.events import Event
from simulator.holding import Holding
from simulator.moves import Call
from simulator.native import members
from simulator.parsing.colourings import bunched
from simulator.play import view_of
from simulator.state import Game
from simulator.view import View

# The most that one of these adds, beyond what the scoring tables give.
_EXTRA = {Kind.STARFISH: scoring.STARFISH_POINTS, Kind.SEAHORSE: 5}
_UNBOUNDED = 1000


@dataclass(frozen=True)
class Prospect:
    """The lowest and highest total that STOP could leave a player with."""

    low: int
    high: int


def is_unanimous(ranking: Ranking) -> bool:
    """Whether STOP ended the match, the same way, in every sample. If not, nothing is certain."""
    decided = int(ranking.counts["decided"][:, Call.STOP].sum())
    return decided == ranking.samples and ranking[Call.STOP].win.value in (0, 1)


def is_proved(mine: Prospect, others: Sequence[Prospect], target: int) -> bool:
    """Whether these prospects leave only one result. Tied totals are left to the samples."""
    wins = mine.low >= target and all(other.high < mine.low for other in others)
    return wins or any(other.low >= target and other.low > mine.high for other in others)


def stop_is_certain(game: Game) -> bool:
    view, others = view_of(game, View()), []
    unseen = Counter({kind: view.unseen(kind) for kind in Kind})
    # A card that a pile lists may have gone to a crab, so it may be in a hand too.
    for side, pile in enumerate(game.table.piles):
        if (listed := view._remembered(side)).bit_count() > pile.height:
            unseen.update(Kind(KIND_OF[pile.cards[at]]) for at in members(listed))
    for seat in view.opponents:
        known = Holding()
        view._fill_known(known, seat)
        most = most_points(known, view.unknown_cards(seat), unseen)
        others.append(Prospect(view.total(seat) + known.points, view.total(seat) + most))
    total = view.total(view.seat) + view.points
    return is_proved(Prospect(total, total), others, view.target)


def described_stop_is_certain(position: Position) -> bool:
    if position.score is None or (position.rules.pepper and position.event is None):
        return False
    prospects = []
    for place, (total, player) in enumerate(zip(position.score, position.seats, strict=True)):
        least, most = known_score(position, player).points_range
        if place:
            most = _most_described(position, player)
        elif position.points is not None:
            least = most = position.points
        elif player.hand is None:
            least, most = max(least, position.rules.call_points), _UNBOUNDED
        prospects.append(Prospect(total + least, total + most))
    return is_proved(prospects[0], prospects[1:], position.rules.target_for(len(prospects)))


def _most_described(position: Position, opponent: Player) -> int:
    """A bound on an opponent's card points, if the position says how many cards they have."""
    held, laid = hand_size(opponent), laid_size(opponent)
    cards = opponent.cards if held is None or laid is None else held + laid
    events = position.events_of(opponent)
    if cards is None or Event.WATER_RODEO in events:
        return _UNBOUNDED
    named = [*(opponent.hand or ()), *(f for f in opponent.played or () if f.kind != Kind.SHELL)]
    most_known = known_score(position, opponent).points_range[1]
    if cards == len(named):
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
    duos = scoring.duos(known.hand_kinds + added) - scoring.duos(known.hand_kinds)
    sets = [scoring.set_and_multiplier_points(known.kinds + k, known.events) for k in (added, 0)]
    return duos + sets[0] - sets[1]
