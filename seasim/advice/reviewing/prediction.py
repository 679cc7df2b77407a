"""From a player's losses to how often such play would beat the master.

In a match against the master, what each choice loses to the master's own adds up, on average, to
how far the player falls below an even share. Against others the match stays close for more or less
long, so losses are first divided by what was at stake.
"""

from statistics import NormalDist

from reports.results.estimate import Estimate
from simulator.moves import Phase
from simulator.play import view_of
from simulator.rules import Rules
from simulator.state import Game
from simulator.view import View
from strategies.master.evaluator import stake, win_chance
from strategies.master.network import ONE
from strategies.master.shipped import evaluator_for


def stake_in(game: Game, rules: Rules) -> float:
    """How much the go matters, where one at the start of a match counts 1.

    Only its take counts for it. Otherwise a player who lays many duos would seem to lose less.
    """
    if game.match.phase != Phase.TAKE:
        return 0
    evaluator = evaluator_for(rules, game.match.setup.players)
    return stake(game.match, win_chance(evaluator, view_of(game, View())) / ONE)


def win_rate(shortfall: Estimate, steepness: float) -> Estimate:
    """`shortfall` is for each unit of stake. Luck is about normal, so this follows that curve."""
    ends = shortfall.value, shortfall.high, shortfall.low
    return Estimate(*(NormalDist().cdf(-steepness * end) for end in ends))
