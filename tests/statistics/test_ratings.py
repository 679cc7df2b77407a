import itertools

import numpy as np
import pytest

from seasim.statistics import ratings

TRUE_ELO = np.array([1650.0, 1500.0, 1350.0])


def chances(players):
    strength = 10 ** (TRUE_ELO / 400)
    return strength[:, None] / (strength[:, None] + (players - 1) * strength)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_elo_recovers_the_ratings_that_made_the_results(players):
    matches = 1e5 * (1 - np.eye(3)) * np.ones((4, 1, 1))
    elo = ratings.Elo(matches * chances(players), matches * (1 - chances(players)), players)
    assert elo.ratings == pytest.approx(TRUE_ELO, abs=0.01)


def test_elo_intervals_cover_the_truth():
    generator, covered = np.random.default_rng(3), []
    matches = np.triu(np.full((3, 3), 40), 1)
    for _ in range(40):
        won = generator.binomial(matches, chances(2), (8, 3, 3)).astype(float)
        elo = ratings.Elo(won, matches - won, 2)
        margins = np.array([elo.margin(weights) for weights in np.eye(3)])
        covered += list(abs(elo.ratings - TRUE_ELO) < margins)
        assert (margins < 50).all()
    assert np.mean(covered) > 0.9


def test_a_clean_sweep_has_a_finite_rating_and_a_wide_interval():
    won = np.array([[[0, 10], [0, 0]]] * 8, dtype=float)
    elo = ratings.Elo(won, np.zeros_like(won), 2)
    assert 1900 < elo.ratings[0] < 2100
    assert elo.margin(np.array([1, 0])) > 200


def test_the_equilibrium_of_a_lopsided_circle():
    edges = np.array([[0, 1, -2], [-1, 0, 3], [2, -3, 0]], dtype=float)
    assert ratings.equilibrium(edges) == pytest.approx([3 / 6, 2 / 6, 1 / 6])


def test_a_strategy_that_beats_all_is_the_whole_equilibrium():
    edges = np.array([[0, -1, 9], [1, 0, 1], [-9, -1, 0]], dtype=float)
    assert ratings.equilibrium(edges).tolist() == [0, 1, 0]


def graph(size, wins):
    beats = np.zeros((size, size), dtype=bool)
    beats[tuple(zip(*wins, strict=True))] = True
    return beats


def test_circles_are_found_in_order_and_once():
    assert ratings.circles(graph(5, [(0, 1), (1, 3), (3, 2), (2, 4), (4, 1)])) == [[1, 3, 2, 4]]
    assert ratings.circles(graph(4, itertools.combinations(range(4), 2))) == []


def test_a_gap_must_be_wider_when_many_were_tried():
    differences = np.resize([1.5, -0.5], 32)
    assert ratings.surely_positive(differences, 1)
    assert not ratings.surely_positive(differences, 100)
    assert not ratings.surely_positive(-differences, 1)


def test_a_few_agreeing_batches_prove_nothing():
    assert not ratings.surely_positive([1, 1, 1], 1)
    assert ratings.surely_positive([1] * 32, 1)
