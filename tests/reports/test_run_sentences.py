"""No sentence is fixed in advance: opposite figures get the opposite words."""

import copy
from dataclasses import replace

import pytest

import seasim
from reports.kinds import document_for
from reports.results.estimate import Estimate
from reports.results.run import Bets, RunResult, SeatRow
from reports.run import sentences


@pytest.fixture(scope="module")
def played():
    rules = seasim.Rules("pepper")
    return seasim.run(["greedy:call=last-chance", "greedy"], 2000, rules=rules, seed=1).to_dict()


@pytest.fixture
def data(played):
    return copy.deepcopy(played)


def words(data):
    document = document_for(data)
    texts = [item for part in document.sections for item in part.items if isinstance(item, str)]
    return "\n".join([*document.findings, *(chart.title for chart in document.charts), *texts])


def put(row, key, value, margin=0.01):
    interval = f"{key}_ci95" if f"{key}_ci95" in row else "ci95"
    row |= Estimate(value, value - margin, value + margin).fields(key, interval)


@pytest.mark.parametrize(
    ("rate", "verdict", "title"),
    [
        (0.6, "greedy:call=last-chance beats greedy, winning 60.0%", "chance scores"),
        (0.4, "greedy beats greedy:call=last-chance, winning 60.0%", "greedy scores"),
        (0.502, "It is too close to call between", "chance scores"),
    ],
)
def test_the_verdict_follows_the_win_rates(data, rate, verdict, title):
    for row, lead, share in zip(data["strategies"], data["leads"], (rate, 1 - rate), strict=True):
        put(row, "win_rate", share)
        put(lead, "lead", 2 * share - 1, 0.02)
    assert document_for(data).findings[0].startswith(verdict)
    assert title in words(data)


@pytest.mark.parametrize(
    ("rate", "effect"), [(0.55, "helps"), (0.45, "hurts"), (0.505, "has no clear effect")]
)
def test_starting_is_judged_against_an_even_share(data, rate, effect):
    put(data, "starter_win_rate", rate)
    assert f"Starting {effect}:" in words(data)


@pytest.mark.parametrize(
    ("table", "key", "top", "said"),
    [
        ("endings", "share", 0, "most often end in STOP"),
        ("endings", "share", 2, "most often end in an empty deck"),
        ("endings", "share", None, "No way of ending a round is clearly"),
        ("sources", "points_per_round", 0, "gains most on duos."),
        ("sources", "points_per_round", 1, "gains most on shells."),
        ("strategies", "points_per_round", 0, "last-chance scores most"),
        ("strategies", "points_per_round", 1, "greedy scores most"),
        ("strategies", "points_per_round", None, "No strategy clearly scores most"),
        ("strategies", "stops_per_round", 0, "last-chance makes both calls"),
        (
            "strategies",
            "stops_per_round",
            1,
            "STOP comes most often from greedy, and LAST CHANCE from greedy:",
        ),
        ("events", "points_per_round", 0, "0.70 under kraken"),
        ("events", "points_per_round", 5, "0.70 under sunfish"),
        ("events", "points_per_round", None, "No event clearly changes"),
    ],
)
def test_only_a_figure_that_stands_clear_is_named_the_greatest(data, table, key, top, said):
    for at, row in enumerate(data[table]):
        put(row, key, 0.7 if at == top else 0.1 + at / 1e4)
    assert said in words(data)


@pytest.mark.parametrize(
    ("points", "said"),
    [
        (7, "more than greedy: 7.00"),
        (6.01, "about as much as greedy"),
        (5, "greedy, yet wins more"),
    ],
)
def test_the_reason_for_a_win_follows_the_points(data, points, said):
    for row, scored in zip(data["strategies"], (points, 6), strict=True):
        put(row, "points_per_round", scored)
    assert said in words(data)
    assert "It only calls LAST CHANCE and wins 8" in words(data)


@pytest.mark.parametrize(
    ("slope", "by_points", "by_cards"),
    [
        (0.02, "More points make the bet safer", "safer against more cards"),
        (-0.02, "More points make the bet riskier", "riskier against more cards"),
        (0, "no clear effect of the caller's points", "no clear effect of the opponents' cards"),
    ],
)
def test_the_bets_trends_follow_the_bets(data, slope, by_points, by_cards):
    for table, key in (("bets_by_points", "points"), ("bets_by_position", "opponent_cards")):
        for row in data[table]:
            put(row, "bets_won_per_bet", 0.5 + slope * row[key])
    assert by_points in words(data)
    assert by_cards in words(data)


def test_lengths_and_totals_are_read_from_their_distributions(data):
    def rows(key, shares, **more):
        return [
            {key: at, "or_more": at == 63, "share": share, "ci95": [0, 1], **more}
            for at, share in shares.items()
        ]

    data["round_lengths"] = rows("turns", {3: 0.05, 4: 0.5, 9: 0.2, 63: 0.25})
    first, second = (row["name"] for row in data["strategies"])
    data["final_scores"] = rows("points", {5: 1}, name=first) + rows("points", {8: 1}, name=second)
    assert "Most rounds last 4 to 63+ goes" in words(data)
    assert f"from 5 for {first} to 8 for {second}" in words(data)


def test_a_run_without_a_call_or_a_finished_match_says_so(data):
    data |= {"unfinished": data["games"], "starter_win_rate": None, "bets": 0, "bets_by_points": []}
    for row in data["strategies"]:
        row |= {"stops": 0, "last_chances": 0}
    for said in ("Nobody wins", "Nobody ever called", "No LAST CHANCE bet", "starting is unknown"):
        assert said in words(data)


def test_a_precision_that_was_not_reached_is_admitted(data):
    assert "limit on matches" not in words(data | {"precision": 0.001, "precision_reached": True})
    assert "precision of 0.1%" in words(data | {"precision": 0.001, "precision_reached": False})


def test_a_vague_last_row_does_not_hide_a_trend():
    rows = [{"points": points, "thin": False} for points in (7, 8, 9)]
    for row, rate, margin in zip(rows, (0.8, 0.9, 0.85), (0.01, 0.01, 0.1), strict=True):
        row |= {"bets_won_per_bet": rate, "ci95": [rate - margin, rate + margin]}
    rows = [Bets.from_json(row | {"bets": 99}) for row in rows]
    assert sentences.bets_by_points(rows).endswith("safer: 80.0% won at 7 points, 90.0% at 8")


@pytest.mark.parametrize(("lead", "matters"), [(0.012, False), (0.014, True)])
def test_one_seat_of_four_must_stand_out_further_than_a_single_figure(data, lead, matters):
    rates = [Estimate(0.25 + by, 0.24 + by, 0.26 + by) for by in (lead, *[-lead / 3] * 3)]
    seats = [SeatRow(seat=seat, win_rate=rate) for seat, rate in enumerate(rates)]
    told = sentences.seats(replace(RunResult.from_json(data), players=4, seats=seats))
    assert told.startswith("The seat matters") == matters
