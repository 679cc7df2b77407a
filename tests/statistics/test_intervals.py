import math
from functools import partial

import numpy as np
import pytest
from scipy.special import stdtrit
from scipy.stats import binomtest

from reports.results.estimate import Estimate
from seasim.statistics.intervals import bounded_mean, proportion, ratio, t95

TRIALS = 2000


def coverage(estimates, truth):
    return np.mean([estimate.low <= truth <= estimate.high for estimate in estimates])


@pytest.mark.parametrize(("wins", "size"), [(0, 1), (1, 1), (0, 9), (3, 10), (500, 1000)])
def test_for_wins_and_losses_a_bounded_mean_is_wilsons_interval(wins, size):
    share, wilson = wins / size, binomtest(wins, size).proportion_ci(method="wilson")
    assert bounded_mean(share, share * (1 - share), size)[1:] == pytest.approx(wilson)


@pytest.mark.parametrize("chances", [(0.1, 0.7, 0.2), (0.02, 0.96, 0.02), (0.01, 0.09, 0.9)])
@pytest.mark.parametrize("deals", [1, 2, 5, 30, 2000])
def test_win_rates_are_covered_however_few_the_deals(chances, deals):
    shares = np.array([0, 0.5, 1])
    seen = np.random.default_rng(1).multinomial(deals, chances, TRIALS) / deals
    means = seen @ shares
    estimates = map(
        partial(bounded_mean, step=0.5), means, seen @ shares**2 - means**2, [deals] * TRIALS
    )
    covered = coverage(estimates, shares @ chances)
    assert covered > 0.935
    assert deals < 2000 or covered < 0.97


def test_deals_that_all_agree_still_leave_doubt_which_shrinks():
    few, many = bounded_mean(0.5, 0, 5), bounded_mean(0.5, 0, 5000)
    assert few.low < 0.3 < 0.499 < many.low < 0.5 < many.high


@pytest.mark.parametrize("batches", [5, 32])
def test_ratios_are_covered_95_times_in_100(batches):
    chance = np.random.default_rng(2)
    rounds = chance.poisson(60, (TRIALS, batches))
    assert 0.93 < coverage(map(ratio, chance.poisson(12 * rounds), rounds), 12) < 0.97


@pytest.mark.parametrize("truth", [0.5, 0.97])
def test_proportions_are_covered_though_each_trial_is_counted_twice(truth):
    chance = np.random.default_rng(3)
    bets = chance.poisson(20, (TRIALS, 32))
    assert (
        0.93 < coverage(map(proportion, 2 * chance.binomial(bets, truth), 2 * bets), truth) < 0.97
    )


def test_a_few_batches_that_agree_give_no_interval():
    assert math.isnan(ratio([6], [1]).low)
    assert math.isnan(ratio([6, 12], [1, 2]).low)


def test_a_proportion_of_nothing_but_copies_counts_them_once():
    assert proportion([2, 2], [2, 2], repeats=2) == bounded_mean(1, 0, 2)


def test_the_unknown_is_null_in_json_and_reads_back():
    fields = proportion([0], [0]).fields("won")
    assert fields == {"won": None, "won_ci95": None}
    assert math.isnan(Estimate.of(fields, "won").value)


def test_the_tabled_quantiles_are_those_of_scipy():
    degrees = range(1, 40)
    assert [*map(t95, degrees)] == pytest.approx(stdtrit(degrees, 0.975), rel=1e-9)
