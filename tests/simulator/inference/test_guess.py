import statistics
from collections import Counter
from itertools import islice

import pytest

from seasim.running.jobs import set_table
from simulator.cards import CARD_NAMED, MERMAID_CARD, NO_CARD, unpack
from simulator.chance import Stream
from simulator.deck import draw
from simulator.engine import step
from simulator.go import receive
from simulator.inference.belief import uniform
from simulator.inference.guess import guess
from simulator.inference.learning import learn
from simulator.moves import Call, Phase, Place, dictated
from simulator.native import copy
from simulator.play import apply, decide, play_round, view_of
from simulator.rollouts.judge import CERTAIN
from simulator.rollouts.loop import Close, Rollouts, branch
from simulator.rollouts.play_out import play_out
from simulator.rounds import start_match
from simulator.rules import Rules
from simulator.state import NOBODY, Game
from simulator.view import View
from strategies.catalog import resolve


def table_of(*names, rules=None):
    return set_table([resolve(name) for name in names], rules or Rules())


def decisions(game, lineup, matches):
    for key in range(matches):
        start_match(game, key, key)
        while game.match.phase != Phase.MATCH_OVER:
            if game.match.phase < Phase.EVENT:
                yield game
            assert apply(game, lineup, decide(game, lineup))


def guessed(game, belief, key):
    result = Game()
    guess(view_of(game, View()), belief, Stream(key), result)
    return result


def every_card(game):
    table, cards = game.table, list(game.secrets.deck.cards[: game.table.deck_size])
    for seat in game.seats[: game.match.setup.players]:
        cards += [*unpack(seat.holding.hand), seat.shield, *seat.offered[: seat.offered_count]]
    for meld in table.melds[: table.meld_count]:
        cards += [meld.first, meld.second, meld.starfish]
    for pile, gone in zip(table.piles, game.secrets.gone, strict=True):
        cards += [pile.cards[at] for at in range(1, pile.listed + 1) if not gone >> at & 1]
    return Counter(card for card in cards if card != NO_CARD)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_guess_is_a_whole_game_that_agrees_with_the_view(players):
    game, lineup = table_of(*["random"] * players, rules=Rules(["salt", "pepper"]))
    belief, changed, tried = uniform(), 0, 0
    for tried, _ in enumerate(islice(decisions(game, lineup, 8), 0, None, 3), 1):
        other, me = guessed(game, belief, tried), game.match.turn
        assert every_card(other) == every_card(game)
        assert bytes(other.seats[me].holding) == bytes(game.seats[me].holding)
        for seat in range(players):
            hand = Counter(unpack(other.seats[seat].holding.hand))
            known = game.table.shown[seat].known.bag + game.seats[me].known[seat].bag
            assert hand.total() == game.table.shown[seat].hand_size
            assert hand >= Counter(unpack(known))
        changed += any(
            other.seats[s].holding.hand != game.seats[s].holding.hand for s in range(players)
        )
        assert play_round(other, lineup) in (Phase.ROUND_OVER, Phase.MATCH_OVER)
    assert changed > tried / 2


def test_a_guess_does_not_depend_on_the_real_hidden_cards():
    game, lineup = table_of("greedy", "greedy", "random", rules=Rules(["salt"]))
    belief = uniform()
    for number, _ in enumerate(decisions(game, lineup, 2)):
        elsewhere = guessed(game, belief, -number)
        assert bytes(guessed(elsewhere, belief, number)) == bytes(guessed(game, belief, number))


def test_a_learnt_belief_guesses_the_opponents_points_and_a_uniform_one_does_not():
    game, lineup = table_of("greedy", "greedy")
    belief, fault = learn(game, lineup)
    assert fault == NOBODY
    errors = {"learnt": [], "uniform": []}
    for number, _ in enumerate(decisions(game, lineup, 200)):
        if game.match.phase == Phase.CALL and game.match.legal >> Call.STOP & 1:
            rival = 1 - game.match.turn
            for name, assumed in (("learnt", belief), ("uniform", uniform())):
                points = guessed(game, assumed, number).seats[rival].holding.points
                errors[name].append(points - game.seats[rival].holding.points)
    assert abs(statistics.mean(errors["learnt"])) < 0.15
    assert statistics.mean(errors["uniform"]) < -0.5


def test_a_branch_of_the_option_taken_wins_as_often_as_the_match_itself_does():
    game, lineup = table_of("greedy", "greedy")
    rollouts, before, real, gaps = Rollouts(play_out()), Game(), Game(), []
    calls = (
        g for g in decisions(game, lineup, 200) if g.match.phase == Phase.CALL and g.match.legal > 1
    )
    for _ in calls:
        copy(before, game)
        assert branch(game, lineup, game.match.legal, rollouts)
        assert bytes(game) == bytes(before)
        copy(real, game)
        while play_round(real, lineup) != Phase.MATCH_OVER:
            pass
        share = (real.match.winners >> game.match.turn & 1) / real.match.winners.bit_count()
        gaps.append(rollouts.outcomes[Call.STOP].win / CERTAIN - share)
        assert gaps[-1] == 0 or not rollouts.outcomes[Call.STOP].decided
        assert rollouts.outcomes[Call.STOP].points == game.seats[game.match.turn].holding.points
        assert rollouts.outcomes[Call.STOP].close in (Close.STOP_AHEAD, Close.STOP_NOT_AHEAD)
    assert abs(statistics.mean(gaps)) < 0.05


def test_a_seat_that_has_just_kept_its_fourth_mermaid_knows_that_it_has_them_all():
    game, _ = table_of("greedy", "greedy")
    start_match(game, 0, 0)
    crab, boat, fish = (CARD_NAMED[f"{kind}:dark-blue"] for kind in ("crab", "boat", "fish"))
    assert step(game, dictated(crab, crab))
    me = game.seats[0]
    for card in (boat, *[MERMAID_CARD] * 3):
        receive(game, 0, draw(game, card))
    assert step(game, Place.DECK)
    assert step(game, dictated(MERMAID_CARD, fish))
    assert step(game, MERMAID_CARD)
    assert (game.match.phase, me.offered[0]) == (Phase.DISCARD, fish)
    assert MERMAID_CARD in view_of(game, View()).hand
    assert every_card(guessed(game, uniform(), 1)) == every_card(game)
