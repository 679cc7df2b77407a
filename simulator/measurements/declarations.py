"""Branching STOP, LAST CHANCE and playing on wherever a player may call, sorted by position."""

from typing import Annotated

from simulator.engine import best_rival_total
from simulator.moves import EVERY_CALL, Call, Phase
from simulator.native import Row, Struct, clear, entry, kernel, local, members, struct
from simulator.play import Lineup, apply, decide, is_between_rounds, play_until, seat_match
from simulator.rollouts.loop import Rollouts, branch
from simulator.rollouts.standings import UNIT, WEIGHTS, Scores, one_match_of
from simulator.rollouts.tally import CallBin
from simulator.rules import MAX_PLAYERS
from simulator.state import NOBODY, Game
from simulator.tally import (
    BATCHES,
    CARDS_BINS,
    Batch,
    Tally,
    Wins,
    count_deal,
    count_match,
    count_round,
    play_match,
)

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
_IN_A_BRANCH = -2  # in place of a match's number, for a fault that the match itself never meets


@struct
class CallTally(Struct):
    cells: Annotated[Row[Row[CallBin]], BATCHES, CELLS]
    rollouts: Rollouts
    # Positions are valued in so many deals, by card points. Common ones need fewer.
    deals_by_points: Annotated[Row[int], POINTS]
    deals_scored: int
    # If a table is the judge: how it fares, and how each sum of wins depends on it.
    scores: Scores
    slopes: Annotated[Row[Row[Row[int]]], CELLS, len(Call), WEIGHTS]


@struct
class _Position(Struct):
    tables: int  # in how many of its cells it counts
    cells: Annotated[Row[int], _TABLES]


@kernel
def _need_bin(game: Game, total: int) -> int:
    return min((game.match.setup.target - total - 1) // BAND, NEEDS - 1)


@kernel
def _points_bin(game: Game) -> int:
    match = game.match
    return min(game.seats[match.turn].holding.points - match.setup.call_points, POINTS - 1)


@kernel
def _sort(game: Game, lineup: Lineup, cells: Row[int]) -> None:
    match, table, seat = game.match, game.table, game.match.turn
    holding, best_rival = game.seats[seat].holding, best_rival_total(match, seat)
    cards = min(table.most_rival_cards(seat), CARDS_BINS - 1)
    needs = _need_bin(game, match.totals[seat]) * NEEDS + _need_bin(game, best_rival)
    cells[0] = BY_POINTS_AND_CARDS + _points_bin(game) * CARDS_BINS + cards
    cells[1] = BY_BONUS + min(holding.colour_bonus, BONUSES - 1)
    cells[2] = BY_DECK + min(table.deck_size // BAND, DECKS - 1)
    cells[3] = BY_NEEDS + needs
    cells[4] = BY_STRATEGY + lineup.seats[seat].strategy


@kernel
def _note_slopes(calls: CallTally, position: _Position, call: int, seat: int) -> None:
    forecast = calls.scores.judged
    for term in range(forecast.terms):
        slope = int(UNIT * forecast.slope(seat, term))
        for table in range(position.tables):
            calls.slopes[position.cells[table]][call][forecast.indices[term]] += slope


@kernel
def _study(game: Game, lineup: Lineup, calls: CallTally, deal: int) -> int:
    """Value the calls of a position. Returns False if a strategy faulted."""
    position = local(_Position)
    _sort(game, lineup, position.cells)
    # Tables that pool card points take only the deals in which none are left out.
    position.tables = _TABLES if deal < calls.deals_by_points[0] else 1
    for call in members(EVERY_CALL):
        calls.scores.judged.terms = 0
        if not branch(game, lineup, 1 << call, calls.rollouts):
            return False
        _note_slopes(calls, position, call, game.match.turn)
    for table in range(position.tables):
        calls.cells[deal % BATCHES][position.cells[table]].add(calls.rollouts)
    return True


@entry
def _study_match(game: Game, lineup: Lineup, calls: CallTally, batch: Batch, deal: int) -> int:
    """As `play_match`, valuing its calls. Returns _IN_A_BRANCH after a fault in one."""
    match, use_table, positions = game.match, calls.scores.model.knots, 0
    while match.phase != Phase.MATCH_OVER and (use_table or positions < MOST_PER_MATCH):
        if play_until(game, lineup, True) == Phase.CALL:
            positions += 1
            wanted = positions <= MOST_PER_MATCH and deal < calls.deals_by_points[_points_bin(game)]
            if wanted and not _study(game, lineup, calls, deal):
                return _IN_A_BRANCH
            apply(game, lineup, decide(game, lineup))
        if match.phase == Phase.FAULT or lineup.cancelled:
            return 0
        if is_between_rounds(game):
            count_round(batch, game, lineup)
            if deal < calls.deals_scored:
                calls.scores.add(game, lineup, deal % BATCHES)
    return 1


@entry
def study_calls(
    game: Game, lineup: Lineup, calls: CallTally, unread: Batch, seed: int, first: int, end: int
) -> int:
    """Play deals `first` to `end` - 1, each in one rotation, and value their calls.

    Returns NOBODY, or the number of the match in which a fault or cancelling stopped it.
    """
    for deal in range(first, end):
        number = one_match_of(deal, game, seed)
        seat_match(game, lineup, seed, number)
        if _study_match(game, lineup, calls, unread, deal) != 1:
            return number
    return NOBODY


@entry
def play_and_study(
    game: Game, lineup: Lineup, tally: Tally, calls: CallTally, seed: int, first: int, end: int
) -> int:
    """`play_deals` and `study_calls` at once, which plays no match twice. It needs a table."""
    players, deal_wins = game.match.setup.players, local(Wins)
    clear(deal_wins)
    for start in range(first, min(first + BATCHES, end)):
        batch = tally.batches[start % BATCHES]
        for deal in range(start, end, BATCHES):
            studied = one_match_of(deal, game, seed)
            for number in range(deal * players, (deal + 1) * players):
                seat_match(game, lineup, seed, number)
                if number == studied:
                    outcome = _study_match(game, lineup, calls, batch, deal)
                else:
                    outcome = int(play_match(batch, game, lineup))
                if outcome != 1:
                    return _IN_A_BRANCH if outcome == _IN_A_BRANCH else number
                count_match(batch, game, lineup, deal_wins)
            count_deal(tally, players, deal_wins)
    return NOBODY
