"""What the expert can notice: position.py and options.py mark these features.

A feature is a small table. `inputs.mark(FEATURE, a, b)` switches on its cell (a, b), and a value
outside a table counts as its last. Any change to the three files needs the networks trained
again.
"""

from math import prod
from typing import Protocol

from simulator.cards import (
    COLOURS,
    KINDS,
)
from simulator.events import EVENTS
from simulator.moves import DECISIONS, Phase, Place, Play
from simulator.native import choose, kernel
from simulator.rules import MAX_PLAYERS


class Inputs(Protocol):
    def mark(self, feature: int, a: int = 0, b: int = 0, c: int = 0, d: int = 0) -> None: ...


_sizes: list[int] = []


def _table(a: int = 1, b: int = 1, c: int = 1, d: int = 1) -> int:
    """A new feature: its first cell and its shape, packed in one constant."""
    _sizes.append(prod((a, b, c, d)))
    return sum(_sizes[:-1]) << 32 | a << 24 | b << 16 | c << 8 | d


@kernel
def _fold(cell: int, value: int, size: int) -> int:
    return cell * size + choose((value >= 0) & (value < size), value, size - 1)


@kernel
def cell(feature: int, a: int, b: int, c: int, d: int) -> int:
    at = _fold(_fold(0, a, feature >> 24 & 255), b, feature >> 16 & 255)
    return (feature >> 32) + _fold(_fold(at, c, feature >> 8 & 255), d, feature & 255)


_ANY_KIND, _PLAYS = KINDS + 1, Play.TRIO + Play.SHIELD

PHASE = _table(DECISIONS, 2)
HOLDING = _table(KINDS, 4, 2, 5)
POINTS_AND_BONUS = _table(16, 7)
POINTS_AND_CARDS = _table(12, 12)
HAND_AT_RISK = _table(9, 2)
DECK = _table(14)
BURIED = _table(2, 6)
TOP = _table(_ANY_KIND, 4)
OPPONENT = _table(MAX_PLAYERS - 1, 10, 9)
OPPONENT_NEEDS = _table(MAX_PLAYERS - 1, 20)
LEAD = _table(16, 9)
RIVAL_THREATS = _table(3, 3, 3, 3)
RIVAL_TABLE = _table(5, 3, 2)
TO_BEAT = _table(10, 6)
NEEDS = _table(14, 14)
SHORT_OF_TARGET = _table(16, 2)
STANDING = _table(31, 3)
EVENT = _table(EVENTS, 2)
STUNG = _table(2, 2)

CARD = _table(_ANY_KIND, 4, 3, 4)
CARD_GAIN = _table(8, 12, 2)
CARD_COLOUR = _table(COLOURS + 1, 4)
CARD_GROUP = _table(6, 3, 2)
CARD_DENIED = _table(_ANY_KIND, 4, 2)
CARD_STAGE = _table(_ANY_KIND, 6)
CARD_EVENT = _table(_ANY_KIND, EVENTS)
LEFT_OPEN = _table(_ANY_KIND, 4, 2)
LEFT_FOR_ME = _table(_ANY_KIND, 4)
OTHER_TOP = _table(_ANY_KIND, 4)
DRAW = _table(12, 2)
DISCARDED = _table(_ANY_KIND, 4)
DISCARD_HAND = _table(3, 3, 2)
COVERED = _table(_ANY_KIND, 4, 2)
COVERED_FOR_ME = _table(_ANY_KIND, 4)
COVERED_HEIGHT = _table(6, 3)
TOPS_MATCH = _table(2, 2)
PLAY = _table(_PLAYS, 12, 2)
PLAY_TARGET = _table(_PLAYS, 7)
CALL_LEAD = _table(3, 16, 9)
CALL_POINTS = _table(3, 8, 6)
CALL_SHORT = _table(3, 14, 8)
CALL_STANDING = _table(3, 31, 3)
PILE = _table(10)
VICTIM_HAND = _table(9, 9)
VICTIM_KNOWN = _table(8, 4)
VICTIM_STANDING = _table(9, MAX_PLAYERS)
GIVEN = _table(_ANY_KIND, 5, 3)
ROBBED = _table(_ANY_KIND, 5)
KEPT_EVENT = _table(EVENTS)
CELLS = sum(_sizes)

_FIRST_CALL_HEAD, _DRAW_HEAD = DECISIONS, DECISIONS + 3
HEADS = _DRAW_HEAD + 1


@kernel
def head_of(phase: int, option: int) -> int:
    """Which output weighs an option. Each call has its own, and so has drawing."""
    drawing = (phase == Phase.TAKE) & (option == Place.DECK)
    return choose(
        phase == Phase.CALL, _FIRST_CALL_HEAD + option, choose(drawing, _DRAW_HEAD, phase)
    )
