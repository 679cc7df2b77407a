import pytest

import seasim
from seasim.advice.explaining.outcomes import outcomes
from seasim.advice.explaining.question import Question
from seasim.advice.explaining.reasons import MOST_REASONS, reasons
from seasim.advice.judging.guessed import weigh
from seasim.records.alternatives import Alternative
from seasim.records.replay import decisions
from simulator.inference.belief import uniform
from simulator.moves import Call, Place
from simulator.native import members
from simulator.rollouts.guessed import guess_anew
from simulator.state import Game
from tests.positions import Position

GREEDY = {"me": "greedy", "opponent": "greedy"}


def question_in(game, names=None):
    options = {option: option for option in members(game.match.legal)}
    return Question.of_views([Alternative(game, options)], names)


def why(position, better, worse):
    ranking = weigh(position.game, samples=64, seed=1)
    return " ".join(reasons(question_in(position.game, ["you", "Bob"]), ranking, better, worse))


def advise(**described):
    return seasim.advise(**GREEDY, samples=1000, **described).to_dict()


def chance(option, words):
    return sum(row["probability"] for row in option["outcomes"] if words in row["case"])


def test_a_card_is_explained_by_what_it_adds_now_and_later():
    position = Position("octopus", "shell", left="octopus:green", right="crab:black")
    told = why(position, Place.LEFT, Place.RIGHT)
    assert "The green octopus adds 3 points at once, and the black crab nothing." in told
    told = why(Position("", "", left="sailor:pink"), Place.LEFT, Place.DECK)
    assert "A later card scores with the sailor" in told


def test_a_call_is_explained_by_the_points_and_the_total():
    position = Position("octopus octopus octopus octopus", "", totals=(35, 0))
    told = why(position.play("0 take left captain:light-orange"), Call.STOP, Call.CONTINUE)
    assert "You have 9 card points, and Bob probably has 0." in told
    assert "STOP ends the match, at about 44 to 0." in told


def test_every_decision_is_explained_in_full_and_betrays_no_hidden_card():
    rules = seasim.Rules(["salt", "pepper"], target=15)
    record = seasim.regenerate(["random"] * 3, seed=2, game=1, rules=rules)
    for number, decision in enumerate(decisions(record)[::4]):
        ranking, guessed = weigh(decision.game, samples=32, seed=1), Game()
        guess_anew(decision.game, uniform(), number, guessed)
        question, options = question_in(decision.game), [v.option for v in ranking.options[:2]]
        told = reasons(question, ranking, *options)
        assert 1 <= len(told) <= MOST_REASONS
        assert question.is_last_go or "the bet is on" not in " ".join(told).lower()
        assert told == reasons(question_in(guessed), ranking, *options)
        for valued in ranking.options:
            rows = outcomes(question, ranking, valued.option)
            assert len({row.case for row in rows}) == len(rows)
            won = sum(row.probability.value * row.win_probability.value for row in rows)
            assert won == pytest.approx(valued.win.value)


@pytest.mark.parametrize(
    "described",
    [
        {"points": 8, "opponent_cards": 7},
        {"hand": "2 shells, crab", "drawn": "shell, crab", "left": "boat", "right": "fish"},
        {"hand": "3 shells", "caller": 1, "opponent_points": 8, "left": "shell"},
    ],
)
def test_outcomes_add_up_to_the_win_chance(described):
    advice = advise(**described)
    assert 1 <= len(advice["why"]) <= MOST_REASONS
    for option in advice["options"].values():
        for row in [option, *option.get("discards", {}).values()]:
            parts = [(part["probability"], part["win_probability"]) for part in row["outcomes"]]
            assert sum(share for share, _ in parts) == pytest.approx(1)
            assert sum(share * win for share, win in parts) == pytest.approx(row["win_probability"])


def test_a_bets_outcomes_have_the_totals_that_follow():
    bet = advise(points=8, colour_bonus=2, score=[10, 20], opponent_cards=7)["options"][
        "last-chance"
    ]
    rows = {row["case"]: row for row in bet["outcomes"]}
    held, failed = rows["the bet holds"], rows["the bet fails"]
    assert (held["totals"][0], failed["totals"][0]) == (20, 12)
    assert failed["totals"][1] > 28
    assert held["probability"] == pytest.approx(bet["bet_won"] * bet["bet_settled"])


def test_a_discard_that_the_opponent_needs_is_taken():
    described = {"hand": "boat", "opponent_known": "3 octopus", "left": "fish", "right": "penguin"}
    options = advise(drawn="octopus, sailor", **described)["options"]
    assert chance(options["sailor"], "opponent takes") > 0.9
    assert chance(options["octopus"], "opponent takes") < 0.3


def test_a_duo_is_seldom_completed_when_the_opponent_holds_its_partners():
    options = advise(hand="shell", drawn="shark, crab", opponent_known="5 swimmers")["options"]
    assert chance(options["crab"], "complete a crab duo") > 0.2
    assert chance(options["shark"], "complete a shark duo") < 0.05


def test_the_opponents_hands_are_shown_by_kind():
    rows = advise(
        points=8, hand="2 sailors, 2 octopus", opponent_known="2 shells", opponent_hand_size=5
    )["opponent_holds"]
    assert (rows[0]["kind"], rows[0]["probability"]) == ("shell", 1)
    assert sum(row["cards"] for row in rows) == pytest.approx(5)
    assert "sailor" not in [row["kind"] for row in rows]


@pytest.mark.parametrize("bet", [{}, {"opponent_points": 8}])
def test_the_size_of_a_bet_is_stated_only_if_it_was_given(bet):
    advice = seasim.advise(hand="3 shells", caller=1, left="shell", samples=64, **GREEDY, **bet)
    assert ("The bet is on" in " ".join(advice.why)) == bool(bet)
