"""A search: racing a decision's options over guesses at the hidden cards."""

import math
from typing import Annotated

from simulator.cards import CARD_NUMBERS
from simulator.chance import Stream
from simulator.engine import new_game
from simulator.inference.belief import Belief
from simulator.inference.guess import guess
from simulator.inference.learning import learn
from simulator.native import (
    POINTER,
    Row,
    Struct,
    clear,
    copy,
    entry,
    local,
    members,
    popcount,
    struct,
)
from simulator.play import Lineup, Policy
from simulator.rollouts.judge import CERTAIN, Judge
from simulator.rollouts.loop import Rollouts, branch
from simulator.rules import MAX_PLAYERS, Rules
from simulator.state import Game
from simulator.view import View, knowledge_of

_LOOK_EVERY = 40  # guesses
_HOPELESS = 2.0  # an option this many standard errors behind the best is dropped


@struct
class Racing(Struct):
    """What the search assumes: that everyone plays one way."""

    policy: Annotated[Policy, POINTER]
    belief: Belief
    judge: Judge
    goes: int  # see `Rollouts`


def racing_for(policy: Policy, judge: Judge, goes: int, rules: Rules, players: int) -> Racing:
    racing, lineup = Racing(judge=judge, goes=goes), Lineup()
    racing.policy = policy
    for seat in lineup.strategies:
        seat.policy = policy
    racing.belief, _ = learn(new_game(rules, players), lineup)
    return racing


@struct
class Evidence(Struct):
    """Each option's win chance less the favourite's, by the network and by rollouts."""

    network_error: float  # how far the network typically is from the truth
    steadying: float  # as if a few rollouts had differed, so that early agreement proves little
    guesses: int
    prior: Annotated[Row[float], CARD_NUMBERS]
    sums: Annotated[Row[float], CARD_NUMBERS]
    squares: Annotated[Row[float], CARD_NUMBERS]

    def estimate(self, option: int) -> tuple[float, float]:
        """The two combined by their precisions, and the variance of that."""
        mean = self.sums[option] / max(1, self.guesses)
        noise = (self.squares[option] - mean * self.sums[option] + self.steadying) / max(
            1, self.guesses
        )
        doubt = self.network_error**2 + (self.prior[option] / 3) ** 2
        precision = 1 / doubt + self.guesses / noise
        return (self.prior[option] / doubt + self.sums[option] / noise) / precision, 1 / precision

    def contenders(self, options: int) -> int:
        """Those of `options` that could still be the best."""
        best, best_variance = self.estimate(self.leader(options))
        for option in members(options):
            value, variance = self.estimate(option)
            behind = best - value > _HOPELESS * math.sqrt(max(variance, best_variance))
            options ^= behind << option
        return options

    def leader(self, options: int) -> int:
        best, most = 0, -2.0
        for option in members(options):
            value = self.estimate(option)[0]
            if value > most:
                best, most = option, value
        return best


@entry
def race(racing: Racing, view: View, evidence: Evidence, favourite: int, rollouts: int) -> int:
    """The best option, after at most about so many rollouts. `evidence` has only its priors."""
    lineup, tried, game, stream = local(Lineup), local(Rollouts), local(Game), local(Stream)
    clear(lineup)
    for seat in range(MAX_PLAYERS):
        lineup.seats[seat].policy = racing.policy
    copy(tried.judge, racing.judge)
    tried.goes = racing.goes
    stream.state = knowledge_of(view).me.coin.bits()
    options = evidence.contenders(knowledge_of(view).legal)
    while popcount(options) > 1 and rollouts > 0:
        played = options | 1 << favourite
        for _ in range(min(_LOOK_EVERY, 1 + rollouts // popcount(played))):
            guess(view, racing.belief, stream, game)
            branch(game, lineup, played, tried)
            for option in members(options):
                gap = (tried.outcomes[option].win - tried.outcomes[favourite].win) / CERTAIN
                evidence.sums[option] += gap
                evidence.squares[option] += gap * gap
            evidence.guesses += 1
            rollouts -= popcount(played)
        options = evidence.contenders(options)
    return evidence.leader(options)
