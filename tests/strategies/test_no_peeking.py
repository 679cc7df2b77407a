"""Two histories that look the same from a seat give it the same view, and the same move.

A hidden card of a record is changed, and both records are replayed for as long as that seat
would see no difference. What it sees is defined here, apart from simulator/knowledge.py.
"""

import contextlib
import random
from dataclasses import replace
from functools import cache, partial

import pytest

from seasim.records.header import RecordError
from seasim.records.narration import Narrator
from seasim.records.notation import read_move, write_move
from seasim.running.jobs import set_table
from simulator.cards import NAMES, unpack
from simulator.inference.learning import learn
from simulator.moves import DECISIONS, Phase
from simulator.native import popcount
from simulator.observations import Verb
from simulator.observed import observed
from simulator.play import decide
from simulator.rules import Rules
from simulator.state import Game
from strategies.catalog import BUILT_IN, resolve
from tests.positions import real_pile
from tests.twin.game import Match

TABLES = [(Rules(), 2), (Rules(["salt", "pepper"]), 2), (Rules(["salt", "pepper"]), 3)]
EVENTS = ["water-rodeo", "hermit-crab", "coral-reef", "angelfish"]
SWAPPING_AND_ROBBING = (49, 149, 164, 235, 248, 342)  # seeds in which seat 0 does these rare things
SECRET_VERBS = (Verb.DRAW, Verb.TOP, Verb.SEARCH, Verb.PEEK, Verb.STEAL, Verb.SWAP, Verb.SHIELD)


class Witness(Narrator):
    """For each move: all that seat 0 sees of it, and the positions in which it has to choose."""

    def __init__(self, record):
        super().__init__(record, seat=0)
        self.seen, self.choices, self.alternatives = [], [], []
        self.director.watch = self.note_choice
        with contextlib.suppress(RecordError):
            self.run()

    def note_choice(self, action):
        match = self.game.match
        if match.turn == 0 and match.phase < DECISIONS and popcount(match.legal) > 1:
            self.choices[-1].append(Game.from_buffer_copy(self.game))

    def play(self, move):
        cards = self.cards_in_reach(move)
        looked_at = cards if move.seat == 0 and move.verb in (Verb.SEARCH, Verb.SWAP) else None
        self.alternatives.append(cards)
        self.choices.append([])
        before = len(self.recorder.moves)
        super().play(move)
        tops = [pile.top for pile in self.game.table.piles]
        self.seen.append((observed(self.recorder.moves[before:], 0), tops, looked_at))

    def cards_in_reach(self, move):
        if move.verb == Verb.SEARCH:
            return real_pile(self.game, move.place)
        owner = {Verb.STEAL: move.place, Verb.SWAP: move.place, Verb.SHIELD: move.seat}
        if move.verb in owner:
            return unpack(self.game.seats[owner[move.verb]].holding.hand)
        return None


def altered(record, witness, chance):
    """The record with another card in one of the opponents' moves, for each sort of move."""
    [entry] = record["rounds"]
    moves = list(map(read_move, entry["moves"]))
    never_drawn = witness.game.secrets.deck.cards[: max(1, witness.game.table.deck_size)]
    for verb in SECRET_VERBS:
        places = [at for at, m in enumerate(moves) if m.seat and m.verb == verb and m.cards]
        for at in places[:3]:  # early ones, so that many choices follow
            cards = list(moves[at].cards)
            cards[verb == Verb.SWAP] = chance.choice(witness.alternatives[at] or never_drawn)
            texts = entry["moves"].copy()
            texts[at] = write_move(moves[at]._replace(cards=tuple(cards)))
            yield record | {"rounds": [entry | {"moves": texts}]}


def hidden_cards(game):
    hands = [game.seats[seat].holding.hand for seat in range(1, game.match.setup.players)]
    return hands, sorted(NAMES[card] for card in game.secrets.deck.cards[: game.table.deck_size])


def rounds_to_alter(rules, players):
    def play(seed, event):
        return Match(rules, players, seed, [event], patience=0.8).play(1)

    yield from (play(seed, EVENTS[seed % len(EVENTS)]) for seed in range(12))
    if players > 2:  # with two, seeing a hand leaves nothing hidden
        yield from (play(seed, "water-rodeo") for seed in SWAPPING_AND_ROBBING)


@cache
def look_alikes(rules, players):
    """Pairs of positions that seat 0 cannot tell apart, and whose hidden cards differ."""
    chance, pairs = random.Random(players), []
    for record in rounds_to_alter(rules, players):
        real = Witness(record)
        for other in map(Witness, altered(record, real, chance)):
            for move, seen in enumerate(other.seen):
                if seen != real.seen[move]:
                    break
                pairs += zip(real.choices[move], other.choices[move], strict=True)
    return [(one, other) for one, other in pairs if hidden_cards(one) != hidden_cards(other)]


@pytest.mark.parametrize(("rules", "players"), TABLES)
def test_the_view_does_not_depend_on_hidden_cards(rules, players):
    pairs = look_alikes(rules, players)
    assert len(pairs) > 300
    for one, other in pairs:
        assert bytes(one.match) == bytes(other.match)
        assert bytes(one.table) == bytes(other.table)
        assert bytes(one.seats[0]) == bytes(other.seats[0])


def test_the_look_alikes_cover_every_choice_within_a_round():
    phases = {one.match.phase for table in TABLES for one, _ in look_alikes(*table)}
    assert phases == set(range(Phase.EVENT))


@pytest.mark.parametrize(("rules", "players"), TABLES)
@pytest.mark.parametrize("name", BUILT_IN)
def test_exchanging_hidden_cards_never_changes_a_move(name, rules, players, monkeypatch):
    contender = resolve(name)
    if "rollouts" in contender.parameters:
        contender = contender.with_values({"rollouts": 4})
    # Searchers learn their beliefs briefly, under a target that keeps them from other tests.
    monkeypatch.setattr("strategies.racing.learn", partial(learn, positions=2000))
    _, lineup = set_table([contender] * players, replace(rules, target=39))
    by_phase = {}
    for pair in look_alikes(rules, players):
        by_phase.setdefault(pair[0].match.phase, []).append(pair)
    for pairs in by_phase.values():
        for pair in pairs[:: len(pairs) // 20 + 1]:
            one, other = map(Game.from_buffer_copy, pair)
            other.secrets.key = other.secrets.shuffle.state = other.secrets.steals.state = 99
            move = decide(one, lineup)
            assert one.match.legal >> move & 1
            assert decide(other, lineup) == move
