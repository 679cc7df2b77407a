import shlex

import pytest

import seasim

PAIR = ["aggressive", "cautious"]


@pytest.mark.parametrize(
    ("typed", "rule", "values"),
    [
        ("call_points=5,9", "call_points", [5, 9]),
        ("rules.target=10:20:10", "target", [10, 20]),
        ("White-Is-Colour", "white_is_colour", [False, True]),
        ("edition", "edition", ["rulebook", "bga"]),
    ],
)
def test_each_point_is_the_run_under_its_rule(typed, rule, values):
    swept = seasim.sweep(PAIR[0], typed, opponents=PAIR[1], games=400, seed=3).to_dict()
    assert [point[rule] for point in swept["points"]] == values
    for point in swept["points"]:
        rules = seasim.Rules(**{rule: point[rule]})
        run = seasim.run(PAIR, 400, rules=rules, seed=3, declarations=False).to_dict()
        assert point["win_rate"] == pytest.approx(run["strategies"][0]["win_rate"])
        assert point["turns_per_round"] == run["turns_per_round"]


def test_alone_it_tells_how_the_game_changes_and_against_others_whom_it_helps():
    alone = seasim.sweep("greedy", "call_points=5,9", games=2000, seed=1).verdict
    assert "raises goes in a round" in alone and "wins" not in alone
    rising = seasim.sweep("balanced", "target=5,80", opponents="greedy", games=2000, seed=1)
    falling = seasim.sweep("greedy", "target=5,80", opponents="balanced", games=2000, seed=1)
    assert "helps balanced" in rising.verdict and "hurts greedy" in falling.verdict


def test_with_a_parameter_each_rule_has_its_best_and_the_command_repeats_it(cli):
    data = cli(
        "sweep", "call_points=5,9", "call_at=5,20", "--games", 2000, "--out", "a", "--json"
    ).json
    best = [(point["call_points"], point["call_at"]) for point in data["points"] if point["best"]]
    assert best == [(5, 5), (9, 5)]
    assert [point["surely_worse"] for point in data["points"]] == [False, True] * 2
    assert cli(*shlex.split(data["command"])[1:], "--json").json["points"] == data["points"]
    assert cli("resume", "a", "--games", 2200, "--json").json["games_per_point"] == 2200


@pytest.mark.parametrize(
    ("words", "fix"),
    [
        (["call_points=0:9"], "from 1 to 30"),
        (["call_point=5:9"], "did you mean 'call_points'"),
        (["call_points=5:9", "target=10,20"], "one house rule at a time"),
        (["call_points=5:9", "--check-games", 10], "leave out --check-games"),
    ],
)
def test_mistakes_are_named(cli, words, fix):
    assert fix in cli("sweep", *words).refusal
