"""A judge for luck: it plays on to the end of the go, or to its next chance, before it looks.

A drawn card is worth what can be done with it, which the network tells better once that is done.
"""

from simulator.engine import step
from simulator.moves import DECISIONS, Phase
from simulator.native import copy, entry, local, lowest_bit
from simulator.play import Lineup, view_of
from simulator.rollouts.judge import Judge, judge_by
from simulator.state import Game
from simulator.view import View
from strategies.master.evaluator import ByOption, judged, score_options
from strategies.master.mixing import favourite
from strategies.master.network import Evaluator


@entry
def _foreseen(evaluator: Evaluator, game: Game, seat: int, _: Lineup) -> int:
    trial, before, scores = local(Game), local(Game), local(ByOption)
    copy(trial, game)
    while trial.match.phase < DECISIONS and trial.table.goes == game.table.goes:
        option = lowest_bit(trial.match.legal)
        if trial.match.legal != 1 << option:
            view = view_of(trial, local(View))
            score_options(evaluator, view, scores)
            option = favourite(view, scores)
        copy(before, trial)
        step(trial, option)
        if DECISIONS <= trial.match.phase < Phase.ROUND_OVER:  # the network never sees these
            return judged(evaluator, before, seat)
    return judged(evaluator, trial, seat)


def luck_judge_of(evaluator: Evaluator) -> Judge:
    return judge_by(_foreseen, evaluator)
