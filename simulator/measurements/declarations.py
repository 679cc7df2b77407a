"""Branching STOP, LAST CHANCE and playing on wherever a player may call, sorted by position."""

from typing import Annotated

from simulator.chance import derive
from simulator.engine import best_rival_total
from simulator.inference.rollouts import Branches, branch
from simulator.inference.weighing import Sums
from simulator.moves import EVERY_CALL, Call, Phase
from simulator.native import Row, Struct, clear, entry, kernel, local, members, struct
from simulator.play import Lineup, apply, decide, seat_match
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


@kernel
def _need_bin(game: Game, total: int) -> int:
    return min((game.match.setup.target - total - 1) // BAND, NEEDS - 1)


@kernel
def _enter(cells: Row[Cell], game: Game, lineup: Lineup, branches: Branches) -> None:
    match, table, seat = game.match, game.table, game.match.turn
    holding, best_rival = game.seats[seat].holding, best_rival_total(match, seat)
    points = min(holding.points - match.setup.call_points, POINTS - 1)
    cards = min(table.most_rival_cards(seat), CARDS_BINS - 1)
    needs = _need_bin(game, match.totals[seat]) * NEEDS + _need_bin(game, best_rival)
    cells[BY_POINTS_AND_CARDS + points * CARDS_BINS + cards].add(branches)
    cells[BY_BONUS + min(holding.colour_bonus, BONUSES - 1)].add(branches)
    cells[BY_DECK + min(table.deck_size // BAND, DECKS - 1)].add(branches)
    cells[BY_NEEDS + needs].add(branches)
    cells[BY_STRATEGY + lineup.seats[seat].strategy].add(branches)


@entry
def study_calls(game: Game, lineup: Lineup, ledger: Ledger, seed: int, first: int, end: int) -> int:
    """Play deals `first` to `end` - 1, each in one rotation, and value their calls.

    Returns NOBODY, or the number of the match in which a fault or cancelling stopped it.
    """
    match, branches = game.match, local(Branches)
    clear(branches)
    for deal in range(first, end):
        number = deal * match.setup.players + derive(seed, ~deal) % match.setup.players
        seat_match(game, lineup, seed, number)
        positions = 0
        while match.phase != Phase.MATCH_OVER and positions < MOST_PER_MATCH:
            if match.phase == Phase.CALL and match.legal == EVERY_CALL:
                if not branch(game, lineup, EVERY_CALL, branches):
                    return number
                _enter(ledger.cells[deal % BATCHES], game, lineup, branches)
                positions += 1
            if not apply(game, lineup, decide(game, lineup)) or lineup.cancelled:
                return number
    return NOBODY
