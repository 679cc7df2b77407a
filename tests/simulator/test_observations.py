"""The stream of observations, views of any seat, and dictated chance."""

import random
from collections import Counter
from itertools import islice

import pytest

from simulator.cards import CARD_NAMED, NO_CARD, unpack
from simulator.chance import Stream
from simulator.engine import new_game, step
from simulator.events import Event
from simulator.inference.belief import uniform
from simulator.inference.guess import guess
from simulator.moves import PROCEED, Phase, Place, dictated
from simulator.native import members
from simulator.observations import Log, Observation, Verb, cards_of, logged_step, observe
from simulator.play import view_from
from simulator.rounds import dictate_start, start_match
from simulator.rules import Rules
from simulator.state import Game
from simulator.view import View
from tests.positions import real_pile

SPICY = Rules(["salt", "pepper"], target=25)
CRAB, SHOAL = CARD_NAMED["crab:yellow"], CARD_NAMED["shoal:grey"]


def steps(players, seed):
    """A match of random moves that favour duos: after each step, the game and its new moves."""
    game, log, chance = new_game(SPICY, players), Log(), random.Random(seed)
    start_match(game, seed, seed)
    dictate_start(game, seed % players, (Event.WATER_RODEO, Event.CORAL_REEF)[seed % 2])
    while game.match.phase != Phase.MATCH_OVER:
        options, phase = list(members(game.match.legal)), game.match.phase
        eager = phase in (Phase.LAY, Phase.TAKE) and chance.random() < 0.7
        patient = phase == Phase.CALL and chance.random() < 0.6
        action = options[-1] if eager else options[0] if patient else chance.choice(options)
        first = log.count * (phase != Phase.DEAL)
        assert logged_step(game, log, action)
        yield game, list(islice(log.moves, first, log.count))


def follow(hands, piles, move):
    """Move the cards as a move with all its cards says."""
    verb, cards, mine = move.verb, list(cards_of(move)), hands[move.seat]
    if verb == Verb.DEAL:
        piles[:] = [[card] for card in cards]
        for hand in hands:
            hand.clear()
    if verb in (Verb.TAKE, Verb.SEARCH):
        pile = piles[move.place]
        del pile[len(pile) - 1 - pile[::-1].index(cards[0])]
    if verb == Verb.DRAW:
        piles[move.place] += cards[1:]
    if verb in (Verb.TAKE, Verb.SEARCH, Verb.DRAW, Verb.PEEK, Verb.TOP, Verb.STEAL):
        mine.update(cards if verb == Verb.TOP else cards[:1])
    if verb in (Verb.DUO, Verb.TRIO, Verb.SHIELD):
        mine.subtract(cards)
    if verb == Verb.STEAL:
        hands[move.place].subtract(cards)
    if verb == Verb.SWAP and cards:
        for hand, (lost, got) in ((mine, cards), (hands[move.place], cards[::-1])):
            hand.update({got: 1})
            hand.subtract({lost: 1})
    if verb in (Verb.SHOW, Verb.SEE):
        assert Counter(cards) == +hands[move.place if verb == Verb.SEE else move.seat]
    if verb == Verb.LOOK:
        assert cards == piles[move.place]
    if verb == Verb.UNCOVER:
        assert cards == piles[move.place][-1:]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_moves_account_for_every_card_and_point(players):
    verbs = set()
    for seed in range(14):
        hands, piles, totals = [Counter() for _ in range(players)], [], [0] * players
        for game, moves in steps(players, seed):
            for move in moves:
                follow(hands, piles, move)
                totals[move.seat] += move.value * (move.verb == Verb.SCORE)
                verbs.add(move.verb)
            if game.match.phase == Phase.CALL:
                assert piles == [real_pile(game, side) for side in range(2)]
                for seat, hand in enumerate(hands):
                    assert +hand == Counter(unpack(game.seats[seat].holding.hand))
        assert totals == game.match.totals[:players]
    assert verbs == set(Verb)


def test_a_seat_sees_what_the_rules_let_it():
    own = {Verb.SHIELD, Verb.TOP, Verb.SEARCH, Verb.PEEK, Verb.LOOK}
    shared = {Verb.STEAL, Verb.SWAP, Verb.SEE}
    for seed in range(6):
        for move in (move for _, moves in steps(3, seed) for move in moves):
            for seat in range(3):
                expected = cards_of(move)
                if seat != move.seat and move.verb == Verb.DRAW:
                    expected = (NO_CARD, *expected[1:])
                elif seat != move.seat and (
                    move.verb in own or (move.verb in shared and seat != move.place)
                ):
                    expected = (NO_CARD,) * len(expected)
                assert cards_of(observe(move, seat, Observation())) == expected


def test_any_seat_has_a_view_and_can_guess_a_playable_game():
    for game, _ in islice(steps(3, 2), 400):
        if game.match.phase >= Phase.ROUND_OVER or game.match.phase == Phase.EVENT:
            continue
        for seat in range(3):
            view, guessed = view_from(game, seat, View()), Game()
            assert (view.seat, view.points) == (seat, game.seats[seat].holding.points)
            assert bool(list(view.options)) == (seat == game.match.turn)
            guess(view, uniform(), Stream(seat), guessed)
            assert guessed.seats[seat].holding.hand == game.seats[seat].holding.hand
            for option in members(guessed.match.legal):
                assert step(Game.from_buffer_copy(guessed), option)


def test_chance_can_be_dictated_but_only_with_cards_that_are_there():
    game = new_game(Rules(), 2)
    start_match(game, 1, 1)
    before = bytes(game)
    jellyfish = CARD_NAMED["jellyfish:pink"]
    for cards in ([SHOAL], [SHOAL, SHOAL], [CRAB, jellyfish], [CRAB, CRAB, SHOAL]):
        assert not step(game, dictated(*cards))
    assert bytes(game) == before
    assert step(game, dictated(CRAB, SHOAL))
    assert [pile.top for pile in game.table.piles] == [CRAB, SHOAL]
    assert step(game, Place.DECK)
    assert game.match.phase == Phase.DRAW
    assert not step(game, dictated(CRAB, CRAB))
    assert step(game, PROCEED)
    assert game.match.phase == Phase.KEEP
