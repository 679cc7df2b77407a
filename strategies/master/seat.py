"""What the master notices from its seat: all that the expert does, and more."""

from simulator.cards import (
    COLOURS,
    KIND_OF,
    MERMAID_CARD,
    NO_CARD,
    Kind,
    count,
    distinct,
)
from simulator.holding import Holding
from simulator.knowledge import Knowledge
from simulator.moves import Phase, Play
from simulator.native import choose, copy, entry, kernel, local, members
from simulator.view import View, knowledge_of
from strategies.expert import options as expert_options
from strategies.expert import position as expert_position
from strategies.expert.position import shifted_points, wanted
from strategies.features import Marks
from strategies.master.calls import Rival, describe_call, score_rivals
from strategies.master.features import (
    BONUS_AFTER,
    BURIED,
    CARD_FACE,
    DRAW_OUTLOOK,
    FOLLOW_UP,
    LEFT_TO_FOLLOW,
    MERMAIDS_AFTER,
    MY_COLOUR,
    MY_OUTS,
    MY_PROSPECTS,
    NEED_AFTER,
    OUTS_AFTER,
    PILE_WORTH,
    PLAY_OPEN,
    PLAY_ORDER,
    PLAY_YIELD,
    POINTS_AFTER,
    PROSPECTS_AFTER,
    RIVAL_DECLINED,
    RIVAL_HOLDS,
    SHORT_AFTER,
    TO_DISCARD,
    TOP_FOR_ME,
    TURN,
    UNDER_TOP,
)
from strategies.master.outlook import WINNING, follow_up, points_needed, prospects, worth
from strategies.master.public import between_rounds, describe_public, next_to_act, place_of


@kernel
def _under_top(known: Knowledge, side: int) -> int:
    pile = known.table.piles[side]
    return choose(pile.height > 1, pile.cards[max(0, pile.listed - 1)], NO_CARD)


@kernel
def _describe_piles(view: View, marks: Marks) -> None:
    known, crabs = knowledge_of(view), view.in_hand(Kind.CRAB)
    for side in range(2):
        pile, under = known.table.piles[side], _under_top(known, side)
        marks.mark(TOP_FOR_ME, KIND_OF[pile.top], known.holding.gain(pile.top))
        marks.mark(UNDER_TOP, KIND_OF[under], known.holding.gain(under), wanted(view, under))
        for at in members(known.remembered(side) & ~(1 << pile.listed)):
            card = pile.cards[at]
            marks.mark(BURIED, KIND_OF[card], known.holding.gain(card), crabs)


@kernel
def _describe_rivals(view: View, marks: Marks) -> None:
    known = knowledge_of(view)
    for seat in view.opponents:
        place, kinds = place_of(known.match, view.seat, seat), known.rival_kinds(seat)
        for card in members(distinct(known.rival_hand(seat))):
            marks.mark(RIVAL_HOLDS, place, KIND_OF[card], count(kinds, KIND_OF[card]) - 1)
    for card in members(known.table.shown[view.next_seat].declined):
        marks.mark(RIVAL_DECLINED, KIND_OF[card])


@entry
def describe_position(view: View, marks: Marks, rival: Rival) -> int:
    known = knowledge_of(view)
    match, holding = known.match, known.holding
    describe_public(match, known.table, view.seat, marks)
    mover = place_of(match, view.seat, next_to_act(match))
    # Another seat's phase could betray a duo in its hand.
    phase = match.phase if not mover or between_rounds(match) else Phase.TAKE
    marks.mark(TURN, mover, choose(phase == Phase.PILE, Phase.SEARCH, phase))
    rival.shown = rival.unknown = rival.best_total = 0
    if between_rounds(match):
        return 0
    found = expert_position.describe_position(view, marks, Phase.TAKE)
    rival.shown, rival.unknown, rival.best_total = found
    for colour in range(COLOURS):
        cards = holding.colour_count(colour)
        marks.mark(MY_COLOUR, colour, cards - 2, holding.mermaids)
        marks.only_if(cards > 1)
    mean, outs = prospects(holding, known.unseen_kinds, points_needed(view, holding))
    marks.mark(MY_PROSPECTS, mean, view.last_chance)
    marks.mark(MY_OUTS, outs, view.last_chance)
    _describe_piles(view, marks)
    _describe_rivals(view, marks)
    if phase == Phase.DISCARD:
        card = known.me.offered[0]
        marks.mark(TO_DISCARD, KIND_OF[card], wanted(view, card), holding.gain(card))
    elif phase == Phase.LAY:
        for play in view.options:
            marks.mark(PLAY_OPEN, play)
    elif phase == Phase.CALL:
        score_rivals(view, rival)
    return 0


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
    need, (duo, sure) = points_needed(view, after), follow_up(view, after, card)
    mean, outs = prospects(after, known.unseen_kinds, need - sure)
    marks.mark(CARD_FACE, card)
    marks.mark(POINTS_AFTER, shifted_points(view) + after.points - view.points, last_go)
    marks.mark(SHORT_AFTER, max(0, view.target - view.total(view.seat) - after.points + 2), last_go)
    marks.mark(BONUS_AFTER, after.colour_bonus, last_go, after.mermaids)
    marks.mark(PROSPECTS_AFTER, mean, last_go)
    marks.mark(FOLLOW_UP, duo, sure, last_go)
    marks.mark(NEED_AFTER, max(0, need - sure + 2), duo, last_go)
    marks.mark(OUTS_AFTER, outs, duo, last_go)
    marks.mark(MERMAIDS_AFTER, view.count(Kind.MERMAID), known.holding.one_mermaid_short)
    marks.only_if(card == MERMAID_CARD)


@kernel
def _describe_play(view: View, marks: Marks, play: int) -> bool:
    """Returns whether the play reaches a winning mermaid."""
    best = 0
    for side in range(2):
        if play == Play.CRABS:
            best = max(best, _pile_worth(view, side)[0])
        elif play == Play.BOATS:
            best = max(best, worth(knowledge_of(view).holding, view.top(side)))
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
def _describe_discard(view: View, marks: Marks, side: int) -> None:
    holding = knowledge_of(view).holding
    mine, theirs = _pile_worth(view, side)
    marks.mark(PILE_WORTH, mine, theirs)
    duo = follow_up(view, holding, NO_CARD)[0]
    marks.mark(LEFT_TO_FOLLOW, duo, worth(holding, view.top(side ^ 1)), view.last_chance)


@entry
def describe_option(view: View, marks: Marks, phase: int, option: int, rival: Rival) -> int:
    """Add an option's marks to the position's. Returns whether it wins by mermaids."""
    known, found = knowledge_of(view), (rival.shown, rival.unknown, rival.best_total)
    card = expert_options.describe_option(view, marks, phase, option, found)
    if card != NO_CARD:
        _describe_gain(view, marks, card)
        return worth(known.holding, card) == WINNING
    if phase == Phase.TAKE:
        mean, outs = prospects(
            known.holding, known.unseen_kinds, points_needed(view, known.holding)
        )
        marks.mark(DRAW_OUTLOOK, mean >> 1, outs + 1 >> 1, view.last_chance)
    elif phase == Phase.DISCARD:
        _describe_discard(view, marks, option)
    elif phase == Phase.LAY:
        return _describe_play(view, marks, option)
    elif phase == Phase.CALL:
        describe_call(view, marks, option, rival)
    return False
