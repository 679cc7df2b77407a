"""Building a position around described cards, with all the rest taken from a real one.

The result is only as complete as the advised seat's view of it: `guess` adds the hidden cards.
"""

from typing import Annotated

from simulator import go
from simulator.cards import (
    BAG_OF_KIND,
    CARD_NUMBERS,
    KIND_OF,
    MAX_CARDS,
    NO_CARD,
    NO_KIND,
    UNIT,
    bag_size,
    copies_in,
    distinct,
)
from simulator.chance import Stream
from simulator.moves import Phase
from simulator.native import (
    Byte,
    Row,
    Struct,
    clear,
    copy,
    entry,
    kernel,
    local,
    lowest_bit,
    members,
    popcount,
    struct,
)
from simulator.positions.sketch import ANY, Sketch, SketchedSeat
from simulator.rounds import wait
from simulator.state import MAX_MELDS, NOBODY, Game
from simulator.tracking import count_publicly, put_on_pile

_EVERY_CARD = (1 << NO_CARD) - 1


@struct
class _Unplaced(Struct):
    """The cards not yet placed."""

    stream: Stream
    failed: bool  # a card was needed that it no longer had
    copies: Annotated[Row[Byte], CARD_NUMBERS]
    named: Annotated[Row[Byte], MAX_CARDS + MAX_MELDS]  # a card for each of `Sketch.named`
    heights: Annotated[Row[int], 2]

    def take_one_of(self, cards: int) -> int:
        """Any of `cards`, a bit for each, or NO_CARD if none is left."""
        chosen, seen = NO_CARD, 0
        for card in members(cards):
            seen += self.copies[card]
            if self.copies[card] and self.stream.below(seen) < self.copies[card]:
                chosen = card
        self.copies[chosen] -= chosen != NO_CARD
        return chosen

    def take_like(self, card: int) -> int:
        """That card, or else one of its kind, or else NO_CARD."""
        if card == NO_CARD:
            return card
        return self.take_one_of(1 << card if self.copies[card] else BAG_OF_KIND[KIND_OF[card]])

    def need_like(self, card: int) -> int:
        taken = self.take_like(card)
        self.failed |= taken == NO_CARD and card != NO_CARD
        return taken


@kernel
def _choose_colours(sketch: Sketch, game: Game, spare: _Unplaced) -> None:
    setup = game.match.setup
    for at in range(setup.deck_size):
        spare.copies[setup.deck.cards[at]] += 1
    for at in range(sketch.size):
        spare.named[at] = spare.take_like(sketch.named[at].card)
    for at in range(sketch.size):
        if spare.named[at] == NO_CARD and sketch.named[at].kind != NO_KIND:
            spare.named[at] = spare.take_one_of(BAG_OF_KIND[sketch.named[at].kind])


@kernel
def _lay(game: Game, seat: int, play: int, first: int, second: int, starfish: int) -> None:
    table, kinds = game.table, UNIT[first] + UNIT[second] + UNIT[starfish]
    meld = table.melds[table.meld_count]
    meld.owner, meld.play = seat, play
    meld.first, meld.second, meld.starfish = first, second, starfish
    table.meld_count += 1
    table.placed += kinds
    table.shown[seat].laid_kinds += kinds
    table.shown[seat].laid_size += 2 + (starfish != NO_CARD)
    game.seats[seat].holding.add_meld(first, second, starfish)


@kernel
def _lay_duos(player: SketchedSeat, real: Game, spare: _Unplaced, game: Game, seat: int) -> None:
    named = spare.named
    for duo in range(player.laid.size // 3):
        at = player.laid.first + 3 * duo
        _lay(game, seat, player.plays[duo], named[at], named[at + 1], named[at + 2])
    for number in range(real.table.meld_count * (player.laid.size == ANY)):
        meld = real.table.melds[number]
        if meld.owner == seat:
            first, second = spare.need_like(meld.first), spare.need_like(meld.second)
            starfish = spare.need_like(meld.starfish)
            if not spare.failed:
                _lay(game, seat, meld.play, first, second, starfish)
    game.table.shielded |= (player.shield.size > 0) << seat


@kernel
def _show(game: Game, seat: int, card: int) -> None:
    count_publicly(game.table, seat, card, 1)


@kernel
def _fill_own_hand(player: SketchedSeat, real: Game, spare: _Unplaced, game: Game) -> None:
    """The others know about as large a part of it as they do of the real hand."""
    seat = game.match.turn
    me, hand, shown = game.seats[seat], real.seats[seat].holding.hand, real.table.shown[seat]
    me.holding.rescore()
    for at in range(player.hand.first, player.hand.first + player.hand.size):
        go.receive(game, seat, spare.named[at])
        if spare.stream.below(shown.hand_size) < bag_size(shown.known.bag):
            _show(game, seat, spare.named[at])
    for card in members(distinct(hand) * (player.hand.size == ANY)):
        for nth in range(copies_in(hand, card)):
            taken = spare.need_like(card)
            if not spare.failed:
                go.receive(game, seat, taken)
                if nth < copies_in(shown.known.bag, card):
                    _show(game, seat, taken)
    if player.shield.size > 0:
        me.shield = spare.named[player.shield.first]
        me.aside_kinds = UNIT[me.shield]


@kernel
def _fill_other_hand(
    player: SketchedSeat, real: Game, spare: _Unplaced, game: Game, seat: int
) -> None:
    shown, model = game.table.shown[seat], real.table.shown[seat]
    shown.hand_size = max(model.hand_size, player.hand.size)
    if player.hand_size != ANY:
        shown.hand_size = player.hand_size
    elif player.cards != ANY:
        shown.hand_size = player.cards - shown.laid_size
    spare.failed |= shown.hand_size < max(0, player.hand.size)
    for at in range(player.hand.first, player.hand.first + player.hand.size):
        _show(game, seat, spare.named[at])
    known = model.known.bag + real.seats[real.match.turn].known[seat].bag
    for card in members(distinct(known) * (player.hand.size == ANY)):
        for _ in range(copies_in(known, card)):
            taken = (
                spare.take_like(card) if bag_size(shown.known.bag) < shown.hand_size else NO_CARD
            )
            if taken != NO_CARD:
                _show(game, seat, taken)


@kernel
def _share_out_the_rest(sketch: Sketch, real: Game, spare: _Unplaced, game: Game) -> None:
    """Settle the deck's size and the piles' heights, as near to the real ones as they can be."""
    table, heights, owned = game.table, spare.heights, max(0, sketch.drawn.size)
    for seat in range(game.match.setup.players):
        owned += table.shown[seat].hand_size + table.shown[seat].laid_size
    owned += popcount(table.shielded)
    rest, least, flexible = game.match.setup.deck_size - owned, 0, 0
    for side in range(2):
        top = sketch.tops[side].size
        heights[side] = max(real.table.piles[side].height, top) * (top != 0)
        least += top > 0
        flexible |= (top != 0) << side
    # Every discard but the first two came with a card that a player still has.
    most = min(rest, 2 + owned) * (flexible != 0)
    piled = min(heights[0] + heights[1], most)
    if sketch.deck_size != ANY:
        piled = rest - sketch.deck_size
    spare.failed |= not least <= piled <= most
    while not spare.failed and heights[0] + heights[1] != piled:
        side, change = spare.stream.below(2), 1 if heights[0] + heights[1] < piled else -1
        if flexible >> side & 1 and heights[side] + change >= max(0, sketch.tops[side].size):
            heights[side] += change
    table.deck_size = rest - piled


@kernel
def _fill_pile(sketch: Sketch, real: Game, spare: _Unplaced, game: Game, side: int) -> None:
    """The real pile's upper cards, over any others that its height calls for."""
    model, top, height = real.table.piles[side], sketch.tops[side], spare.heights[side]
    there = (2 << model.listed) - 2 & ~real.secrets.gone[side]
    game.table.piles[side].top = game.table.piles[side].cards[0] = NO_CARD
    for _ in range(model.height - height):
        there &= there - 1
    for above in range(height - 1, -1, -1):
        card = NO_CARD
        if above == 0 and top.size > 0:
            card = spare.named[top.first]
        elif above < model.height:
            card = spare.take_like(model.cards[lowest_bit(there)])
            there &= there - 1
        put_on_pile(game.table, side, spare.take_one_of(_EVERY_CARD) if card == NO_CARD else card)


@kernel
def _pose_decision(sketch: Sketch, spare: _Unplaced, game: Game) -> None:
    me = game.seats[game.match.turn]
    me.offered_count, me.offered[1] = max(0, sketch.drawn.size), NO_CARD
    for at in range(me.offered_count):
        me.offered[at] = spare.named[sketch.drawn.first + at]
        me.aside_kinds += UNIT[me.offered[at]]
    if sketch.phase == Phase.TAKE:
        go.begin_take(game)
    elif sketch.phase == Phase.KEEP:
        wait(game.match, Phase.KEEP, 1 << me.offered[0] | 1 << me.offered[1])
    elif sketch.phase == Phase.DISCARD:
        wait(game.match, Phase.DISCARD, go.filled_piles(game))
    elif sketch.phase == Phase.LAY:
        go.begin_lay(game)
    else:
        go.begin_call(game)


@entry
def rebuild(sketch: Sketch, real: Game, key: int, game: Game) -> int:
    """Make `game` the sketch's position, like `real` in all else. False if they cannot agree."""
    match, table, spare = game.match, game.table, local(_Unplaced)
    clear(game)
    clear(spare)
    copy(match, real.match)
    spare.stream.state, table.goes = key, real.table.goes
    table.caller = table.stinger = NOBODY
    _choose_colours(sketch, game, spare)
    players = match.setup.players
    for place in range(players):
        seat = (match.turn + place) % players
        game.seats[seat].shield = NO_CARD
        game.seats[seat].holding.begin(match.events_of(seat), match.setup.white_counts)
        table.shown[seat].declined = real.table.shown[seat].declined
        _lay_duos(sketch.seats[place], real, spare, game, seat)
    _fill_own_hand(sketch.seats[0], real, spare, game)
    for place in range(1, players):
        _fill_other_hand(sketch.seats[place], real, spare, game, (match.turn + place) % players)
    _share_out_the_rest(sketch, real, spare, game)
    if spare.failed or not sketch.fits_holding(game) or go.wins_by_mermaids(game, match.turn):
        return False
    for side in range(2):
        _fill_pile(sketch, real, spare, game, side)
    _pose_decision(sketch, spare, game)
    return sketch.fits_decision(game)
