"""A player's conduct: counts of what the whole table has seen them do.

Each question is a table whose first index is the answer, and whose others are the situation.
"""

from typing import Annotated

from simulator.cards import KIND_OF, NO_CARD
from simulator.go import points_to_call
from simulator.kinds import KINDS
from simulator.moves import Ending, Phase, option_of
from simulator.native import Row, Struct, entry, kernel, struct
from simulator.rules import MAX_PLAYERS, STANDARD_CALL_POINTS
from simulator.scoring import card_gain
from simulator.state import NOBODY, Game
from strategies.features import Numbering, cell

_numbering = Numbering()
_table = _numbering.table
TAKES = _table(2, KINDS, 2)  # a pile's top, by its kind and whether it is known to score for them
DISCARDS = _table(KINDS)
COVERS = _table(2, KINDS, 2)  # a top, by its kind and whether it scores for the next player
CALLS = _table(3, 16, 3)  # at the end of a go, by their cards and their lead in cards
CALLED_ON = _table(9, 2)  # spare points, by the call
CAUGHT_ON = _table(16, 7, 2)  # the points of one who did not call, by their cards and the call
CELLS = _numbering.cells

TRUST = {TAKES: 1.0, DISCARDS: 1.0, COVERS: 1.0, CALLS: 2.0, CALLED_ON: 1.5, CAUGHT_ON: 1.5}
"""How much one answer counts as evidence.

Calls count more than Bayes' rule says. A match shows few, so the strict rule stays near the
average opponent, and is then always wrong in one direction about a very early or late caller.
"""


@struct
class Conduct(Struct):
    counts: Annotated[Row[int], CELLS]

    def note(self, question: int, answer: int, a: int = 0, b: int = 0) -> None:
        self.counts[cell(question, answer, a, b, 0)] += 1


@struct
class Seen(Struct):
    """Everyone's conduct so far in a match."""

    seats: Annotated[Row[Conduct], MAX_PLAYERS]


@kernel
def _cards(game: Game, seat: int) -> int:
    return game.table.shown[seat].hand_size + game.table.shown[seat].laid_size


@kernel
def _notice_piles(game: Game, question: int, chosen: int, taker: int, conduct: Conduct) -> None:
    shown = game.table.shown[taker]
    for side in range(2):
        top = game.table.piles[side].top
        if top != NO_CARD:
            scores = card_gain(shown.laid_kinds + shown.known.kinds, top) > 0
            conduct.note(question, chosen == side, KIND_OF[top], scores)


@kernel
def _notice_choice(game: Game, option: int, conduct: Conduct) -> None:
    match, table, seat = game.match, game.table, game.match.turn
    if match.phase == Phase.TAKE and not table.stung:
        _notice_piles(game, TAKES, option, seat, conduct)
    elif match.phase == Phase.DISCARD:
        conduct.note(DISCARDS, KIND_OF[game.seats[seat].offered[0]])
        if table.piles[0].height and table.piles[1].height:
            _notice_piles(game, COVERS, option, match.setup.next_seat(seat), conduct)
    elif match.phase == Phase.CALL:
        lead = _cards(game, seat) - table.most_rival_cards(seat)
        conduct.note(CALLS, option, _cards(game, seat), (lead > -2) + (lead > 1))


@kernel
def _notice_hand(game: Game, seat: int, conduct: Conduct) -> None:
    match, table, holding = game.match, game.table, game.seats[seat].holding
    bet, size = table.ending == Ending.LAST_CHANCE, _cards(game, seat) >> 1
    spare = holding.points - points_to_call(match.setup, holding.events)
    if seat == table.caller:
        conduct.note(CALLED_ON, max(0, spare), bet)
    else:
        conduct.note(CAUGHT_ON, max(0, spare + STANDARD_CALL_POINTS), size, bet)


@entry
def notice(game: Game, action: int, seen: Seen) -> int:
    """Count what an action that is about to be played shows, or the round that has just ended."""
    match, table = game.match, game.table
    if match.phase == Phase.ROUND_OVER:
        for seat in range(match.setup.players):
            if table.ending == Ending.STOP or table.ending == Ending.LAST_CHANCE:
                _notice_hand(game, seat, seen.seats[seat])
    elif table.caller == NOBODY:
        _notice_choice(game, option_of(action), seen.seats[match.turn])
    return 0
