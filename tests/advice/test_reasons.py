import seasim
from seasim.advice.reasons import MOST_REASONS, reasons
from seasim.advice.weigh import weigh
from seasim.records.replay import decisions
from simulator.inference.belief import uniform
from simulator.inference.weighing import guess_anew
from simulator.moves import Call, Place
from simulator.state import Game
from tests.positions import Position


def why(position, better, worse):
    ranking = weigh(position.game, samples=64, seed=1)
    return " ".join(reasons(position.game, ranking, better, worse, ["you", "Bob"]))


def test_a_card_is_explained_by_what_it_adds_now_and_later():
    position = Position("octopus", "shell", left="octopus:green", right="crab:black")
    told = why(position, Place.LEFT, Place.RIGHT)
    assert "The green octopus adds 3 points at once, and the black crab nothing." in told
    told = why(Position("", "", left="sailor:pink"), Place.LEFT, Place.DECK)
    assert "the next sailor adds 5 points, and you have yet to see 1." in told


def test_a_call_is_explained_by_the_points_and_the_total():
    position = Position("octopus octopus octopus octopus", "", totals=(35, 0))
    told = why(position.play("0 take left captain:light-orange"), Call.STOP, Call.CONTINUE)
    assert "You have 9 card points, and Bob probably has 0. STOP takes you to 44" in told
    assert "You then score about 9.0 this round on average, and Bob 0.0" in told


def test_every_decision_has_reasons_that_betray_no_hidden_card():
    rules = seasim.Rules(["salt", "pepper"], target=15)
    record = seasim.regenerate(["random"] * 3, seed=2, game=1, rules=rules)
    for number, decision in enumerate(decisions(record)[::4]):
        ranking, guessed = weigh(decision.game, samples=32, seed=1), Game()
        guess_anew(decision.game, uniform(), number, guessed)
        options = [valued.option for valued in ranking.options[:2]]
        told = reasons(decision.game, ranking, *options)
        assert 1 <= len(told) <= MOST_REASONS
        assert told == reasons(guessed, ranking, *options)
