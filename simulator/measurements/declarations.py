"""Branching STOP, LAST CHANCE and playing on wherever a player may call, sorted by position."""

from typing import Annotated

from simulator.engine import best_rival_total
from simulator.inference.judge import CERTAIN
from simulator.inference.rollouts import Branches, branch
from simulator.inference.weighing import Sums
from simulator.measurements.standings import UNIT, WEIGHTS, Scores, Standing, start_deal
from simulator.moves import EVERY_CALL, Call, Phase
from simulator.native import Row, Struct, entry, kernel, local, members, struct
from simulator.play import Lineup, apply, decide
from simulator.rules import MAX_PLAYERS
from simulator.state import NOBODY, Game
from simulator.tally import BATCHES, CARDS_BINS

MOST_PER_MATCH = 64
"""Players who never call would otherwise have thousands of positions played out in each match."""

# The last bin of each also counts everything beyond it.
POINTS, BONUSES, DECKS, NEEDS = 9, 7, 7, 4
BAND = 10  # the width of a bin of deck sizes, and of points needed to end the match

# Each position is counted in one cell of each of these tables, which lie end to end.
BY_POINTS_AND_CARDS = 0
BY_BONUS = BY_POINTS_AND_CARDS + POINTS * CARDS_BINS
BY_DECK = BY_BONUS + BONUSES
BY_NEEDS = BY_DECK + DECKS
BY_STRATEGY = BY_NEEDS + NEEDS * NEEDS
CELLS = BY_STRATEGY + MAX_PLAYERS
_TABLES = 5


@struct
class Cell(Struct):
    samples: int
    options: Annotated[Row[Sums], len(Call)]

    def add(self, branches: Branches) -> None:
        self.samples += 1
        for call in members(EVERY_CALL):
            self.options[call].add(branches.outcomes[call])


@struct
class Ledger(Struct):
    cells: Annotated[Row[Row[Cell]], BATCHES, CELLS]
    branches: Branches
    # With `branches.round_only`: how the table fares, and how each sum of wins depends on it.
    scores: Scores
    slopes: Annotated[Row[Row[Row[int]]], CELLS, len(Call), WEIGHTS]


@struct
class _Position(Struct):
    cells: Annotated[Row[int], _TABLES]


@kernel
def _need_bin(game: Game, total: int) -> int:
    return min((game.match.setup.target - total - 1) // BAND, NEEDS - 1)


@kernel
def _sort(game: Game, lineup: Lineup, cells: Row[int]) -> None:
    match, table, seat = game.match, game.table, game.match.turn
    holding, best_rival = game.seats[seat].holding, best_rival_total(match, seat)
    points = min(holding.points - match.setup.call_points, POINTS - 1)
    cards = min(table.most_rival_cards(seat), CARDS_BINS - 1)
    needs = _need_bin(game, match.totals[seat]) * NEEDS + _need_bin(game, best_rival)
    cells[0] = BY_POINTS_AND_CARDS + points * CARDS_BINS + cards
    cells[1] = BY_BONUS + min(holding.colour_bonus, BONUSES - 1)
    cells[2] = BY_DECK + min(table.deck_size // BAND, DECKS - 1)
    cells[3] = BY_NEEDS + needs
    cells[4] = BY_STRATEGY + lineup.seats[seat].strategy


@kernel
def _judge(game: Game, lineup: Lineup, ledger: Ledger, position: _Position) -> int:
    """As `branch`, for the calls, with the table in place of the later rounds."""
    seat, branches, standing = game.match.turn, ledger.branches, local(Standing)
    for call in members(EVERY_CALL):
        if not branch(game, lineup, 1 << call, branches):
            return False
        if not branches.outcomes[call].decided:
            standing.read(branches.reached, lineup, ledger.scores.model)
            branches.outcomes[call].win = int(CERTAIN * standing.chances[seat] + 0.5)
            for term in range(standing.terms):
                slope = int(UNIT * standing.slope(seat, term))
                for table in range(_TABLES):
                    ledger.slopes[position.cells[table]][call][standing.indices[term]] += slope
    return True


@kernel
def _study(game: Game, lineup: Lineup, ledger: Ledger, batch: int) -> int:
    """Value the calls of a position. Returns False if a strategy faulted."""
    position = local(_Position)
    _sort(game, lineup, position.cells)
    if ledger.branches.round_only:
        sound = _judge(game, lineup, ledger, position)
    else:
        sound = branch(game, lineup, EVERY_CALL, ledger.branches)
    for table in range(_TABLES):
        ledger.cells[batch][position.cells[table]].add(ledger.branches)
    return sound


@entry
def study_calls(game: Game, lineup: Lineup, ledger: Ledger, seed: int, first: int, end: int) -> int:
    """Play deals `first` to `end` - 1, each in one rotation, and value their calls.

    Returns NOBODY, or the number of the match in which a fault or cancelling stopped it.
    """
    match, use_table = game.match, ledger.branches.round_only
    for deal in range(first, end):
        number, batch, positions = start_deal(game, lineup, seed, deal), deal % BATCHES, 0
        while match.phase != Phase.MATCH_OVER and (use_table or positions < MOST_PER_MATCH):
            if match.phase == Phase.CALL and match.legal == EVERY_CALL:
                positions += 1
                if positions <= MOST_PER_MATCH and not _study(game, lineup, ledger, batch):
                    return number
            if not apply(game, lineup, decide(game, lineup)) or lineup.cancelled:
                return number
            if use_table and (match.phase == Phase.ROUND_OVER or match.phase == Phase.MATCH_OVER):
                ledger.scores.add(game, lineup, batch)
    return NOBODY
