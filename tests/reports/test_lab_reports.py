"""The lab's findings follow from its data: opposite data gives opposite words."""

import numpy as np
import pytest

from reports.drawing.output import write_document
from reports.kinds import document_for
from seasim.experiments.tournament import standings
from seasim.reading.inputs import conditions
from simulator.rules import Rules

NAMES = ["rock", "$cissors$", "papér <b>"]
CONDITIONS = conditions(Rules(), players=2, seed=1)


def words(data):
    return " ".join(document_for(data).findings)


def tournament(first_second, second_third, third_first):
    chances = np.array([[0, first_second, 1 - third_first], [0, 0, second_third], [0, 0, 0]])
    matches = np.triu(np.full((3, 3), 200), 1)
    won = np.random.default_rng(2).binomial(matches, chances, (32, 3, 3)).astype(float)
    found = standings(NAMES, won, matches - won, np.full(32, 200.0), CONDITIONS)
    return {"kind": "tournament", **found.to_json()}


def test_a_tournament_names_whoever_won_it():
    assert words(tournament(0.6, 0.6, 0.3)).startswith("rock rates highest")
    assert "to play rock always." in words(tournament(0.6, 0.6, 0.3))
    assert "papér <b> surely beats every other" in words(tournament(0.4, 0.4, 0.7))


def test_a_circle_is_named_in_its_direction():
    assert "rock beats $cissors$, which beats papér <b>, which beats rock" in words(
        tournament(0.7, 0.6, 0.6)
    )
    data = tournament(0.4, 0.4, 0.3)
    assert "rock beats papér <b>, which beats $cissors$, which beats rock" in words(data)
    assert "the equilibrium is a mix" in words(data)
    assert "it loses to $cissors$" in words(data)


def test_no_circle_or_leader_is_named_on_luck():
    found = words(tournament(0.505, 0.505, 0.505))
    assert "circle" not in found
    assert "too close to separate" in found
    assert "No strategy surely beats another" in found


def comparison(verdict):
    return {
        "kind": "compare",
        **CONDITIONS,
        "winner": None,
        "outcome": verdict,
        "games": 32,
        "most_games": 32,
        "unfinished": 0,
        "margin": 0.01,
        "alpha": 0.05,
        "strategies": [{"name": name, "win_rate": 0.5, "ci95": [0, 1]} for name in NAMES[:2]],
        "looks": [{"games": 32, "win_rate": 0.5, "interval": [0, 1]}],
    }


@pytest.mark.parametrize(
    ("verdict", "expected"),
    [
        ("first", "rock is stronger than $cissors$"),
        ("second", "$cissors$ is stronger than rock"),
        ("equal", "equally strong: each wins between 49% and 51%"),
        ("undecided", "Undecided"),
    ],
)
def test_a_comparison_says_its_verdict(verdict, expected):
    assert expected in words(comparison(verdict))


def checked(gain):
    figures = {
        "win_rate": 0.5 + gain,
        "ci95": [0.49 + gain, 0.51 + gain],
        "start_win_rate": 0.5,
        "start_win_rate_ci95": [0.49, 0.51],
        "gain": gain,
        "gain_ci95": [gain - 0.01, gain + 0.01],
    }
    opponents = [{"name": NAMES[1], **figures}]
    common = {**CONDITIONS, "strategy": "rock", "games": 100, "check_seed": 1}
    return {**common, **figures, "opponents": opponents}


def sweep(rates, gain=0.05):
    points = [
        {"x": x, "win_rate": rate, "behind_best": None, "surely_worse": rate < max(rates) - 0.02}
        for x, rate in enumerate(rates)
    ]
    return checked(gain) | {
        "kind": "sweep",
        "parameters": [{"name": "x", "start": 0, "values": list(range(len(rates)))}],
        "points": points,
        "games_per_point": 10,
        "best": {"x": rates.index(max(rates))},
        "best_strategy": "rock:x=1",
    }


def test_a_sweep_says_where_the_best_is():
    rising, peaked = words(sweep([0.4, 0.59, 0.6])), words(sweep([0.4, 0.6, 0.5]))
    assert "x=2 is better" in rising
    assert "cannot be separated from x=1" in rising
    assert "at an end" in rising
    assert "x=1 is better" in peaked
    assert "Every other setting is surely worse" in peaked
    assert "at an end" not in peaked
    assert "Nothing tried did better" in words(sweep([0.6, 0.5, 0.4]))


def tuning(gain):
    return checked(gain) | {
        "kind": "tune",
        "saved_to": None,
        "tuned_strategy": "rock:x=2.5",
        "self_play": False,
        "population": 4,
        "games_per_candidate": 10,
        "parameters": [{"name": "x", "start": 1.0, "tuned": 2.5, "step": 0.5}],
        "left_alone": [{"name": "y", "value": 1, "reason": "has no step"}],
        "generations": [{"generation": 1, "win_rate": 0.5, "ci95": None}],
    }


@pytest.mark.parametrize(
    ("gain", "expected"), [(0.05, "is better"), (-0.05, "is worse"), (0.005, "is not clearly")]
)
def test_the_fresh_deals_have_the_last_word(gain, expected):
    assert expected in document_for(tuning(gain)).findings[0]
    assert expected in document_for(sweep([0.4, 0.6], gain)).findings[0]


def test_a_tuning_says_what_it_changed_and_left():
    assert "x from 1 to 2.5" in words(tuning(0))
    assert "no step: y." in words(tuning(0))


def test_every_chart_is_drawn_with_names_as_they_are(tmp_path):
    charts = {"win_matrix": tournament(0.7, 0.6, 0.6), "evidence": comparison("equal")}
    for name, data in (charts | {"progress": tuning(0)}).items():
        write_document(document_for(data), tmp_path / name)
        assert "$cissors$" in (tmp_path / name / "charts" / f"{name}.svg").read_text()
