"""The nearest change that flips the answer."""

import seasim
from seasim.advice.describing.changes import REACH, directions
from seasim.advice.describing.checks import check
from seasim.advice.describing.position import read_position
from seasim.advice.describing.viewed import description_of
from seasim.records.replay import decisions
from simulator.kinds import Kind
from simulator.moves import Phase

GREEDY = {"me": "greedy", "opponent": "greedy"}


def ask(samples=1000, **given):
    return seasim.advise(**GREEDY, samples=samples, **given)


def changes_to(**given):
    position = check(read_position(given, seasim.Rules()))
    return [change for way in directions(position, [Kind.SAILOR]) for change in way]


def test_asking_about_the_changed_position_gives_the_other_answer():
    advice = ask(points=8, opponent_cards=7)
    flip = advice.flip
    assert flip["best"] != advice.best and flip["lead_ci95"][0] > 0
    changed = {"points": 8, "opponent_cards": 7}
    changed[flip["key"]] += flip["change"]
    assert ask(4000, **changed, seed=5).best == flip["best"]


def test_a_stop_that_just_ends_the_match_flips_with_one_point_less():
    advice = ask(hand="4 octopus", score=[31, 28], samples=2000)
    assert advice.best == "stop"
    assert advice.flip["sentence"] == "With your total at 30 and not 31, call LAST CHANCE."


def test_a_card_choice_flips_when_the_opponent_needs_the_discard(cli):
    flags = ["--hand", "2 octopus", "--drawn", "octopus, sailor", "--samples", 2000]
    out = cli("advise", *flags, "--me", "greedy", "--opponent", "greedy").out
    assert out.startswith("Keep the octopus")
    assert "With 1 more sailor known to be in the opponent's hand, keep the sailor." in out


def test_a_change_that_takes_the_advised_option_away_is_no_flip():
    advice = ask(hand="3 octopus", decision="take", left="shoal", right="lighthouse", deck=14)
    assert advice.best == "deck"
    assert advice.flip is None or (advice.flip["key"], advice.flip["change"]) != ("deck", -14)


def test_a_place_in_a_record_is_changed_as_its_description_is():
    record = seasim.regenerate(["greedy"] * 2, seed=1, game=1)
    call = next(d for d in decisions(record) if d.game.match.phase == Phase.CALL)
    recorded = ask(2000, record=record, round=call.round, move=call.move, decision="call")
    described = ask(2000, **description_of(call.game))
    assert recorded.flip and recorded.flip == described.flip


def test_a_quick_answer_gets_no_search():
    assert ask(500, points=8, opponent_cards=7).flip is None


def test_changes_are_small_legal_and_only_to_what_was_said():
    assert {change.key for change in changes_to(points=8)} == {"points", "opponent_known"}
    changes = changes_to(hand="4 octopus, sailor", score=[38, 1], opponent_cards=2, deck=48)
    assert all(change.size <= REACH for change in changes)
    assert {change.position.score[0] for change in changes} == set(range(28, 40))
    assert {change.position.score[1] for change in changes} == set(range(12))
    assert [(c.amount, c.kind) for c in changes if c.key == "hand"] == [(1, Kind.SAILOR)]
    dealt = [change.position for change in changes if change.key == "opponent_cards"]
    assert dealt and all(p.deck + p.seats[1].cards == 50 for p in dealt)


def test_changes_are_counted_only_when_some_are_tried():
    assert ask(points=9).changes_tried > 0
    assert ask(points=9, flip=False).changes_tried == 0
