"""The unknown opponent: inferring its style from a record, and the range across styles without."""

from functools import partial

import numpy as np
import pytest

import seasim
from reports.advice import styles as wording
from reports.results.estimate import Estimate
from reports.results.styles import AcrossStyles
from seasim.advice.judging.assumptions import style_tables
from seasim.records.replay import decisions, seen_in
from seasim.strategy import Balanced
from strategies.unknown.conduct import CALLS, CELLS, COVERS, Conduct
from strategies.unknown.population import ALL_GROUPS, PRIOR
from strategies.unknown.tables import FOLDER, read

RULES = seasim.Rules()


def last_place(record):
    last = [found for found in decisions(record) if found.game.match.turn == 0][-1]
    return {"round": last.round, "move": last.move}


def inferred(opponent, word):
    """The mean weight of the styles with that word, at the end of some matches."""
    weights = []
    for seed in range(8):
        record = seasim.regenerate(["expert", opponent], seed=seed, game=1)
        advice = seasim.advise(record=record, **last_place(record), samples=50)
        (found,) = advice["opponent_styles"]
        weights.append(sum(row["probability"] for row in found["styles"] if word in row["style"]))
    return np.mean(weights)


def test_a_record_tells_styles_apart():
    assert inferred("random", "careless") > 0.7 > 0.3 > inferred("expert", "careless")
    assert inferred("octopus:call_at=13", "late") > 0.6 > 0.3 > inferred("greedy", "late")


def test_where_they_discard_alone_tells_care_from_carelessness():
    def careless(opponent, seed):
        conduct = seen_in(seasim.regenerate(["expert", opponent], seed=seed, game=1)).seats[1]
        counts = np.ctypeslib.as_array(conduct.counts)
        counts[: COVERS >> 32] = counts[CALLS >> 32 :] = 0
        chances = style_tables(RULES, 2).chances(conduct).reshape(len(ALL_GROUPS), -1)
        return chances[[group.cards == "careless" for group in ALL_GROUPS]].sum()

    careful, random = (np.mean([careless(n, s) for s in range(8)]) for n in ("balanced", "random"))
    assert careful < 0.05 < 0.2 < random


def test_nothing_seen_leaves_the_population_and_no_one_move_rules_a_style_out():
    tables = style_tables(RULES, 2)
    assert tables.chances(Conduct()) == pytest.approx(PRIOR, abs=1e-8)
    for cell in range(CELLS):
        conduct = Conduct()
        conduct.counts[cell] = 1
        assert tables.chances(conduct).min() > 0


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.bin")), ids=lambda path: path.stem)
def test_no_style_rules_a_hand_out_or_in(path):
    beliefs = read(path).beliefs
    assert np.isfinite(beliefs).all() and beliefs.min() > 0


def test_the_styles_add_up_to_the_answer_and_their_range_holds_it():
    advice = seasim.advise(points=7, opponent_cards=8, score=[10, 10], samples=8000, flip=False)
    across, best = advice.across_styles, advice.options[advice.best]
    rows = across["styles"]
    assert sum(row["samples"] for row in rows) == advice.samples
    mean = sum(row["share"] * row["win_probability"] for row in rows)
    assert mean == pytest.approx(best["win_probability"])
    low, high = across["bet_won_range"]
    assert low + 0.05 < advice.options["last-chance"]["bet_won"] < high - 0.05
    bets = {row["style"]: row["bet_won"] for row in rows}
    assert bets["strong, calls late"] < bets["careless, calls early"]
    assert wording.across(AcrossStyles.from_json(across)).startswith(
        "Depending on the opponent's style"
    )


def test_a_named_opponent_has_no_styles_and_may_sit_beside_an_unknown_one(rough_beliefs):
    assert seasim.advise(points=9, players=2, opponent="expert", samples=32).across_styles is None
    mixed = seasim.advise(points=9, opponent=["greedy", " Unknown"], samples=32)
    assert [row["name"] for row in mixed["strategies"]] == ["master", "greedy", "unknown"]
    assert mixed.across_styles and mixed.played_out


@pytest.mark.parametrize("play_out", [False, True])
def test_the_answer_does_not_depend_on_the_threads(play_out):
    one, two = (
        seasim.advise(points=8, players=3, samples=200, play_out=play_out, threads=threads).options
        for threads in (1, 2)
    )
    assert one == two


def test_unknown_cannot_play_a_match():
    with pytest.raises(seasim.SeasimError, match="only an opponent for advice; try beginner"):
        seasim.run(["unknown", "greedy"], games=10)


class Slow(Balanced, compiled=False):
    pass


def test_slow_players_play_outs_have_their_luck_taken_out_without_bias(rough_beliefs):
    record = seasim.regenerate(["greedy"] * 2, seed=1, game=1)
    ask = partial(seasim.advise, record=record, round=1, move=1, me="expert", flip=False)
    exact, plain, corrected = (
        Estimate.of(ask(opponent=who, samples=n).options["deck"], "win_probability", "ci95")
        for who, n in (("balanced", 4000), ("balanced", 300), (Slow, 300))
    )
    assert corrected.low - exact.margin < exact.value < corrected.high + exact.margin
    assert corrected.margin < plain.margin


def test_the_range_by_style_holds_thin_rows_and_the_answer_too():
    advice = seasim.advise(points=9, players=2, samples=2000, flip=False)
    rows, (low, high) = (
        advice.across_styles["styles"],
        advice.across_styles["win_probability_range"],
    )
    assert any(row["thin"] for row in rows)
    assert all(
        low <= row["win_probability"] <= high for row in [*rows, advice.options[advice.best]]
    )
