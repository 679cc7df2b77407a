"""One row for each choice between several options, for users' own analysis."""

from typing import Annotated

from simulator.cards import NO_CARD
from simulator.engine import best_rival_total, rivals_of
from simulator.moves import Phase, option_of
from simulator.native import Row, Struct, entry, kernel, popcount, struct
from simulator.observations import Log, Verb
from simulator.play import Lineup, decide, logged_apply, seat_match
from simulator.state import NOBODY, Game

PAGE_ROWS = 1 << 13


@struct
class DecisionRow(Struct):
    """The position just before the choice, and the option chosen."""

    number: int  # of its match
    round: int
    move: int
    goes: int
    seat: int
    strategy: int
    phase: int
    option: int
    options: int
    card_points: int
    colour_bonus: int
    hand_size: int
    hand_kinds: int
    rejected: int  # the drawn card that is not kept
    total: int
    rival_cards: int
    rival_points: int
    rival_total: int
    deck_size: int
    left_top: int
    right_top: int
    last_chance: bool


@struct
class DecisionPage(Struct):
    """A match may run on from one filling to the next."""

    number: int  # of the match in progress, or else of the next
    playing: bool
    moves: int  # of the round so far, as a record counts them
    log: Log
    count: int
    rows: Annotated[Row[DecisionRow], PAGE_ROWS]


@kernel
def _note_position(row: DecisionRow, game: Game) -> None:
    match, table, seat = game.match, game.table, game.match.turn
    row.round, row.seat, row.phase = match.round, seat, match.phase
    row.options, row.goes, row.deck_size = popcount(match.legal), table.goes, table.deck_size
    holding = game.seats[seat].holding
    row.card_points, row.colour_bonus = holding.points, holding.colour_bonus
    row.hand_size, row.total = table.shown[seat].hand_size, match.totals[seat]
    row.hand_kinds = holding.hand_kinds
    row.rival_cards, row.rival_total = table.most_rival_cards(seat), best_rival_total(match, seat)
    row.rival_points = 0
    for rival in rivals_of(match, seat):
        row.rival_points = max(row.rival_points, game.seats[rival].holding.points)
    row.left_top, row.right_top = table.piles[0].top, table.piles[1].top
    row.last_chance = table.caller != NOBODY


@kernel
def _rejected(game: Game, option: int) -> int:
    phase, offered = game.match.phase, game.seats[game.match.turn].offered
    if phase == Phase.KEEP:
        return offered[1] if offered[0] == option else offered[0]
    return offered[0] if phase == Phase.DISCARD else NO_CARD


@entry
def fill_decisions(game: Game, lineup: Lineup, page: DecisionPage, seed: int, end: int) -> int:
    """Play on until match `end`, a full page or a fault, and return the number of rows."""
    page.count = 0
    while page.number < end and page.count < PAGE_ROWS and not lineup.cancelled:
        if not page.playing:
            seat_match(game, lineup, seed, page.number)
        action = decide(game, lineup)
        if popcount(game.match.legal) > 1:
            row = page.rows[page.count]
            _note_position(row, game)
            row.number, row.option = page.number, option_of(action)
            row.rejected = _rejected(game, row.option)
            row.move = 0 if game.match.phase == Phase.EVENT else page.moves + 1
            row.strategy = lineup.seats[game.match.turn].strategy
            page.count += 1
        page.log.count = 0
        if not logged_apply(game, lineup, page.log, action):
            break
        for at in range(page.log.count):
            verb = page.log.moves[at].verb
            page.moves = 0 if verb == Verb.DEAL else page.moves + (verb <= Verb.LAST_CHANCE)
        page.playing = game.match.phase != Phase.MATCH_OVER
        page.number += not page.playing
    return page.count
