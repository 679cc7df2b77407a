"""From the scores of a decision's options to the probability of playing each: a softmax."""

from simulator.moves import Phase
from simulator.native import choose, kernel, local
from simulator.view import View, knowledge_of
from strategies.master.evaluator import POINTS_PER_SCORE, ByOption
from strategies.master.network import ONE, decay

SCORE_PER_POINT = ONE / POINTS_PER_SCORE
# In points of win chance. Calls are mixed more, since a fixed rule there would betray the hand.
_TEMPERATURE, _CALL_TEMPERATURE = 0.02, 0.2


@kernel
def favourite(view: View, scores: ByOption) -> int:
    best, most = 0, -1 << 60
    for option in view.options:
        best, most = choose(scores.of[option] > most, option, best), max(scores.of[option], most)
    return best


@kernel
def weigh_options(view: View, scores: ByOption, noise: float, weights: ByOption) -> int:
    """Give each option a weight in proportion to its probability, and return their sum."""
    usual = choose(knowledge_of(view).phase == Phase.CALL, _CALL_TEMPERATURE, _TEMPERATURE)
    temperature = int(SCORE_PER_POINT * (usual + noise))
    most, total = scores.of[favourite(view, scores)], 0
    for option in view.options:
        weights.of[option] = decay((most - scores.of[option]) * ONE // temperature)
        total += weights.of[option]
    return total


@kernel
def pick(view: View, scores: ByOption, noise: float) -> int:
    weights = local(ByOption)
    left = knowledge_of(view).me.coin.below(weigh_options(view, scores, noise, weights))
    for option in view.options:
        left -= weights.of[option]
        if left < 0:
            break
    return option
