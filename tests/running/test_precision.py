import shlex

import pytest

import seasim
from seasim.running.precision import parse_precision

PAIR = ["greedy", "greedy:call=last-chance"]


@pytest.mark.parametrize("given", ["0.1%", " 0.1 % ", "±0.1%", "0.001", 0.001, "1e-3"])
def test_a_precision_is_a_percentage_or_a_fraction(given):
    assert parse_precision(given) == 0.001


@pytest.mark.parametrize("given", ["0", "-1%", "nan", "inf", "tight", "50%", "1e-9", "", True])
def test_an_impossible_precision_is_refused(given):
    with pytest.raises(seasim.SeasimError, match="precision must be"):
        parse_precision(given)


def test_a_bare_number_that_may_be_a_percentage_is_refused():
    with pytest.raises(seasim.SeasimError, match=r"write it as 0\.5%"):
        parse_precision("0.5")


def test_it_plays_until_the_intervals_are_that_tight_and_little_longer():
    result = seasim.run([*PAIR, "random"], precision="0.6%", seed=1, declarations=False)
    assert 0.0055 < max(high - low for low, high in result.strategies.ci95) / 2 <= 0.006
    assert result.precision_reached


def test_its_command_repeats_it_on_any_threads(cli, figures):
    result = seasim.run(PAIR, precision=0.007, threads=1)
    again = cli(*shlex.split(result.command)[1:], "--threads", 3, "--json")
    assert figures(again.json) == figures(result)


def test_games_is_a_limit_and_falling_short_is_said(cli):
    words = ("run", "--strategy", *PAIR, "--precision", "0.01%", "--games", 3000, "--json")
    outcome = cli(*words)
    assert (outcome.json["games"], outcome.json["precision_reached"]) == (3000, False)
    assert "before the precision" in outcome.err
