"""What the master notices from its seat: all that the expert does, and more."""

from simulator.cards import (
    COLOUR_OF,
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
from simulator.moves import Phase, Place, Play
from simulator.native import Struct, choose, entry, kernel, local, members, struct
from simulator.view import View, knowledge_of
from strategies.expert import options as expert_options
from strategies.expert import position as expert_position
from strategies.expert.position import shifted_points, wanted
from strategies.features import Marks
from strategies.master.features import (
    BET_AFTER,
    BURIED,
    CALL_BONUS,
    CALL_EDGE,
    CALL_FINISH,
    CARD_FACE,
    MERMAIDS_AFTER,
    MY_COLOUR,
    PILE_WORTH,
    PLAY_OPEN,
    PLAY_ORDER,
    PLAY_YIELD,
    POINTS_AFTER,
    RIVAL_DECLINED,
    RIVAL_HOLDS,
    SHORT_AFTER,
    TO_DISCARD,
    TOP_FOR_ME,
    TURN,
    UNDER_TOP,
)
from strategies.master.public import between_rounds, describe_public, next_to_act, place_of

_WINNING = 20


@struct
class Rival(Struct):
    """What `describe_position` found of the opponents, for the options to use."""

    shown: int  # these three as the expert sees them
    unknown: int
    best_total: int
    points: int  # these four only for a call: the most that anyone is known to have
    bonus: int
    finish: int  # total and card points
    finish_unknown: int  # that player's unknown cards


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


@kernel
def _score_rivals(view: View, rival: Rival) -> None:
    holding, likely = local(Holding), -1
    rival.points = rival.bonus = 0
    for seat in view.opponents:
        knowledge_of(view).fill_known(holding, seat)
        rival.points = max(rival.points, holding.points)
        rival.bonus = max(rival.bonus, holding.colour_bonus)
        finish, unknown = view.total(seat) + holding.points, view.unknown_cards(seat)
        if finish + unknown > likely:
            likely, rival.finish, rival.finish_unknown = finish + unknown, finish, unknown


@entry
def describe_position(view: View, marks: Marks, rival: Rival) -> int:
    known = knowledge_of(view)
    match, holding = known.match, known.holding
    describe_public(match, known.table, view.seat, marks)
    mover = place_of(match, view.seat, next_to_act(match))
    # Another seat's phase could betray a duo in its hand.
    phase = match.phase if not mover or between_rounds(match) else Phase.TAKE
    marks.mark(TURN, mover, phase)
    rival.shown = rival.unknown = rival.best_total = 0
    if between_rounds(match):
        return 0
    found = expert_position.describe_position(view, marks, Phase.TAKE)
    rival.shown, rival.unknown, rival.best_total = found
    for colour in range(COLOURS):
        cards = holding.colour_count(colour)
        marks.mark(MY_COLOUR, colour, cards - 2, holding.mermaids)
        marks.only_if(cards > 1)
    _describe_piles(view, marks)
    _describe_rivals(view, marks)
    if phase == Phase.DISCARD:
        card = known.me.offered[0]
        marks.mark(TO_DISCARD, KIND_OF[card], wanted(view, card), holding.gain(card))
    elif phase == Phase.LAY:
        for play in view.options:
            marks.mark(PLAY_OPEN, play)
    elif phase == Phase.CALL:
        _score_rivals(view, rival)
    return 0


@kernel
def _worth(view: View, card: int) -> int:
    """A card's gain, or more than any gain if it would win the match."""
    winning = card == MERMAID_CARD and knowledge_of(view).holding.one_mermaid_short
    return choose(winning, _WINNING, min(8, knowledge_of(view).holding.gain(card)))


@kernel
def _pile_worth(view: View, side: int) -> tuple[int, int]:
    """The most that any card of a pile is worth to this seat, and to the next."""
    known, mine, theirs = knowledge_of(view), 0, 0
    for at in members(known.remembered(side)):
        card = known.table.piles[side].cards[at]
        mine, theirs = max(mine, _worth(view, card)), max(theirs, wanted(view, card))
    return mine, theirs


@kernel
def _describe_gain(view: View, marks: Marks, card: int) -> None:
    table, holding = knowledge_of(view).table, knowledge_of(view).holding
    gain = holding.gain(card)
    bonus = holding.colour_count(COLOUR_OF[card]) == holding.colour_bonus
    marks.mark(CARD_FACE, card)
    marks.mark(POINTS_AFTER, shifted_points(view) + gain, view.last_chance)
    short = view.target - view.total(view.seat) - view.points - gain
    marks.mark(SHORT_AFTER, max(0, short + 2), view.last_chance)
    if view.last_chance:
        to_beat = table.shown[table.caller].revealed_points - view.points - gain
        marks.mark(BET_AFTER, max(0, to_beat + 3), bonus)
    marks.mark(MERMAIDS_AFTER, view.count(Kind.MERMAID), holding.one_mermaid_short)
    marks.only_if(card == MERMAID_CARD)


@kernel
def _describe_play(view: View, marks: Marks, play: int) -> bool:
    """Returns whether the play reaches a winning mermaid."""
    best = 0
    for side in range(2):
        if play == Play.CRABS:
            best = max(best, _pile_worth(view, side)[0])
        elif play == Play.BOATS:
            best = max(best, _worth(view, view.top(side)))
    if play == Play.SWIMMER_SHARK or play == Play.SWIMMERS:
        for seat in view.opponents:
            exposed, gains = view.hand_size(seat) * (not view.protected(seat)), 0
            for card in members(distinct(knowledge_of(view).rival_hand(seat))):
                gains += _worth(view, card) + wanted(view, card)
            best = max(best, (exposed > 0) * (1 + 2 * gains // max(1, exposed)))
    marks.mark(PLAY_YIELD, play, best)
    for other in members(knowledge_of(view).legal & (1 << Play.SHIELD) - 2):
        marks.mark(PLAY_ORDER, play & ~Play.TRIO, other)
    return best == _WINNING and (play == Play.CRABS or play == Play.BOATS)


@kernel
def _describe_call(view: View, marks: Marks, call: int, rival: Rival) -> None:
    marks.mark(CALL_EDGE, call, max(0, view.points - rival.points + 6), rival.unknown >> 1)
    marks.mark(CALL_BONUS, call, view.colour_bonus, rival.bonus)
    finish = view.total(view.seat) + view.points
    marks.mark(CALL_FINISH, call, max(0, finish - rival.finish + 2), rival.finish_unknown)
    marks.only_if(finish >= view.target)


@entry
def describe_option(view: View, marks: Marks, option: int, rival: Rival) -> int:
    """Add an option's marks to the position's. Returns whether it wins by mermaids."""
    phase, found = knowledge_of(view).phase, (rival.shown, rival.unknown, rival.best_total)
    card = expert_options.describe_option(view, marks, phase, option, found)
    if card != NO_CARD:
        _describe_gain(view, marks, card)
    wins = card == MERMAID_CARD and knowledge_of(view).holding.one_mermaid_short
    if phase == Phase.DISCARD or phase == Phase.PILE:
        mine, theirs = _pile_worth(view, option & Place.RIGHT)
        marks.mark(PILE_WORTH, phase == Phase.PILE, mine, theirs)
    elif phase == Phase.LAY:
        wins = _describe_play(view, marks, option)
    elif phase == Phase.CALL:
        _describe_call(view, marks, option, rival)
    return wins
