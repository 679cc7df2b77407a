"""What there is to notice with every hand open. The deck's order is still unknown."""

from typing import Annotated

from simulator import scoring
from simulator.cards import COLOUR_OF, KIND_OF, NO_CARD, UNIT, bag_size
from simulator.engine import rivals_of
from simulator.go import points_to_call
from simulator.kinds import COLOURS, KINDS, SALT_KINDS, Kind, count
from simulator.moves import Phase
from simulator.native import Byte, Row, Struct, clear, entry, kernel, local, members, struct
from simulator.rules import STANDARD_CALL_POINTS
from simulator.state import NOBODY, Game
from strategies.features import Marks
from strategies.master import features as f
from strategies.master.outlook import kind_gain, worth
from strategies.master.public import between_rounds, companded, describe_public, next_to_act

_ALL_KINDS = (1 << KINDS) - 1
_BASE_KINDS = _ALL_KINDS - sum(1 << kind for kind in SALT_KINDS)


@struct
class _Deck(Struct):
    kinds: int
    colours: Annotated[Row[Byte], COLOURS]


@kernel
def _points_needed(game: Game, seat: int) -> int:
    """To beat the caller, or else to call."""
    holding, caller = game.seats[seat].holding, game.table.caller
    if caller != NOBODY:
        return game.seats[caller].holding.points + 1 - holding.points
    return points_to_call(game.match.setup, holding.events) - holding.points


@kernel
def _describe_cards(game: Game, seat: int, place: int, deck: _Deck, marks: Marks) -> None:
    holding, shown = game.seats[seat].holding, game.table.shown[seat]
    prospects, outs, need = 0, 0, _points_needed(game, seat)
    for kind in members(_ALL_KINDS if game.match.setup.salt else _BASE_KINDS):
        held, left = count(holding.hand_kinds, kind), count(deck.kinds, kind)
        supply = (left + 1) // 2 if kind <= Kind.SHARK else left  # duo cards are plentiful
        gain = kind_gain(holding, kind) if left else 0
        prospects, outs = prospects + gain * left, outs + (gain >= need) * left
        marks.mark(f.HOLDS, place, kind, held - 1, supply)
        marks.only_if(held)
        marks.mark(f.WOULD_GAIN, place, kind, gain - 1, supply - 1)
        marks.only_if(gain)
        marks.mark(f.SHOWN, place, kind)
        marks.only_if(count(shown.known.kinds, kind))
    cards = max(1, game.table.deck_size)
    marks.mark(f.PROSPECTS, place, 8 * prospects // cards)
    marks.mark(f.OUTS, place, (16 * outs + cards - 1) // cards, game.table.caller != NOBODY)
    for event in members(holding.events):
        marks.mark(f.EVENT_HAND, place, event, shown.hand_size + shown.laid_size >> 1)


@kernel
def _describe_colours(game: Game, seat: int, place: int, deck: _Deck, marks: Marks) -> None:
    holding = game.seats[seat].holding
    bonus, feature = holding.colour_bonus, f.MERMAID_GROUP if holding.mermaids else f.GROUP
    marks.mark(f.COLOUR_BONUS, place, bonus, holding.mermaids)
    for colour in range(COLOURS):
        size = holding.colour_count(colour)
        marks.mark(feature, place, size - 1, bonus - size, deck.colours[colour] + 1 >> 1)
        marks.only_if((size > 0) & (bonus - size < 2 + holding.mermaids))
    for side in range(2):
        size = holding.colour_count(COLOUR_OF[game.table.piles[side].top])
        marks.mark(f.TOP_COLOUR, place, size - 1, bonus - size, holding.mermaids)
        marks.only_if(size)


@kernel
def _describe_points(game: Game, seat: int, place: int, reach: int, marks: Marks) -> None:
    match, holding, shown = game.match, game.seats[seat].holding, game.table.shown[seat]
    points, target, most, furthest = holding.points, match.setup.target, 0, 0
    for other in rivals_of(match, seat):
        most = max(most, game.seats[other].holding.points)
        furthest = max(furthest, match.totals[other] + game.seats[other].holding.points)
    spare = points - points_to_call(match.setup, holding.events)
    finish, hidden = match.totals[seat] + points, shown.hand_size - bag_size(shown.known.bag)
    marks.mark(f.POINTS, place, max(0, spare + STANDARD_CALL_POINTS))
    marks.mark(f.POINTS_LEAD, place, max(0, points - most + 10), spare >= 0)
    marks.mark(f.HIDDEN, place, hidden, spare >= 0)
    marks.mark(f.SHORT, place, max(0, target - finish + 3))
    left = target - max(finish, furthest)
    horizon = (left > 0) + (left > 6) + (left > 18)
    marks.mark(f.STANDING, place, max(0, 20 + companded(finish - furthest, 12)), horizon)
    beyond = reach - _points_needed(game, seat)
    marks.mark(f.REACH, place, max(0, beyond + 7), game.table.caller != NOBODY)
    marks.mark(f.REACH_LEAD, place, max(0, points + reach - most + 6), beyond >= 0)
    seen = shown.laid_kinds + shown.known.kinds
    seen_points = scoring.plain_points(seen)
    marks.mark(f.SEEN_POINTS, place, seen_points + 2 * count(seen, Kind.MERMAID), hidden)


@kernel
def _describe_piles(game: Game, seat: int, place: int, marks: Marks) -> int:
    """Returns roughly the most points that the piles offer in one go."""
    holding, prize, piles = game.seats[seat].holding, 0, game.table.piles
    crabs, boats = count(holding.hand_kinds, Kind.CRAB), count(holding.hand_kinds, Kind.BOAT)
    reach = by_crabs = 0
    for side in range(2):
        pile, top, under = piles[side], NO_CARD, NO_CARD
        for at in members(pile.without(game.secrets.gone[side])):
            top, under = pile.cards[at], top
            prize = max(prize, worth(holding, top))
            marks.mark(f.IN_PILES, KIND_OF[top], at == pile.listed)
            marks.only_if(not place)
        gain, next_gain = worth(holding, top), worth(holding, under)
        marks.mark(f.TOP_GAIN, place, KIND_OF[top], gain)
        marks.mark(f.UNDER_GAIN, place, KIND_OF[under], next_gain)
        sails = boats + (KIND_OF[top] == Kind.BOAT) > 1
        reach = max(reach, gain + sails * max(next_gain, worth(holding, piles[side ^ 1].top)))
        by_crabs |= crabs + (KIND_OF[top] == Kind.CRAB) > 1
    marks.mark(f.CRAB_PRIZE, place, prize, crabs)
    return max(reach, by_crabs * (1 + prize))


@entry
def describe_game(game: Game, marks: Marks) -> int:
    """Places are counted from the seat that acts next."""
    match, seat = game.match, next_to_act(game.match)
    describe_public(match, game.table, seat, marks)
    marks.mark(f.TURN, 0, match.phase)
    for at in range(marks.count):
        marks.cells[at] += f.FIRST_OPEN - f.FIRST_PUBLIC
    if between_rounds(match) or match.phase == Phase.DEAL:
        return 0
    deck, mover = local(_Deck), game.seats[seat]
    clear(deck)
    for at in range(game.table.deck_size):
        deck.kinds += UNIT[game.secrets.deck.cards[at]]
        deck.colours[COLOUR_OF[game.secrets.deck.cards[at]]] += 1
    for at in range(mover.offered_count):
        card, following = mover.offered[at], game.seats[match.setup.next_seat(seat)].holding
        marks.mark(f.OFFERED, KIND_OF[card], worth(mover.holding, card), following.gain(card))
    for place in range(match.setup.players):
        _describe_cards(game, seat, place, deck, marks)
        _describe_colours(game, seat, place, deck, marks)
        _describe_points(game, seat, place, _describe_piles(game, seat, place, marks), marks)
        seat = match.setup.next_seat(seat)
    return 0
