"""Cards are conserved, and what a seat is said to know is true, at every step of random play."""

import random
from collections import Counter
from functools import cache

import pytest

from simulator.cards import COPIES, FULL_DECK, KIND_OF, NO_CARD, UNIT, unpack
from simulator.engine import new_game, step
from simulator.events import Event
from simulator.kinds import Kind
from simulator.moves import DECISIONS, PROCEED, Call, Phase, Place, Play
from simulator.native import members
from simulator.play import view_of
from simulator.rounds import start_match
from simulator.rules import Rules
from simulator.state import Game
from simulator.view import View
from tests.positions import real_pile

SECRETIVE_EVENTS = (Event.HERMIT_CRAB, Event.WATER_RODEO, Event.CORAL_REEF)


def busy_action(game, chance):
    """Random, but keen on drawing and laying and slow to call, so that cards get lost from view."""
    keen = {Phase.TAKE: [Place.DECK], Phase.LAY: range(1, Play.TRIO), Phase.CALL: [Call.CONTINUE]}
    legal = list(members(game.match.legal))
    liked = [option for option in legal if option in keen.get(game.match.phase, ())]
    return chance.choice(liked if liked and chance.random() < 0.8 else legal)


@cache
def positions(players):
    """Those of a dozen rounds, in which each seat holds an event that moves cards unseen."""
    chance, found = random.Random(players), []
    for key in range(12):
        game = new_game(Rules(["salt", "pepper"], "bga"), players)
        start_match(game, key, key)
        for seat in range(players):
            game.match.held[seat] = 1 << SECRETIVE_EVENTS[(key + seat) % 3]
            game.seats[seat].holding.begin(game.match.events_of(seat), True)
        step(game, PROCEED)
        while game.match.phase < Phase.ROUND_OVER:
            assert step(game, busy_action(game, chance))
            if game.match.phase < DECISIONS:
                found.append(Game.from_buffer_copy(game))
    return found


def hand_of(game, seat):
    return Counter(unpack(game.seats[seat].holding.hand))


def deck_of(game):
    return game.secrets.deck.cards[: game.table.deck_size]


def aside(game, seat):
    me = game.seats[seat]
    return [card for card in [*me.offered[: me.offered_count], me.shield] if card != NO_CARD]


def known_of(game, observer, seat):
    public, private = game.table.shown[seat].known, game.seats[observer].known[seat]
    known = unpack(public.bag) + unpack(private.bag)
    assert sum(UNIT[card] for card in known) == public.kinds + private.kinds
    return Counter(known)


@pytest.mark.parametrize("players", [2, 3, 4])
class TestEveryPosition:
    def test_cards_are_conserved(self, players):
        for game in positions(players):
            cards = Counter(deck_of(game) + real_pile(game, 0) + real_pile(game, 1))
            for meld in game.table.melds[: game.table.meld_count]:
                cards.update(c for c in (meld.first, meld.second, meld.starfish) if c != NO_CARD)
            for seat in range(players):
                cards.update([*hand_of(game, seat).elements(), *aside(game, seat)])
            assert cards == Counter(FULL_DECK)

    def test_cards_known_to_be_in_a_hand_are_in_it(self, players):
        private_facts = 0
        for game in positions(players):
            for seat in range(players):
                hand = hand_of(game, seat)
                assert game.table.shown[seat].hand_size == hand.total()
                assert known_of(game, game.match.turn, seat) <= hand
                private_facts += game.seats[game.match.turn].known[seat].bag != 0
                if game.table.revealed >> seat & 1:
                    assert known_of(game, game.match.turn, seat) == hand
        assert private_facts > 20

    def test_piles_are_remembered_with_only_secret_picks_to_spare(self, players):
        doubts = 0
        for game in positions(players):
            me = game.seats[game.match.turn]
            for side in (Place.LEFT, Place.RIGHT):
                pile, real = game.table.piles[side], real_pile(game, side)
                assert (pile.height, pile.top) == (len(real), [NO_CARD, *real][-1])
                assert not (pile.gone | me.gone[side]) & ~game.secrets.gone[side]
                doubts += pile.gone | me.gone[side] != game.secrets.gone[side]
        assert doubts > 50

    def test_unseen_counts_the_deck_and_the_unknown_hand_cards(self, players):
        """A secret pick is remembered in its pile, so it is not unseen, wherever it really is."""
        for game in positions(players)[::3]:
            seat, view = game.match.turn, view_of(game, View())
            hidden = Counter(deck_of(game))
            for other in view.opponents:
                hidden += hand_of(game, other) - known_of(game, seat, other)
                hidden.update(aside(game, other))
            missed = [
                pile.cards[at]
                for side, pile in enumerate(game.table.piles)
                for at in members(
                    game.secrets.gone[side] & ~pile.gone & ~game.seats[seat].gone[side]
                )
            ]
            kinds = Counter(KIND_OF[card] for card in hidden.elements())
            kinds.subtract(KIND_OF[card] for card in missed)
            assert [view.unseen(kind) for kind in Kind] == [max(0, kinds[kind]) for kind in Kind]
            counted_twice = Counter(missed) - hidden
            assert all(COPIES[card] > 1 for card in counted_twice)
