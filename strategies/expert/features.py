"""What the expert can notice: position.py and options.py mark these features.

The master notices them too, so any change to the three files needs both trained again.
"""

from simulator.events import EVENTS
from simulator.kinds import COLOURS, KINDS
from simulator.moves import DECISIONS, Phase, Place, Play
from simulator.native import choose, kernel
from simulator.rules import MAX_PLAYERS
from strategies.features import Numbering

_numbering = Numbering()
_table = _numbering.table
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
CELLS = _numbering.cells

_FIRST_CALL_HEAD, _DRAW_HEAD = DECISIONS, DECISIONS + 3
HEADS = _DRAW_HEAD + 1


@kernel
def head_of(phase: int, option: int) -> int:
    """Which output weighs an option. Each call has its own, and so has drawing."""
    drawing = (phase == Phase.TAKE) & (option == Place.DECK)
    return choose(
        phase == Phase.CALL, _FIRST_CALL_HEAD + option, choose(drawing, _DRAW_HEAD, phase)
    )
