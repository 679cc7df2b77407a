"""What the master notices about a call."""

from simulator.holding import Holding
from simulator.moves import Call
from simulator.native import Lookup, Struct, kernel, local, struct
from simulator.view import View, knowledge_of
from strategies.features import Marks
from strategies.master.features import (
    CALL_BONUS,
    CALL_EDGE,
    CALL_FINISH,
    CALL_LEAD_AFTER,
    CALL_NEEDS,
    CALL_PROSPECTS,
    CALL_THREAT,
    CALL_TOPS,
)
from strategies.master.outlook import prospects, worth

_FAR = 40
_NEED_BAND = Lookup(min(need + 1 >> 1, 3 + need // 4, 11) for need in range(_FAR + 1))
_BET_FAILS = len(Call)


@struct
class Rival(Struct):
    """What `describe_position` found of the opponents, for the options to use."""

    shown: int  # these three as the expert sees them
    unknown: int
    best_total: int
    next_points: int  # the next player's, as far as they are known
    crabs: int  # known to be in their hand
    prize: int  # what crabs would fetch them, in half points
    points: int  # from here on only for a call: the most that anyone is known to have
    bonus: int
    reach: int  # points after taking the better top
    top_gain: int  # of the next player
    prospects: int
    total: int  # the rest are of whoever would lead if the round stopped
    finish: int  # total and known card points
    finish_unknown: int  # unknown cards


@kernel
def _better_top(view: View, holding: Holding) -> int:
    return max(worth(holding, view.top(0)), worth(holding, view.top(1)))


@kernel
def score_rivals(view: View, rival: Rival) -> None:
    known, holding, likely = knowledge_of(view), local(Holding), -1
    rival.points = rival.bonus = rival.reach = rival.prospects = 0
    for seat in view.opponents:
        known.fill_known(holding, seat)
        gain = _better_top(view, holding)
        rival.points = max(rival.points, holding.points)
        rival.reach = max(rival.reach, holding.points + gain)
        rival.bonus = max(rival.bonus, holding.colour_bonus)
        rival.prospects = max(rival.prospects, prospects(holding, known.unseen_kinds, 0)[0])
        if seat == view.next_seat:
            rival.top_gain = gain
        finish, unknown = view.total(seat) + holding.points, view.unknown_cards(seat)
        if finish + unknown > likely:
            likely, rival.total = finish + unknown, view.total(seat)
            rival.finish, rival.finish_unknown = finish, unknown


@kernel
def _describe_totals(view: View, marks: Marks, case: int, mine: int, theirs: int) -> None:
    """The totals that a way of ending the round would roughly leave."""
    needs = max(0, min(view.target - mine, _FAR)), max(0, min(view.target - theirs, _FAR))
    marks.mark(CALL_NEEDS, case, _NEED_BAND[needs[0]], _NEED_BAND[needs[1]])
    marks.mark(CALL_LEAD_AFTER, case, max(0, mine - theirs + 8), min(needs[0], needs[1]) + 1 >> 1)


@kernel
def describe_call(view: View, marks: Marks, call: int, rival: Rival) -> None:
    known, total, points = knowledge_of(view), view.total(view.seat), view.points
    marks.mark(CALL_EDGE, call, max(0, points - rival.points + 6), rival.unknown >> 1)
    marks.mark(CALL_THREAT, call, max(0, points - rival.reach + 6), rival.unknown)
    marks.mark(CALL_BONUS, call, view.colour_bonus, rival.bonus)
    marks.mark(CALL_TOPS, call, _better_top(view, known.holding), rival.top_gain)
    mine = prospects(known.holding, known.unseen_kinds, 0)[0]
    marks.mark(CALL_PROSPECTS, call, mine >> 1, rival.prospects >> 1)
    marks.mark(CALL_FINISH, call, max(0, total + points - rival.finish + 2), rival.finish_unknown)
    marks.only_if(total + points >= view.target)
    likely = rival.finish + rival.finish_unknown
    if call == Call.LAST_CHANCE:
        bonus = view.colour_bonus
        _describe_totals(view, marks, call, total + points + bonus, rival.total + 3)
        _describe_totals(view, marks, _BET_FAILS, total + bonus, max(likely, rival.total + points))
    else:
        _describe_totals(view, marks, call, total + points, likely)
