"""The grandmaster: the master, checking its close decisions by search."""

from functools import lru_cache
from typing import Annotated, Any

from simulator.native import POINTER, clear, local
from simulator.rules import Rules
from simulator.view import View
from strategies.master.evaluator import ByOption, judge_of, win_per_score
from strategies.master.mixing import SCORE_PER_POINT, favourite, pick
from strategies.master.player import Master
from strategies.parameters import parameter
from strategies.policies import build_policy
from strategies.racing import Evidence, Racing, race, racing_for

_NETWORK_ERROR, _STEADYING = 0.6, 4 * 5**2  # in points of score; see `Evidence`
_GOES = 3  # that a rollout plays, counting this one


@lru_cache(maxsize=16)
def _racing(rules: Rules, players: int, adapt: int) -> Racing:
    policy = build_policy(Master, {"adapt": adapt}, rules, players)
    return racing_for(policy, judge_of(policy.settings.evaluator), _GOES, rules, players)


class Grandmaster(Master):
    """The master with search: it plays each option forward, over likely hidden cards."""

    rollouts = parameter(3600, "the most rollouts that it plays for one decision", 0, 10**6)

    racing: Annotated[Racing, POINTER]

    @classmethod
    def prepare(cls, settings: Any, rules: Rules, players: int) -> None:
        super().prepare(settings, rules, players)
        settings.racing = _racing(rules, players, settings.adapt)

    def best(self, view: View) -> int:
        scores, evidence = self.scores(view, local(ByOption)), local(Evidence)
        if not self.rollouts:
            return pick(view, scores, self.noise)
        first, scale = favourite(view, scores), win_per_score(self.evaluator, view)
        clear(evidence)
        point = SCORE_PER_POINT * scale
        evidence.network_error, evidence.steadying = _NETWORK_ERROR * point, _STEADYING * point**2
        for option in view.options:
            evidence.prior[option] = (scores.of[option] - scores.of[first]) * scale
        return race(self.racing, view, evidence, first, self.rollouts)
