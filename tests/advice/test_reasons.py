"""The reasons and outcomes that advice gives are true to its figures, and betray nothing."""

import re
from collections import Counter
from itertools import islice

import pytest

import seasim
from reports.advice.reasons import in_words
from reports.moves import Deed
from reports.results.reasons import Cause, Reason
from scripts.checks.described import real_positions
from scripts.checks.reasons import is_against, wrong_reasons
from seasim.advice.explaining.outcomes import outcomes
from seasim.advice.explaining.question import Question
from seasim.advice.explaining.reasons import MOST_REASONS, why
from seasim.advice.judging.assumptions import Assumptions
from seasim.advice.judging.budget import Budget
from seasim.advice.judging.guessed import weigh
from seasim.records.alternatives import Alternative
from seasim.records.replay import decisions
from simulator.events import Event
from simulator.inference.belief import uniform
from simulator.moves import DECISIONS, Call, Phase
from simulator.native import members
from simulator.rollouts.guessed import guess_anew
from simulator.state import Game
from tests.positions import Position

STOP, PLAY_ON = Deed(Phase.CALL, Call.STOP), Deed(Phase.CALL, Call.CONTINUE)
GREEDY = {"me": "greedy", "opponent": "greedy"}
PEPPER = {"rules": seasim.Rules("pepper")}


def question_in(game, names=None):
    options = {option: option for option in members(game.match.legal)}
    return Question.of_views([Alternative(game, options)], names)


def advise(**described):
    return seasim.advise(**GREEDY, samples=900, **described).to_dict()


def test_no_reason_in_real_positions_favours_the_other_option_unmarked():
    causes, games = Counter(), islice(real_positions(3, [(3, ("salt", "pepper"))]), 2 * DECISIONS)
    assert not [text for game, _ in games for text in wrong_reasons(game, 128, causes)]
    assert len(causes) > 8


def test_that_check_finds_a_reason_that_is_turned_round():
    game = Position("octopus octopus", "", left="octopus:green", right="shoal:grey").game
    ranking = weigh(game, Assumptions.at(game), Budget(256))
    reason = Reason(Cause.OWN_POINTS, STOP, PLAY_ON, {})
    assert is_against(reason, ranking, 1, 0) and not is_against(reason, ranking, 0, 1)


@pytest.mark.parametrize(
    ("names", "told"),
    [
        (
            ["Ann", "Bob"],
            "You reach 40 and win the match this round 100% of the time if you call STOP, "
            "and 80% if you play on.",
        ),
        (
            ["Bob", "you"],
            "Bob reaches 40 and wins the match this round 100% of the time if Bob calls STOP, "
            "and 80% if Bob plays on.",
        ),
    ],
)
def test_sentences_are_right_from_either_seat(names, told):
    seats = question_in(Position("", "").game, names).seats
    wins = Reason(Cause.WINS_NOW, STOP, PLAY_ON, {"target": 40, "more": 1, "less": 0.8})
    assert in_words([wins], seats) == [told]
    risk = Reason(Cause.FAILED_BET, STOP, PLAY_ON, {"mine": 3, "theirs": 9, "rival": 1})
    score = (
        "Bob scores only the colour bonus: about 3 to your 9" if names[1] == "you" else "to Bob's 9"
    )
    assert score in in_words([risk], seats)[0]


def test_a_draw_may_cover_a_gift_and_nothing_is_said_after_a_win():
    said = {"left": "mermaid", "right": "shell", "samples": 400, "flip": False, "decision": "take"}
    theirs = seasim.advise(hand="2 shells, crab", opponent_known="3 mermaids", **said).why
    assert "If you draw from the deck, the opponent can take" not in " ".join(theirs)
    mine = seasim.advise(hand="3 mermaids, crab", **said)
    assert len(mine.why) == 1 and "wins the match at once" in mine.why[0]
    assert [key for key, option in mine.options.items() if option["certain"]] == ["left"]
    assert mine.options["left"]["ci95"] == [1, 1]


def test_every_decision_is_explained_in_full_and_betrays_no_hidden_card():
    rules = seasim.Rules(["salt", "pepper"], target=15)
    record = seasim.regenerate(["random"] * 3, seed=2, game=1, rules=rules)
    for number, decision in enumerate(decisions(record)[::4]):
        ranking = weigh(decision.game, Assumptions.at(decision.game), Budget(32), seed=1)
        guessed = Game()
        guess_anew(decision.game, uniform(), number, guessed)
        question, options = question_in(decision.game), [v.option for v in ranking.options[:2]]
        told = why(question, ranking, *options)
        assert 1 <= len(told) <= MOST_REASONS
        assert told == why(question_in(guessed), ranking, *options)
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


def test_a_bet_that_is_seldom_scored_is_not_said_to_hold_as_a_rule():
    advice = advise(points=9, deck=1, opponent_cards=8)
    bet = advice["options"]["last-chance"]
    assert bet["bet_settled"] < 0.8
    held = bet["bet_won"] * bet["bet_settled"]
    assert f"bet holds {held:.0%} of the time" in " ".join(advice["why"])


def test_a_bets_outcomes_have_the_totals_that_follow():
    bet = advise(points=8, colour_bonus=2, score=[10, 20], opponent_cards=7)["options"][
        "last-chance"
    ]
    rows = {row["case"]: row for row in bet["outcomes"]}
    held, failed = rows["the bet holds"], rows["the bet fails"]
    assert (held["totals"][0], failed["totals"][0]) == (20, 12)
    assert failed["totals"][1] > 28
    assert held["probability"] == pytest.approx(bet["bet_won"] * bet["bet_settled"])


def test_the_opponents_hands_are_shown_by_kind():
    rows = advise(
        points=8, hand="2 sailors, 2 octopus", opponent_known="2 shells", opponent_hand_size=5
    )["opponent_holds"]
    assert (rows[0]["kind"], rows[0]["probability"]) == ("shell", 1)
    assert sum(row["cards"] for row in rows) == pytest.approx(5)
    assert "sailor" not in [row["kind"] for row in rows]


@pytest.mark.parametrize("bet", [{}, {"opponent_points": 7}])
def test_the_size_of_a_bet_is_stated_only_if_it_was_given(bet):
    advice = seasim.advise(
        hand="4 shells", caller=1, left="shell", right="shoal", samples=64, **GREEDY, **bet
    )
    assert ("the bet of" in " ".join(advice.why)) == bool(bet)


def test_what_both_swaps_take_from_a_rival_is_no_reason_for_either():
    games = (game for game, _ in real_positions(1, [(2, "pepper"), (3, "pepper")], [Phase.SWAP]))
    causes = Counter()
    assert [text for game in islice(games, 25) for text in wrong_reasons(game, 64, causes)] == []
    assert causes["rival_loss"]


def test_a_shared_win_counts_as_part_of_one():
    hand = "3 octopus, 2 crabs, mermaid"
    advice = seasim.advise(hand=hand, score=[31, 31], samples=3000, flip=False)
    (now,) = re.findall(r"match this round .* and (\d+)% if you play on", advice["why"][0])
    assert int(now) <= round(100 * advice["options"]["continue"]["win_probability"])


@pytest.mark.parametrize(
    ("said", "passes"),
    [
        ({"event": "dolphins"}, "goes to"),
        ({"event": "kraken", "held_event": "dolphins"}, "stays with"),
    ],
)
def test_staying_last_for_the_dolphins_speaks_for_stopping(said, passes):
    told = seasim.advise(
        points=9, score=[0, 10], opponent_cards=6, samples=800, flip=False, **PEPPER, **said
    ).why
    assert f"is last: it {passes} you 100% of the time if you call STOP" in " ".join(told)


@pytest.mark.parametrize("seed", range(4))
def test_an_event_that_was_not_named_is_no_reason(seed):
    said = {"points": 9, "score": [0, 10], "opponent_cards": 6}
    told = seasim.advise(samples=300, seed=seed, flip=False, **PEPPER, **said).why
    assert told
    assert "event" not in " ".join(told)


@pytest.mark.parametrize(
    ("said", "at_stake"),
    [
        ({}, {}),
        ({"event": "tornado"}, {"gets": Event.TORNADO, "rival_gets": Event.TORNADO}),
        (
            {"event": "kraken", "opponent_event": "dolphins", "score": [9, 3]},
            {"gets": Event.KRAKEN, "rival_gets": Event.KRAKEN, "rival_keeps": Event.DOLPHINS},
        ),
    ],
)
def test_only_an_event_that_was_named_can_be_a_reason(said, at_stake, monkeypatch):
    found, real = [], Question.events_at_stake
    monkeypatch.setattr(Question, "events_at_stake", lambda q: found.append(real(q)) or found[-1])
    advise(points=9, flip=False, **PEPPER, **said)
    assert found[0] == at_stake
