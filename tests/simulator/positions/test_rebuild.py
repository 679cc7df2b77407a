from collections import Counter

import pytest

import seasim
from seasim.advice.describing.checks import check
from seasim.advice.describing.packing import packed
from seasim.advice.describing.position import read_position
from seasim.running.jobs import set_table
from simulator.cards import FULL_DECK, KIND_OF, NAMES, NO_CARD, unpack
from simulator.inference.belief import uniform
from simulator.kinds import Kind
from simulator.moves import Phase
from simulator.play import apply, decide, play_round
from simulator.positions.rebuild import Posed, rebuild
from simulator.rollouts.guessed import guess_anew
from simulator.rounds import start_match
from simulator.rules import Rules
from simulator.state import Game
from strategies.catalog import resolve

RULES = Rules(["salt"])
HAND = {"hand": "4 octopus, yellow crab", "played": "2 boats, starfish"}


def rebuilt(**given):
    description = packed(check(read_position({"players": 3, **given}, RULES)))
    game, lineup = set_table([resolve("greedy")] * 3, RULES)
    games = []
    for key in range(2):
        start_match(game, key, key)
        while game.match.phase != Phase.MATCH_OVER:
            if game.match.phase == Phase.CALL and game.match.turn == 0:
                posed, whole = Posed(), Game()
                assert rebuild(description, game, len(games), posed)
                guess_anew(posed.game, uniform(), key, whole)
                games.append(whole)
            apply(game, lineup, decide(game, lineup))
    for whole in games:
        assert play_round(Game.from_buffer_copy(whole), lineup) != Phase.FAULT
    return games[::3]


def every_card(game):
    table, cards = game.table, list(game.secrets.deck.cards[: game.table.deck_size])
    for seat in game.seats[:3]:
        cards += [*unpack(seat.holding.hand), *seat.offered[: seat.offered_count]]
    for meld in table.melds[: table.meld_count]:
        cards += [meld.first, meld.second, meld.starfish]
    for pile in table.piles:
        cards += pile.cards[1 : pile.height + 1]
    return Counter(card for card in cards if card != NO_CARD)


@pytest.mark.parametrize(
    "given",
    [
        HAND,
        {**HAND, "deck": 35, "left": "empty", "opponent_hand_size": [6, None]},
        {"drawn": "captain, mermaid", "opponent_played": ["2 fish", "none"]},
        {"decision": "take", "right": "sailor", "opponent_known": ["2 mermaids", None]},
        {"points": 25, "colour_bonus": 6, "deck": 5},
        {"drawn": "crab, boat, fish, shell, shark", "caller": 1, "opponent_points": [12, 0]},
    ],
)
def test_a_rebuilt_position_has_every_card_once(given):
    for game in rebuilt(**given):
        assert every_card(game) == Counter(FULL_DECK)


def test_what_is_given_holds_and_missing_colours_vary():
    given = {"deck": 38, "left": "pink sailor", "opponent_known": [None, "captain"]}
    games = rebuilt(**HAND, **given, opponent_cards=[None, 6])
    for game in games:
        table, me, last = game.table, game.seats[game.match.turn], (game.match.turn + 2) % 3
        kinds = Counter(KIND_OF[card] for card in unpack(me.holding.hand))
        assert kinds == {Kind.OCTOPUS: 4, Kind.CRAB: 1}
        assert (me.holding.points, table.deck_size) == (12, 38)
        assert NAMES[table.piles[0].top] == "sailor:pink"
        assert table.shown[last].hand_size + table.shown[last].laid_size == 6
        assert Kind.CAPTAIN in (KIND_OF[card] for card in unpack(game.seats[last].holding.hand))
    assert len({game.seats[game.match.turn].holding.hand for game in games}) > 1


@pytest.mark.parametrize(("points", "bonus", "deck"), [(9, 3, 10), (30, 5, 20), (7, 2, 52)])
def test_any_model_is_changed_to_have_the_given_figures(points, bonus, deck):
    for game in rebuilt(points=points, colour_bonus=bonus, deck=deck):
        holding, table = game.seats[0].holding, game.table
        cards = [NAMES[card] for card in unpack(holding.hand)]
        melds = [meld for meld in table.melds[: table.meld_count] if meld.owner == 0]
        laid = [NAMES[c] for m in melds for c in (m.first, m.second, m.starfish) if c != NO_CARD]
        score = seasim.score(cards, laid)
        assert (score.points, score.colour_bonus, table.deck_size) == (points, bonus, deck)
