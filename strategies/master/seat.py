"""What the master notices from its seat: all that the expert does, and more."""

from simulator.cards import KIND_OF, NO_CARD, distinct
from simulator.kinds import COLOURS, Kind, count
from simulator.knowledge import Knowledge
from simulator.moves import Phase
from simulator.native import Lookup, choose, entry, kernel, members
from simulator.view import View, knowledge_of
from strategies.expert import position as expert_position
from strategies.expert.position import shown_points, wanted
from strategies.features import Marks
from strategies.master.calls import Rival, score_rivals
from strategies.master.features import (
    BET_BEATEN,
    BURIED,
    MY_COLOUR,
    MY_OUTS,
    MY_PROSPECTS,
    PLAY_OPEN,
    RIVAL_DECLINED,
    RIVAL_HOLDS,
    RIVAL_PRIZE,
    TO_DISCARD,
    TOP_FOR_ME,
    TURN,
    UNDER_TOP,
)
from strategies.master.outlook import (
    points_needed,
    prospects,
)
from strategies.master.public import between_rounds, describe_public, next_to_act, place_of

_PROMISING = {Kind.MERMAID: 4, Kind.OCTOPUS: 2, Kind.BOAT: 2, Kind.CRAB: 1, Kind.SHELL: 1}
_PROMISE = Lookup([*(_PROMISING.get(kind, 0) for kind in Kind), 0])


@kernel
def under_top(known: Knowledge, side: int) -> int:
    pile = known.table.piles[side]
    return choose(pile.height > 1, pile.cards[max(0, pile.listed - 1)], NO_CARD)


@kernel
def _appeal_to_next(view: View, card: int) -> int:
    """In half points. Their hidden cards may make more of it than is known."""
    return 2 * wanted(view, card) + _PROMISE[KIND_OF[card]]


@kernel
def _describe_piles(view: View, marks: Marks, rival: Rival) -> None:
    known, crabs = knowledge_of(view), view.in_hand(Kind.CRAB)
    laid = known.table.shown[view.next_seat].laid_kinds
    rival.crabs, rival.prize = count(known.rival_kinds(view.next_seat) - laid, Kind.CRAB), 0
    for side in range(2):
        pile, under = known.table.piles[side], under_top(known, side)
        marks.mark(TOP_FOR_ME, KIND_OF[pile.top], known.holding.gain(pile.top))
        marks.mark(UNDER_TOP, KIND_OF[under], known.holding.gain(under), wanted(view, under))
        rival.prize = max(rival.prize, _appeal_to_next(view, pile.top))
        for at in members(known.remembered(side) & ~(1 << pile.listed)):
            card = pile.cards[at]
            marks.mark(BURIED, KIND_OF[card], known.holding.gain(card), crabs)
            rival.prize = max(rival.prize, _appeal_to_next(view, card))
    marks.mark(RIVAL_PRIZE, rival.prize, rival.crabs)


@kernel
def _describe_rivals(view: View, marks: Marks) -> None:
    known = knowledge_of(view)
    for seat in view.opponents:
        place, kinds = place_of(known.match, view.seat, seat), known.rival_kinds(seat)
        for card in members(distinct(known.rival_hand(seat))):
            marks.mark(RIVAL_HOLDS, place, KIND_OF[card], count(kinds, KIND_OF[card]) - 1)
        declined = 0
        for card in members(known.table.shown[seat].declined):
            declined |= 1 << KIND_OF[card]
        for kind in members(declined):
            marks.mark(RIVAL_DECLINED, place, kind)


@kernel
def _describe_bet(view: View, marks: Marks) -> None:
    """Whether someone who has had their last go already beats the caller."""
    table, most = knowledge_of(view).table, 0
    for seat in members(table.revealed):
        most = max(most, table.shown[seat].revealed_points)
    marks.mark(BET_BEATEN, most > table.shown[table.caller].revealed_points, view.colour_bonus)


@entry
def describe_position(view: View, marks: Marks, rival: Rival) -> int:
    known = knowledge_of(view)
    match, holding = known.match, known.holding
    describe_public(match, known.table, view.seat, marks)
    mover = place_of(match, view.seat, next_to_act(match))
    # Another seat's phase could betray a duo in its hand.
    phase = match.phase if not mover or between_rounds(match) else Phase.TAKE
    marks.mark(TURN, mover, choose(phase == Phase.PILE, Phase.SEARCH, phase))
    rival.shown = rival.unknown = rival.best_total = rival.next_points = 0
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
    _describe_piles(view, marks, rival)
    _describe_rivals(view, marks)
    rival.next_points = shown_points(view, view.next_seat)
    if view.last_chance:
        _describe_bet(view, marks)
    if phase == Phase.DISCARD:
        card = known.me.offered[0]
        marks.mark(TO_DISCARD, KIND_OF[card], wanted(view, card), holding.gain(card))
    elif phase == Phase.LAY:
        for play in view.options:
            marks.mark(PLAY_OPEN, play)
    elif phase == Phase.CALL:
        score_rivals(view, rival)
    return 0
