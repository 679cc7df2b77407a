"""Keeping each seat's knowledge up to date, as each card moves.

Everything recorded is certain, and depends only on that seat's observations. Where identical cards
leave a doubt, the knowledge is dropped. The one approximation is in counting: if a crab takes one
of two identical cards in secret and then shows it, it also stays in the pile's list until the pile
proves it gone, so it may be counted twice.
"""

from simulator.cards import BAG_OF_KIND, COPIES, UNIT, copies_in, distinct
from simulator.kinds import Kind
from simulator.native import choose, clear, entry, kernel, members
from simulator.rules import MAX_PLAYERS
from simulator.state import SEVERAL, Game, Pile, Table


@kernel
def count_gone(game: Game, seat: int) -> None:
    """Bring `gone_kinds` up to date."""
    me = game.seats[seat]
    me.gone_kinds = 0
    for side in range(2):
        pile = game.table.piles[side]
        for at in members(me.gone[side] & ~pile.gone):
            me.gone_kinds += UNIT[pile.cards[at]]


@kernel
def put_on_pile(table: Table, side: int, card: int) -> None:
    pile = table.piles[side]
    pile.height += 1
    pile.listed += 1
    pile.cards[pile.listed] = card
    pile.top = card
    table.ever_listed |= 1 << card
    table.placed += UNIT[card]


@kernel
def take_top(game: Game, side: int, seat: int) -> int:
    """Move the top card of a pile into what everyone knows of a hand."""
    pile = game.table.piles[side]
    card = pile.top
    game.table.shown[seat].known.change(card, 1)
    pile.height -= 1
    pile.listed -= 1
    pile.top = pile.cards[pile.listed]
    if game.secrets.gone[side] >> pile.listed & 1:
        uncover(game, side)
    return card


@entry
def uncover(game: Game, side: int) -> int:
    """The last listed card has gone: show the real top, and let everyone draw the conclusion."""
    pile, really_gone = game.table.piles[side], game.secrets.gone
    real = pile.listed
    while really_gone[side] >> real & 1:
        real -= 1
    pile.top = pile.cards[real]
    while pile.cards[pile.listed] != pile.top:
        card = pile.cards[pile.listed]
        if not pile.gone >> pile.listed & 1:
            game.table.placed -= UNIT[card]
            if pile.searcher != SEVERAL:
                _publish(game, pile.searcher, card)
        pile.listed -= 1
    # If a twin of the card that left is showing, nobody can tell: say that the lower one left.
    really_gone[side] = _trimmed(really_gone[side], pile.listed, real)
    pile.gone = _trimmed(pile.gone, pile.listed, real)
    for seat in range(game.match.setup.players):
        gone = game.seats[seat].gone
        gone[side] = _trimmed(gone[side], pile.listed, real)
        count_gone(game, seat)
    return 0


@kernel
def _trimmed(gone: int, last: int, real: int) -> int:
    return gone & (1 << last) - 1 | (gone >> last & 1) << real


@kernel
def look_through(game: Game, side: int, seat: int) -> int:
    """Learn what a pile really holds. Returns a bit for each different card in it."""
    pile, me, gone = game.table.piles[side], game.seats[seat], game.secrets.gone[side]
    for at in members(gone & ~me.gone[side] & ~pile.gone):
        me.gone_kinds += UNIT[pile.cards[at]]
        if pile.searcher != SEVERAL:
            me.known[pile.searcher].change(pile.cards[at], 1)
    me.gone[side] = gone
    cards = 0
    for at in members(pile.without(gone)):
        cards |= 1 << pile.cards[at]
    return cards


@kernel
def pick_in_secret(game: Game, side: int, seat: int, card: int) -> None:
    """Take the upper copy of `card` out of a pile."""
    pile, gone = game.table.piles[side], game.secrets.gone
    at = pile.listed
    while pile.cards[at] != card or gone[side] >> at & 1:
        at -= 1
    alone = not gone[side] & ~pile.gone or pile.searcher == seat
    pile.searcher = seat if alone else SEVERAL
    pile.height -= 1
    gone[side] |= 1 << at
    game.seats[seat].gone[side] |= 1 << at
    game.seats[seat].gone_kinds += UNIT[card]
    if at == pile.listed:
        uncover(game, side)


@kernel
def count_publicly(table: Table, seat: int, card: int, copies: int) -> None:
    """Change how many of `card` everyone knows to be in a hand."""
    table.shown[seat].known.change(card, copies)
    table.placed += copies * UNIT[card]


@kernel
def _publish(game: Game, seat: int, card: int) -> None:
    """Everyone now knows of one more `card` in a hand. Some may have known already."""
    count_publicly(game.table, seat, card, 1)
    for observer in range(game.match.setup.players):
        known = game.seats[observer].known[seat]
        known.change(card, -known.has(card))


@kernel
def _suspects(game: Game) -> int:
    """A bit for each card that might be listed in a pile that it has left."""
    return choose(game.secrets.gone[0] | game.secrets.gone[1], game.table.ever_listed, 0)


@kernel
def _positions(pile: Pile, card: int) -> int:
    found = 0
    for at in range(1, pile.listed):
        found |= (pile.cards[at] == card) << at
    return found


@kernel
def show(game: Game, seat: int, card: int) -> None:
    """A card is shown from a hand. If one like it is known to be there, this may be that one."""
    news, private = not game.table.shown[seat].known.has(card), 0
    for observer in range(MAX_PLAYERS):
        private |= game.seats[observer].known[seat].bag
    # Whether it is news is a coin flip, so only the rare complications get a branch.
    if news * (copies_in(private, card) | _suspects(game) >> card & 1):
        _expose(game, seat, card)
    else:
        count_publicly(game.table, seat, card, news)


@entry
def _expose(game: Game, seat: int, card: int) -> int:
    _publish(game, seat, card)
    return strike_off(game, seat, card) if _suspects(game) >> card & 1 else 0


@entry
def strike_off(game: Game, seat: int, card: int) -> int:
    """A card has turned up in a hand, so a pile that lists it may have lost it to a crab."""
    for side in range(2):
        pile = game.table.piles[side]
        found = _positions(pile, card) & ~pile.gone
        if found and COPIES[card] == 1:
            pile.gone |= found
            game.table.placed -= UNIT[card]
            for observer in range(game.match.setup.players):
                count_gone(game, observer)
        elif found and pile.searcher == seat:
            pile.searcher = SEVERAL
    return 0


@kernel
def _notice(game: Game, observer: int, card: int) -> None:
    """One seat alone has seen a card in a hand."""
    if _suspects(game) >> card & (COPIES[card] == 1):
        for side in range(2):
            game.seats[observer].gone[side] |= _positions(game.table.piles[side], card)
        count_gone(game, observer)


@kernel
def _lose_track_of_picks(table: Table, seat: int) -> None:
    for side in range(2):
        pile = table.piles[side]
        pile.searcher = choose(pile.searcher == seat, SEVERAL, pile.searcher)


@kernel
def reveal(game: Game, seat: int) -> None:
    """LAST CHANCE shows a whole hand."""
    table, holding = game.table, game.seats[seat].holding
    shown = table.shown[seat]
    for card in members(distinct(holding.hand - shown.known.bag) & _suspects(game)):
        strike_off(game, seat, card)
    _lose_track_of_picks(table, seat)
    table.placed += holding.hand_kinds - shown.known.kinds
    shown.known.bag, shown.known.kinds = holding.hand, holding.hand_kinds
    shown.revealed_points = holding.points
    table.revealed |= 1 << seat
    for observer in range(MAX_PLAYERS):
        clear(game.seats[observer].known[seat])


@kernel
def see_hand(game: Game, observer: int, seat: int) -> None:
    """Two swimmers show one player another's hand."""
    holding, public = game.seats[seat].holding, game.table.shown[seat].known
    known = game.seats[observer].known[seat]
    known.bag, known.kinds = holding.hand - public.bag, holding.hand_kinds - public.kinds
    for card in members(distinct(known.bag)):
        _notice(game, observer, card)
    _lose_track_of_picks(game.table, seat)


@kernel
def pass_card(game: Game, giver: int, taker: int, card: int) -> None:
    """A card changes hands, seen by those two players alone."""
    if game.match.setup.players == 2:
        show(game, giver, card)
        game.table.shown[giver].known.change(card, -1)
        game.table.shown[taker].known.change(card, 1)
        return
    public, takers = game.table.shown[giver].known, game.seats[taker].known[giver]
    takers.bag += public.bag
    takers.kinds += public.kinds
    takers.change(card, -takers.has(card))
    game.table.placed -= public.kinds
    clear(public)
    for observer in range(game.match.setup.players):
        if observer != taker:
            clear(game.seats[observer].known[giver])
    game.seats[giver].known[taker].change(card, 1)
    _notice(game, taker, card)
    _lose_track_of_picks(game.table, giver)


@kernel
def hide_shell(game: Game, seat: int) -> None:
    """One of a hand's shells goes face down, so none is known to be in it any more."""
    public = game.table.shown[seat].known
    for card in members(public.bag & BAG_OF_KIND[Kind.SHELL]):
        count_publicly(game.table, seat, card, -1)
    for observer in range(game.match.setup.players):
        known = game.seats[observer].known[seat]
        for card in members(known.bag & BAG_OF_KIND[Kind.SHELL]):
            known.change(card, -1)
    _lose_track_of_picks(game.table, seat)
