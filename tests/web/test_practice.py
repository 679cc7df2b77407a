import json
import random
import re

import pytest

import seasim
from seasim.reading.card_text import Face
from seasim.records.replay import decisions
from seasim.web.practice import Practice
from seasim.web.table import card_to_discard, options_seen, table_seen
from simulator.cards import CARDS, NAMES, unpack
from simulator.inference.belief import uniform
from simulator.moves import DECISIONS, Phase
from simulator.native import popcount
from simulator.rollouts.guessed import guess_anew
from simulator.state import Game
from strategies.catalog import resolve
from tests.web.conftest import move, start

BOTH = ["salt", "pepper"]


def cards_named_in(data):
    """By their keys, or in sentences, for the kinds whose colour is spoken."""
    text = json.dumps(data)
    spoken = set(re.findall(r"(?=(?<![\w-])([\w-]+ \w+))", text))
    return {
        name
        for card, name in NAMES.items()
        if f'"{name}"' in text or (" " in WORDS[card] and WORDS[card] in spoken)
    }


WORDS = {card: Face.of(card).words() for card in CARDS}


def shown_to(seat, round_):
    """Worked out from a record's text alone: the cards that a round's moves let `seat` see."""
    cards = set(round_["piles"])
    for mover, verb, *words in map(str.split, round_["moves"]):
        involved = mover == str(seat) or (verb in ("steal", "swap") and words[0] == str(seat))
        if involved or verb in ("take", "duo", "trio", "rob"):
            cards.update(words)
        elif verb == "draw":
            cards.update(words[1:])
    return cards


@pytest.mark.parametrize(("players", "expansions"), [(2, []), (3, BOTH), (4, BOTH)])
def test_the_browser_is_never_told_a_hidden_card(players, expansions):
    opponents, chance = [resolve("random")] * (players - 1), random.Random(players)
    match = Practice(opponents, seasim.Rules(expansions, target=12), seed=players)
    seat, looked_at, secrets_kept = match.seat, set(), 0
    while not match.over:
        game, seen = match._state, match.seen()
        rounds = match._game.record()["rounds"][: match._round]
        hands = [{NAMES[c] for c in unpack(game.seats[s].holding.hand)} for s in range(players)]
        me, phase = game.seats[seat], game.match.phase
        looked_at |= hands[seat] | {NAMES[card] for card in me.offered[: me.offered_count]}
        for other in range(players):
            counted = phase == Phase.ROUND_OVER and rounds[-1]["ending"] != "empty-deck"
            searched = phase == Phase.SWAP and other == game.table.victim
            if counted or searched or game.table.revealed >> other & 1:
                looked_at |= hands[other]
        if phase != Phase.EVENT:
            allowed = looked_at | shown_to(seat, rounds[-1])
            assert cards_named_in(seen) <= allowed
            secrets_kept += len(set().union(*hands) - allowed)
        if phase == Phase.ROUND_OVER:
            looked_at = set()
        match.choose(seen["step"], chance.choice(seen["options"])["key"])
    assert secrets_kept > 50


def test_the_table_looks_the_same_whatever_the_hidden_cards_are():
    rules, names = seasim.Rules(BOTH, target=15), ["a", "b", "c"]
    record, changed = seasim.regenerate(["random"] * 3, seed=2, game=1, rules=rules), 0

    def seen(game):
        table = table_seen(game, game.match.turn, names)
        return table, options_seen(game, names), card_to_discard(game)

    for number, decision in enumerate(decisions(record)[::5]):
        real, guessed = decision.game, Game()
        guess_anew(real, uniform(), number, guessed)
        assert seen(guessed) == seen(real)
        changed += any(
            guessed.seats[s].holding.hand != real.seats[s].holding.hand for s in range(3)
        )
    assert changed > 20


def test_every_kind_of_choice_can_be_put_to_the_player():
    rules, waiting = seasim.Rules(BOTH), set(range(DECISIONS))
    for number in range(1, 30):
        for decision in decisions(
            seasim.regenerate(["random"] * 3, seed=1, game=number, rules=rules)
        ):
            if decision.game.match.phase in waiting:
                waiting.remove(decision.game.match.phase)
                options = options_seen(decision.game, ["a", "b", "c"])
                looks = {(option["label"], *option["cards"]) for option in options}
                assert len(looks) == popcount(decision.game.match.legal)
                assert {card for o in options for card in o["cards"]} <= set(NAMES.values())
                json.dumps(table_seen(decision.game, 0, ["a", "b", "c"]))
        if not waiting:
            break
    assert not waiting


def test_a_whole_match_shows_every_card_only_at_its_end_and_never_its_seed(client):
    match = start(client, ["greedy", "cautious", "greedy"], expansions=BOTH).json()
    record = f"/api/games/{match['id']}/export"
    assert client.get(record).json()["viewer"] == match["table"]["seat"]
    while not match["over"]:
        assert not re.search(r"seed|\d{4}", json.dumps(match | {"id": ""}))
        match = move(client, match).json()
    saved = client.get(record).json()
    assert seasim.replay(saved).totals == [seat["total"] for seat in match["table"]["seats"]]
    assert saved["strategies"][match["table"]["seat"]] == "human"
    assert "seed" not in saved
    assert move(client, match, "deck").status_code == 409


def test_a_match_can_be_picked_up_again_and_a_hint_leaves_it_alone(client):
    match = move(client, start(client).json()).json()
    hint = client.post(f"/api/matches/{match['id']}/hint").json()
    assert set(hint["options"]) == {option["key"] for option in match["options"]}
    assert hint["best"] == next(iter(hint["options"]))
    assert client.get(f"/api/matches/{match['id']}").json() == match


def test_a_double_tap_is_played_once_and_an_illegal_option_not_at_all(client):
    match = start(client).json()
    assert move(client, match, "stop").status_code == 422
    assert [move(client, match).status_code for _ in range(2)] == [200, 409]


def test_the_player_does_not_always_start(client):
    assert {start(client).json()["table"]["seat"] for _ in range(10)} == {0, 1}


@pytest.mark.parametrize("name", ["mine.py", "mine.toml", "cautious:call_at=9", "Greedy ", ""])
def test_only_the_bare_names_of_built_in_strategies_are_accepted(client, name):
    for reply in (start(client, [name]), client.post("/api/advice", json={"opponent": name})):
        assert reply.status_code == 422
        assert "unknown built-in strategy" in reply.json()["error"]


def test_each_result_adds_up_from_the_parts_that_it_says_count():
    chance, bets = random.Random(1), set()
    for seed in range(3):
        match = Practice([resolve("aggressive"), resolve("cautious")], seasim.Rules(BOTH), seed)
        while not match.over:
            seen = match.seen()
            for row in seen["result"]["rows"] if seen["result"] else ():
                if row["card_points"] is not None:
                    counted = row["card_points"] * row["points_count"]
                    assert row["scored"] == counted + row["colour_bonus"] * row["bonus_counts"]
                    assert sum(row["breakdown"].values()) == row["card_points"]
                    bets.add((row["points_count"], row["bonus_counts"]))
            match.choose(seen["step"], chance.choice(seen["options"])["key"])
    assert len(bets) == 3


def test_the_news_has_every_move_of_the_others_since_the_last_go():
    match = Practice([resolve("greedy")] * 3, seasim.Rules(BOTH), seed=1)
    heard = []
    while not match.over:
        seen = match.seen()
        heard += seen["news"]
        assert set(seen["log"]) <= set(heard)
        match.choose(seen["step"], seen["options"][0]["key"])
