import pytest

import seasim
from seasim.advice.judging.budget import fraction_of
from seasim.reading.inputs import lineup_of, without_search

SMALL = ["--games", 2, "--target", 5, "--seed", 1, "--json", "--no-report"]


@pytest.mark.parametrize("command", ["run", "declarations", "tournament", "compare"])
@pytest.mark.parametrize(
    "words",
    [
        "--strategy greedy random --expansion salt pepper",
        "--expansion salt Pepper greedy random",
        "greedy --expansion=salt,pepper --strategy random",
    ],
)
def test_strategies_and_expansions_are_named_alike_everywhere(cli, command, words):
    data = cli(command, *words.split(), *SMALL).json
    assert {row["name"] for row in data["strategies"]} == {"greedy", "random"}
    assert data["rules"]["expansions"] == ["salt", "pepper"]


def test_cards_may_follow_an_expansion(cli):
    assert cli("score", "--expansion", "salt", 3, "octopus", "--json").json["points"] == 6


@pytest.mark.parametrize("typed", ["0.5%", "0.5", 0.5, "0.005", 0.005])
def test_advice_reads_a_precision_as_a_run_does_or_in_points(typed):
    assert fraction_of(typed) == 0.005


def test_a_champion_does_not_search_where_options_are_valued(caplog):
    quick = without_search(lineup_of(["champion", "greedy", "champion:rollouts=0"]))
    assert [one.spec for one in quick] == ["champion:rollouts=0", "greedy", "champion:rollouts=0"]
    assert caplog.text.count("in place of champion") == 1


def test_advice_against_a_champion_states_the_stand_in(rough_beliefs):
    advice = seasim.advise(points=9, players=2, opponent="champion", samples=50)
    assert list(advice.strategies["name"]) == ["master", "champion:rollouts=0"]
