"""Whether one network beats another, by a sequential test."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from seasim.statistics import sequential
from seasim.training.master import policy_of
from simulator.engine import new_game
from simulator.play import Lineup
from simulator.rules import Rules
from simulator.tally import WIN, Tally, play_deals
from strategies.master.network import Evaluator

_ALPHA, _DEALS_IN_A_BATCH = 0.05, 32


class Verdict(NamedTuple):
    matches: int
    gain: float  # the challenger's share of the wins, less an even one
    low: float
    high: float


def duel(
    challenger: Evaluator,
    holder: Evaluator,
    games: Sequence[tuple[int, Rules]],
    seed: int,
    most_matches: int,
) -> Verdict:
    """The challenger sits at tables of the holder, until the interval leaves out a gain of 0."""
    lineup, matches = Lineup(), 0
    gains: list[float] = []
    lineup.policies = policy_of(challenger), policy_of(holder)
    for place, seat in enumerate(lineup.strategies):
        seat.policy = lineup.policies[place > 0]
    while True:
        for players, rules in games:
            tally, first = Tally(), len(gains)
            play_deals(
                new_game(rules, players), lineup, tally, seed, first, first + _DEALS_IN_A_BATCH
            )
            gains += [(batch.wins[0] / WIN - 1) / players for batch in tally.batches]
            matches += players * _DEALS_IN_A_BATCH
        results = sequential.Results(len(gains), sum(gains), float(np.square(gains).sum()), 0.75)
        low, high = (end - 0.5 for end in sequential.interval(results, _ALPHA))
        if low > 0 or high < 0 or matches >= most_matches:
            return Verdict(matches, results.mean - 0.5, low, high)
