"""A source of games: the decisions that a line-up meets as it plays."""

import ctypes

from simulator.moves import DECISIONS, Phase
from simulator.native import Entry, Struct, call, entry, struct
from simulator.play import Lineup, apply, decide, seat_match
from simulator.state import NOBODY, Game
from simulator.tally import BATCHES


@struct
class Study(Struct):
    """Machine code, `code(tally, game, lineup, batch)`, that may branch a decision and count it.

    It returns False after a fault.
    """

    code: int
    tally: int


def study_by(code: Entry[...], tally: Struct) -> Study:
    """It holds only the address of `tally`."""
    return Study(code.address, ctypes.addressof(tally))


@entry
def study_matches(game: Game, lineup: Lineup, study: Study, seed: int, first: int, end: int) -> int:
    """Play deals `first` to `end` - 1 once each, the seats rotating, and study every choice.

    Returns NOBODY, or the deal in which a fault or cancelling stopped it.
    """
    match = game.match
    lineup.fresh_deals = True
    for deal in range(first, end):
        seat_match(game, lineup, seed, deal)
        while match.phase != Phase.MATCH_OVER:
            chooses = match.phase < DECISIONS and match.legal & match.legal - 1
            if chooses and not call(study.code, study.tally, game, lineup, deal % BATCHES):
                return deal
            if lineup.cancelled or not apply(game, lineup, decide(game, lineup)):
                return deal
    return NOBODY
