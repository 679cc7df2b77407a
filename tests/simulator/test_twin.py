"""The compiled engine against the slow twin."""

import os
from collections import Counter
from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from seasim.records.options import option_key, options
from seasim.records.replay import decisions
from simulator.cards import CARD_NAMED, FULL_DECK, NAMES, unpack
from simulator.errors import SeasimError
from simulator.events import EVENT_NAMED
from simulator.holding import Holding
from simulator.moves import Phase
from simulator.rules import Rules
from tests.twin import cards
from tests.twin.game import Match

RULES = st.builds(
    Rules,
    expansions=st.sampled_from([("salt", "pepper"), ("pepper",), ("salt",), ()]),
    edition=st.sampled_from(["rulebook", "bga"]),
    target=st.none() | st.integers(1, 20),
    call_points=st.just(7) | st.integers(1, 12),
    white_is_colour=st.booleans(),
    tie_break=st.sampled_from(["last-round", "last-player"]),
)


@st.composite
def variants(draw, rules):
    """Any points, and cards removed and added for as long as they fit."""
    deck = cards.Deck(rules.salt).cards
    sets = st.lists(st.integers(0, 9) | st.integers(0, 60), min_size=1, max_size=8).map(sorted)
    figures = {name: sets if name in cards.SETS else st.integers(0, 8) for name in cards.POINTS}
    gone, added = draw(st.permutations(deck))[: draw(st.integers(0, 30))], []
    points = draw(st.fixed_dictionaries({}, optional=figures))
    variant = {"points": points, "cards": {"remove": gone, "add": added}}
    for one, other in draw(st.lists(st.tuples(*[st.sampled_from(deck)] * 2), max_size=24)):
        for card in (one, f"{cards.kind(one)}:{cards.colour(other)}"):
            added.append(card)
            try:
                replace(rules, variant=variant)
            except SeasimError:
                added.pop()
    return variant


def check_agreement(twin, rounds):
    """The engine must accept the twin's moves and results, and offer just the same options."""
    record, asked = twin.play(rounds), []
    for game, *_ in decisions(record):
        phase, points = Phase(game.match.phase), [game.seats[s].holding.points for s in twin.seats]
        keys = sorted(option_key(game, option) for option in options(game))
        asked.append((phase.label, game.match.turn, keys, None if phase == Phase.EVENT else points))
    assert asked == twin.asked
    return record


def test_the_decks_are_the_same():
    assert Counter(NAMES[card] for card in FULL_DECK) == Counter(cards.Deck().cards)
    assert (len(cards.Deck(salt=False).cards), len(cards.Deck().cards)) == (58, 66)


@given(RULES, st.integers(2, 4), st.integers(0), st.sampled_from([0.0, 0.6, 0.95]))
def test_matches_agree_under_any_rules(rules, players, seed, patience):
    check_agreement(Match(rules, players, seed, patience=patience), rounds=3)


@settings(max_examples=int(os.environ.get("SEASIM_VARIANTS", 20)))
@given(RULES, st.integers(2, 4), st.integers(0), st.data())
def test_matches_and_points_agree_under_any_variant(rules, players, seed, data):
    variant = data.draw(variants(rules))
    twin = Match(rules, players, seed, patience=0.9, variant=variant)
    with replace(rules, variant=variant).in_force():
        check_agreement(twin, rounds=2)
        shuffled = twin.random.sample(twin.deck.cards, len(twin.deck.cards))
        for order in (shuffled, sorted(shuffled, key=cards.kind, reverse=seed % 2)):
            check_points(twin.deck, order, twin.event_deck[: seed % 3], rules.white_is_colour)


@pytest.mark.parametrize("event", cards.EVENTS)
def test_long_rounds_agree_under_each_event(event):
    for players, edition in product((2, 3, 4), ("rulebook", "bga")):
        rules = Rules(["salt", "pepper"], edition)
        check_agreement(Match(rules, players, f"{event}{edition}", [event], patience=0.9), rounds=1)


def test_events_move_alike_through_a_reshuffle():
    twins = [Match(Rules("pepper", target=500, call_points=1), n, n, patience=0) for n in (2, 3, 4)]
    assert max(len(check_agreement(twin, rounds=30)["rounds"]) for twin in twins) == 30
    assert any(decision == "event" for twin in twins for decision, *_ in twin.asked)


@pytest.mark.parametrize("tie_break", ["last-round", "last-player"])
def test_tied_matches_agree(tie_break):
    rules, ties = Rules(target=2, call_points=1, tie_break=tie_break), 0
    for seed in range(120):
        twin = Match(rules, 2 + seed % 3, seed, patience=0.3)
        check_agreement(twin, rounds=10)
        ties += twin.totals.count(max(twin.totals)) > 1
    assert ties >= 10


@given(
    st.permutations(cards.Deck().cards),
    st.lists(st.sampled_from(cards.EVENTS), max_size=2),
    st.booleans(),
)
def test_points_agree_as_cards_come_and_go(shuffled, events, white):
    check_points(cards.Deck(), shuffled, events, white)


def check_points(deck, shuffled, events, white):
    holding, hand = Holding(), []
    holding.begin(sum({1 << EVENT_NAMED[event] for event in events}), white)
    for at, name in enumerate(shuffled[:30]):
        if hand.count(name) == 3:
            break  # the fourth mermaid ends the match
        promised = holding.points + holding.gain(CARD_NAMED[name])
        holding.add(CARD_NAMED[name])
        hand.append(name)
        assert holding.points == promised == deck.points(hand, [], events, white)
        if at % 4 == 3:
            holding.remove(CARD_NAMED[hand.pop(0)])
            assert holding.points == deck.points(hand, [], events, white)
        assert holding.colour_bonus == cards.colour_bonus(hand, white)
    assert sorted(NAMES[card] for card in unpack(holding.hand)) == sorted(hand)
