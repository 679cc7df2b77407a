"""The champion: the expert, checking its close decisions by search."""

import math
from functools import lru_cache
from typing import Annotated, Any

from simulator.cards import CARD_NUMBERS
from simulator.chance import Stream
from simulator.engine import new_game
from simulator.inference.belief import Belief
from simulator.inference.equity import Equity
from simulator.inference.guess import guess
from simulator.inference.learning import learn
from simulator.inference.rollouts import CERTAIN, Branches, branch
from simulator.native import (
    POINTER,
    Row,
    Struct,
    clear,
    entry,
    kernel,
    local,
    members,
    popcount,
    struct,
)
from simulator.play import Lineup, Policy
from simulator.rules import MAX_PLAYERS, Rules
from simulator.state import Game
from simulator.view import View, knowledge_of
from strategies.expert.network import SCORE_PER_WIN, Scores
from strategies.expert.player import Expert
from strategies.expert.shipped import equity_for
from strategies.parameters import parameter
from strategies.policies import build_policy

_NETWORK_ERROR = 0.007  # in win chance: how far the network typically is from the truth
_LOOK_EVERY = 40  # guesses
_HOPELESS = 2.0  # an option this many standard errors behind the best is dropped
_STEADYING = 4 * 0.1**2  # as if a few rollouts had differed, so that early agreement proves little


@struct
class Model(Struct):
    """What the search assumes: that everyone is an expert."""

    policy: Annotated[Policy, POINTER]
    equity: Annotated[Equity, POINTER]
    belief: Belief


@struct
class _Evidence(Struct):
    """Each option's win chance less the favourite's, by the network and by rollouts."""

    guesses: int
    prior: Annotated[Row[float], CARD_NUMBERS]
    sums: Annotated[Row[float], CARD_NUMBERS]
    squares: Annotated[Row[float], CARD_NUMBERS]

    def estimate(self, option: int) -> tuple[float, float]:
        """The two combined by their precisions, and the variance of that."""
        mean = self.sums[option] / max(1, self.guesses)
        noise = (self.squares[option] - mean * self.sums[option] + _STEADYING) / max(
            1, self.guesses
        )
        doubt = _NETWORK_ERROR**2 + (self.prior[option] / 3) ** 2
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


@kernel
def _seat_experts(model: Model, lineup: Lineup, branches: Branches) -> None:
    clear(lineup)
    for seat in range(MAX_PLAYERS):
        lineup.seats[seat].policy = model.policy
    branches.use_equity, branches.equity = True, model.equity


@entry
def search(model: Model, view: View, scores: Scores, favourite: int, rollouts: int) -> int:
    """Race the options over guesses at the hidden cards, and return the best."""
    lineup, branches, game = local(Lineup), local(Branches), local(Game)
    evidence, stream = local(_Evidence), local(Stream)
    _seat_experts(model, lineup, branches)
    clear(evidence)
    stream.state = knowledge_of(view).me.coin.bits()
    for option in view.options:
        evidence.prior[option] = (scores.of[option] - scores.of[favourite]) / SCORE_PER_WIN
    options = evidence.contenders(knowledge_of(view).legal)
    while popcount(options) > 1 and rollouts > 0:
        played = options | 1 << favourite
        for _ in range(min(_LOOK_EVERY, 1 + rollouts // popcount(played))):
            guess(view, model.belief, stream, game)
            branch(game, lineup, played, branches)
            for option in members(options):
                gap = (branches.outcomes[option].win - branches.outcomes[favourite].win) / CERTAIN
                evidence.sums[option] += gap
                evidence.squares[option] += gap * gap
            evidence.guesses += 1
            rollouts -= popcount(played)
        options = evidence.contenders(options)
    return evidence.leader(options)


@lru_cache(maxsize=16)
def _model(rules: Rules, players: int) -> Model:
    model, lineup = Model(), Lineup()
    model.policy = build_policy(Expert, {}, rules, players)
    model.equity = equity_for(rules, players)
    for seat in lineup.strategies:
        seat.policy = model.policy
    model.belief, _ = learn(new_game(rules, players), lineup)
    return model


class Champion(Expert):
    """The expert with search: it plays options out over likely hidden cards. Strong but slow."""

    rollouts = parameter(6000, "the most rounds that it plays out for one decision", 0, 10**6)

    model: Annotated[Model, POINTER]

    @classmethod
    def prepare(cls, settings: Any, rules: Rules, players: int) -> None:
        super().prepare(settings, rules, players)
        settings.model = _model(rules, players)

    def best(self, view: View) -> int:
        scores = local(Scores)
        favourite = self.favourite(view, scores)
        return search(self.model, view, scores, favourite, self.rollouts)
