import statistics
from collections import Counter

import pytest

import seasim
from seasim.advice.describing.bounds import most_points
from seasim.advice.judging.assumptions import Assumptions
from seasim.advice.judging.budget import Budget
from seasim.advice.judging.guessed import weigh
from seasim.running.jobs import set_table
from simulator.cards import NAMES, NO_CARD, unpack
from simulator.holding import Holding
from simulator.inference.belief import uniform
from simulator.kinds import Kind
from simulator.moves import DECISIONS, Call, Phase
from simulator.native import members
from simulator.play import apply, decide, view_of
from simulator.rollouts.guessed import guess_anew
from simulator.rounds import start_match
from simulator.rules import Rules
from simulator.state import Game
from simulator.view import View, knowledge_of
from strategies.catalog import resolve

GREEDY = {"me": "greedy", "opponent": "greedy"}


def weighed(game, budget, **how):
    return weigh(game, Assumptions.at(game, **GREEDY), budget, **how)


def decisions(names=("greedy", "greedy"), rules=None, matches=1):
    game, lineup = set_table([resolve(name) for name in names], rules or Rules())
    for key in range(matches):
        start_match(game, key, key)
        while game.match.phase != Phase.MATCH_OVER:
            if game.match.phase < DECISIONS and game.match.legal.bit_count() > 1:
                yield game
            assert apply(game, lineup, decide(game, lineup))


def first_call(totals=(0, 0)):
    game = next(game for game in decisions() if game.match.phase == Phase.CALL)
    seat = game.match.turn
    game.match.totals[seat], game.match.totals[1 - seat] = totals
    return game


def description(game):
    table, me = game.table, game.match.turn

    def named(cards):
        return [NAMES[card] for card in cards if card != NO_CARD]

    def laid(seat):
        melds = [meld for meld in table.melds[: table.meld_count] if meld.owner == seat]
        return named(card for meld in melds for card in (meld.first, meld.second))

    return {
        "hand": named(unpack(game.seats[me].holding.hand)),
        "played": laid(me),
        "opponent_played": laid(1 - me),
        "opponent_known": named(unpack(table.shown[1 - me].known.bag)),
        "opponent_hand_size": table.shown[1 - me].hand_size,
        "left": named([table.piles[0].top]),
        "right": named([table.piles[1].top]),
        "deck": table.deck_size,
    }


def test_a_budget_in_samples_gives_one_answer_on_any_threads():
    game = first_call()
    one, three = (weighed(game, Budget(500), threads=n) for n in (1, 3))
    assert one.samples == 500
    assert [v.to_dict() for v in one.options] == [v.to_dict() for v in three.options]
    assert weighed(game, Budget(500), seed=1).best.win != one.best.win


def test_an_option_that_is_clearly_out_need_not_be_known_closely():
    exact, relaxed = (
        weighed(first_call(), Budget(precision=0.005, share_of_loss=share)) for share in (0, 0.5)
    )
    assert relaxed.samples < exact.samples
    assert all(v.loss.margin <= max(0.005, v.loss.value / 2) for v in relaxed.options)


def test_sampling_goes_on_until_every_loss_is_known_to_the_precision():
    ranking = weighed(first_call(), Budget(precision=0.01))
    assert 0.007 < max(valued.loss.margin for valued in ranking.options) <= 0.01
    for valued in ranking.options:
        assert valued.loss.value == pytest.approx(ranking.best.win.value - valued.win.value)


def test_the_real_hidden_cards_make_no_difference():
    game, other = first_call(), Game()
    guess_anew(game, uniform(), 5, other)
    rival = 1 - game.match.turn
    assert other.seats[rival].holding.hand != game.seats[rival].holding.hand
    answers = [weighed(g, Budget(300)).options for g in (game, other)]
    assert [v.to_dict() for v in answers[0]] == [v.to_dict() for v in answers[1]]


def test_describing_a_position_gives_the_bet_that_the_position_itself_does():
    gaps = []
    for game in decisions(matches=4):
        if game.match.phase == Phase.CALL:
            real = weighed(game, Budget(400))[Call.LAST_CHANCE].bet_won
            described = seasim.advise(**description(game), **GREEDY, samples=400)
            gaps.append(described.options["last-chance"]["bet_won"] - real.value)
    assert len(gaps) > 15
    assert abs(statistics.mean(gaps)) < 0.02
    assert statistics.mean(map(abs, gaps)) < 0.05


def test_a_stop_that_surely_wins_is_advised_at_exactly_one():
    ranking = weighed(first_call((39, 0)), Budget(100))
    assert ranking.best.option == Call.STOP
    assert ranking.best.certain and ranking.best.win == (1, 1, 1)
    assert not ranking.close


def test_few_samples_cannot_separate_the_options_and_many_can():
    game = first_call()
    assert weighed(game, Budget(32)).close
    assert len(weighed(game, Budget(20_000)).close) < 2


def test_every_kind_of_decision_can_be_weighed():
    seen = set()
    for game in decisions(["random"] * 3, Rules(["salt", "pepper"]), 60):
        if game.match.phase not in seen:
            seen.add(game.match.phase)
            ranking = weigh(
                game, Assumptions.at(game, me="random", opponent="random"), Budget(32), threads=1
            )
            assert {v.option for v in ranking.options} == set(members(game.match.legal))
    assert len(seen) == DECISIONS


def test_the_bound_on_hidden_points_is_never_exceeded():
    tight = 0
    for at, game in enumerate(decisions(["random"] * 2, Rules(["salt", "pepper"]), 8)):
        if at % 8 == 0 and game.match.phase != Phase.EVENT:
            view, known, rival = view_of(game, View()), Holding(), 1 - game.match.turn
            knowledge_of(view).fill_known(known, rival)
            bound = most_points(known, view.unknown_cards(rival), Counter(dict.fromkeys(Kind, 9)))
            assert known.points <= game.seats[rival].holding.points <= bound
            tight += game.seats[rival].holding.points == bound
    assert tight
