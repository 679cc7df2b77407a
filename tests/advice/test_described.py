"""Every legal position gets an answer, and what is left out does not swamp what is said."""

import shlex
from itertools import islice

import pytest

import seasim
from reports.results.estimate import Estimate
from scripts.checks import described as script
from scripts.checks.bets import counted_and_described
from seasim.advice.describing.checks import check
from seasim.advice.describing.packing import packed
from seasim.advice.describing.position import read_position
from seasim.advice.describing.viewed import description_of
from simulator.moves import DECISIONS
from simulator.positions.rebuild import Posed, rebuild
from simulator.state import Game

GREEDY = {"me": "greedy", "opponent": "greedy"}
SALT, PEPPER = seasim.Rules("salt"), seasim.Rules("pepper")
EVERYTHING = [(3, ("salt", "pepper"))]


def ask(samples=400, **given):
    return seasim.advise(**GREEDY, samples=samples, flip=False, **given)


def chance(advice, option=None):
    return advice.options[option or advice.best]["win_probability"]


def test_real_positions_of_every_decision_are_answered_with_parts_left_out(rough_beliefs):
    assert script.check_real(2 * DECISIONS, 5, EVERYTHING, **GREEDY)


def test_a_position_that_is_built_from_a_whole_description_has_that_description():
    for game, rules in islice(script.real_positions(2, EVERYTHING), DECISIONS - 1):
        position = check(read_position(description_of(game), rules))
        model, posed, keys = Game(game.match), Posed(), description_of(game)
        model.match.turn, model.match.starter = 0, keys["starter"]
        for place in range(3):
            seat = (game.match.turn + place) % 3
            model.match.totals[place] = game.match.totals[seat]
            model.match.held[place] = game.match.held[seat]
        assert rebuild(packed(position), model, 1, posed)
        again = description_of(posed.game)
        assert read_position({key: again[key] for key in keys}, rules) == position
        assert posed.game.match.legal.bit_count() == game.match.legal.bit_count()


@pytest.mark.parametrize("given", [{"points": 9, "deck": 10}, {"points": 20}])
def test_a_position_that_play_hardly_reaches_is_built_and_called_rough(cli, given):
    advice = ask(**given)
    assert advice.rough and advice.options["stop"]["round_points"] == given["points"]
    assert "This answer is rough" in cli(*shlex.split(advice.command)[1:]).out
    assert not ask(points=8).rough


@pytest.mark.parametrize(
    ("me", "opponent", "players"),
    [("balanced", "cautious", 2), ("cautious", "aggressive", 3)],
)
def test_a_described_bet_holds_as_often_as_it_does_in_real_matches(me, opponent, players):
    ((_, real, said),) = counted_and_described(me, opponent, players, 500, 6000, points=[8])
    assert real.low < said.high and said.low < real.high and real.margin < 0.05


def test_four_greedy_players_bet_at_8_points_holds_as_often_as_declarations_counts():
    rows = seasim.declarations("greedy", 12_000, players=4, seed=1).to_dict()["by_points"]
    real = Estimate.of(next(row for row in rows if row["points"] == 8), "bet_won")
    said = Estimate.of(ask(20_000, points=8, players=4).options["last-chance"], "bet_won")
    assert real.low < said.high and said.low < real.high and real.margin + said.margin < 0.02


def test_a_small_sample_does_not_lend_the_stronger_player_a_lead():
    uneven = {"me": "balanced", "opponent": "random", "points": 9, "flip": False, "players": 2}
    scores = [seasim.advise(**uneven, samples=32, seed=seed).assumed_score for seed in range(12)]
    leads = [score["totals"][0] - score["totals"][1] for score in scores]
    assert abs(sum(leads) / len(leads)) < 3


def test_the_score_that_is_assumed_does_not_depend_on_the_round():
    few, many = (ask(hand="4 octopus", opponent_hand_size=size, samples=2048) for size in (2, 9))
    assert few.assumed_score["totals"] == pytest.approx(many.assumed_score["totals"], abs=1.5)
    mine, theirs = few.assumed_score["totals"]
    assert mine == theirs > 5 and "No totals were given" in " ".join(few.assumptions)
    assert ask(points=9, score=[3, 4]).assumed_score is None
    leading = ask(points=9, held_event="kraken", rules=PEPPER)
    assert leading.assumed_score["lead"][0] > 0


def test_more_points_help_and_more_cards_for_the_opponent_do_not(monkeypatch):
    monkeypatch.setattr(script, "POINTS", (7, 10, 17))
    monkeypatch.setattr(script, "CARDS", (3, 6, 12))
    assert script.check_grid(1024, None, flip=False, **GREEDY)


def test_a_last_go_can_turn_the_bet():
    shown = {"caller": 1, "opponent_known": "4 octopus", "score": [33, 33], "deck": 40}
    advice = ask(hand="2 sailors, 2 shells", left="captain", right="crab", **shown)
    assert (advice.decision, advice.best, chance(advice)) == ("take", "left", 1)
    assert chance(advice, "right") == 0
    assert [row["points"] for row in advice["opponent_points"]] == [9]
    counted = ask(hand="2 sailors", caller=1, opponent_points=11)
    assert [row["points"] for row in counted["opponent_points"]] == [11]


def test_a_sting_leaves_the_opponent_only_the_top_deck_card():
    position = {"hand": "3 octopus", "played": "swimmer, jellyfish", "left": "captain"}
    position |= {"opponent_known": "2 sailors", "opponent_cards": 2, "rules": SALT}
    free, stung = ask(**position), ask(**position, stinger="me")
    assert free.options["last-chance"]["bet_won"] == 0
    assert stung.options["last-chance"]["bet_won"] > 0.95


def test_whoever_started_has_had_the_first_card():
    def rivals_points(starter):
        rows = ask(hand="none", decision="take", starter=starter, samples=1000)["opponent_points"]
        return sum(row["points"] * row["probability"] for row in rows)

    assert rivals_points("me") < rivals_points(1) / 2


def test_keeping_a_card_and_covering_a_pile_is_one_answer():
    tops = {"left": "crab", "right": "captain", "opponent_known": "2 sailors"}
    advice = ask(hand="2 octopus", drawn="octopus, boat", **tops, samples=1000)
    best = advice.options[advice.best]
    assert (advice.best, best["discard"], len(advice.options)) == ("octopus", "right", 2)
    assert str(advice).startswith("Keep the octopus and discard the boat on the right pile")
    assert best["discards"]["left"]["loss_ci95"][0] > 0


@pytest.mark.parametrize(
    ("given", "best"),
    [
        ({"decision": "pile", "right": "crab", "right_under": "fish, captain"}, "right"),
        ({"decision": "search", "left": "crab", "left_under": "captain, fish"}, "captain"),
        ({"drawn": "fish, captain, shell, boat, shark", "rules": SALT}, "captain"),
        ({"decision": "swap", "opponent_known": "captain, fish", "rules": PEPPER}, "captain"),
        ({"wanted": "captain", "rules": PEPPER}, "boat"),
        (
            {"decision": "angelfish", "left": "swimmer", "right": "captain", "rules": PEPPER},
            "right",
        ),
        (
            {"decision": "victim", "players": 3, "opponent_known": ["fish", "captain"]}
            | {"opponent_hand_size": [1, 1]},
            "seat-2",
        ),
        (
            {"decision": "rob", "opponent_played": "2 boats, 2 fish", "rules": PEPPER}
            | {"opponent_known": "shoal", "played": "2 sharks"},
            "duo-2",
        ),
    ],
)
def test_the_choices_that_duos_and_events_give_can_be_described(cli, given, best):
    advice = ask(hand="2 sailors, boat", **given, samples=1500)
    assert (advice.best.partition(":")[0], advice.too_close) == (best, [])
    again = cli(*shlex.split(advice.command)[1:], "--no-flip", "--json").json
    assert again["options"] == advice["options"]


def test_so_can_the_choice_of_an_event():
    advice = ask(held_event="shell-dance", new_event="angelfish", rules=PEPPER)
    assert set(advice.options) == {"shell-dance", "angelfish"}
    assert advice.assumed_score["lead"][1] < 0


def test_an_event_that_alone_makes_sense_of_a_position_is_assumed_and_named():
    advice = ask(hand="4 shells", rules=PEPPER)
    assert (advice.assumed_event, advice.options["stop"]["round_points"]) == ("shell-dance", 8)
    assert ask(hand="4 octopus", rules=PEPPER).options["stop"]["round_points"] == 9
