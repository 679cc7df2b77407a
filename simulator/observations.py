"""What happens in a game, move by move, and what each seat sees of it.

`logged_step` plays an action and notes the moves that it completes, with every card. A seat's
*observation* of a move is the same move with the cards that it did not see blanked. A choice that
shows nothing, such as laying no duo, leaves no move.
"""

from typing import Annotated

from simulator.cards import NO_CARD, copies_in, distinct
from simulator.engine import is_legal, step
from simulator.moves import Ending, Phase, Place, Play, option_of
from simulator.native import (
    Byte,
    Code,
    Row,
    Struct,
    copy,
    entry,
    kernel,
    local,
    lowest_bit,
    members,
    struct,
)
from simulator.state import MAX_PILE, Game

MAX_MOVES = 512  # every go takes one of the 66 cards, so no round comes near


class Verb(Code):
    """What happened. Records hold the verbs up to LAST_CHANCE; the others follow from those."""

    TAKE = 0  # the top of the pile `place`
    DRAW = 1  # kept, then discarded on the pile `place`; or the last deck card alone
    DUO = 2
    TRIO = 3
    SHIELD = 4
    TOP = 5  # deck cards taken unseen
    SEARCH = 6  # the crabs' pick from the pile `place`
    PEEK = 7  # the lobster's cards, the one kept first
    STEAL = 8  # from the seat `place`
    SWAP = 9  # given, then taken from the seat `place`; none if there was no swap
    ROB = 10  # a laid duo, from the seat `place`
    END = 11  # this and the next two are in the order of `Call`
    STOP = 12
    LAST_CHANCE = 13
    EVENT = 14  # `value` is the round's event
    HOLD = 15  # the seat holds the event `value` in this round
    DEAL = 16  # the first card of each pile; the seat starts
    LOOK = 17  # crabs look through the pile `place`, from the bottom
    UNCOVER = 18  # crabs' picks leave the pile `place` with an unforeseen top, or empty
    SEE = 19  # two swimmers see the hand of the seat `place`
    SHOW = 20  # the seat's hand, after LAST CHANCE or for scoring; `value` is its card points
    FINISH = 21  # the round is over; `value` is its `Ending`
    SCORE = 22  # the seat scores `value`
    WIN = 23  # the seat wins the match, or shares it


_SECRET = sum(
    1 << Verb[name]
    for name in ("DRAW", "SHIELD", "TOP", "SEARCH", "PEEK", "STEAL", "SWAP", "LOOK", "SEE")
)
_SEEN_BY_VICTIM = 1 << Verb.STEAL | 1 << Verb.SWAP | 1 << Verb.SEE


@struct
class Observation(Struct):
    """A move: in a `Log` with every card, and from `observe` as one seat saw it."""

    seat: Byte
    verb: Byte
    place: Byte  # a pile or a seat, where the verb has one
    count: Byte  # of its cards, seen or not
    value: int
    _cards: Annotated[Row[Byte], MAX_PILE]

    def card(self, number: int) -> int:
        """One of the move's cards, from 0. `NO_CARD` if it was not seen, or there is none."""
        return self._cards[number] if 0 <= number < self.count else NO_CARD


def cards_of(move: Observation) -> tuple[int, ...]:
    """For Python. Compiled code loops over `range(move.count)`."""
    return tuple(bytes(move._cards)[: move.count])


@kernel
def observe(move: Observation, seat: int, seen: Observation) -> Observation:
    """Make `seen` what `seat` saw of a move. This is the only place that decides it."""
    copy(seen, move)
    witness = seat == move.seat or (_SEEN_BY_VICTIM >> move.verb & 1 == 1 and seat == move.place)
    if _SECRET >> move.verb & 1 and not witness:
        for at in range(1 if move.verb == Verb.DRAW else move.count):
            seen._cards[at] = NO_CARD
    return seen


@struct
class Log(Struct):
    """The moves of a round so far. The next deal starts it afresh."""

    count: int
    moves: Annotated[Row[Observation], MAX_MOVES]

    def note(self, seat: int, verb: int, place: int = 0, value: int = 0) -> None:
        move = self.moves[self.count]
        move.seat, move.verb, move.place, move.value, move.count = seat, verb, place, value, 0
        self.count += 1

    def add_card(self, card: int) -> None:
        """Give the latest move another card, unless it is NO_CARD."""
        move = self.moves[self.count - 1]
        move._cards[move.count] = card
        move.count += card != NO_CARD

    def add_bag(self, bag: int) -> None:
        for card in members(distinct(bag)):
            for _ in range(copies_in(bag, card)):
                self.add_card(card)

    def note_cards(self, seat: int, verb: int, place: int, first: int, second: int) -> None:
        self.note(seat, verb, place)
        self.add_card(first)
        self.add_card(second)


@struct
class _Before(Struct):
    """What the step overwrites, and its moves need."""

    phase: int
    seat: int
    hand: int
    deck_size: int
    owed: int
    revealed: int
    side: int  # the pile that loses a card, or Place.DECK
    next_top: int  # the top that everyone expects it to have then


@kernel
def _note_choice(game: Game, log: Log, option: int, before: _Before) -> None:
    """The move of a legal choice, where the position before it tells."""
    phase, seat, table = game.match.phase, game.match.turn, game.table
    me = game.seats[seat]
    if (phase == Phase.TAKE and option != Place.DECK) or phase == Phase.ANGELFISH:
        pile = table.piles[option]
        log.note_cards(seat, Verb.TAKE, option, pile.top, NO_CARD)
        before.side, before.next_top = option, pile.cards[pile.listed - 1]
    elif phase == Phase.DISCARD:
        log.note(seat, Verb.DRAW, option)
        log.moves[log.count - 1].count = 1  # a described position may not name the kept card
        log.moves[log.count - 1]._cards[0] = me.offered[1]
        log.add_card(me.offered[0])
    elif phase == Phase.CALL:
        log.note(seat, Verb.END + option)
    elif phase == Phase.PILE:
        log.note(seat, Verb.LOOK, option)
        pile = table.piles[option]
        for at in members(pile.without(game.secrets.gone[option])):
            log.add_card(pile.cards[at])
    elif phase == Phase.SEARCH:
        log.note_cards(seat, Verb.SEARCH, table.side, option, NO_CARD)
        before.side, before.next_top = table.side, table.piles[table.side].top
    elif phase == Phase.VICTIM and table.effect == Play.SWIMMERS:
        log.note(seat, Verb.SEE, option)
        log.add_bag(game.seats[option].holding.hand)
    elif phase == Phase.SWAP and option == NO_CARD:
        log.note(seat, Verb.SWAP, table.victim)
    elif phase == Phase.GIVE:
        log.note_cards(seat, Verb.SWAP, table.victim, option, me.wanted)
    elif phase == Phase.ROB:
        meld = table.melds[option]
        log.note_cards(seat, Verb.ROB, meld.owner, meld.first, meld.second)
    elif phase == Phase.PEEK:
        log.note_cards(seat, Verb.PEEK, 0, option, NO_CARD)
        for at in range(me.offered_count):
            if me.offered[at] == option:
                option = NO_CARD
            else:
                log.add_card(me.offered[at])


@kernel
def _note_outcome(game: Game, log: Log, option: int, before: _Before) -> None:
    """The move of a step that has been played, where only its result tells."""
    phase, seat, table = before.phase, before.seat, game.table
    if phase == Phase.TOP or (phase == Phase.DRAW and before.owed == 1):
        log.note(seat, Verb.TOP if phase == Phase.TOP else Verb.DRAW)
        for at in range(before.owed):
            log.add_card(game.secrets.deck.cards[before.deck_size - 1 - at])
    elif phase == Phase.STEAL:
        stolen = lowest_bit(game.seats[seat].holding.hand - before.hand)
        log.note_cards(seat, Verb.STEAL, table.victim, stolen, NO_CARD)
    elif phase == Phase.LAY and option == Play.SHIELD:
        log.note_cards(seat, Verb.SHIELD, 0, game.seats[seat].shield, NO_CARD)
    elif phase == Phase.LAY and option != Play.NOTHING:
        meld = table.melds[table.meld_count - 1]
        verb = Verb.TRIO if option & Play.TRIO else Verb.DUO
        log.note_cards(seat, verb, 0, meld.first, meld.second)
        log.add_card(meld.starfish)
    elif before.side != Place.DECK and table.piles[before.side].top != before.next_top:
        log.note_cards(seat, Verb.UNCOVER, before.side, table.piles[before.side].top, NO_CARD)


@kernel
def _note_deal(game: Game, log: Log) -> None:
    match, piles = game.match, game.table.piles
    log.count = 0
    if match.setup.pepper:
        log.note(match.starter, Verb.EVENT, 0, match.event)
    for seat in range(match.setup.players):
        for event in members(match.held[seat]):
            log.note(seat, Verb.HOLD, 0, event)
    log.note_cards(match.starter, Verb.DEAL, 0, piles[Place.LEFT].top, piles[Place.RIGHT].top)


@kernel
def _note_results(game: Game, log: Log, before: _Before) -> None:
    match, table, everyone = game.match, game.table, (1 << game.match.setup.players) - 1
    over = match.phase == Phase.ROUND_OVER or match.phase == Phase.MATCH_OVER
    scored = everyone if over and table.ending <= Ending.LAST_CHANCE else 0
    for seat in members((table.revealed | scored) & ~before.revealed):
        log.note(seat, Verb.SHOW, 0, game.seats[seat].holding.points)
        log.add_bag(game.seats[seat].holding.hand)
    if over:
        log.note(before.seat, Verb.FINISH, 0, table.ending)
        for seat in members(scored):
            log.note(seat, Verb.SCORE, 0, table.scored[seat])
        for seat in members(match.winners):
            log.note(seat, Verb.WIN)


@entry
def logged_step(game: Game, log: Log, action: int) -> int:
    """`step`, noting the moves that the action completes."""
    if game.match.phase >= Phase.MATCH_OVER or not is_legal(game, action):
        return False
    before, table, seat = local(_Before), game.table, game.match.turn
    before.phase, before.seat, before.hand = game.match.phase, seat, game.seats[seat].holding.hand
    before.deck_size, before.owed, before.revealed = table.deck_size, table.owed, table.revealed
    before.side = Place.DECK
    _note_choice(game, log, option_of(action), before)
    step(game, action)
    if before.phase == Phase.DEAL:
        _note_deal(game, log)
    elif game.match.phase != Phase.DEAL and game.match.phase != Phase.EVENT:
        _note_outcome(game, log, option_of(action), before)
        _note_results(game, log, before)
    return True
