"""What there is to notice with every hand open. The deck's order is still unknown."""

from simulator.cards import (
    KIND_OF,
    KINDS,
    NO_CARD,
    SALT_KINDS,
    UNIT,
    Kind,
    bag_size,
    count,
)
from simulator.engine import rivals_of
from simulator.go import points_to_call
from simulator.moves import Phase
from simulator.native import entry, kernel, members
from simulator.rules import STANDARD_CALL_POINTS
from simulator.state import Game
from strategies.features import Marks
from strategies.master.features import (
    COLOUR_BONUS,
    CRAB_PRIZE,
    HIDDEN,
    HOLDS,
    IN_PILES,
    OFFERED,
    POINTS,
    POINTS_LEAD,
    PROSPECTS,
    SHORT,
    SHOWN,
    STANDING,
    TOP_GAIN,
    TURN,
    UNDER_GAIN,
    WOULD_GAIN,
)
from strategies.master.outlook import KIND_GAIN_SHIFT, worth
from strategies.master.public import between_rounds, companded, describe_public, next_to_act

_ALL_KINDS = (1 << KINDS) - 1
_BASE_KINDS = _ALL_KINDS - sum(1 << kind for kind in SALT_KINDS)


@kernel
def _describe_cards(game: Game, seat: int, place: int, deck: int, marks: Marks) -> None:
    holding, shown, prospects = game.seats[seat].holding, game.table.shown[seat], 0
    for kind in members(_ALL_KINDS if game.match.setup.salt else _BASE_KINDS):
        held, left = count(holding.hand_kinds, kind), count(deck, kind)
        supply = left + 1 >> (kind <= Kind.SHARK) if left > 1 else left
        gain = holding.gains >> KIND_GAIN_SHIFT[kind] & 15
        prospects += gain * left
        marks.mark(HOLDS, place, kind, held - 1, supply)
        marks.only_if(held)
        marks.mark(WOULD_GAIN, place, kind, gain - 1, supply)
        marks.only_if(gain)
        marks.mark(SHOWN, place, kind)
        marks.only_if(count(shown.known.kinds, kind))
    marks.mark(PROSPECTS, place, 8 * prospects // max(1, game.table.deck_size))
    marks.mark(COLOUR_BONUS, place, holding.colour_bonus, holding.mermaids)


@kernel
def _describe_points(game: Game, seat: int, place: int, marks: Marks) -> None:
    match, holding, shown = game.match, game.seats[seat].holding, game.table.shown[seat]
    points, target, most, furthest = holding.points, match.setup.target, 0, 0
    for other in rivals_of(match, seat):
        most = max(most, game.seats[other].holding.points)
        furthest = max(furthest, match.totals[other] + game.seats[other].holding.points)
    spare, finish = (
        points - points_to_call(match.setup, holding.events),
        match.totals[seat] + points,
    )
    marks.mark(POINTS, place, max(0, spare + STANDARD_CALL_POINTS))
    marks.mark(POINTS_LEAD, place, max(0, points - most + 10), spare >= 0)
    marks.mark(HIDDEN, place, shown.hand_size - bag_size(shown.known.bag), spare >= 0)
    marks.mark(SHORT, place, max(0, target - finish + 3))
    left = target - max(finish, furthest)
    horizon = (left > 0) + (left > 6) + (left > 18)
    marks.mark(STANDING, place, max(0, 20 + companded(finish - furthest, 12)), horizon)


@kernel
def _describe_piles(game: Game, seat: int, place: int, marks: Marks) -> None:
    holding, prize = game.seats[seat].holding, 0
    for side in range(2):
        pile, top, under = game.table.piles[side], NO_CARD, NO_CARD
        for at in members((2 << pile.listed) - 2 & ~game.secrets.gone[side]):
            top, under = pile.cards[at], top
            prize = max(prize, worth(holding, top))
            marks.mark(IN_PILES, KIND_OF[top], at == pile.listed)
            marks.only_if(not place)
        marks.mark(TOP_GAIN, place, KIND_OF[top], worth(holding, top))
        marks.mark(UNDER_GAIN, place, KIND_OF[under], holding.gain(under))
    marks.mark(CRAB_PRIZE, place, prize, count(holding.hand_kinds, Kind.CRAB))


@entry
def describe_game(game: Game, marks: Marks) -> int:
    """Places are counted from the seat that acts next."""
    match, seat = game.match, next_to_act(game.match)
    describe_public(match, game.table, seat, marks)
    marks.mark(TURN, 0, match.phase)
    if between_rounds(match) or match.phase == Phase.DEAL:
        return 0
    deck, mover = 0, game.seats[seat]
    for at in range(game.table.deck_size):
        deck += UNIT[game.secrets.deck.cards[at]]
    for at in range(mover.offered_count):
        card, following = mover.offered[at], game.seats[match.setup.next_seat(seat)].holding
        marks.mark(OFFERED, KIND_OF[card], worth(mover.holding, card), following.gain(card))
    for place in range(match.setup.players):
        _describe_cards(game, seat, place, deck, marks)
        _describe_points(game, seat, place, marks)
        _describe_piles(game, seat, place, marks)
        seat = match.setup.next_seat(seat)
    return 0
