"""What the master notices about each option: all that the expert does, and more."""

from simulator.cards import COLOUR_OF, KIND_OF, NO_CARD, distinct
from simulator.events import Event
from simulator.kinds import NO_KIND, Kind, count
from simulator.moves import Phase, Place, Play
from simulator.native import Lookup, entry, kernel, local, members
from simulator.view import View, knowledge_of
from strategies.expert import options as expert_options
from strategies.expert.position import wanted
from strategies.features import Marks
from strategies.master import features as f
from strategies.master.calls import Rival, describe_call
from strategies.master.gains import describe_chain, describe_draw, describe_gain
from strategies.master.outlook import WINNING, points_needed, worth
from strategies.master.plans import Plan
from strategies.master.seat import under_top

_PARTNERS = {
    Kind.SWIMMER: Kind.SHARK,
    Kind.SHARK: Kind.SWIMMER,
    Kind.LIGHTHOUSE: Kind.BOAT,
    Kind.SHOAL: Kind.FISH,
    Kind.COLONY: Kind.PENGUIN,
    Kind.CAPTAIN: Kind.SAILOR,
    Kind.JELLYFISH: Kind.SWIMMER,
    Kind.LOBSTER: Kind.CRAB,
    Kind.BASKET: Kind.CRAB,
}
_PARTNER = Lookup([*(_PARTNERS.get(kind, kind) for kind in Kind), NO_KIND])


@kernel
def _pile_worth(view: View, side: int) -> tuple[int, int]:
    """The most that any card of a pile is worth to this seat, and to the next."""
    known, mine, theirs = knowledge_of(view), 0, 0
    for at in members(known.remembered(side)):
        card = known.table.piles[side].cards[at]
        mine, theirs = (
            max(mine, worth(knowledge_of(view).holding, card)),
            max(theirs, wanted(view, card)),
        )
    return mine, theirs


@kernel
def _describe_play(view: View, marks: Marks, plan: Plan, play: int) -> int:
    """Returns the card that the play is sure to get, if any."""
    card = plan.fetch(play)
    best = worth(knowledge_of(view).holding, card)
    if card != NO_CARD:
        expert_options.describe_card(view, marks, card)
    if play == Play.FISH or play == Play.BOATS:
        describe_draw(view, marks, play)
    if play == Play.SWIMMER_SHARK or play == Play.SWIMMERS:
        for seat in view.opponents:
            exposed, gains = view.hand_size(seat) * (not view.protected(seat)), 0
            for card in members(distinct(knowledge_of(view).rival_hand(seat))):
                gains += worth(knowledge_of(view).holding, card) + wanted(view, card)
            best = max(best, (exposed > 0) * (1 + 2 * gains // max(1, exposed)))
    marks.mark(f.PLAY_YIELD, play, best)
    for other in members(knowledge_of(view).legal & (1 << Play.SHIELD) - 2):
        marks.mark(f.PLAY_ORDER, play & ~Play.TRIO, other)
    return card


@kernel
def _describe_risk(view: View, marks: Marks, rival: Rival, covered: bool, card: int) -> None:
    """What the next player could make of a card that is left open, or covered."""
    known, kind = knowledge_of(view), KIND_OF[card]
    partners = count(known.unseen_kinds, _PARTNER[kind])
    share = 24 * partners // (view.deck_size + 8)
    unknown = view.unknown_cards(view.next_seat) + 1 >> 1
    marks.mark(f.LEFT_RISK, covered, kind, share + (partners > 0), unknown)
    marks.mark(f.LEFT_THREAT, covered, wanted(view, card), rival.next_points, unknown)
    marks.mark(f.LEFT_CRAB, covered, rival.crabs & 1, rival.prize)
    marks.only_if(kind == Kind.CRAB)
    gain, need = worth(known.holding, card), max(0, points_needed(view, known.holding))
    chains = (kind <= Kind.BOAT) * (count(known.holding.hand_kinds, kind) & 1) * (1 + kind)
    marks.mark(f.LEFT_MINE, covered, gain - 1, need, chains)
    marks.only_if(gain)
    for event in members(known.match.events_of(view.next_seat)):
        marks.mark(f.LEFT_TO_EVENT, covered, kind, event)


@kernel
def _describe_angelfish(view: View, marks: Marks, drawn: bool, top: int, other: int) -> None:
    """The extra card that two tops of one colour would give."""
    holding = knowledge_of(view).holding
    if holding.events >> Event.ANGELFISH & 1 and top != NO_CARD:
        marks.mark(f.ANGELFISH_GIFT, drawn, max(worth(holding, top), worth(holding, other)))
        marks.only_if(COLOUR_OF[top] == COLOUR_OF[other])


@kernel
def _describe_events(view: View, marks: Marks, sort: int, option: int) -> None:
    for event in members(knowledge_of(view).holding.events):
        marks.mark(f.OPTION_EVENT, sort, option, event)


@kernel
def _describe_rejected(view: View, marks: Marks, rival: Rival, card: int) -> None:
    _describe_risk(view, marks, rival, False, card)
    for side in range(2):
        _describe_angelfish(view, marks, True, view.top(side), card)
    for event in members(knowledge_of(view).holding.events):
        marks.mark(f.DISCARD_EVENT, KIND_OF[card], event)


@kernel
def _describe_discard(view: View, marks: Marks, rival: Rival, plan: Plan, side: int) -> None:
    known, other = knowledge_of(view), view.top(side ^ 1)
    mine, theirs = _pile_worth(view, side)
    marks.mark(f.PILE_WORTH, mine, theirs)
    _describe_risk(view, marks, rival, True, view.top(side))
    _describe_risk(view, marks, rival, False, other)
    _describe_angelfish(view, marks, True, other, known.me.offered[0])
    marks.mark(f.LEFT_TO_FOLLOW, plan.duo, worth(known.holding, other), view.last_chance)


@kernel
def _describe_taking(view: View, marks: Marks, rival: Rival, side: int) -> None:
    under = under_top(knowledge_of(view), side)
    _describe_risk(view, marks, rival, False, under)
    _describe_risk(view, marks, rival, True, view.top(side))
    _describe_angelfish(view, marks, False, under, view.top(side ^ 1))


@entry
def describe_option(view: View, marks: Marks, phase: int, option: int, rival: Rival) -> int:
    """Add an option's marks to the position's. Returns whether it wins by mermaids."""
    plan, found = local(Plan), (rival.shown, rival.unknown, rival.best_total)
    card = expert_options.describe_option(view, marks, phase, option, found)
    plan.begin(view)
    if phase == Phase.TAKE and option == Place.DECK:
        describe_draw(view, marks, Play.NOTHING)
        _describe_events(view, marks, 0, 0)
    elif phase == Phase.TAKE:
        _describe_taking(view, marks, rival, option)
        plan.take(option)
    elif phase == Phase.KEEP:
        rejected = view.drawn(0) + view.drawn(1) - card
        _describe_rejected(view, marks, rival, rejected)
        plan.get(card)
        plan.reject(rejected)
    elif phase == Phase.DISCARD:
        _describe_discard(view, marks, rival, plan, option)
        plan.discard(option, view.drawn(0))
    elif phase == Phase.LAY:
        _describe_events(view, marks, 1, option & ~Play.TRIO)
        card = _describe_play(view, marks, plan, option)
    elif phase == Phase.CALL:
        _describe_events(view, marks, 2, option)
        describe_call(view, marks, option, rival)
    elif phase == Phase.SEARCH or phase == Phase.ANGELFISH:
        plan.find(card)
    elif card != NO_CARD:
        plan.get(card)
    if card != NO_CARD:
        describe_gain(view, marks, plan, card)
    elif phase == Phase.TAKE or phase == Phase.DISCARD:
        describe_chain(view, marks, plan)
    return worth(knowledge_of(view).holding, card) == WINNING
