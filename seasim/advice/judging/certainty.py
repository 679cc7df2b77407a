"""Proving that STOP wins or loses the match, whatever the hidden cards are."""

from collections import Counter
from collections.abc import Sequence

from seasim.advice.describing.position import Position
from seasim.advice.judging.bounds import UNBOUNDED, known_score, most_described, most_points
from seasim.advice.judging.ranking import Ranking
from simulator.cards import KIND_OF, Kind
from simulator.holding import Holding
from simulator.moves import Call
from simulator.native import members
from simulator.play import view_of
from simulator.state import Game
from simulator.view import View, knowledge_of

Span = tuple[int, int]
"""The fewest and the most card points that a player could have."""


def is_unanimous(ranking: Ranking) -> bool:
    """Whether STOP ended the match, the same way, in every sample. If not, nothing is certain."""
    decided = int(ranking.counts["decided"][:, Call.STOP].sum())
    return decided == ranking.samples and ranking[Call.STOP].win.value in (0, 1)


def _stop_wins(
    totals: Sequence[int], points: Sequence[Span], target: int, caller_wins_ties: bool
) -> bool | None:
    """The result of STOP, if there is only one. The caller comes first in both lists."""
    # A finish is the total and then the tie-break, so that the greater one wins.
    (my_worst, my_best), *others = (
        [(total + scored, not place if caller_wins_ties else scored) for scored in span]
        for place, (total, span) in enumerate(zip(totals, points, strict=True))
    )
    if my_worst[0] >= target and all(best < my_worst for _, best in others):
        return True
    return False if any(worst[0] >= target and worst > my_best for worst, _ in others) else None


def stop_is_certain(game: Game) -> bool:
    view, setup = view_of(game, View()), game.match.setup
    points = [(view.points, view.points)]
    unseen = Counter({kind: view.unseen(kind) for kind in Kind})
    # A card that a pile lists may have gone to a crab, so it may be in a hand too.
    for side, pile in enumerate(game.table.piles):
        if (listed := knowledge_of(view).remembered(side)).bit_count() > pile.height:
            unseen.update(Kind(KIND_OF[pile.cards[at]]) for at in members(listed))
    for seat in view.opponents:
        known = Holding()
        knowledge_of(view).fill_known(known, seat)
        points.append((known.points, most_points(known, view.unknown_cards(seat), unseen)))
    totals = [view.total(seat) for seat in (view.seat, *view.opponents)]
    return _stop_wins(totals, points, view.target, bool(setup.last_player_wins_ties)) is not None


def described_stop_wins(position: Position) -> bool | None:
    """Whether STOP wins the match or loses it; None unless that can be proved."""
    if position.score is None or (position.rules.pepper and position.event is None):
        return None
    points = [own_points(position)]
    for player in position.seats[1:]:
        held, laid = player.held, player.laid
        cards = player.cards if held is None or laid is None else held + laid
        points.append(
            (known_score(position, player).points, most_described(position, player, cards))
        )
    rules = position.rules
    target = rules.target_for(len(points))
    return _stop_wins(position.score, points, target, rules.tie_break == "last-player")


def own_points(position: Position) -> Span:
    """The card points of an advised player who may call."""
    least, most = known_score(position, position.me).points_range
    if position.me.points is not None:
        return position.me.points, position.me.points
    return max(least, position.rules.call_points), most if position.me.is_all_named else UNBOUNDED
