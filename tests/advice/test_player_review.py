import json
import re
import shlex
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pytest

import seasim
from reports.advice.player_review import document, findings
from reports.results.estimate import Estimate
from reports.results.review import MatchReview
from seasim.advice.reviewing.summary import Summary
from seasim.cli.terminal import show

QUICK = ["--me", "greedy", "--opponent", "greedy", "--samples", 32, "--threads", 1]


def spurned_stop(names, top="mermaid:white"):
    """Seat 0 could win with STOP, and plays on."""
    moves = ["0 take left sailor:pink", "0 end", "1 draw crab:black sailor:orange left", "1 end"]
    moves += ["0 take left sailor:orange", "0 end", "1 take right crab:yellow", "1 end"]
    moves += [f"0 draw captain:light-orange {top} left", "0 end"]
    header = {"format": 1, "players": 2, "rules": "rulebook", "expansions": [], "first": 0}
    rounds = [{"piles": ["sailor:pink", "crab:yellow"], "moves": moves}]
    return header | {"house_rules": {"target": 11}, "names": names, "rounds": rounds}


def add(*records):
    with open("games.jsonl", "a") as file:
        file.writelines(f"{json.dumps(record)}\n" for record in records)


@pytest.fixture(autouse=True)
def own_store(monkeypatch, tmp_path):
    monkeypatch.setattr("seasim.advice.reviewing.stored.folder", lambda: tmp_path / "reviews")


def all_games(cli, *words):
    return cli("review", "games.jsonl", "--all-games", *QUICK, *words)


def test_a_players_matches_add_up_to_those_reviewed_one_by_one(cli):
    add(spurned_stop(["Ann", "Bob"]), spurned_stop(["Bob", "Eve"]), spurned_stop(["Eve", "Ann"]))
    add(spurned_stop(["Ann", "Bob"], top="sailor:pink"))
    data = all_games(cli, "--player", "ann", "--json").json
    assert [(match["game"], match["seat"]) for match in data["matches"]] == [(1, 0), (3, 1)]
    assert data["player"] == "Ann"
    assert [left["game"] for left in data["skipped"]] == [2, 4]
    single = ["review", "games.jsonl", *QUICK, "--player", "Ann", "--seed", 1, "--json", "--game"]
    rows = [row for game in (1, 3) for row in cli(*single, game).json["decisions"]]
    assert data["decision_count"] == len(rows) == sum(kind["decisions"] for kind in data["by_kind"])
    assert data["error_rate"] == pytest.approx(np.mean([row["gap"] for row in rows]))
    assert sum(kind["loss_per_match"] for kind in data["by_kind"]) == pytest.approx(
        data["error_rate"] * len(rows) / 2
    )


def test_finished_reviews_are_reused_unless_damaged_or_made_otherwise(cli, tmp_path):
    add(spurned_stop(["Ann", "Bob"]) | {"me": 0})
    first = all_games(cli, "--json").json
    add(spurned_stop(["Ann", "Eve"]) | {"me": 0})
    second = cli(*shlex.split(first["command"])[1:], "--json").json
    assert (first["reused"], second["reused"], second["player"]) == (0, 1, "Ann")
    assert second["matches"][0] == first["matches"][0]
    assert all_games(cli, "--json", "--seed", 2).json["reused"] == 0
    for file in (tmp_path / "reviews").iterdir():
        file.write_text(file.read_text().replace('"errors": ', '"errors": 1'))
    again = all_games(cli, "--json").json
    assert (again["reused"], again["matches"]) == (0, second["matches"])


def test_a_file_of_named_players_must_say_whose_review_it_is(cli):
    add(spurned_stop(["Ann", "Bob"]))
    assert "--player" in all_games(cli).refusal


def test_the_report_is_saved_like_an_experiments(cli):
    add(spurned_stop(["Ann", "Bob"]))
    words = ["--player", "Ann", "--out", "mine"]
    assert "Report:" in all_games(cli, *words).out
    assert Path("mine/report.pdf").stat().st_size and seasim.load("mine").games == 1
    assert "--overwrite" in all_games(cli, *words).refusal


def test_progress_only_goes_forward_and_reaches_the_end(cli):
    add(spurned_stop(["Ann", "Bob"]), spurned_stop(["Bob", "Ann"]))
    told = []
    how = {"me": "greedy", "opponent": "greedy", "samples": 32}
    seasim.review(
        "games.jsonl", player="Ann", all_games=True, progress=lambda *t: told.append(t), **how
    )
    assert told == sorted(told) and told[-1] == (200, 200)


@cache
def any_review():
    how = {"me": "greedy", "opponent": "greedy", "samples": 32, "seed": 1}
    return MatchReview.from_json(seasim.review(spurned_stop(["Ann", "Bob"]), **how).to_dict())


def summary_of(gaps, habits, noise=0, **fields):
    """Of matches with one decision for each gap, whose habits repeat."""
    base, summary = any_review(), Summary()
    for game, row in enumerate(gaps, 1):
        figures = [Estimate(gap, gap - 0.01, gap + 0.01) for gap in row]
        choices = [
            replace(
                base.decisions[0],
                gap=gap,
                loss=gap if gap.value > 0 else Estimate(0, 0, 0),
                habit=habit,
            )
            for gap, habit in zip(figures, habits, strict=True)
        ]
        own = {key: values[game - 1] for key, values in fields.items()}
        rate = Estimate(*(np.mean(row) + noise * np.array([0, -1, 1])).tolist())
        summary.add(game, replace(base, decisions=choices, error_rate=rate, **own))
    return summary.findings("Ann")


def test_habits_are_ranked_by_their_net_cost_with_the_worst_examples():
    gaps = [[0.1 * game, 0.02, 0.3 * (-1) ** game, 0.03, 0.04] for game in range(4)]
    gaps = [[*row, 0.9 * (game == 0)] for game, row in enumerate(gaps)]
    found = summary_of(gaps, ["you dither", "a", "noise", "b", "c", "once"])
    assert [(habit.habit, habit.times) for habit in found.habits] == [
        ("you dither", 3),
        ("c", 4),
        ("b", 4),
    ]
    assert [example.game for example in found.habits[0].examples] == [4, 3, 2]
    assert "you dither: 3 times, 60 (58 to 62) points" in findings(found)[1]


@pytest.mark.parametrize(("again", "habits"), [(0.004, 0), (0.02, 1)])
def test_a_blunder_is_a_habit_only_if_it_is_clearly_repeated(again, habits):
    assert len(summary_of([[0.3], [again]], ["a"]).habits) == habits


def test_the_trend_follows_the_order_of_play():
    gaps = [[0.1 - 0.01 * game + 0.002 * (-1) ** game] for game in range(9)]
    found = summary_of(gaps, ["a"])
    assert found.change.value == pytest.approx(-0.08) and len(found.trend) == 3
    assert any(sentence.startswith("Improving") for sentence in findings(found))
    assert summary_of([[0.1]] * 6, ["a"]).change == (0, 0, 0)
    dated = summary_of(gaps, ["a"], started=[f"2025-01-{20 - game}" for game in range(9)])
    assert dated.change.value == pytest.approx(0.08)
    zones = [f"2025-01-01T12:0{game}+0{game}:00" for game in range(9)]
    assert summary_of(gaps, ["a"], started=zones).change == dated.change
    assert summary_of(gaps, ["a"], started=list("987654321")).change == found.change


@pytest.mark.parametrize(("step", "noise"), [(1e-7, 0), (0.001, 0.01)])
def test_a_change_too_small_to_show_or_within_the_samples_noise_is_no_trend(step, noise):
    found = summary_of([[0.1 + step * game] for game in range(6)], ["a"], noise)
    assert any(sentence.startswith("No clear trend") for sentence in findings(found))


def test_no_loss_is_shown_below_zero(capsys):
    found = summary_of([[-0.0012 + 0.0001 * (-1) ** game] for game in range(6)], ["a"])
    assert found.error_rate.value < 0
    show(document(found))
    lines = [line for line in capsys.readouterr().out.splitlines() if "luck" not in line]
    assert "Ann lost under 0.01" in "".join(lines) and not re.search(r"-0\.1", "".join(lines))
