"""No count can overflow below the limit on --games."""

import pytest

from seasim.reading.inputs import MAX_GAMES, conditions, deals_for, lineup_of
from seasim.running.jobs import Matches, Stop
from seasim.statistics.run import summarise
from simulator.rules import MAX_CALL_POINTS, MAX_PLAYERS, MAX_TARGET, Rules
from simulator.variant import MAX_CARDS

# The turns are the fastest count: each takes a card for good, in every round of the longest match.
# Points grow more slowly, since a match ends in the round in which a total reaches the target.
MOST_PER_MATCH = Rules(target=MAX_TARGET).max_rounds(MAX_PLAYERS) * MAX_CARDS


def test_the_most_that_the_most_matches_can_count_fits_in_64_bits():
    assert MOST_PER_MATCH * (MAX_GAMES + MAX_PLAYERS) < 2**63


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("call_points", [1, 7, MAX_CALL_POINTS])
@pytest.mark.parametrize("name", ["random", "greedy:call=last-chance"])
def test_no_count_grows_faster_even_in_the_last_deals(name, call_points, players):
    rules = Rules(["salt", "pepper"], target=MAX_TARGET, call_points=call_points)
    job, last = (
        Matches(lineup_of([name] * players), rules, 2**63 - 1),
        deals_for(MAX_GAMES, players),
    )
    for deal in range(last - 3, last):
        counts = job.play(deal, deal + 1, Stop())
        assert counts["matches"].sum() == players
        assert counts["goes"].sum() <= counts["rounds"].sum() * MAX_CARDS
        assert all(0 <= count.sum() <= MOST_PER_MATCH * players for count in counts.values())


def test_the_figures_of_the_most_matches_are_still_right():
    names, games = ["greedy", "greedy:call=last-chance"], 1000
    counts = Matches(lineup_of(names), Rules(), 1).play(0, games // 2, Stop())
    few = summarise(counts, names, conditions(Rules(), 2, 1)).to_json()
    most = summarise(
        {k: v * (MAX_GAMES // games) for k, v in counts.items()}, names, conditions(Rules(), 2, 1)
    ).to_json()
    assert most["games"] == MAX_GAMES
    for key in ("rounds_per_game", "turns_per_round", "starter_win_rate", "bets_won_per_bet"):
        assert most[key] == pytest.approx(few[key])
    low, high = most["strategies"][0]["ci95"]
    assert low < few["strategies"][0]["win_rate"] < high < low + 1e-5
