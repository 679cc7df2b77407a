import copy
import json
import pickle
import random
from collections import Counter

import numpy as np
import pytest

import seasim
from seasim import Game, Rules, SeasimError
from seasim.records.completion import one_seat
from seasim.records.replay import decisions
from seasim.stepping.game import state_of
from seasim.strategy import NO_CARD, Call, Kind, Place, Strategy
from simulator.observations import Verb
from strategies.policies import DECISION_NAMES

SPICY = Rules(["salt", "pepper"], target=25)
HOUSE = Rules(["pepper"], "bga", 12, 5, white_is_colour=False, tie_break="last-player")


def played(game, decisions=10**6, strategy="random"):
    while not game.over and (decisions := decisions - 1) >= 0:
        game.play(game.ask(strategy))
    return game


def positions(game):
    while not game.over:
        yield game
        played(game, 1)


@pytest.mark.parametrize(
    ("names", "rules"),
    [
        (["random", "expert"], None),
        (["greedy", "random", "cautious"], SPICY),
        (["random"] * 4, HOUSE),
    ],
)
@pytest.mark.parametrize("number", [1, 6])
def test_a_seed_gives_the_match_of_a_run(names, rules, number):
    expected = seasim.regenerate(names, seed=5, game=number, rules=rules)
    game = Game(len(names), rules, seed=5, game=number)
    while not game.over:
        game.view().random(), game.guess()  # looking on must change nothing
        game.play(game.ask(expected["strategies"][game.seat]))
    assert game.record() == {key: expected[key] for key in game.record()}
    replayed = seasim.replay(game.record())
    assert (replayed.winners, replayed.totals) == (game.winners, game.totals)
    assert (replayed.rounds, game.decision, game.options) == (game.round, None, [])


def test_it_waits_at_the_decisions_of_the_contract_and_only_those():
    names = set()
    for seed in range(200):
        game, asked = Game(3, SPICY, seed), []
        for _ in positions(game):
            assert game.view().options == game.options and len(game.options) > 1
            assert game.view((game.seat + 1) % 3).options == []
            asked.append((game.seat, game.decision))
        found = [d.game.match for d in decisions(game.record())]
        assert asked == [(match.turn, DECISION_NAMES[match.phase]) for match in found]
        names.update(name for _, name in asked)
        if len(names) == len(DECISION_NAMES):
            break
    assert names == set(DECISION_NAMES)


@pytest.mark.parametrize(
    "answer",
    [3, -1, 64, 2 + 2**64, 2.0, None, True, "stop", "", [2], Call.STOP, Kind.CRAB, np.ones(2)],
    ids=repr,
)
def test_an_illegal_answer_changes_nothing(answer):
    game = Game(seed=1)
    before = pickle.dumps(game)
    with pytest.raises(SeasimError, match=r"take; play 0 \(left\), 1 \(right\) or 2 \(deck\)"):
        game.play(answer)
    assert pickle.dumps(game) == before


@pytest.mark.parametrize("answer", [2, Place.DECK, np.int8(2), np.array(2), " Deck "], ids=repr)
def test_an_answer_may_be_a_number_or_a_name(answer):
    game = Game(seed=1)
    game.play(answer)
    assert game.decision == "keep"


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: Game(5), "from 2 to 4"),
        (lambda: Game(rules="salt"), "seasim.Rules"),
        (lambda: Game(seed=-1), "the seed"),
        (lambda: Game().view(2), "from 0 to 1"),
        (lambda: Game().observations(-1), "from 0 to 1"),
        (lambda: Game().ask("exprt"), "did you mean 'expert'"),
        (lambda: Game().ask(["expert"]), "a name, a file or a class"),
        (lambda: Game().view().inherited(), "game.ask"),
        (lambda: Game().guess().record(), "no record"),
        (lambda: Game.from_view(Game()), "needs a view"),
        (lambda: played(Game()).play(0), "is over"),
        (lambda: played(Game()).ask("greedy"), "is over"),
        (lambda: played(Game()).guess(), "is over"),
        (lambda: Game.from_record(Game().record(), round=2), "from 1 to 1"),
        (lambda: Game.from_record(Game().record(), round=1, move=2), "from 0 to 1"),
        (lambda: Game.from_record(Game().record(), move=1), "name the round"),
        (lambda: Game.from_record({}), "'format' is missing"),
        (lambda: Game.from_record(7), "must be a path"),
    ],
)
def test_mistakes_are_named(mistake, message):
    with pytest.raises(SeasimError, match=message):
        mistake()


class Stubborn(Strategy):
    def take(self, view):
        return 7


def test_a_strategy_that_breaks_the_rules_is_named_and_the_game_goes_on():
    game = Game(seed=1)
    with pytest.raises(SeasimError, match=r"Stubborn failed: .*take returned 7"):
        game.ask(Stubborn)
    assert played(game).winners


@pytest.mark.parametrize(
    "twin_of", [Game.copy, copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_a_copy_has_the_same_past_and_future_but_its_own_state(twin_of):
    game = played(Game(3, SPICY, seed=2), 70)
    game.record()
    twin, before = twin_of(game), str(game)
    played(twin)
    assert str(game) == before
    assert played(game).record() == twin.record()
    assert game.observations(1) == twin.observations(1)


def test_a_pickle_of_another_version_is_refused(monkeypatch):
    pickled = pickle.dumps(Game())
    monkeypatch.setattr("seasim.stepping.game._LAYOUT", "9.9")
    with pytest.raises(SeasimError, match="as a record"):
        pickle.loads(pickled)


def test_a_view_stays_as_it_was():
    game = played(Game(seed=3), 12)
    view = game.view()
    before = view.options, view.hand, view.deck_size, view.pile(0)
    played(game)
    del game
    for kept in (view, pickle.loads(pickle.dumps(view))):
        assert (kept.options, kept.hand, kept.deck_size, kept.pile(0)) == before


def test_each_view_has_its_own_random_numbers():
    games = [Game(seed=1), Game(seed=1)]
    one, other = ([game.view().random() for _ in range(5)] for game in games)
    assert one == other and len(set(one)) == 5


def test_from_record_stands_at_the_first_choice_of_a_move():
    record = played(Game(3, SPICY, seed=4)).record()
    firsts = {(d.round, d.move): d.game for d in reversed(decisions(record))}
    for (round_, move), expected in random.Random(1).sample(sorted(firsts.items()), 25):
        game = Game.from_record(record, round=round_, move=move, seed=move)
        state = state_of(game)
        assert (bytes(state.match), bytes(state.table)) == (
            bytes(expected.match),
            bytes(expected.table),
        )
        assert game.record()["rounds"][: round_ - 1] == record["rounds"][: round_ - 1]
        assert seasim.replay(played(game).record()).totals == game.totals
    assert Game.from_record(record).record() == record
    assert Game.from_record(record, round=2).totals == record["rounds"][0]["totals"]


def test_a_one_seat_record_gives_a_guess_in_which_that_seat_saw_the_same():
    real = played(Game(seed=2), 40, "duos")
    record = one_seat(real.record(), 0)
    whole, guesses = Game.from_record(real.record(), 1, 20), set()
    for seed in range(3):
        game = Game.from_record(record, 1, 20, seed=seed)
        assert game.observations(0) == whole.observations(0)
        guesses.add(tuple(game.view(1).hand))
        with pytest.raises(SeasimError, match="invented"):
            pickle.loads(pickle.dumps(game.copy())).record()
    assert len(guesses) > 1


def test_swimmers_with_nothing_to_give_only_look():
    moves = ["0 take left swimmer:black", "0 end", "1 take right crab:grey", "1 end"]
    moves += ["0 draw swimmer:yellow boat:black left", "0 duo swimmer:black swimmer:yellow"]
    piles = ["swimmer:black", "crab:grey"]
    entry = {"event": "water-rodeo", "held": [None, None], "piles": piles, "moves": moves}
    game = Game.from_record(Game(2, SPICY).record() | {"rounds": [entry]})
    assert game.record()["rounds"][0]["moves"] == [*moves, "0 swap 1", "0 end"]
    assert (game.seat, game.decision) == (1, "take")


def test_an_unfinished_record_goes_on_by_the_seed(tmp_path):
    record = played(Game(seed=1), 30).record()
    (tmp_path / "a.jsonl").write_text(f"{json.dumps(Game().record())}\n{json.dumps(record)}")
    one = Game.from_record(tmp_path / "a.jsonl", game=2, seed=8)
    same, other = (Game.from_record(record, seed=seed) for seed in (8, 9))
    assert played(one).record() == played(same).record() != played(other).record()


def test_observations_are_the_record_with_unseen_cards_left_out():
    game = played(Game(3, SPICY, seed=6))
    written = [move for entry in game.record()["rounds"] for move in entry["moves"]]
    for seat in range(3):
        seen = [move for move in game.observations(seat) if move.verb <= Verb.LAST_CHANCE]
        for move, text in zip(seen, written, strict=True):
            words = zip(str(move).split(), text.split(), strict=True)
            assert all(word in ("?", true) for word, true in words)
            if move.verb == Verb.DRAW:
                assert (move.card(0) == NO_CARD) == (move.seat != seat)
    assert game.observations(0, 40) == game.observations(0)[40:]


@pytest.mark.parametrize(("players", "rules"), [(2, Rules()), (3, SPICY), (4, HOUSE)])
def test_a_guess_keeps_what_the_seat_knows_and_can_be_played_out(players, rules):
    others = Counter()
    for at, game in enumerate(positions(Game(players, rules, seed=7))):
        mine, seat = game.view(), at % players
        guessed = game.guess()
        view = guessed.view()
        assert (guessed.rules, guessed.decision) == (rules, game.decision)
        assert (view.seat, view.options, view.hand) == (mine.seat, mine.options, mine.hand)
        assert str(game.guess(seat, seed=1)) == str(game.guess(seat, seed=1))
        others[str(guessed) != str(game.guess())] += 1
        if at % 7 == 0:
            guessed = played(game.guess(seat), strategy="greedy")
            assert guessed.observations(seat)[-1].verb == Verb.WIN
    assert others[True] > others[False]


def test_it_prints_the_table_and_the_options():
    game = Game(seed=1)
    game.play("deck")
    assert repr(game) == "<Game: round 1, totals [0, 0], seat 0 decides keep>"
    assert "54 cards in the deck" in str(game) and "Seat 0 decides keep:" in str(game)
    assert all(name in str(game) for name in game.option_names)
    assert str(played(game)).endswith(f"Won by seat {game.winners[0]}.")


def test_a_search_sets_up_a_built_in_once(monkeypatch):
    game, specs = Game(3, seed=1), ("balanced", "greedy:call=stop")
    expected = [game.ask(spec) for spec in specs]
    monkeypatch.delattr("seasim.stepping.asking.set_table")
    assert [game.guess().ask(spec) for spec in specs] == expected
