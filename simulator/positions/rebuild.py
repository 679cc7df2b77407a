"""Building a described position, with all that was left out taken from a real one.

The result is only as complete as the advised seat's view of it: `guess` adds the hidden cards.
"""

from typing import Annotated

from simulator import go, tracking
from simulator.cards import CARD_NUMBERS, NO_CARD, UNIT
from simulator.moves import Phase
from simulator.native import (
    Row,
    Struct,
    clear,
    copy,
    entry,
    kernel,
    local,
    lowest_bit,
    members,
    struct,
)
from simulator.positions.arrangement import DECK, PILES, Arrangement, arrange
from simulator.positions.description import ANY, EVERY_CARD, Description, SlottedMeld, Spot
from simulator.rounds import wait
from simulator.state import NOBODY, Game


@struct
class Posed(Struct):
    """A position, and the action that each of the description's options is in it."""

    game: Game
    actions: Annotated[Row[int], CARD_NUMBERS]
    exchanges: int  # tried for this position and the earlier ones: a measure of the work


@kernel
def _lay(game: Game, cards: Arrangement, laid: SlottedMeld) -> None:
    table, meld, slots = game.table, game.table.melds[game.table.meld_count], cards.slots
    meld.owner, meld.play = laid.owner, laid.play
    meld.first, meld.second = slots[laid.first].card, slots[laid.first + 1].card
    meld.starfish = slots[laid.first + 2].card
    kinds = UNIT[meld.first] + UNIT[meld.second] + UNIT[meld.starfish]
    table.meld_count += 1
    table.placed += kinds
    table.shown[laid.owner].laid_kinds += kinds


@kernel
def _seat_player(
    description: Description, real: Game, cards: Arrangement, game: Game, seat: int
) -> None:
    shown, private, shield = (
        game.table.shown[seat],
        game.seats[seat],
        description.seats[seat].shield,
    )
    shown.hand_size, shown.laid_size = cards.sizes[seat], cards.laid[seat]
    shown.declined = real.table.shown[seat].declined
    cards.fill(private.holding, game.match, seat)
    for at in range(cards.size):
        slot = cards.slots[at]
        if slot.spot == Spot.HAND + seat and slot.card != NO_CARD and (seat or slot.public):
            tracking.count_publicly(game.table, seat, slot.card, 1)
    if seat and description.is_open(seat):
        shown.revealed_points = private.holding.points
        game.table.revealed |= 1 << seat
    private.shield = cards.slots[shield.first].card if shield.size else NO_CARD
    private.aside_kinds = UNIT[private.shield]
    game.table.shielded |= shield.size << seat


@kernel
def _fill_pile(
    description: Description, real: Game, cards: Arrangement, game: Game, side: int
) -> None:
    """Around the named cards, the real pile's upper ones, over any that its height calls for."""
    pile, named, height = real.table.piles[side], description.piles[side], cards.sizes[PILES + side]
    there = pile.without(real.secrets.gone[side])
    game.table.piles[side].top = game.table.piles[side].cards[0] = NO_CARD
    for _ in range(pile.height - height):
        there &= there - 1
    for depth in range(height - 1, -1, -1):
        like = card = NO_CARD
        if depth < pile.height:
            like = pile.cards[lowest_bit(there)]
            there &= there - 1
        if 0 <= depth - named.depth < named.cards.size:
            card = cards.slots[named.cards.first + depth - named.depth].card
        elif like != NO_CARD:
            card = cards.take_like(like)
        tracking.put_on_pile(
            game.table, side, cards.take_one_of(EVERY_CARD) if card == NO_CARD else card
        )


@kernel
def _pose(description: Description, cards: Arrangement, posed: Posed) -> None:
    table, me, legal = posed.game.table, posed.game.seats[0], 0
    table.caller, table.stinger, table.effect = (
        description.caller,
        description.stinger,
        description.effect,
    )
    table.side, table.victim, table.owed = (
        description.side,
        description.victim,
        description.drawn.size,
    )
    if description.caller != NOBODY:
        table.cards_faced = table.most_rival_cards(description.caller)
    me.offered_count, me.offered[1] = description.drawn.size, NO_CARD
    for at in range(me.offered_count):
        me.offered[at] = cards.slots[description.drawn.first + at].card
        me.aside_kinds += UNIT[me.offered[at]]
    if description.phase == Phase.GIVE:
        me.wanted = cards.slots[description.wanted].card
    for option in members(description.options):
        slot = description.slot_of[option]
        posed.actions[option] = option if slot == ANY else cards.slots[slot].card
        legal |= 1 << posed.actions[option]
    if description.phase == Phase.LAY:  # an event that was left out may allow more
        legal |= go.possible_plays(me.holding, table.shielded)
    wait(posed.game.match, description.phase, legal)


@entry
def rebuild(description: Description, real: Game, key: int, posed: Posed) -> int:
    """Pose the description's position, like `real` in all else. False if no way is found."""
    game, cards = posed.game, local(Arrangement)
    found = arrange(description, real, key, cards)
    posed.exchanges += cards.exchanges
    if not found:
        return False
    clear(game)
    copy(game.match, real.match)
    game.table.goes, game.table.deck_size = real.table.goes, cards.sizes[DECK]
    for number in range(cards.meld_count):
        _lay(game, cards, cards.melds[number])
    for seat in range(game.match.setup.players):
        _seat_player(description, real, cards, game, seat)
    for side in range(2):
        _fill_pile(description, real, cards, game, side)
    _pose(description, cards, posed)
    return True
