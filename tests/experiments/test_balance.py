"""`seasim balance` on games whose answers are known, played by cheap strategies."""

import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pypdf import PdfReader

import seasim
from reports.results.balance import BalanceResult
from seasim import Rules
from seasim.experiments.balance.measuring import chaser
from seasim.experiments.challenge import fresh_seed
from seasim.statistics.intervals import joint_gaps, ratio
from simulator.kinds import Kind
from strategies.catalog import resolve

DOUBLE = "points.octopus = [0, 6, 12, 18, 24]"
TABLES = ("matches", "rounds", "hands")
TINY = ("--games", 200, "--strategy", "greedy", "--seed", 1)


def balance(*variants, games=4000, strategy="balanced", seed=1, **options):
    result = seasim.balance(*variants, games=games, strategy=strategy, seed=seed, **options)
    return BalanceResult.from_json(result.to_dict())


def row(result, measure, of=""):
    (found,) = (row for row in result.measures if (row.measure, row.of) == (measure, of))
    return found


def test_doubling_the_octopus_makes_it_dominate():
    result = balance(DOUBLE)
    assert [(side.dominant, side.dead) for side in result.sides] == [([], []), (["octopus"], [])]
    assert row(result, "worth", "octopus").clear
    assert row(result, "chase", "octopus").change.value > 0


def test_a_card_without_points_or_effect_is_dead():
    result = balance("points.shell = [0]", games=10_000)
    assert [side.dead for side in result.sides] == [[], ["shell"]]


@pytest.mark.parametrize("players", [3, 4])
def test_the_standard_game_raises_no_alarm(players):
    side = balance(players=players, games=2000).sides[-1]
    assert (side.players, side.dominant, side.dead) == (players, [], [])


def test_a_removed_set_has_no_worth_and_no_chaser():
    result = balance('cards.remove = "2 sailors"', games=200)
    for measure in ("worth", "chase"):
        gone = row(result, measure, "sailor")
        assert gone.before.known and not gone.value.known and not gone.clear


def test_a_variant_that_changes_nothing_is_no_different_in_19_reports_of_20():
    same = {"games": 200, "strategy": "greedy", "threads": 1}
    reports = [balance("points.crab = 1", seed=seed, **same).measures for seed in range(80)]
    alarms = sum(any(row.change.side() for row in rows) for rows in reports)
    one_by_one = sum(any(row.value.minus(row.before).side() for row in rows) for rows in reports)
    assert alarms <= 8 and one_by_one > 30


def test_a_change_that_could_be_missed_is_found_four_times_in_five():
    random = np.random.default_rng(1)

    def gaps(shift):
        pairs = random.normal(size=(20, 2, 32)) + np.array([0, shift])[:, None]
        return joint_gaps([[ratio(side, np.ones(32)) for side in pair] for pair in pairs])

    missable = np.mean([gap.margin + slack for gap, slack in gaps(0)])
    assert 0.72 < np.mean([gap.side() for _ in range(25) for gap, _ in gaps(missable)]) < 0.88


def test_the_figures_are_those_of_the_same_matches_rows(tmp_path):
    result = balance(games=400)
    seasim.run(["balanced"] * 2, 400, seed=fresh_seed(1, 0), fresh_deals=True, rows=tmp_path / "r")
    matches, rounds, hands = (pd.read_parquet(tmp_path / "r" / name) for name in TABLES)
    best = rounds[["total_0", "total_1"]].max(axis=1)
    behind = rounds[best.between(20, 39) & (rounds.total_0 != rounds.total_1)]
    behind = behind[behind.ending != "mermaids"].groupby("match").first()
    wins = matches.set_index("match").loc[behind.index]
    comebacks = np.where(behind.total_0 < behind.total_1, wins.win_0, wins.win_1)
    expected = {
        ("comeback_rate", ""): comebacks.mean(),
        ("stops_won_per_stop", ""): hands[hands.call == "stop"].won_round.mean(),
        ("stop_share", ""): (rounds.ending == "stop").mean(),
        ("rounds_per_game", ""): matches.rounds.mean(),
        ("seat", "starter"): matches.win_0.mean() - 0.5,
    }
    assert {key: row(result, *key).value.value for key in expected} == pytest.approx(expected)


def test_a_chaser_learns_the_variant_as_its_master_does():
    assert chaser(resolve("master:adapt=3"), Kind.SHELL).spec == "master-habits:adapt=3,chase=shell"


@pytest.mark.parametrize(
    ("words", "names", "shared"),
    [
        ("", ["the standard game"], "2 players"),
        ("--call-points 5", ["the standard game", "calls from 5 points"], "base game"),
        ("--expansion salt --players 3", ["base game", "Extra Salt"], "3 players"),
        ("--expansion salt --target 20", ["to 40 points", "to 20 points"], "Extra Salt"),
        ("--players 3", ["2 players, to 40 points", "3 players, to 35 points"], "base game"),
        ("--players 4 3 a.toml --target 20", ["4 players", "3 players"], 'variant "A"'),
        ("a.toml --players 3", ["the standard game", 'variant "A"'], "3 players"),
        ("--variant a.toml --target 20", ["no variant", 'variant "A"'], "to 20 points"),
        ("a.toml b.toml", ['variant "A"', 'variant "B"'], "2 players"),
        ("a.toml a2.toml", ["variant (crab 2)", "variant (crab 3)"], "2 players"),
        ("--target 20 --against '--target 30'", ["to 30 points", "to 20 points"], "base game"),
        (
            "a.toml --call-points 5 --against standard",
            ["the standard game", 'calls from 5 points, variant "A"'],
            "2 players",
        ),
    ],
)
def test_what_is_compared_with_what(cli, words, names, shared):
    for file, name, points in (("a", "A", 2), ("a2", "A", 3), ("b", "B", 4)):
        Path(f"{file}.toml").write_text(f'format = 1\nname = "{name}"\npoints.crab = {points}')
    data = cli("balance", *shlex.split(words), *TINY, "--json").json
    assert [side["name"] for side in data["sides"]] == names and shared in data["shared"]
    again = cli(*shlex.split(data["command"])[1:], "--json").json
    assert again | {"timing": None} == data | {"timing": None}


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("missing.toml", "missing.toml"),
        ("--players 2 3 4", "two games"),
        ("--players 5", "from 2 to 4"),
        ("--games 10", "at least 200"),
        ("--games 500 --quick", "only one"),
        ("--against nonsense", "--against takes"),
        ("--against '--target 0'", "target"),
    ],
)
def test_bad_input_is_refused(cli, words, said):
    assert said in cli("balance", *shlex.split(words)).refusal


def test_a_game_that_never_ends_is_reported_as_such():
    result = balance(rules=Rules(call_points=30, target=50), games=200, strategy="random")
    assert row(result, "unfinished_share").clear or row(result, "empty_deck_share").clear


def test_a_name_stays_text_and_a_saved_report_resumes(cli):
    name = "$x^$ [red]<b> =1"
    Path("v.toml").write_text(f'format = 1\nname = "{name}"\n{DOUBLE}')
    assert name in cli("balance", "v.toml", *TINY, "--out", "saved").out
    assert name in " ".join(PdfReader("saved/report.pdf").pages[0].extract_text().split())
    Path("v.toml").unlink()
    before = seasim.load("saved").to_dict()["measures"]
    assert seasim.resume("saved").to_dict()["measures"] == before
