"""The champion: the expert, checking its close decisions by search."""

from functools import lru_cache
from typing import Annotated, Any

from simulator.native import POINTER, clear, local
from simulator.rollouts.equity import equity_judge
from simulator.rollouts.judge import Judge
from simulator.rollouts.play_out import play_out
from simulator.rules import Rules
from simulator.variant import STANDARD
from simulator.view import View
from strategies.expert.network import SCORE_PER_WIN, Scores
from strategies.expert.player import Expert
from strategies.expert.shipped import equity_for
from strategies.parameters import parameter
from strategies.policies import build_policy
from strategies.racing import Evidence, Racing, race, racing_for

_NETWORK_ERROR, _STEADYING = 0.007, 4 * 0.1**2


def _judge(rules: Rules, players: int) -> Judge:
    """The equity tables are of the standard cards, so a variant's matches are played out."""
    return equity_judge(equity_for(rules, players)) if rules.cards == STANDARD else play_out()


@lru_cache(maxsize=16)
def _racing(rules: Rules, players: int) -> Racing:
    policy = build_policy(Expert, {}, rules, players)
    return racing_for(policy, _judge(rules, players), 0, rules, players)


class Champion(Expert):
    """The expert with search: it plays options out over likely hidden cards. Strong but slow."""

    rollouts = parameter(6000, "the most rounds that it plays out for one decision", 0, 10**6)

    racing: Annotated[Racing, POINTER]

    @classmethod
    def prepare(cls, settings: Any, rules: Rules, players: int) -> None:
        super().prepare(settings, rules, players)
        settings.racing = _racing(rules, players)

    def best(self, view: View) -> int:
        scores, evidence = local(Scores), local(Evidence)
        favourite = self.favourite(view, scores)
        clear(evidence)
        evidence.network_error, evidence.steadying = _NETWORK_ERROR, _STEADYING
        for option in view.options:
            evidence.prior[option] = (scores.of[option] - scores.of[favourite]) / SCORE_PER_WIN
        return race(self.racing, view, evidence, favourite, self.rollouts)
