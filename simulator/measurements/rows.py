"""One row for each match and each round that is played, for users' own analysis."""

from typing import Annotated

from simulator.moves import Phase
from simulator.native import Row, Struct, entry, kernel, struct
from simulator.play import Lineup, play_round, seat_match
from simulator.rules import MAX_PLAYERS, MAX_TARGET
from simulator.state import Game

PAGE_ROWS = 16 * MAX_TARGET  # room for several of the longest matches


@struct
class MatchRow(Struct):
    """Rows of MAX_PLAYERS are by seat."""

    number: int
    rounds: int
    ending: int  # of its last round
    winners: int
    strategy: Annotated[Row[int], MAX_PLAYERS]
    total: Annotated[Row[int], MAX_PLAYERS]


@struct
class RoundRow(Struct):
    number: int  # of its match
    round: int
    starter: int
    goes: int
    ending: int
    caller: int
    bet_won: bool
    event: int
    strategy: Annotated[Row[int], MAX_PLAYERS]
    card_points: Annotated[Row[int], MAX_PLAYERS]
    colour_bonus: Annotated[Row[int], MAX_PLAYERS]
    scored: Annotated[Row[int], MAX_PLAYERS]
    total: Annotated[Row[int], MAX_PLAYERS]


@struct
class Page(Struct):
    match_count: int
    round_count: int
    matches: Annotated[Row[MatchRow], PAGE_ROWS]
    rounds: Annotated[Row[RoundRow], PAGE_ROWS]


@kernel
def _note_round(row: RoundRow, game: Game, lineup: Lineup) -> None:
    match, table = game.match, game.table
    row.round, row.goes, row.event = match.round, table.goes, match.event
    row.ending, row.caller, row.bet_won = table.ending, table.caller, table.bet_won
    for seat in range(match.setup.players):
        holding = game.seats[seat].holding
        row.strategy[seat] = lineup.seats[seat].strategy
        row.card_points[seat], row.colour_bonus[seat] = holding.points, holding.colour_bonus
        row.scored[seat], row.total[seat] = table.scored[seat], match.totals[seat]


@kernel
def _note_match(row: MatchRow, game: Game, lineup: Lineup) -> None:
    match = game.match
    row.rounds, row.ending, row.winners = match.round + 1, game.table.ending, match.winners
    for seat in range(match.setup.players):
        row.strategy[seat], row.total[seat] = lineup.seats[seat].strategy, match.totals[seat]


@entry
def fill_page(game: Game, lineup: Lineup, page: Page, seed: int, first: int, end: int) -> int:
    """Play matches `first` to `end` - 1, or as many as fit, and return the first not finished."""
    page.match_count = page.round_count = 0
    for number in range(first, end):
        if page.round_count + game.match.setup.max_rounds > PAGE_ROWS:
            return number
        seat_match(game, lineup, seed, number)
        while game.match.phase != Phase.MATCH_OVER:
            row = page.rounds[page.round_count]
            row.number, row.starter = number, game.match.starter
            if play_round(game, lineup) == Phase.FAULT or lineup.cancelled:
                return number
            _note_round(row, game, lineup)
            page.round_count += 1
        page.matches[page.match_count].number = number
        _note_match(page.matches[page.match_count], game, lineup)
        page.match_count += 1
    return end
