"""What the master notices about the hand that an option leads to."""

from simulator.cards import COLOUR_OF, KIND_OF, MERMAID_CARD, NO_CARD
from simulator.kinds import Kind
from simulator.moves import Play
from simulator.native import entry, kernel
from simulator.view import View, knowledge_of
from strategies.expert.position import shifted_points, wanted
from strategies.features import Marks
from strategies.master import features as f
from strategies.master.outlook import points_needed, prospects
from strategies.master.plans import Plan

_LONGEST_CHAIN = 4  # cards


@kernel
def _describe_hand(view: View, marks: Marks, plan: Plan, chained: bool) -> None:
    holding, duo, when = plan.holding, plan.duo, 2 * chained + view.last_chance
    need, total = points_needed(view, holding), view.total(view.seat) + holding.points
    mean, outs = prospects(holding, knowledge_of(view).unseen_kinds, need)
    marks.mark(f.POINTS_AFTER, when, shifted_points(view) + holding.points - view.points)
    marks.mark(f.SHORT_AFTER, when, max(0, view.target - total + 2))
    marks.mark(f.BONUS_AFTER, when, holding.colour_bonus, holding.mermaids, need <= 0)
    marks.mark(f.PROSPECTS_AFTER, when, mean)
    marks.mark(f.NEED_AFTER, when, max(0, need + 4), duo)
    marks.mark(f.OUTS_AFTER, when, outs, duo)


@entry
def _play_out(view: View, marks: Marks, plan: Plan) -> int:
    holding, before, cards = plan.holding, plan.holding.points, 0
    while cards < _LONGEST_CHAIN:
        points, duo = holding.points, plan.duo
        card = plan.fetch(duo)
        if card == NO_CARD:
            break
        marks.mark(f.CHAIN_CARD, duo == Play.CRABS, KIND_OF[card], holding.points - points)
        cards += 1
    if cards:
        marks.mark(f.CHAIN_GAIN, holding.points - before, cards - 1, view.last_chance)
        _describe_hand(view, marks, plan, True)
        for side in range(2):
            top, enough = plan.top(side), points_needed(view, holding) <= 0
            marks.mark(f.CHAIN_LEAVES, KIND_OF[top], wanted(view, top), enough)
    return 0


@kernel
def describe_chain(view: View, marks: Marks, plan: Plan) -> None:
    """Lay any crabs and boats, and mark where that ends."""
    if plan.duo == Play.CRABS or plan.duo == Play.BOATS:
        _play_out(view, marks, plan)


@kernel
def describe_gain(view: View, marks: Marks, plan: Plan, card: int) -> None:
    """The plan has just got `card`."""
    short = knowledge_of(view).holding.one_mermaid_short
    marks.mark(f.CARD_FACE, KIND_OF[card], COLOUR_OF[card])
    marks.mark(f.MERMAIDS_AFTER, view.count(Kind.MERMAID), short)
    marks.only_if(card == MERMAID_CARD)
    _describe_hand(view, marks, plan, False)
    describe_chain(view, marks, plan)


@kernel
def describe_draw(view: View, marks: Marks, how: int) -> None:
    """`how` is the duo that draws, if any."""
    known = knowledge_of(view)
    mean, outs = prospects(known.holding, known.unseen_kinds, points_needed(view, known.holding))
    marks.mark(f.DRAW_OUTLOOK, how, mean >> 1, outs + 1 >> 1, view.last_chance)
