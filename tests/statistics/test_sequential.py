from collections import Counter

import numpy as np
import pytest

from seasim.statistics import sequential
from seasim.statistics.sequential import Results


def verdicts(chances, trials, margin=0.03, most=20_000):
    """Deals are lost, split or won with these chances."""
    generator, found = np.random.default_rng(1), Counter()
    for _ in range(trials):
        counts = np.zeros(3, dtype=int)
        for deals in sequential.looks(most):
            counts += generator.multinomial(deals - counts.sum(), chances)
            lost, _, won = counts
            results = Results(deals, (won - lost) / 2, (won + lost) / 4)
            verdict = sequential.outcome(sequential.interval(results, 0.2), margin)
            if verdict != sequential.UNDECIDED:
                break
        found[verdict] += 1
    return found


@pytest.mark.parametrize("chances", [(0.25, 0.5, 0.25), (0.01, 0.98, 0.01)])
def test_equals_seldom_get_a_winner_however_often_it_looks(chances):
    found = verdicts(chances, 150)
    assert found["first"] + found["second"] <= 0.2 * 150
    assert found["undecided"] == 0


def test_a_gap_as_wide_as_the_margin_is_seldom_called_equal():
    found = verdicts((0.22, 0.5, 0.28), 100)
    assert found["first"] >= 90


def test_the_opposite_gap_names_the_other_winner():
    assert verdicts((0.4, 0.5, 0.1), 20) == {"second": 20}


def test_a_run_of_split_deals_does_not_prove_equality_at_once():
    low, high = sequential.interval(Results(100, 0, 0), 0.05)
    assert low < 0.45 < 0.55 < high
    assert sequential.outcome(sequential.interval(Results(5000, 0, 0), 0.05), 0.01) == "equal"


def test_the_interval_costs_less_than_twice_a_fixed_one():
    low, high = sequential.interval(Results(40_000, 0, 5000), 0.05)
    fixed = 1.96 * (0.125 / 40_000) ** 0.5
    assert 1.5 * fixed < (high - low) / 2 < 2 * fixed


def test_one_deal_says_nothing():
    assert sequential.interval(Results(1, 0.5, 0.25), 0.05) == (0, 1)


def test_looks_grow_until_the_cap():
    assert sequential.looks(3) == [3]
    assert sequential.looks(30) == [16, 20, 24, 29, 30]
