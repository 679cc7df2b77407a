"""What the master can notice, beyond what the expert does. See strategies/features.py.

A *place* counts seats from the one that is looking: 0 is itself, 1 the next to play.
"""

from simulator.events import EVENTS
from simulator.kinds import COLOURS, KINDS
from simulator.moves import Phase, Play
from simulator.rules import MAX_PLAYERS
from strategies.expert import features as expert
from strategies.features import Numbering

_numbering = Numbering(expert.CELLS)
_table = _numbering.table
_PLACES, _ANY_KIND, _DUOS, _PLAYS = MAX_PLAYERS, KINDS + 1, Play.SHIELD, Play.TRIO + Play.SHIELD
_WHEN = 4  # at once or after a chain (see plans.py), and whether in a last go
NEED_BANDS = 38

# Public facts
FIRST_PUBLIC = _numbering.cells
GAME = _table(MAX_PLAYERS + 1, 2, 2)
CALL_POINTS = _table(16)
TURN = _table(_PLACES, Phase.MATCH_OVER + 1)
NEED = _table(_PLACES, NEED_BANDS)
MATCH_LEAD = _table(_PLACES, 49, 4)
EVENT_APPLIES = _table(_PLACES, EVENTS, 2)
DECK_SIZE = _table(24)
HEIGHT = _table(8)
MELD = _table(_PLACES, _DUOS)
HAND_SIZE = _table(_PLACES, 12, 2)
CALLER = _table(_PLACES + 1)
STINGER = _table(_PLACES + 1)
PUBLIC_CELLS = _numbering.cells - FIRST_PUBLIC

# What a seat knows
MY_COLOUR = _table(COLOURS, 4, 2)
RIVAL_HOLDS = _table(_PLACES, KINDS, 4)
RIVAL_DECLINED = _table(_PLACES, _ANY_KIND)
RIVAL_PRIZE = _table(8, 3)
BET_BEATEN = _table(2, 7)
TOP_FOR_ME = _table(_ANY_KIND, 5)
UNDER_TOP = _table(_ANY_KIND, 3, 3)
BURIED = _table(_ANY_KIND, 3, 2)
TO_DISCARD = _table(_ANY_KIND, 3, 3)
PLAY_OPEN = _table(_PLAYS)
MY_PROSPECTS = _table(20, 2)
MY_OUTS = _table(17, 2)

# What an option does
CARD_FACE = _table(KINDS, COLOURS)
MERMAIDS_AFTER = _table(4, 2)
POINTS_AFTER = _table(_WHEN, 18)
SHORT_AFTER = _table(_WHEN, 14)
BONUS_AFTER = _table(_WHEN, 7, 3, 2)
PROSPECTS_AFTER = _table(_WHEN, 20)
NEED_AFTER = _table(_WHEN, 12, 5)
OUTS_AFTER = _table(_WHEN, 17, 5)
CHAIN_CARD = _table(2, _ANY_KIND, 6)
CHAIN_GAIN = _table(10, 4, 2)
CHAIN_LEAVES = _table(_ANY_KIND, 4, 2)
LEFT_RISK = _table(2, _ANY_KIND, 5, 4)
LEFT_THREAT = _table(2, 5, 9, 4)
LEFT_CRAB = _table(2, 2, 8)
LEFT_MINE = _table(2, 5, 6, 3)
LEFT_TO_EVENT = _table(2, _ANY_KIND, EVENTS)
DISCARD_EVENT = _table(_ANY_KIND, EVENTS)
OPTION_EVENT = _table(3, _DUOS + 1, EVENTS)
ANGELFISH_GIFT = _table(2, 6)
DRAW_OUTLOOK = _table(3, 10, 9, 2)
PILE_WORTH = _table(6, 5)
LEFT_TO_FOLLOW = _table(5, 6, 2)
PLAY_YIELD = _table(_PLAYS, 10)
PLAY_ORDER = _table(_DUOS, _DUOS)
CALL_EDGE = _table(3, 24, 4)
CALL_BONUS = _table(3, 7, 5)
CALL_FINISH = _table(3, 24, 8)
CALL_THREAT = _table(3, 18, 7)
CALL_TOPS = _table(3, 6, 6)
CALL_PROSPECTS = _table(3, 8, 6)
CALL_NEEDS = _table(4, 12, 12)
CALL_LEAD_AFTER = _table(4, 17, 4)

# With all hands open. The public facts come again, so that each use has rows of its own.
FIRST_OPEN = _numbering.cells
_numbering.cells += PUBLIC_CELLS
FIRST_SEAT = _table(_PLACES)
HOLDS = _table(_PLACES, KINDS, 5, 3)
WOULD_GAIN = _table(_PLACES, KINDS, 6, 3)
PROSPECTS = _table(_PLACES, 16)
SHOWN = _table(_PLACES, KINDS)
HIDDEN = _table(_PLACES, 9, 2)
POINTS = _table(_PLACES, 24)
POINTS_LEAD = _table(_PLACES, 21, 2)
COLOUR_BONUS = _table(_PLACES, 8, 4)
SHORT = _table(_PLACES, 24)
STANDING = _table(_PLACES, 41, 4)
TOP_GAIN = _table(_PLACES, _ANY_KIND, 5)
UNDER_GAIN = _table(_PLACES, _ANY_KIND, 3)
CRAB_PRIZE = _table(_PLACES, 8, 3)
GROUP = _table(_PLACES, 5, 3, 5)
MERMAID_GROUP = _table(_PLACES, 5, 3, 5)
TOP_COLOUR = _table(_PLACES, 5, 3, 3)
REACH = _table(_PLACES, 16, 2)
REACH_LEAD = _table(_PLACES, 17, 2)
OUTS = _table(_PLACES, 17, 2)
SEEN_POINTS = _table(_PLACES, 10, 7)
EVENT_HAND = _table(_PLACES, EVENTS, 6)
IN_PILES = _table(KINDS, 2)
OFFERED = _table(_ANY_KIND, 5, 3)

CELLS = _numbering.cells
