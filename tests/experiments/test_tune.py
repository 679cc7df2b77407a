import numpy as np
import pytest

import seasim
from seasim.experiments.destination import Destination
from seasim.experiments.evolution import Evolution, Tunable
from strategies.catalog import resolve

TINY = ("--games", 40, "--generations", 2, "--population", 4, "--check-games", 100, "--json")
FORGETFUL = """
from seasim.strategy import Greedy, Play, parameter

class Forgetful(Greedy):
    lapses = parameter(0.8, "how often it lays nothing", 0, 1, step=0.2)

    def lay(self, view):
        return Play.NOTHING if view.random() < self.lapses else view.inherited()
"""


def search(tunables, score, seed=1):
    evolution = Evolution(tunables, 12, seed)
    for _ in range(40):
        evolution.tell([score(**values) for values in evolution.ask()])
    return evolution.centre


def test_the_search_finds_whole_and_fractional_optima_within_limits():
    tunables = [
        Tunable("n", 7, 1, 40, 1, whole=True),
        Tunable("x", 0, -9, 9, 0.25, whole=False),
        Tunable("y", 0, 0, 1, 0.1, whole=False),
    ]
    found = search(tunables, lambda n, x, y: y - (n - 12) ** 2 - (x + 2) ** 2)
    assert found == pytest.approx({"n": 12, "x": -2, "y": 1}, abs=0.05)
    assert search(tunables[:1], lambda n: -n) == {"n": 1}


def test_the_search_leaves_no_trace(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    before = np.random.get_state()[1:3]
    search([Tunable("x", 0, -9, 9, 1, whole=False)], lambda x: 0)
    np.testing.assert_equal(np.random.get_state()[1:3], before)
    assert capsys.readouterr() == ("", "")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("opponents", [["greedy"], []])
def test_tuning_cures_a_strategy_that_forgets_to_lay(opponents, tmp_path):
    start = tmp_path / "forgetful.py"
    start.write_text(FORGETFUL)
    result = seasim.tune(
        start,
        opponents=opponents,
        games=200,
        generations=6,
        population=6,
        check_games=1000,
        save=tmp_path / "new" / "cured.toml",
        seed=1,
    )
    assert result.parameters.tuned[0] < 0.3
    assert result.gain_ci95[0] > 0
    again = seasim.run([result.saved_to, *(opponents or [start])], 1000, seed=result.check_seed)
    assert again.strategies.win_rate[0] == pytest.approx(result.win_rate)


def test_every_parameter_is_tuned_or_accounted_for(cli):
    result = cli("tune", "--opponent", "greedy", *TINY).json
    tuned = [row["name"] for row in result["parameters"]]
    reasons = {row["name"]: row["reason"] for row in result["left_alone"]}
    assert sorted([*tuned, *reasons]) == sorted(resolve("balanced").parameters)
    assert reasons["jellyfish"] == "changed no match"
    assert "draw" in tuned


def test_a_file_is_replaced_only_on_request(cli, tmp_path):
    tune = ("tune", "--parameter", "draw", *TINY)
    mine = tmp_path / "balanced-tuned.toml"
    mine.write_text("mine")
    assert "--overwrite" in cli(*tune, "--save", mine).refusal
    assert cli(*tune).json["saved_to"] == "balanced-tuned-2.toml"
    assert mine.read_text() == "mine"
    result = cli(*tune, "--out", mine, "--overwrite").json
    assert resolve(mine).settings == resolve(result["tuned_strategy"]).settings


def test_a_file_edited_during_the_search_is_kept(tmp_path):
    path, strategy = tmp_path / "mine.toml", resolve("balanced")
    path.write_text("old")
    destination = Destination.checked(path, strategy, overwrite=True)
    path.write_text("edited")
    assert destination.write(strategy, "").endswith("mine-2.toml")
    assert path.read_text() == "edited"
