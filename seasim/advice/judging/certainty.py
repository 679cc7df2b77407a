"""Proving that STOP wins or loses the match, whatever the hidden cards are."""

from collections.abc import Sequence

from seasim.advice.describing.bounds import UNBOUNDED, known_score, most_described
from seasim.advice.describing.position import Position, read_position
from seasim.advice.describing.viewed import description_of
from seasim.advice.judging.ranking import Ranking
from simulator.moves import Call
from simulator.state import Game
from simulator.stepping import rules_of

Span = tuple[int, int]
"""The fewest and the most card points that a player could have."""


def is_unanimous(ranking: Ranking) -> bool:
    """Whether STOP ended the match, the same way, in every sample. If not, nothing is certain."""
    decided = int(ranking.counts["decided"][:, Call.STOP].sum())
    return decided == ranking.samples and ranking[Call.STOP].win.value in (0, 1)


def _result(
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
    keys = description_of(game)
    return stop_wins(read_position(keys, rules_of(game.match.setup))) is not None


def stop_wins(position: Position) -> bool | None:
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
    return _result(position.score, points, target, rules.tie_break == "last-player")


def own_points(position: Position) -> Span:
    """The card points of an advised player who may call."""
    least, most = known_score(position, position.me).points_range
    if position.me.points is not None:
        return position.me.points, position.me.points
    return max(least, position.rules.call_points), most if position.me.is_all_named else UNBOUNDED
