import json
import shlex

import pandas as pd
import pytest

import seasim
from seasim.running.jobs import Matches

PAIR = ("--strategy", "greedy:call=last-chance", "greedy")


def untimed(data):
    return {key: value for key, value in data.items() if key != "timing"}


@pytest.mark.parametrize(
    ("lineup", "published"),
    [
        (["greedy"] * 2, {"rounds_per_game": 6.676, "starter_win_rate": 0.545}),
        (["greedy"] * 4, {"turns_per_round": 21.289, "starter_win_rate": 0.276}),
        (["greedy:call=last-chance"] * 2, {"turns_per_round": 13.33, "bets_won_per_bet": 0.89}),
    ],
)
def test_greedy_gives_the_reference_figures(lineup, published):
    data = seasim.run(lineup, "20k", seed=1, declarations=False).to_dict()
    for key, figure in published.items():
        low, high = data[f"{key}_ci95"]
        assert abs(data[key] - figure) < high - low < 0.12 * figure


def test_the_result_is_the_same_on_any_threads_and_from_python(cli):
    words = ("run", *PAIR, "balanced", "--games", "1k", "--expansion", "pepper", "--seed", 4)
    one, three = (untimed(cli(*words, "--json", "--threads", n).json) for n in (1, 3))
    result = seasim.run([*PAIR[1:], "balanced"], 1e3, rules=seasim.Rules("pepper"), seed=4)
    assert one == three == untimed(result.to_dict())
    assert one["games"] == 1002
    assert len(one["events"]) == 12
    assert isinstance(result.strategies, pd.DataFrame)
    assert list(result.strategies.win_rate) == [row["win_rate"] for row in one["strategies"]]


def test_a_chosen_seed_is_stated_in_a_command_that_repeats_the_run(cli):
    first = cli("run", *PAIR, "--games", 50, "--rules", "bga", "--no-declarations", "--json").json
    assert untimed(cli(*shlex.split(first["command"])[1:], "--json").json) == untimed(first)
    assert first["declarations"] == []


def test_the_summary_tells_who_wins_and_how(cli):
    out = cli("run", *PAIR, "--games", "20k", "--seed", 1, "--no-report").out
    for words in (
        "greedy:call=last-chance beats greedy, winning 7",
        "outscores greedy",
        "points, call LAST CHANCE",
        "LAST CHANCE gains",
        "seed 1",
    ):
        assert words in " ".join(out.split())
    assert len(out.splitlines()) < 36


@pytest.mark.parametrize("games", [1, 10, 2000])
def test_twins_are_too_close_to_call_but_never_known_exactly(cli, games):
    words = ("--strategy", "greedy", "--strategy", "greedy", "--games", games, "--seed", 1)
    outcome = cli("run", *words, "--json")
    data = json.loads(outcome.out, parse_constant=pytest.fail)
    assert data["winner"] is None
    assert "too close to call" in data["verdict"]
    assert [row["name"] for row in data["strategies"]] == ["greedy #1", "greedy #2"]
    assert all(
        row["ci95"][0] < row["win_rate"] == 0.5 < row["ci95"][1] for row in data["strategies"]
    )


def test_matches_in_which_nobody_calls_are_reported_as_unfinished(cli):
    words = ("run", "--strategy", *["balanced:call_at=40"] * 4, "--games", 40, "--seed", 1)
    data = cli(*words, "--json").json
    wins = sum(row["wins"] for row in data["strategies"])
    assert data["unfinished"] == 40 - wins > 0
    assert data["bets_won_per_bet"] is None
    assert f"{data['unfinished']} of 40 matches reached the limit" in cli(*words, "--no-report").out


@pytest.mark.parametrize(
    ("words", "fix"),
    [
        (("--strategy", "greedy"), "2 to 4 players"),
        (("--strategy", *["greedy"] * 5), "2 to 4 players"),
        (("--strategy", "cautios", "greedy"), "did you mean 'cautious'"),
        (("--strategy", "cautious:call_a=9", "greedy"), "did you mean 'call_at'"),
        *(((*PAIR, "--games", n), "whole number") for n in (0, -5, 2.5, "1e30", "many")),
        ((*PAIR, "--seed", -1), "seed must be"),
        ((*PAIR, "--threads", 0), "threads"),
        ((*PAIR, "--out", "file/inside"), "choose another --out"),
        ((), "--strategy"),
    ],
)
def test_bad_input_is_refused_before_any_simulating(cli, tmp_path, monkeypatch, words, fix):
    (tmp_path / "file").touch()
    monkeypatch.setattr(Matches, "play", lambda *_: pytest.fail("it simulated"))
    assert fix in cli("run", *words).refusal
    assert [path.name for path in tmp_path.iterdir()] == ["file"]
