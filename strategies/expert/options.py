"""What the expert notices about each option of a decision."""

from simulator import scoring
from simulator.cards import COLOUR_OF, KIND_OF, NO_CARD, distinct
from simulator.events import Event
from simulator.kinds import Kind
from simulator.moves import Phase, Place, Play
from simulator.native import choose, kernel, members
from simulator.rules import STANDARD_CALL_POINTS
from simulator.view import View, knowledge_of
from strategies.expert.features import (
    CALL_LEAD,
    CALL_POINTS,
    CALL_SHORT,
    CALL_STANDING,
    CARD,
    CARD_COLOUR,
    CARD_DENIED,
    CARD_EVENT,
    CARD_GAIN,
    CARD_GROUP,
    CARD_STAGE,
    COVERED,
    COVERED_FOR_ME,
    COVERED_HEIGHT,
    DRAW,
    GIVEN,
    KEPT_EVENT,
    LEFT_FOR_ME,
    LEFT_OPEN,
    OTHER_TOP,
    PILE,
    PLAY,
    PLAY_TARGET,
    ROBBED,
    TOPS_MATCH,
    VICTIM_HAND,
    VICTIM_KNOWN,
    VICTIM_STANDING,
)
from strategies.expert.position import (
    best_in_pile,
    companions,
    match_standing,
    nearness,
    shifted_points,
    shown_points,
    wanted,
)
from strategies.features import Inputs

_GETS_A_CARD = sum(
    1 << Phase[name] for name in ("TAKE", "KEEP", "PILE", "SEARCH", "PEEK", "SWAP", "ANGELFISH")
)


@kernel
def _declined(view: View, kind: int) -> int:
    return knowledge_of(view).declined(view.next_seat, kind)


@kernel
def describe_card(view: View, inputs: Inputs, card: int) -> None:
    holding, kind = knowledge_of(view).holding, KIND_OF[card]
    same_colour = holding.colour_count(COLOUR_OF[card])
    inputs.mark(CARD, kind, view.in_hand(kind), companions(view, kind), view.unseen(kind))
    inputs.mark(CARD_GAIN, holding.gain(card), shifted_points(view), view.last_chance)
    inputs.mark(CARD_COLOUR, COLOUR_OF[card], same_colour)
    inputs.mark(CARD_GROUP, same_colour, holding.mermaids, same_colour == holding.colour_bonus)
    inputs.mark(CARD_DENIED, kind, wanted(view, card), _declined(view, kind))
    inputs.mark(
        CARD_STAGE, kind, choose(view.last_chance, 0, 1 + (view.card_count(view.seat) >> 1))
    )
    for event in members(holding.events):
        inputs.mark(CARD_EVENT, kind, event)


@kernel
def _describe_left_open(view: View, inputs: Inputs, card: int) -> None:
    """A card that an option leaves on top of a pile."""
    kind = KIND_OF[card]
    inputs.mark(LEFT_OPEN, kind, wanted(view, card), _declined(view, kind))
    inputs.mark(LEFT_FOR_ME, kind, scoring.card_gain(knowledge_of(view).holding.kinds, card))


@kernel
def _describe_discard(view: View, inputs: Inputs, side: int) -> None:
    pile, other = knowledge_of(view).table.piles[side], knowledge_of(view).table.piles[side ^ 1].top
    kind = KIND_OF[pile.top]
    inputs.mark(COVERED, kind, wanted(view, pile.top), _declined(view, kind))
    inputs.mark(COVERED_FOR_ME, kind, view.gain(pile.top))
    inputs.mark(COVERED_HEIGHT, pile.height - 1, view.in_hand(Kind.CRAB))
    _describe_left_open(view, inputs, other)
    if knowledge_of(view).match.setup.pepper:
        matching = COLOUR_OF[other] == COLOUR_OF[view.drawn(0)]
        inputs.mark(TOPS_MATCH, matching, view.under(Event.ANGELFISH))


@kernel
def _describe_play(view: View, inputs: Inputs, play: int) -> None:
    inputs.mark(PLAY, play, shifted_points(view), view.last_chance)
    duo, target = play & ~Play.TRIO, 0
    if duo == Play.BOATS:
        target = max(view.gain(view.top(Place.LEFT)), view.gain(view.top(Place.RIGHT)))
    elif duo == Play.CRABS:
        target = view.height(Place.LEFT) + view.height(Place.RIGHT) >> 1
    elif duo == Play.SHIELD:
        target = view.count(Kind.SHELL)
    elif duo != Play.NOTHING:
        for seat in view.opponents:
            target = max(target, view.hand_size(seat) * (not view.protected(seat)))
    inputs.mark(PLAY_TARGET, play, target)


@kernel
def _describe_call(view: View, inputs: Inputs, call: int, rival: tuple[int, int, int]) -> None:
    shown, unknown, best_total = rival
    short = max(0, view.target - view.total(view.seat) - view.points)
    inputs.mark(CALL_LEAD, call, max(0, view.points - shown + 4), unknown)
    inputs.mark(
        CALL_POINTS, call, shifted_points(view) - STANDARD_CALL_POINTS, view.colour_bonus - 1
    )
    inputs.mark(CALL_SHORT, call, short, max(0, (view.target - best_total - shown) >> 1))
    standing = match_standing(view, shown, unknown, best_total)
    inputs.mark(CALL_STANDING, call, standing, nearness(view, best_total))


@kernel
def _describe_victim(view: View, inputs: Inputs, seat: int) -> None:
    gains = 0
    for card in members(distinct(knowledge_of(view).rival_hand(seat))):
        gains += view.gain(card)
    inputs.mark(VICTIM_HAND, view.hand_size(seat), shown_points(view, seat))
    inputs.mark(VICTIM_KNOWN, 2 * gains // max(1, view.hand_size(seat)), view.unknown_cards(seat))
    lead = max(0, (view.total(seat) - view.total(view.seat)) // 4 + 4)
    inputs.mark(VICTIM_STANDING, lead, (seat - view.seat) % view.players)


@kernel
def _card_offered(view: View, inputs: Inputs, phase: int, option: int) -> int:
    """The card that an option gets, with what else it does to the piles marked."""
    piles = knowledge_of(view).table.piles
    if phase == Phase.TAKE or phase == Phase.ANGELFISH:
        pile, other = piles[option], piles[option ^ 1].top
        _describe_left_open(view, inputs, pile.cards[pile.listed - 1])
        inputs.mark(OTHER_TOP, KIND_OF[other], wanted(view, other))
        return pile.top
    if phase == Phase.KEEP:
        _describe_left_open(view, inputs, view.drawn(0) + view.drawn(1) - option)
    elif phase == Phase.PILE:
        inputs.mark(PILE, piles[option].height)
        return best_in_pile(view, option)
    return option


@kernel
def describe_option(
    view: View, inputs: Inputs, phase: int, option: int, rival: tuple[int, int, int]
) -> int:
    """`rival` is what `describe_position` returned. Returns the card that it gets, if known."""
    gained = NO_CARD
    if phase == Phase.TAKE and option == Place.DECK:
        inputs.mark(DRAW, shifted_points(view), view.last_chance)
    elif _GETS_A_CARD >> phase & 1:
        gained = _card_offered(view, inputs, phase, option)
        describe_card(view, inputs, gained)
    elif phase == Phase.DISCARD:
        _describe_discard(view, inputs, option)
    elif phase == Phase.LAY:
        _describe_play(view, inputs, option)
    elif phase == Phase.CALL:
        _describe_call(view, inputs, option, rival)
    elif phase == Phase.EVENT:
        inputs.mark(KEPT_EVENT, option)
    elif phase == Phase.GIVE:
        inputs.mark(GIVEN, KIND_OF[option], view.loss(option), view.known_gain(view.victim, option))
    else:
        if phase == Phase.ROB:
            card = view.duo_card(option, 0)
            inputs.mark(
                ROBBED, KIND_OF[card], view.gain(card) + view.gain(view.duo_card(option, 1))
            )
        _describe_victim(view, inputs, view.duo_owner(option) if phase == Phase.ROB else option)
    return gained
