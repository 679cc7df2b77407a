"""How much likelier than chance a way of playing makes each hidden hand.

A hand's weight is a product of factors: one for each kind in it, given what is known of that
player, one for its unlaid duos, and three for its points: given its size, the match score, and the
player's event. `learning.py` fits them to a strategy.
"""

from typing import Annotated

from simulator.cards import BAG_OF_KIND
from simulator.events import EVENTS
from simulator.holding import Holding
from simulator.kinds import KINDS, count
from simulator.native import POINTER, Row, Struct, kernel, struct
from simulator.rules import MAX_PLAYERS
from simulator.scoring import duos

_KNOWN, _HIDDEN, _SIZES, _POINTS, _DUOS = 3, 4, 10, 16, 3
_STANDINGS, _STANDING_WIDTH = 7, 6  # bands of a lead in the match, the middle one level
_CALLING = 7  # the points bin of a hand that is just good enough to call

_KINDS_AT = 0
_POINTS_AT = _KINDS_AT + KINDS * _KNOWN * 2 * _HIDDEN
_STANDINGS_AT = _POINTS_AT + _SIZES * _POINTS
_EVENTS_AT = _STANDINGS_AT + _STANDINGS * _POINTS
_DUOS_AT = _EVENTS_AT + (EVENTS + 1) * _POINTS
_PICKS_AT = _DUOS_AT + _DUOS
FACTORS = _PICKS_AT + KINDS


@struct
class Belief(Struct):
    factors: Annotated[Row[float], FACTORS]


@struct
class _Believed(Struct):
    belief: Annotated[Belief, POINTER]


@struct
class Beliefs(Struct):
    """A belief about each seat's hand."""

    seats: Annotated[Row[_Believed], MAX_PLAYERS]


@kernel
def about_all(belief: Belief, beliefs: Beliefs) -> Beliefs:
    for seat in range(MAX_PLAYERS):
        beliefs.seats[seat].belief = belief
    return beliefs


def uniform() -> Belief:
    """The belief that all hidden cards are equally likely."""
    return Belief((1.0,) * FACTORS)


@struct
class Clues(Struct):
    """What is known of one opponent."""

    kinds: int  # held or laid
    declined: int
    unknown: int  # how many hand cards
    points_to_call: int
    lead: int  # in the match, over the best other total
    event: int  # the one that they hold, or else the round's

    def kind_factor(self, holding: Holding, kind: int) -> int:
        known = count(self.kinds, kind)
        hidden = min(count(holding.kinds, kind) - known, _HIDDEN - 1)
        situation = (kind * _KNOWN + min(known, _KNOWN - 1)) * 2 + (
            self.declined & BAG_OF_KIND[kind] != 0
        )
        return _KINDS_AT + situation * _HIDDEN + hidden

    def points_factor(self, holding: Holding) -> int:
        return _POINTS_AT + min(self.unknown, _SIZES - 1) * _POINTS + self._points(holding)

    def standing_factor(self, holding: Holding) -> int:
        """Whoever trails is slower to call, so may hold more points."""
        band = (self.lead + _STANDINGS * _STANDING_WIDTH // 2) // _STANDING_WIDTH
        return _STANDINGS_AT + max(0, min(band, _STANDINGS - 1)) * _POINTS + self._points(holding)

    def event_factor(self, holding: Holding) -> int:
        return _EVENTS_AT + self.event * _POINTS + self._points(holding)

    def duos_factor(self, holding: Holding) -> int:
        return _DUOS_AT + min(duos(holding.hand_kinds), _DUOS - 1)

    def _points(self, holding: Holding) -> int:
        return max(0, min(holding.points - self.points_to_call + _CALLING, _POINTS - 1))


@kernel
def pick_factor(kind: int) -> int:
    """The factor for how readily crabs take a kind out of a pile."""
    return _PICKS_AT + kind
