import pytest

import seasim
from seasim.records.completion import checked
from seasim.records.gaps import is_partial
from tests.records.teller import narrate

BEGUN = {"piles": ["sailor:pink", "missed"], "moves": ["0 take left sailor:pink", "0 end"]}
UNSEEN = {"piles": ["missed", "missed"], "moves": []}


def record(*rounds, expansions=()):
    header = {"format": 2, "viewer": 0, "players": 2, "rules": "rulebook", "first": 0}
    return header | {"expansions": list(expansions), "rounds": list(rounds)}


def test_a_missed_card_can_be_any_that_is_left_but_only_one():
    moves = [*BEGUN["moves"], "1 draw ? missed left", "1 end"]
    assert (
        seasim.replay(record(BEGUN | {"moves": [*moves, "0 take left sailor:orange"]})).moves == 5
    )
    with pytest.raises(seasim.RecordError, match="cannot be on top"):
        seasim.replay(record(BEGUN | {"moves": [*moves, "0 take left sailor:pink"]}))


def test_skipped_rounds_add_their_scores_and_can_end_the_match():
    whole = record(BEGUN | {"scores": [9, 30]}, UNSEEN | {"first": 1, "scores": [3, 10]})
    for version in (whole, checked(whole)):
        result = seasim.replay(version)
        assert (result.totals, result.winners, is_partial(version)) == ([12, 40], [1], True)
    assert [line.text for line in narrate(whole)][-3:] == [
        "The rest of the round was not followed.",
        "Totals: 12 for seat 0, 40 for seat 1.",
        "Seat 1 won the match.",
    ]
    with pytest.raises(seasim.SeasimError, match="partly followed"):
        seasim.Game.from_record(whole)


def test_after_a_skipped_round_the_events_are_as_stated_if_they_can_be():
    def with_held(held):
        second = BEGUN | {"first": 0, "event": "sunfish", "held": held}
        return record(UNSEEN | {"first": 0, "scores": [9, 2]}, second, expansions=["pepper"])

    assert "seat 0 held kraken" in narrate(checked(with_held(["kraken", None])))[-3].text
    with pytest.raises(seasim.RecordError, match="seat 1 cannot hold kraken"):
        seasim.replay(with_held([None, "kraken"]))


def test_a_review_judges_the_rounds_on_either_side_of_a_skipped_one():
    again = {
        "first": 0,
        "piles": ["shell:grey", "crab:yellow"],
        "moves": ["0 take left shell:grey"],
    }
    review = seasim.review(record(BEGUN | {"scores": [9, 2]}, again), samples=32).to_dict()
    assert sorted(row["round"] for row in review["decisions"]) == [1, 2]
