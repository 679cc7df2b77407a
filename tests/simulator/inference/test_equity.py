from itertools import pairwise, product

import numpy as np
import pytest

from scripts.fit_equity import fitted
from seasim.running.jobs import set_table
from simulator.engine import new_game
from simulator.events import NO_EVENT, Event
from simulator.moves import Phase
from simulator.play import play_round, seat_match
from simulator.rollouts.equity import first_guess
from simulator.rules import MIXES, Rules
from simulator.tally import WIN, win_share
from strategies.catalog import resolve
from strategies.expert.shipped import equity_for

PEPPER = Rules("pepper")


def after_a_round(rules, totals, event=NO_EVENT, held=()):
    match = new_game(rules, len(totals)).match
    match.phase, match.event = Phase.ROUND_OVER, event
    match.totals[: len(totals)], match.held[: len(held)] = totals, held
    return match


def errors(equity, strategies, rules, matches):
    """For each fresh match, the result of the favourite after two rounds, less its chance."""
    game, lineup = set_table([resolve(name) for name in strategies], rules)
    misses = []
    for deal in range(matches):
        seat_match(game, lineup, 77, deal * len(strategies))
        if play_round(game, lineup) == play_round(game, lineup) == Phase.ROUND_OVER:
            chance, seat = max((equity.chance(game.match, s), s) for s in range(len(strategies)))
            while play_round(game, lineup) != Phase.MATCH_OVER:
                pass
            misses.append(win_share(game, seat) / WIN - chance)
    return np.array(misses)


def drifts(tables, players, rules):
    """A true chance is, on average, the chance a round later. For each table, this is how far it
    then moves in the direction in which the two tables disagree, in standard errors."""
    game, lineup = set_table([resolve("expert")] * players, rules)
    steps = []
    for deal in range(800):
        seat_match(game, lineup, 77, deal * players)
        seat, chances = deal % players, []
        while play_round(game, lineup) != Phase.MATCH_OVER:
            chances.append([table.chance(game.match, seat) for table in tables])
        steps += pairwise([*chances, [win_share(game, seat) / WIN] * 2])
    before, after = np.array(steps).transpose(1, 2, 0)
    moves = (after - before) * (before[0] - before[1])
    return moves.mean(1) / moves.std(1) * len(steps) ** 0.5


@pytest.mark.parametrize(("players", "rules"), list(product((2, 3, 4), MIXES)))
def test_each_shipped_table_is_right_where_an_untrained_one_is_wrong(players, rules):
    shipped, untrained = drifts([equity_for(rules, players), first_guess()], players, rules)
    assert abs(shipped) < 3.3 < untrained


def test_fitting_is_repeatable_and_corrects_the_first_guess():
    pair = ["greedy", "greedy"]
    table = fitted(pair, PEPPER, 60_000)
    assert bytes(table) == bytes(fitted(pair, PEPPER, 60_000))
    after, before = (errors(equity, pair, PEPPER, 4000) for equity in (table, first_guess()))
    assert (after**2).mean() < (before**2).mean()


def test_an_event_counts_for_the_seat_that_is_about_to_hold_it():
    def trailer(totals, event, held=()):
        return equity_for(PEPPER, 2).chance(after_a_round(PEPPER, totals, event, held), 0)

    usual = trailer([18, 22], NO_EVENT)
    assert trailer([18, 22], Event.DOLPHINS) > usual < trailer([18, 22], Event.TORNADO)
    assert trailer([18, 22], Event.CORAL_REEF, [1 << Event.DOLPHINS]) == trailer(
        [18, 22], Event.DOLPHINS
    )
    assert trailer([20, 20], Event.DOLPHINS) == trailer([20, 20], Event.TORNADO)
