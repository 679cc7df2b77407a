"""Noting a round's moves as they are played, in compiled code. Each move is packed in one word.

bit   0..3   4..5   6..7    8..13       14..19  ...
    | verb | seat | place | first card | second | ...     cards count from 1; 0 ends them
"""

from typing import Annotated, NamedTuple

from simulator.cards import NO_CARD
from simulator.engine import step
from simulator.moves import Phase, Place, Play, option_of
from simulator.native import Code, Row, Struct, entry, kernel, lowest_bit, struct
from simulator.play import Lineup, apply, decide, seat_match
from simulator.state import Game

MAX_MOVES = 512  # every go takes one of the 66 cards, so no round comes near
_CARDS_AT, _CARD_BITS = 8, 6
_NO_MOVE = -1


class Verb(Code):
    TAKE = 0
    DRAW = 1
    DUO = 2
    TRIO = 3
    SHIELD = 4
    TOP = 5
    SEARCH = 6
    PEEK = 7
    STEAL = 8
    SWAP = 9
    ROB = 10
    END = 11  # this and the next two are in the order of `Call`
    STOP = 12
    LAST_CHANCE = 13


class Move(NamedTuple):
    seat: int
    verb: Verb
    place: int  # the pile or the victim, where the verb has one
    cards: tuple[int, ...]


@struct
class Trace(Struct):
    piles: Annotated[Row[int], 2]  # as they were turned up
    kept: int  # of the draw in progress
    count: int
    moves: Annotated[Row[int], MAX_MOVES]


@kernel
def _card(card: int, position: int) -> int:
    return (card + 1 & NO_CARD) << _CARDS_AT + _CARD_BITS * position


@kernel
def _move(verb: int, place: int, first: int, second: int) -> int:
    return verb | place << 6 | _card(first, 0) | _card(second, 1)


def unpack_move(word: int) -> Move:
    fields = range(_CARDS_AT, word.bit_length(), _CARD_BITS)
    cards = tuple((word >> at & NO_CARD) - 1 for at in fields)
    return Move(word >> 4 & 3, Verb(word & 15), word >> 6 & 3, cards)


@kernel
def _foreseen(game: Game, trace: Trace, action: int) -> int:
    """The move that a legal action completes, where the position before it tells."""
    phase, table, me = game.match.phase, game.table, game.seats[game.match.turn]
    if (phase == Phase.TAKE and action != Place.DECK) or phase == Phase.ANGELFISH:
        return _move(Verb.TAKE, action, table.piles[action].top, NO_CARD)
    if phase == Phase.DISCARD:
        return _move(Verb.DRAW, action, trace.kept, me.offered[0])
    if phase == Phase.CALL:
        return _move(Verb.END + action, 0, NO_CARD, NO_CARD)
    if phase == Phase.SEARCH:
        return _move(Verb.SEARCH, table.side, action, NO_CARD)
    if phase == Phase.SWAP and action == NO_CARD:
        return _move(Verb.SWAP, table.victim, NO_CARD, NO_CARD)
    if phase == Phase.GIVE:
        return _move(Verb.SWAP, table.victim, action, me.wanted)
    if phase == Phase.ROB:
        meld = table.melds[action]
        return _move(Verb.ROB, meld.owner, meld.first, meld.second)
    return _peek(game, action) if phase == Phase.PEEK else _NO_MOVE


@kernel
def _peek(game: Game, kept: int) -> int:
    me = game.seats[game.match.turn]
    move, position = _move(Verb.PEEK, 0, kept, NO_CARD), 1
    for at in range(me.offered_count):
        if me.offered[at] == kept:
            kept = NO_CARD
        else:
            move |= _card(me.offered[at], position)
            position += 1
    return move


@kernel
def _laid(game: Game, seat: int, play: int) -> int:
    if play == Play.SHIELD:
        return _move(Verb.SHIELD, 0, game.seats[seat].shield, NO_CARD)
    meld = game.table.melds[game.table.meld_count - 1]
    verb = Verb.TRIO if play & Play.TRIO else Verb.DUO
    return _move(verb, 0, meld.first, meld.second) | _card(meld.starfish, 2)


@entry
def traced_step(game: Game, trace: Trace, action: int) -> int:
    """`step`, noting the move that the action completes, if any."""
    table, phase, seat = game.table, game.match.phase, game.match.turn
    if not game.match.legal >> option_of(action) & 1 or phase >= Phase.MATCH_OVER:
        return False
    hand, deck_size, effect = game.seats[seat].holding.hand, table.deck_size, table.effect
    drawn, owed = game.secrets.deck.cards, table.owed
    move = _foreseen(game, trace, option_of(action))
    if not step(game, action):
        return False
    if phase == Phase.DEAL:
        trace.piles[0], trace.piles[1], trace.count = table.piles[0].top, table.piles[1].top, 0
    elif phase == Phase.KEEP:
        trace.kept = action
    elif phase == Phase.TAKE and action == Place.DECK and deck_size == 1:
        move = _move(Verb.DRAW, 0, drawn[0], NO_CARD)
    elif phase == Phase.TOP:
        move = _move(Verb.TOP, 0, drawn[deck_size - 1], NO_CARD)
        if owed > 1:
            move |= _card(drawn[deck_size - 2], 1)
    elif phase == Phase.LAY and action != Play.NOTHING:
        move = _laid(game, seat, option_of(action))
    elif phase == Phase.VICTIM and effect == Play.SWIMMER_SHARK:
        stolen = lowest_bit(game.seats[seat].holding.hand - hand)
        move = _move(Verb.STEAL, action, stolen, NO_CARD)
    if move != _NO_MOVE:
        trace.moves[trace.count] = move | seat << 4
        trace.count += 1
    return True


@entry
def start_numbered_match(game: Game, lineup: Lineup, seed: int, number: int) -> int:
    """`seat_match`, for Python to call at full speed."""
    seat_match(game, lineup, seed, number)
    return 0


@entry
def trace_round(game: Game, lineup: Lineup, trace: Trace) -> int:
    """`play_round`, noting the moves. It returns early if the line-up is cancelled."""
    while not lineup.cancelled:
        action = decide(game, lineup)
        if not traced_step(game, trace, action):
            apply(game, lineup, action)
            break
        if game.match.phase == Phase.ROUND_OVER or game.match.phase == Phase.MATCH_OVER:
            break
    return game.match.phase
