"""One row for each match, round and hand that is played, for users' own analysis."""

from typing import Annotated

from simulator.engine import rivals_of
from simulator.moves import Phase
from simulator.native import Row, Struct, clear, entry, kernel, struct
from simulator.play import Lineup, apply, decide, is_between_rounds, play_round, seat_match
from simulator.rules import MAX_PLAYERS, MAX_TARGET
from simulator.scoring import SOURCES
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
class HandRow(Struct):
    """A seat's cards, held and laid, at the end of a round."""

    number: int  # of its match
    round: int
    seat: int
    strategy: int
    first_kinds: int  # the counts of kinds, when it had one card
    kinds: int
    sources: Annotated[Row[int], SOURCES]
    card_points: int
    colour_bonus: int
    scored: int
    best_other_scored: int
    called: bool
    ending: int
    bet_won: bool
    winners: int  # of its match


@struct
class Page(Struct):
    match_count: int
    round_count: int
    matches: Annotated[Row[MatchRow], PAGE_ROWS]
    rounds: Annotated[Row[RoundRow], PAGE_ROWS]
    hands: Annotated[Row[HandRow], MAX_PLAYERS * PAGE_ROWS]  # one for each seat of each round


@kernel
def _play_round(game: Game, lineup: Lineup, hands: Row[HandRow], at: int) -> int:
    """`play_round`, step by step until each seat's first card is noted in `hands`, from `at`."""
    players, dealt = game.match.setup.players, False
    waiting = players
    for seat in range(players):
        clear(hands[at + seat])
    while waiting:
        if not apply(game, lineup, decide(game, lineup)) or is_between_rounds(game):
            return game.match.phase
        dealt = dealt or game.match.phase == Phase.TAKE  # until then, the last round's cards lie
        for seat in range(players):
            if dealt and game.seats[seat].holding.kinds and not hands[at + seat].first_kinds:
                hands[at + seat].first_kinds = game.seats[seat].holding.kinds
                waiting -= 1
    return play_round(game, lineup)


@kernel
def _note_hand(row: HandRow, game: Game, lineup: Lineup, seat: int) -> None:
    table, holding = game.table, game.seats[seat].holding
    row.round, row.seat, row.strategy = game.match.round, seat, lineup.seats[seat].strategy
    row.kinds, row.card_points, row.colour_bonus = (
        holding.kinds,
        holding.points,
        holding.colour_bonus,
    )
    holding.add_sources(row.sources)
    row.called, row.ending, row.bet_won = table.caller == seat, table.ending, table.bet_won
    row.scored = table.scored[seat]
    for rival in rivals_of(game.match, seat):
        row.best_other_scored = max(row.best_other_scored, table.scored[rival])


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
        players = game.match.setup.players
        first_hand = players * page.round_count
        while game.match.phase != Phase.MATCH_OVER:
            row = page.rounds[page.round_count]
            row.number, row.starter = number, game.match.starter
            at = players * page.round_count
            if _play_round(game, lineup, page.hands, at) == Phase.FAULT or lineup.cancelled:
                return number
            for seat in range(players):
                _note_hand(page.hands[at + seat], game, lineup, seat)
            _note_round(row, game, lineup)
            page.round_count += 1
        for at in range(first_hand, players * page.round_count):
            page.hands[at].number, page.hands[at].winners = number, game.match.winners
        page.matches[page.match_count].number = number
        _note_match(page.matches[page.match_count], game, lineup)
        page.match_count += 1
    return end
