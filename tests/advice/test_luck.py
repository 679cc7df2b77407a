from functools import cache

import numpy as np
import pytest

import seasim
from reports.advice import luck
from reports.results.estimate import Estimate
from seasim.advice.judging.assumptions import Assumptions, contenders_for
from seasim.advice.reviewing.luck import luck_by_round
from seasim.records.completion import masked, one_seat

GREEDY = {"me": "greedy", "opponent": "greedy", "samples": 32, "seed": 1}
SHORT = seasim.Rules(target=5)


def luck_of(record, seat):
    belief = Assumptions(contenders_for("greedy", "greedy", record["players"]), SHORT).belief
    return luck_by_round(record, seat, belief, seed=1)


def uncut(record, seat):
    return record


def mermaid_hunt(*last_moves):
    """Seat 0 takes three mermaids from a pile, and then draws."""
    moves = []
    for card in ("boat:black", "shell:grey"):
        moves += ["0 take left mermaid:white", "0 end"]
        moves += [f"1 draw {card} mermaid:white left", "1 end"]
    moves += ["0 take left mermaid:white", "0 end", "1 take right crab:yellow", "1 end"]
    rounds = [{"piles": ["mermaid:white", "crab:yellow"], "moves": [*moves, *last_moves]}]
    header = {"format": 1, "players": 2, "rules": "rulebook", "expansions": [], "first": 0}
    return header | {"rounds": rounds}


@pytest.mark.parametrize("cut", [uncut, one_seat])
def test_drawing_the_fourth_mermaid_is_luck(cut):
    lucky, plain = (
        luck_of(cut(mermaid_hunt(f"0 draw {card} sailor:pink left"), 0), 0)[1]
        for card in ("mermaid:white", "shell:green")
    )
    assert lucky.end == 1 and 0.3 < lucky.start == pytest.approx(plain.start)
    assert lucky.luck.low > plain.luck.high + 0.1


def test_one_players_luck_is_the_others_misfortune():
    records = [seasim.regenerate(["greedy"] * 2, seed=n, game=1, rules=SHORT) for n in range(4)]
    mine, theirs = ([luck_of(r, seat)[1].luck.value for r in records] for seat in (0, 1))
    assert mine == pytest.approx([-luck for luck in theirs], abs=0.003)
    assert max(map(abs, mine)) > 0.1


@cache
def lucks_and_changes(cut):
    records = [seasim.regenerate(["master"] * 2, seed=seed, game=1) for seed in range(14)]
    rounds = [row for record in records for row in luck_of(cut(record, 0), 0).values()]
    return np.array([(row.luck.value, row.end - row.start) for row in rounds]).T


@pytest.mark.parametrize(("cut", "least"), [(uncut, 0.4), (masked, 0.35)])
def test_luck_averages_to_nothing_and_explains_how_rounds_go(cut, least):
    lucks, changes = lucks_and_changes(cut)
    assert abs(lucks.mean()) < 3 * lucks.std() / len(lucks) ** 0.5
    assert np.corrcoef(lucks, changes)[0, 1] > least


def test_between_masters_luck_leaves_little_of_a_round_unexplained():
    lucks, changes = lucks_and_changes(uncut)
    assert (changes - lucks).std() < 0.75 * changes.std()


def test_a_seats_own_luck_does_not_depend_on_cards_invented_for_the_others():
    record = seasim.regenerate(["greedy"] * 2, seed=1, game=1, rules=SHORT)
    assert luck_of(masked(record, 1), 1) == luck_of(one_seat(record, 1), 1)


def test_the_last_round_ends_at_the_result_and_a_round_is_as_in_the_whole():
    rules = seasim.Rules(["salt", "pepper"], target=12)
    record = seasim.regenerate(["random"] * 3, seed=1, game=1, rules=rules)
    whole, second = (seasim.review(record, round=n, **GREEDY).to_dict() for n in (None, 2))
    assert whole["rounds"][-1]["end"] == (0 in record["winners"])
    assert whole["skill"] == pytest.approx(-whole["error_rate"] * len(whole["decisions"]))
    assert second["rounds"] == whole["rounds"][1:2]


@pytest.mark.parametrize(
    ("cards", "choices", "blamed"),
    [(-0.3, -0.1, "cards"), (-0.1, -0.3, "choices"), (-0.2, -0.21, None), (0.2, -0.01, None)],
)
def test_blame_needs_a_clear_cost(cards, choices, blamed):
    figures = (Estimate(value, value - 0.02, value + 0.02) for value in (cards, choices))
    assert luck.to_blame(*figures) == blamed
