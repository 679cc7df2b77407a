"""Laying duos, trios and the shield, and what each duo does."""

from simulator import deck, go, tracking
from simulator.cards import BAG_OF_KIND, CARD_AT, KIND_OF, NO_CARD, UNIT, copies_in, distinct
from simulator.events import Event
from simulator.kinds import Kind
from simulator.moves import (
    FIRST_KIND,
    PROCEED,
    SECOND_KIND,
    Phase,
    Place,
    Play,
    named_card,
    names_at_most,
    option_of,
)
from simulator.native import kernel, lowest_bit
from simulator.rounds import wait
from simulator.scoring import WORTH
from simulator.state import PEEK_SIZE, Game

_NAMED_CARDS = 3


@kernel
def _kind_needed(play: int, position: int) -> int:
    """The kind of a play's first, second or third card."""
    if position == 2:
        return Kind.STARFISH if play & Play.TRIO else KIND_OF[NO_CARD]
    return (SECOND_KIND if position else FIRST_KIND)[play & ~Play.TRIO]


@kernel
def holds_named_cards(game: Game, action: int) -> bool:
    """Whether the cards that a legal play names, if any, fit it and are in the hand."""
    hand = game.seats[game.match.turn].holding.hand
    for position in range(_NAMED_CARDS):
        card = named_card(action, position)
        if card != NO_CARD:
            fits = KIND_OF[card] == _kind_needed(option_of(action), position)
            if not fits or CARD_AT[card] != card or not copies_in(hand, card):
                return False
            hand -= 1 << card
    return names_at_most(action, _NAMED_CARDS)


@kernel
def _card_for(hand: int, action: int, position: int, kind: int) -> int:
    card = named_card(action, position)
    return CARD_AT[lowest_bit(hand & BAG_OF_KIND[kind])] if card == NO_CARD else card


@kernel
def _lay_card(game: Game, card: int) -> None:
    seat = game.match.turn
    shown = game.table.shown[seat]
    tracking.show(game, seat, card)
    shown.known.change(card, -1)
    shown.hand_size -= 1
    shown.laid_size += 1
    shown.laid_kinds += UNIT[card]
    game.seats[seat].holding.count_in_hand(card, -1)


@kernel
def lay(game: Game, action: int) -> None:
    table, seat, play = game.table, game.match.turn, option_of(action)
    holding = game.seats[seat].holding
    if play == Play.NOTHING:
        go.begin_call(game)
        return
    if play == Play.SHIELD:
        _shield(game, _card_for(holding.hand, action, 0, Kind.SHELL))
        return
    duo, meld = play & ~Play.TRIO, table.melds[table.meld_count]
    table.meld_count += 1
    meld.owner, meld.play, meld.starfish = seat, duo, NO_CARD
    unnamed = holding.hand & ~(1 << named_card(action, 1))
    meld.first = _card_for(unnamed, action, 0, FIRST_KIND[duo])
    _lay_card(game, meld.first)
    meld.second = _card_for(holding.hand, action, 1, SECOND_KIND[duo])
    _lay_card(game, meld.second)
    holding.melds += WORTH[FIRST_KIND[duo]]
    if play & Play.TRIO:
        meld.starfish = _card_for(holding.hand, action, 2, Kind.STARFISH)
        _lay_card(game, meld.starfish)
    if holding.special >> meld.first & 1:  # otherwise a duo scores the same laid or held
        holding.rescore()
    table.effect = play
    _begin_effect(game, play)


@kernel
def _shield(game: Game, shell: int) -> None:
    seat = game.match.turn
    game.seats[seat].holding.remove(shell)
    game.seats[seat].shield = shell
    game.seats[seat].aside_kinds += UNIT[shell]
    game.table.shown[seat].hand_size -= 1
    game.table.shielded |= 1 << seat
    tracking.hide_shell(game, seat)
    go.resume_laying(game)


@kernel
def _begin_effect(game: Game, play: int) -> None:
    if play == Play.FISH:
        go.owe(game, 1 + go.under(game, Event.SUNFISH))
    elif play == Play.BOATS:
        go.begin_take(game)
    elif play == Play.CRABS:
        piles = go.filled_piles(game)
        _offer(game, Phase.PILE, piles & -piles if go.under(game, Event.HERMIT_CRAB) else piles)
    elif play == Play.SWIMMER_SHARK or play == Play.SWIMMERS:
        _offer(game, Phase.VICTIM, _victims(game))
    elif play == Play.CRAB_LOBSTER and game.table.deck_size:
        go.wait_for_cards(game, Phase.LOBSTER, PEEK_SIZE)
    elif play == Play.SHARKS:
        _offer(game, Phase.ROB, _robbable(game))
    else:
        if play == Play.SWIMMER_JELLYFISH:
            game.table.stinger = game.match.turn
        go.resume_laying(game)


@kernel
def _offer(game: Game, phase: int, options: int) -> None:
    """Ask for a choice, unless the effect has nothing to act on."""
    if options:
        wait(game.match, phase, options)
    else:
        go.resume_laying(game)


@kernel
def open_pile(game: Game, side: int) -> None:
    game.table.side = side
    wait(game.match, Phase.SEARCH, tracking.look_through(game, side, game.match.turn))


@kernel
def search(game: Game, card: int) -> None:
    seat, side = game.match.turn, game.table.side
    go.receive(game, seat, card)
    tracking.pick_in_secret(game, side, seat, card)
    if not go.wins_by_mermaids(game, seat):
        again = go.under(game, Event.HERMIT_CRAB) & (side == Place.LEFT)
        _offer(game, Phase.PILE, go.filled_piles(game) & again << Place.RIGHT)


@kernel
def peek(game: Game, action: int) -> None:
    me, cards = game.seats[game.match.turn], 0
    me.offered_count = game.table.owed
    for at in range(me.offered_count):
        me.offered[at] = deck.draw(game, named_card(action, at))
        me.aside_kinds += UNIT[me.offered[at]]
        cards |= 1 << me.offered[at]
    wait(game.match, Phase.PEEK, cards)


@kernel
def keep_peeked(game: Game, card: int) -> None:
    me = game.seats[game.match.turn]
    deck.shuffle_back(game, card, me.offered_count)
    me.offered_count, me.aside_kinds = 0, UNIT[me.shield]
    go.receive(game, game.match.turn, card)
    go.resume_laying(game)


@kernel
def _exposed(game: Game) -> int:
    """A bit for each seat that the acting player may act against."""
    return ~(game.table.protected | 1 << game.match.turn)


@kernel
def _victims(game: Game) -> int:
    seats = 0
    for seat in range(game.match.setup.players):
        seats |= (game.table.shown[seat].hand_size > 0) << seat
    return seats & _exposed(game)


@kernel
def _hand_over(game: Game, giver: int, taker: int, card: int) -> None:
    game.seats[giver].holding.remove(card)
    game.table.shown[giver].hand_size -= 1
    go.receive(game, taker, card)
    tracking.pass_card(game, giver, taker, card)


@kernel
def choose_victim(game: Game, victim: int) -> None:
    seat = game.match.turn
    game.table.victim = victim
    if game.table.effect == Play.SWIMMER_SHARK:
        wait(game.match, Phase.STEAL, 1 << PROCEED)
        return
    tracking.see_hand(game, seat, victim)
    wanted = distinct(game.seats[victim].holding.hand) if game.table.shown[seat].hand_size else 0
    wait(game.match, Phase.SWAP, wanted | 1 << NO_CARD)


@kernel
def steal(game: Game, action: int) -> None:
    victim, card = game.table.victim, named_card(action, 0)
    if card == NO_CARD:
        card = deck.random_hand_card(game, victim)
    _hand_over(game, victim, game.match.turn, card)
    go.resume_laying(game)


@kernel
def ask_for(game: Game, card: int) -> None:
    me = game.seats[game.match.turn]
    me.wanted = card
    _offer(game, Phase.GIVE, 0 if card == NO_CARD else distinct(me.holding.hand))


@kernel
def give(game: Game, card: int) -> None:
    seat, victim = game.match.turn, game.table.victim
    giver, taker = seat, victim
    for _ in range(2):
        _hand_over(game, giver, taker, card)
        giver, taker, card = victim, seat, game.seats[seat].wanted
    if not go.wins_by_mermaids(game, victim):
        go.resume_laying(game)


@kernel
def _robbable(game: Game) -> int:
    melds = 0
    for number in range(game.table.meld_count):
        meld = game.table.melds[number]
        melds |= (_exposed(game) >> meld.owner & (meld.starfish == NO_CARD)) << number
    return melds


@kernel
def _count_meld(game: Game, number: int, change: int) -> None:
    meld = game.table.melds[number]
    holding, shown = game.seats[meld.owner].holding, game.table.shown[meld.owner]
    holding.count_card(meld.first, change)
    holding.count_card(meld.second, change)
    holding.melds += change * WORTH[KIND_OF[meld.first]]
    holding.rescore()
    shown.laid_size += 2 * change
    shown.laid_kinds += change * (UNIT[meld.first] + UNIT[meld.second])


@kernel
def rob(game: Game, number: int) -> None:
    meld = game.table.melds[number]
    game.table.victim = meld.owner
    _count_meld(game, number, -1)
    meld.owner = game.match.turn
    _count_meld(game, number, 1)
    go.resume_laying(game)
