"""A position as far as a player has described it, and how far a real one is from the description.

The advised player is in seat 0.
"""

from typing import Annotated

from simulator.cards import CARD_NUMBERS, NO_CARD
from simulator.go import points_to_call
from simulator.holding import Holding
from simulator.moves import Phase
from simulator.native import Code, Row, Struct, kernel, struct
from simulator.rules import MAX_PLAYERS
from simulator.state import Game, Match
from simulator.variant import MAX_CARDS, MAX_MELDS

ANY = -1
"""A number that was left out."""

EVERY_CARD = (1 << NO_CARD) - 1
MAX_SLOTS = MAX_CARDS + MAX_MELDS
_OTHER_CALLER = 6  # the distance to a position in which the bet is not as described


class Spot(Code):
    """Where a card is. A seat is added to the first two, and a side to the third."""

    HAND = 0
    LAID = 4
    PILE = 8
    ASIDE = 10  # in view, or a shield


@kernel
def _off(given: int, real: int) -> int:
    return (given != ANY) * abs(given - real)


@kernel
def _half_off(given: int, real: int) -> int:
    return (_off(given, real) + 1) // 2


@struct
class Slot(Struct):
    """The place of one card."""

    spot: int
    accepts: int  # a bit for each card that it could be; none for a duo's missing starfish
    card: int  # the one that it is, in an `Arrangement`
    public: bool  # of the advised player's hand: the others know of it


@struct
class Run(Struct):
    """Some consecutive slots."""

    first: int
    size: int


@struct
class SlottedMeld(Struct):
    owner: int
    play: int
    first: int  # of its three slots, the last of which is for a starfish


@struct
class DescribedSeat(Struct):
    """One player."""

    total: int
    held: int  # a bit for each event that they hold
    points: int
    colour_bonus: int
    cards: int  # held and laid
    hand_size: int
    laid_size: int
    least_hand: int
    hand: Run  # the cards that are named
    knows_more: bool  # whether the advised player may know cards of the hand beyond those
    lays_more: bool  # whether duos beyond those named are likely, and not just possible
    shield: Run


@struct
class DescribedPile(Struct):
    least: int
    most: int
    cards: Run  # from the top down
    depth: int  # of the first of those


@struct
class Description(Struct):
    phase: int
    options: int  # a bit for each; they are actions, unless `slot_of` says otherwise
    slot_of: Annotated[Row[int], CARD_NUMBERS]  # for each option, the card that it picks, or ANY
    with_discard: bool  # in KEEP: an option's lowest bit is the pile for the other card
    deck_size: int
    least_deck: int  # if its size was left out
    events: int  # a bit for each that the round's could be
    starter: int
    caller: int
    stinger: int
    effect: int
    side: int
    victim: int
    wanted: int  # a slot
    has_score: bool
    has_events: bool  # the round's or a held one is given, and then no other is held
    has_cards: bool
    seats: Annotated[Row[DescribedSeat], MAX_PLAYERS]
    piles: Annotated[Row[DescribedPile], 2]
    drawn: Run
    size: int
    slots: Annotated[Row[Slot], MAX_SLOTS]
    meld_count: int
    melds: Annotated[Row[SlottedMeld], MAX_MELDS]

    def is_open(self, seat: int) -> bool:
        """Whether the advised player sees a whole hand: their own, or one that a bet has shown."""
        return seat == 0 or 0 < self.caller <= seat

    def points_short(self, match: Match, seat: int, holding: Holding) -> int:
        """How many more points a holding would need to fit. Below zero, it has too many."""
        if self.seats[seat].points != ANY:
            return self.seats[seat].points - holding.points
        calls = seat == self.caller or (seat == 0 and self.phase == Phase.CALL)
        return calls * max(0, points_to_call(match.setup, holding.events) - holding.points)

    def bonus_short(self, seat: int, holding: Holding) -> int:
        given = self.seats[seat].colour_bonus
        return (given != ANY) * (given - holding.colour_bonus)

    def overshoot(self, game: Game) -> int:
        """A distance that no later moment of the round can be within."""
        return max(0, self.deck_size - game.table.deck_size) // 2

    def distance(self, game: Game) -> int:
        """About how many cards would have to move for `game` to have the given figures."""
        table = game.table
        distance = _half_off(self.deck_size, table.deck_size) + (table.stinger != self.stinger)
        distance += _OTHER_CALLER * (table.caller != self.caller)
        for side in range(2):
            pile, height = self.piles[side], table.piles[side].height
            distance += (max(0, pile.least - height) + max(0, height - pile.most) + 1) // 2
        for seat in range(game.match.setup.players):
            player, shown, holding = self.seats[seat], table.shown[seat], game.seats[seat].holding
            distance += _off(player.cards, shown.hand_size + shown.laid_size)
            distance += _half_off(player.laid_size, shown.laid_size)
            if player.cards == ANY:
                distance += _off(player.hand_size, shown.hand_size)
                distance += max(0, player.least_hand - shown.hand_size)
            if player.hand.size != player.hand_size:  # otherwise the real hand is not needed
                distance += (abs(self.points_short(game.match, seat, holding)) + 1) // 2
                distance += abs(self.bonus_short(seat, holding))
        return distance
