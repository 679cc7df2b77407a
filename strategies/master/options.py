"""What the master notices about each option: all that the expert does, and more."""

from simulator.cards import COLOUR_OF, KIND_OF, MERMAID_CARD, NO_CARD, distinct
from simulator.events import Event
from simulator.holding import Holding
from simulator.kinds import NO_KIND, Kind, count
from simulator.moves import Phase, Play
from simulator.native import Lookup, copy, entry, kernel, local, members
from simulator.view import View, knowledge_of
from strategies.expert import options as expert_options
from strategies.expert.position import shifted_points, wanted
from strategies.features import Marks
from strategies.master.calls import Rival, describe_call
from strategies.master.features import (
    ANGELFISH_GIFT,
    BONUS_AFTER,
    CARD_FACE,
    DISCARD_EVENT,
    DRAW_OUTLOOK,
    FOLLOW_CARD,
    FOLLOW_UP,
    LEFT_RISK,
    LEFT_THREAT,
    LEFT_TO_EVENT,
    LEFT_TO_FOLLOW,
    MERMAIDS_AFTER,
    NEED_AFTER,
    OPTION_EVENT,
    OUTS_AFTER,
    PILE_WORTH,
    PLAY_CARD,
    PLAY_ORDER,
    PLAY_YIELD,
    POINTS_AFTER,
    PROSPECTS_AFTER,
    SHORT_AFTER,
)
from strategies.master.outlook import (
    WINNING,
    best_in_reach,
    duo_in,
    follow_up,
    points_needed,
    prospects,
    worth,
)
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
def _describe_gain(view: View, marks: Marks, card: int) -> None:
    """The hand as it would be with the card, and what that could get next."""
    known, after, last_go = knowledge_of(view), local(Holding), view.last_chance
    copy(after, known.holding)
    after.add(card)
    need, duo = points_needed(view, after), duo_in(view, after)
    fetched = follow_up(view, after, duo, card)
    sure = worth(after, fetched)
    mean, outs = prospects(after, known.unseen_kinds, need - sure)
    marks.mark(CARD_FACE, KIND_OF[card], COLOUR_OF[card])
    marks.mark(POINTS_AFTER, shifted_points(view) + after.points - view.points, last_go)
    marks.mark(SHORT_AFTER, max(0, view.target - view.total(view.seat) - after.points + 2), last_go)
    marks.mark(BONUS_AFTER, after.colour_bonus, last_go, after.mermaids)
    marks.mark(PROSPECTS_AFTER, mean, last_go)
    marks.mark(FOLLOW_UP, duo, sure, last_go)
    marks.mark(FOLLOW_CARD, duo == Play.CRABS, KIND_OF[fetched], sure)
    marks.only_if(fetched != NO_CARD)
    marks.mark(NEED_AFTER, max(0, need - sure + 2), duo, last_go)
    marks.mark(OUTS_AFTER, outs, duo, last_go)
    marks.mark(MERMAIDS_AFTER, view.count(Kind.MERMAID), known.holding.one_mermaid_short)
    marks.only_if(card == MERMAID_CARD)


@kernel
def _describe_play(view: View, marks: Marks, play: int) -> bool:
    """Returns whether the play reaches a winning mermaid."""
    holding, best = knowledge_of(view).holding, 0
    if play == Play.CRABS or play == Play.BOATS:
        card = best_in_reach(view, holding, play, NO_CARD, NO_CARD)
        best = worth(holding, card)
        marks.mark(PLAY_CARD, play == Play.CRABS, KIND_OF[card], best)
    if play == Play.SWIMMER_SHARK or play == Play.SWIMMERS:
        for seat in view.opponents:
            exposed, gains = view.hand_size(seat) * (not view.protected(seat)), 0
            for card in members(distinct(knowledge_of(view).rival_hand(seat))):
                gains += worth(knowledge_of(view).holding, card) + wanted(view, card)
            best = max(best, (exposed > 0) * (1 + 2 * gains // max(1, exposed)))
    marks.mark(PLAY_YIELD, play, best)
    for other in members(knowledge_of(view).legal & (1 << Play.SHIELD) - 2):
        marks.mark(PLAY_ORDER, play & ~Play.TRIO, other)
    return best == WINNING and (play == Play.CRABS or play == Play.BOATS)


@kernel
def _describe_risk(view: View, marks: Marks, rival: Rival, covered: bool, card: int) -> None:
    """What the next player could make of a card that is left open, or covered."""
    known, kind = knowledge_of(view), KIND_OF[card]
    partners = count(known.unseen_kinds, _PARTNER[kind])
    share = 24 * partners // (view.deck_size + 8)
    unknown = view.unknown_cards(view.next_seat) + 1 >> 1
    marks.mark(LEFT_RISK, covered, kind, share + (partners > 0), unknown)
    marks.mark(LEFT_THREAT, covered, wanted(view, card), rival.next_points, unknown)
    for event in members(known.match.events_of(view.next_seat)):
        marks.mark(LEFT_TO_EVENT, covered, kind, event)


@kernel
def _describe_angelfish(view: View, marks: Marks, drawn: bool, top: int, other: int) -> None:
    """The extra card that two tops of one colour would give."""
    holding = knowledge_of(view).holding
    if holding.events >> Event.ANGELFISH & 1 and top != NO_CARD:
        marks.mark(ANGELFISH_GIFT, drawn, max(worth(holding, top), worth(holding, other)))
        marks.only_if(COLOUR_OF[top] == COLOUR_OF[other])


@kernel
def _describe_events(view: View, marks: Marks, sort: int, option: int) -> None:
    for event in members(knowledge_of(view).holding.events):
        marks.mark(OPTION_EVENT, sort, option, event)


@kernel
def _describe_rejected(view: View, marks: Marks, rival: Rival, card: int) -> None:
    _describe_risk(view, marks, rival, False, card)
    for side in range(2):
        _describe_angelfish(view, marks, True, view.top(side), card)
    for event in members(knowledge_of(view).holding.events):
        marks.mark(DISCARD_EVENT, KIND_OF[card], event)


@kernel
def _describe_discard(view: View, marks: Marks, rival: Rival, side: int) -> None:
    known, other = knowledge_of(view), view.top(side ^ 1)
    mine, theirs = _pile_worth(view, side)
    marks.mark(PILE_WORTH, mine, theirs)
    _describe_risk(view, marks, rival, True, view.top(side))
    _describe_risk(view, marks, rival, False, other)
    _describe_angelfish(view, marks, True, other, known.me.offered[0])
    duo = duo_in(view, known.holding)
    marks.mark(LEFT_TO_FOLLOW, duo, worth(known.holding, other), view.last_chance)


@entry
def describe_option(view: View, marks: Marks, phase: int, option: int, rival: Rival) -> int:
    """Add an option's marks to the position's. Returns whether it wins by mermaids."""
    known, found = knowledge_of(view), (rival.shown, rival.unknown, rival.best_total)
    card = expert_options.describe_option(view, marks, phase, option, found)
    if card != NO_CARD:
        _describe_gain(view, marks, card)
        if phase == Phase.KEEP:
            _describe_rejected(view, marks, rival, view.drawn(0) + view.drawn(1) - card)
        elif phase == Phase.TAKE:
            _describe_risk(view, marks, rival, False, under_top(known, option))
            _describe_risk(view, marks, rival, True, card)
            _describe_angelfish(view, marks, False, under_top(known, option), view.top(option ^ 1))
        return worth(known.holding, card) == WINNING
    if phase == Phase.TAKE:
        need = points_needed(view, known.holding)
        mean, outs = prospects(known.holding, known.unseen_kinds, need)
        marks.mark(DRAW_OUTLOOK, mean >> 1, outs + 1 >> 1, view.last_chance)
        _describe_events(view, marks, 0, 0)
    elif phase == Phase.DISCARD:
        _describe_discard(view, marks, rival, option)
    elif phase == Phase.LAY:
        _describe_events(view, marks, 1, option & ~Play.TRIO)
        return _describe_play(view, marks, option)
    elif phase == Phase.CALL:
        _describe_events(view, marks, 2, option)
        describe_call(view, marks, option, rival)
    return False
