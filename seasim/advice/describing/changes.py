"""The small ways in which a described position could have been different."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from seasim.advice.describing.checks import check
from seasim.advice.describing.position import SWAPPING, Position
from seasim.reading.card_text import Face
from simulator.errors import SeasimError
from simulator.kinds import NO_KIND, Kind

REACH = 5
"""The largest change that is tried, in cards of a hand or in card points."""

_PER_CARD = {"score": 2, "deck": 3}  # so many of these count as much as one card in a hand


class Change(NamedTuple):
    key: str  # what changes, as a position's keys name it
    amount: int
    position: Position
    place: int = 0  # of the player whom it concerns
    kind: int = NO_KIND  # of the cards that a hand gains

    @property
    def size(self) -> float:
        return abs(self.amount) / _PER_CARD.get(self.key, 1)


Step = Callable[[int], Change]


def directions(position: Position, kinds: Iterable[int]) -> Iterator[list[Change]]:
    """For each way to change what was said, the legal changes from the smallest up.

    `kinds` are of cards that a hand might have had more of.
    """
    for kind in kinds:
        if position.me.hand is not None:
            yield _legal(partial(_more_of, position, 0, Kind(kind)), 1)
        if _is_hidden(position, 1):
            yield _legal(partial(_more_of, position, 1, Kind(kind)), 1)
    for step, first in _figures(position):
        yield from (_legal(step, sign) for sign in (first, -first))


def _figures(position: Position) -> Iterator[tuple[Step, int]]:
    """Each with the sign to try first. Large hands are rare, so they can use up a search."""
    seats, score = position.seats, position.score
    counted_hands = [
        place
        for place, other in enumerate(seats)
        if _is_hidden(position, place) and (other.cards, other.hand_size) != (None, None)
    ]
    if counted_hands:
        yield partial(_hand_size, position, max(counted_hands, key=lambda at: seats[at].fewest)), -1
    for place, player in enumerate(seats):
        if player.points is not None and not player.is_all_named:
            yield partial(_points, position, place), 1
    if score:
        yield partial(_total, position, 0), 1
        yield partial(_total, position, max(range(1, len(seats)), key=score.__getitem__)), 1
    if position.deck is not None:
        yield partial(_deck, position), 1


def _is_hidden(position: Position, place: int) -> bool:
    looked_at = position.decision in SWAPPING and place == position.victim
    return bool(place) and not position.is_shown(place) and not looked_at


def _legal(step: Step, sign: int) -> list[Change]:
    changes = []
    for amount in range(sign, sign * (REACH * max(_PER_CARD.values()) + 1), sign):
        change = step(amount)
        if change.size > REACH or not _is_in_range(change.position):
            break
        try:
            if check(change.position) != change.position:  # legal only under a certain event
                break
        except SeasimError:
            break
        changes.append(change)
    return changes


def _is_in_range(position: Position) -> bool:
    """What reading a position makes sure of, and so `check` does not."""
    score, target = position.score or (0,), position.rules.target_for(len(position.seats))
    figures = [
        n for player in position.seats for n in (player.hand_size, player.cards, player.points)
    ]
    return max(score) < target and min(n or 0 for n in (*score, position.deck, *figures)) >= 0


def _plus(number: int | None, amount: int) -> int | None:
    return None if number is None else number + amount


def _dealt(position: Position, place: int, amount: int) -> Position:
    """Cards that join a hand leave the deck, so that the counts still add up."""
    player = position.seats[place]
    sizes = {"hand_size": _plus(player.hand_size, amount), "cards": _plus(player.cards, amount)}
    return replace(position.with_player(place, **sizes), deck=_plus(position.deck, -amount))


def _hand_size(position: Position, place: int, amount: int) -> Change:
    key = "opponent_hand_size" if position.seats[place].cards is None else "opponent_cards"
    return Change(key, amount, _dealt(position, place, amount), place)


def _more_of(position: Position, place: int, kind: Kind, amount: int) -> Change:
    hand = (*(position.seats[place].hand or ()), *[Face(kind)] * amount)
    changed = _dealt(position, place, amount).with_player(place, hand=hand, points=None)
    if place:
        return Change("opponent_known", amount, changed, place, kind)
    return Change("hand", amount, replace(changed, colour_bonus=None), place, kind)


def _points(position: Position, place: int, amount: int) -> Change:
    changed = position.with_player(place, points=_plus(position.seats[place].points, amount))
    return Change("opponent_points" if place else "points", amount, changed, place)


def _total(position: Position, place: int, amount: int) -> Change:
    score = list(position.score or ())
    score[place] += amount
    return Change("score", amount, replace(position, score=tuple(score)), place)


def _deck(position: Position, amount: int) -> Change:
    return Change("deck", amount, replace(position, deck=_plus(position.deck, amount)))
