"""Each habit is checked against the words with which the guide describes it."""

from collections import Counter
from functools import cache

import pytest

import seasim
from seasim.experiments.guide.matches import HABITS
from seasim.running.jobs import set_table
from simulator.cards import KIND_OF, NO_CARD, UNIT
from simulator.kinds import Kind
from simulator.measurements.situations import SETS
from simulator.moves import Call, Phase, Place, Play
from simulator.native import copy
from simulator.play import apply, decide, view_of
from simulator.rounds import start_match
from simulator.rules import Rules
from simulator.state import Game
from simulator.view import Decider, View, colour_of, kind_of, knowledge_of
from strategies.catalog import resolve
from strategies.guide import forgetting

MULTIPLIERS = {Kind.LIGHTHOUSE: Kind.BOAT, Kind.SHOAL: Kind.FISH}
MULTIPLIERS |= {Kind.COLONY: Kind.PENGUIN, Kind.CAPTAIN: Kind.SAILOR}


@cache
def positions(players=2, matches=20, phases=tuple(Phase)):
    """Real choices from matches between greedy players."""
    game, lineup = set_table([resolve("greedy")] * players, Rules())
    found = []
    for key in range(matches):
        start_match(game, key, key)
        while game.match.phase != Phase.MATCH_OVER:
            if game.match.phase in phases and game.match.legal.bit_count() > 1:
                found.append(Game())
                copy(found[-1], game)
            apply(game, lineup, decide(game, lineup))
    return found


def answers(spec, phase=None):
    """Each position's view, with the strategy's answer."""
    game, lineup = set_table([resolve(spec)] * 2, Rules())
    for position in positions(2, 150, (phase,)) if phase == Phase.SEARCH else positions():
        if phase in (None, position.match.phase):
            copy(game, position)
            yield view_of(game, View()), decide(game, lineup)


def followed(spec, phase, advised):
    """How often an advised option is chosen, where only some are advised."""
    outcomes = [
        answer in wanted
        for view, answer in answers(spec, phase)
        if 0 < len(wanted := advised(view)) < len(list(view.options))
    ]
    assert len(outcomes) >= 8
    return sum(outcomes) / len(outcomes)


def needed(view):
    return [c for c in view.options if view.known_gain(view.next_seat, c) > 1 > view.last_chance]


def second_boat(view):
    piles = [pile for pile in view.options if pile != Place.DECK]
    most = max(view.gain(view.top(pile)) for pile in piles)
    boats = [pile for pile in piles if kind_of(view.top(pile)) == Kind.BOAT]
    best = any(view.gain(view.top(pile)) == most for pile in boats)
    return boats if best and view.in_hand(Kind.BOAT) % 2 else []


def equal(view):
    return view.gain(view.drawn(0)) == view.gain(view.drawn(1))


def commoner_colour(view):
    counts = {card: view.colour_count(colour_of(card)) for card in view.options}
    return [card for card in counts if equal(view) and counts[card] == max(counts.values())]


def no_third_set(view):
    new = [kind for kind in SETS if not view.count(kind)]
    return [c for c in view.options if equal(view) and len(new) <= 2 and kind_of(c) not in new]


def sure_stop(view):
    mine, rival = view.total(view.seat) + view.points, view.next_seat
    return [Call.STOP] * (mine >= max(40, view.total(rival) + view.card_count(rival) + 3))


def scoring_multiplier(view):
    kinds = {card: MULTIPLIERS.get(kind_of(card)) for card in view.options}
    return [card for card, kind in kinds.items() if kind and view.count(kind)]


def octopus_piles(view):
    return [pile for pile in (0, 1) if kind_of(view.top(pile)) == Kind.OCTOPUS]


each_player = pytest.mark.parametrize("player", HABITS)
ALWAYS, NEVER, COIN = (1, 1), (0, 0), (0.3, 0.7)


@pytest.mark.parametrize(
    ("habit", "phase", "advised", "share"),
    [
        ("deny=yes", Phase.KEEP, needed, ALWAYS),
        ("boats=yes", Phase.TAKE, second_boat, ALWAYS),
        ("boats=no", Phase.TAKE, second_boat, COIN),
        ("one_colour=yes", Phase.KEEP, commoner_colour, ALWAYS),
        ("one_colour=no", Phase.KEEP, commoner_colour, COIN),
        ("few_sets=yes", Phase.KEEP, no_third_set, ALWAYS),
        ("few_sets=no", Phase.KEEP, no_third_set, COIN),
        ("call_at_once=yes", Phase.CALL, lambda _: [Call.CONTINUE], NEVER),
        ("last_chance=yes", Phase.CALL, lambda _: [Call.STOP], NEVER),
        ("last_chance=no", Phase.CALL, lambda _: [Call.LAST_CHANCE], NEVER),
        ("secure_match=yes", Phase.CALL, sure_stop, ALWAYS),
        ("secure_match=no", Phase.CALL, sure_stop, NEVER),
        ("lay_duos=yes,hold_bias=100", Phase.LAY, lambda _: [Play.NOTHING], NEVER),
        ("dig=yes", Phase.SEARCH, scoring_multiplier, ALWAYS),
        ("dig=no", Phase.SEARCH, scoring_multiplier, NEVER),
        ("chase=octopus", Phase.TAKE, octopus_piles, ALWAYS),
    ],
)
@each_player
def test_a_habit_does_what_the_guide_says(player, habit, phase, advised, share):
    assert share[0] <= followed(f"{HABITS[player]}:{habit}", phase, advised) <= share[1]


def moves_of(spec):
    return [answer for _, answer in answers(spec)]


@each_player
def test_with_no_habit_changed_it_is_the_player(player):
    assert moves_of(HABITS[player]) == moves_of(player)


@pytest.mark.parametrize("habit", ["watch_piles", "read_duos", "remember", "deny"])
@each_player
def test_forgetting_changes_moves_and_leaves_the_game_alone(player, habit):
    moves, spec = [], f"{HABITS[player]}:{habit}=no"
    for position, (view, answer) in zip(positions(), answers(spec), strict=True):
        assert bytes(knowledge_of(view).table) == bytes(position.table)
        assert view.can(answer)
        moves.append(answer)
    assert moves != moves_of(player)


def known_cards(view):
    hidden = [seat for seat in view.opponents if not knowledge_of(view).table.revealed >> seat & 1]
    return sum(view.hand_size(seat) - view.unknown_cards(seat) for seat in hidden)


def laid_cards(view):
    melds = knowledge_of(view).table.melds[: knowledge_of(view).table.meld_count]
    return sum(
        m.owner != view.seat and not knowledge_of(view).table.revealed >> m.owner & 1 for m in melds
    )


def buried_cards(view):
    return sum(view.buried(pile, 1) != NO_CARD for pile in (0, 1))


def in_plain_sight(view):
    sizes = [view.card_count(seat) for seat in range(view.players)]
    return sizes, view.points, [(view.top(pile), view.height(pile)) for pile in (0, 1)]


def placed(table):
    piles = [
        pile.cards[at]
        for pile in table.piles
        for at in range(1, pile.listed + 1)
        if not pile.gone >> at & 1
    ]
    shown = sum(player.known.kinds + player.laid_kinds for player in table.shown)
    return shown + sum(UNIT[card] for card in piles)


@pytest.mark.parametrize(
    ("forget", "remembered"),
    [
        (forgetting.forget_hands, known_cards),
        (forgetting.forget_laid_duos, laid_cards),
        (forgetting.forget_buried_cards, buried_cards),
    ],
)
def test_forgetting_hide_one_thing_and_keep_the_card_count_in_step(forget, remembered):
    forgotten = 0
    for position in positions(3, 3):
        real, scratch = view_of(position, View()), forgetting.Scratch()
        real._decider = Decider()
        view = scratch.copy_of(real)
        forget(view)
        forgotten += remembered(real)
        assert not remembered(view)
        assert in_plain_sight(view) == in_plain_sight(real)
        assert knowledge_of(view).table.placed == placed(knowledge_of(view).table)
    assert forgotten > 50


def test_a_guess_fills_each_pile_with_cards_that_could_be_there():
    wrong = 0
    for position in positions(3, 3):
        real, scratch = view_of(position, View()), forgetting.Scratch()
        real._decider = Decider()
        view = scratch.copy_of(real)
        forgetting.forget_buried_cards(view)
        unseen = Counter({kind: view.unseen(kind) for kind in Kind})
        forgetting.guess_buried_cards(view)
        guessed = [view.buried(pile, n) for pile in (0, 1) for n in range(1, view.height(pile))]
        assert Counter(KIND_OF[card] for card in guessed) <= unseen
        assert in_plain_sight(view) == in_plain_sight(real)
        assert knowledge_of(view).table.placed == placed(knowledge_of(view).table)
        wrong += view.buried(0, 1) != real.buried(0, 1)
    assert wrong > 50


def test_the_forgetful_master_still_values_crabs():
    """One that takes the piles for empty wins 32%."""
    names = ["master-habits:remember=no", "master"]
    result = seasim.run(names, 3000, seed=1, declarations=False).to_dict()
    assert 0.345 < result["strategies"][0]["win_rate"] < 0.45
