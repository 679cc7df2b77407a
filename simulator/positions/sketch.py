"""A position as far as a player has described it, and how well a real one fits the description."""

from typing import Annotated

from simulator.cards import MAX_CARDS
from simulator.native import Byte, Row, Struct, kernel, struct
from simulator.rules import MAX_PLAYERS
from simulator.state import MAX_MELDS, Game

ANY = -1
"""A number that was left out."""

MISFIT = 1000


@kernel
def _off(given: int, real: int) -> int:
    return (given != ANY) * abs(given - real)


@struct
class Run(Struct):
    """Some consecutive cards of `Sketch.named`."""

    first: int
    size: int  # ANY if they were left out


@struct
class Named(Struct):
    kind: Byte
    card: Byte  # NO_CARD if the colour was left out; both are empty for a duo's missing starfish


@struct
class SketchedSeat(Struct):
    """One player."""

    total: int
    held: int  # a bit for the event that they hold
    cards: int  # held and laid
    hand_size: int
    laid_size: int
    hand: Run  # the whole hand of the advised player; what is known of another's
    laid: Run  # three for each duo, the third its starfish
    shield: Run
    plays: Annotated[Row[Byte], MAX_MELDS]


@struct
class Sketch(Struct):
    phase: int
    legal: int  # ANY in KEEP, where it depends on the colours
    points: int
    colour_bonus: int
    deck_size: int
    event: int
    has_score: bool
    has_events: bool  # the round's or a held one is given, and then no other is held
    has_cards: bool
    seats: Annotated[Row[SketchedSeat], MAX_PLAYERS]  # the advised player, then in turn order
    tops: Annotated[Row[Run], 2]  # none for an empty pile
    drawn: Run
    size: int
    named: Annotated[Row[Named], MAX_CARDS + MAX_MELDS]

    def fits_holding(self, game: Game) -> bool:
        holding = game.seats[game.match.turn].holding
        return not _off(self.points, holding.points) + _off(self.colour_bonus, holding.colour_bonus)

    def fits_decision(self, game: Game) -> bool:
        return game.match.phase == self.phase and not _off(self.legal, game.match.legal)

    def distance(self, game: Game) -> int:
        """By how many cards the counts of `game` differ from those that are given."""
        table, seat = game.table, game.match.turn
        distance = _off(self.deck_size, table.deck_size)
        for place in range(game.match.setup.players):
            player, shown = self.seats[place], table.shown[seat]
            distance += _off(player.cards, shown.hand_size + shown.laid_size)
            if player.cards == ANY:
                distance += _off(player.hand_size, shown.hand_size)
                distance += max(0, player.hand.size - shown.hand_size)
            laid = _off(player.laid_size, shown.laid_size)
            # Laid cards that are counted but not named must come from `game`.
            distance += (laid + 1) // 2 if player.laid.size != ANY else laid * MISFIT
            seat = game.match.setup.next_seat(seat)
        return distance
