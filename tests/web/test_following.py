import json
from collections import Counter

import httpx
import pytest

import seasim
from seasim.records.gaps import is_partial
from seasim.records.replay import decisions
from seasim.web import hints
from seasim.web.following import book, view
from seasim.web.table import table_seen
from simulator.cards import NAMES
from simulator.stepping import hand_of
from tests.web.conftest import Table, review, served
from tests.web.onlooker import Onlooker

OPENING = (
    "0 sailor:pink crab:yellow left "  # you start, and take the sailor
    "deck-left fish:black "
    "deck sailor:orange boat:black sailor:orange+right "
    "left "
    "deck captain:light-orange shell:grey captain:light-orange"
)
BOTH = ("salt", "pepper")


def a_match(seed, players, expansions=(), target=12):
    strategies = ["random", "greedy:call=last-chance", "greedy", "greedy"][:players]
    rules = seasim.Rules(expansions, "bga", target=target)
    return seasim.regenerate(strategies, seed=seed, game=1, rules=rules)


def tables_at_my_goes(onlooker, book):
    """What the page shows, whether nothing of the round was missed, and the true game."""
    for tap in onlooker.follow(book):
        asked = book.question(moment := book.moment())
        if asked.id == "0 take" and not tap.startswith("also-"):
            number, done = onlooker.place(moment)
            truth = onlooker.games[number - 1][done]
            yield view._table(moment, asked)["table"], moment.sight.whole, truth


def assert_ends_alike(book, record):
    followed = book.moment().record()
    assert [r.get("totals") for r in followed["rounds"]] == [
        r.get("totals") for r in record["rounds"]
    ]
    assert seasim.replay(followed).winners == record["winners"]


@pytest.mark.parametrize(
    ("seed", "players", "expansions", "taps_hands"), [(1, 3, (), False), (9, 2, BOTH, True)]
)
def test_a_followed_match_shows_what_its_seat_knew_and_scores_as_it_did(
    seed, players, expansions, taps_hands
):
    onlooker = Onlooker(record := a_match(seed, players, expansions), taps_hands)
    tables = list(tables_at_my_goes(onlooker, book := onlooker.new_book()))
    assert len(tables) > 5
    for shown, whole, truth in tables:
        assert whole
        assert shown == table_seen(truth, 0, book.header["names"])
    assert_ends_alike(book, record)


@pytest.mark.parametrize(
    ("seed", "players", "expansions", "misses", "detours"),
    [
        (3, 2, BOTH, 0.4, {1: ("table", 4, 6), 2: ("skip", 0, 0)}),
        (4, 3, BOTH, 0.1, {1: ("skip", 4, 0), 2: ("table", 0, 14)}),
    ],
)
def test_with_cards_missed_and_rounds_skipped_it_shows_no_false_card_and_scores_the_same(
    seed, players, expansions, misses, detours
):
    record = a_match(seed, players, expansions, target=16)
    onlooker = Onlooker(record, misses=misses, detours=detours)
    tables = list(tables_at_my_goes(onlooker, book := onlooker.new_book()))
    assert onlooker.missed > 3
    assert not onlooker.detours
    for shown, _, truth in tables:
        assert shown["deck_size"] == truth.table.deck_size
        for pile, real in zip(shown["piles"], truth.table.piles, strict=True):
            assert pile["top"] in (None, NAMES.get(real.top))
        for seat, player in enumerate(shown["seats"]):
            held = Counter(NAMES[card] for card in hand_of(truth.seats[seat].holding))
            assert Counter(player["hand"]) <= held
    assert_ends_alike(book, record)
    assert is_partial(book.moment().record())


def test_advice_names_no_missed_card(client):
    table = Table(client).tap("0 missed crab:yellow")
    assert table.state["options"][1]["description"] == "left pile"
    options = client.post(f"{table.path}/hint").json()["options"]
    assert options["left"]["label"] == "take the unknown card from the left pile"
    assert options["right"]["label"] == "take the yellow crab from the right pile"


def test_after_a_missed_discard_the_events_may_give_a_card(client):
    table = Table(client, expansions=["pepper"]).tap("1 dolphins crab:grey shell:green")
    table.tap("deck-left missed also-dolphins")
    assert table.state["table"]["seats"][1]["hand_size"] == 2
    table = Table(client, expansions=["pepper"]).tap("1 angelfish crab:grey shell:green")
    table.tap("deck-left missed also-angelfish right")
    assert table.state["table"]["seats"][1]["hand"] == ["shell:green"]


def test_advice_agrees_with_that_on_the_exported_record_and_a_stale_tap_is_refused(client):
    table = Table(client).tap(OPENING)
    record = client.get(f"/api/games/{table.state['id']}/export").json()
    expected = hints.hint(decisions(record)[-1], ["you", "Bob"])
    assert client.post(f"{table.path}/hint").json()["options"] == expected["options"]
    stale = {"step": table.state["step"] - 1, "option": "stop"}
    assert client.post(f"{table.path}/answers", json=stale).status_code == 409


def test_points_alone_score_a_round_and_no_invented_card_is_shown(client):
    table = Table(client).tap(f"{OPENING} last-chance deck-left octopus:grey continue")
    assert [seat["total"] for seat in table.state["table"]["seats"]] == [0, 0]
    assert table.state["table"]["seats"][1]["hand"] == ["fish:black"]
    table.tap("20")
    assert table.refused("1")["text"] == (
        "There is no way to 20 card points and a colour bonus of 1 with the black fish and "
        "2 unseen cards."
    )
    table.edit("undo").tap("3 2")
    assert table.state["table"]["seats"][1]["hand"] == ["fish:black"]
    mine, theirs = table.state["result"]["rows"]
    assert (mine["total"], theirs["total"], theirs["breakdown"]) == (12, 2, None)
    record = json.loads(client.get(f"/api/games/{table.state['id']}/export").text)
    assert seasim.replay(record).totals == [12, 2]


def test_after_crabs_the_page_asks_what_the_pile_shows_and_what_it_lacks(client):
    table = Table(client).tap("1 crab:grey shell:green deck-right boat:black left")  # a crab
    table.tap("deck-left shark:green deck crab:green fish:green crab:green right nothing")
    table.tap("deck-right octopus:grey also-duo crab:black crab:yellow right")
    tops = [option["key"] for option in table.state["options"]]
    assert (table.state["question"], tops) == (
        "Which card is now on top of the right pile?",
        ["fish:green", "octopus:grey"],
    )
    table.tap("octopus:grey left crabs")
    assert [o["cards"][0] for o in table.state["options"]] == [
        "fish:green",
        "boat:black",
        "shell:green",
    ]
    table.tap("2")
    assert {o["key"] for o in table.state["options"]} == {
        "octopus:grey",
        "fish:green",
        "shell:green",
    }
    assert table.state["table"]["seats"][1]["hand"] == ["boat:black"]


def test_an_opponent_can_win_by_mermaids(client):
    table = Table(client).tap("1 mermaid:white crab:grey left right deck-left boat:black left")
    table.tap("deck-left fish:black left deck-left shell:grey also-mermaids")
    assert table.state["over"] == "Bob won the match"
    assert table.state["table"]["seats"][1]["hand"] == ["mermaid:white"]
    assert client.get("/api/games").json()["games"][0]["winners"] == [1]


def test_a_correction_leaves_the_entries_that_still_fit_and_can_be_undone(client):
    table = Table(client).tap(f"{OPENING} stop 1 next-round shell:green boat:yellow")
    before = table.texts
    table.edit("replace", "discarded the black boat")
    table.tap("deck sailor:orange boat:yellow sailor:orange right")
    assert table.state["correction"] is None
    assert table.texts == [text.replace("black boat", "yellow boat") for text in before] != before
    for _ in range(6):
        table.edit("undo")
    assert table.texts == before


def test_a_correction_never_changes_the_card_of_a_later_entry(client):
    table = Table(client).tap("1 crab:grey shell:green deck-left mermaid:white left")
    table.edit("replace", "discarded the mermaid").tap("deck-right mermaid:white")
    assert table.state["correction"]["entry"] == "You took the mermaid from the left pile."
    changed = "The card on top of the left pile is now the grey crab."
    assert table.state["correction"]["changed"] == changed
    assert table.tap("right").texts[-1] == "You took the mermaid from the right pile."


def test_a_long_correction_can_be_cancelled_with_nothing_lost(client, monkeypatch):
    monkeypatch.setattr(book, "MOST_UNDOS", 2)
    table = Table(client).tap(f"{OPENING} stop 1")
    before = table.texts
    table.edit("remove", "You took the pink sailor").tap("right deck-right fish:green")
    assert table.state["correction"]["sort"] == "misfit"
    assert table.edit("cancel").texts == before


def test_a_duo_that_is_known_to_be_held_takes_one_tap(client):
    table = Table(client).tap("1 boat:black boat:yellow left deck shell:grey fish:green shell:grey")
    assert "Bob laid a duo" in table.tap("right also-boats").texts[-1]


def test_dropped_entries_take_their_puzzles_and_an_ended_game_is_no_whole_match(
    client, close_reviews
):
    table = Table(client).tap("0 mermaid:white shoal:grey left deck-left fish:black")
    table.tap("deck mermaid:white lighthouse:purple lighthouse:purple+right")
    review(client, table.state["id"])
    assert client.get("/api/puzzle").json()["of"] == 1
    table.edit("remove", "discarded the black fish").edit("drop-all").edit("abandon")
    review(client, table.state["id"])
    assert client.get("/api/puzzle").json()["of"] == 0
    assert client.get("/api/games").json()["games"][0]["partial"]
    assert client.get("/api/progress").json()["review"] is None


def test_a_half_entered_go_outlasts_a_killed_server(client):
    with served() as url, httpx.Client(base_url=url, timeout=300, trust_env=False) as other:
        table = Table(other).tap("1 sailor:pink crab:yellow deck-left")
    table.client = client
    assert "black fish on the left pile" in table.tap("fish:black").texts[-1]


def test_a_forgotten_duo_can_be_put_in(client):
    table = Table(client).tap(f"{OPENING} continue")
    table.edit("insert", "Bob took the black fish").tap("duo fish:black fish:green")
    assert table.state["correction"] is None
    assert "Bob took a card from the deck." in table.texts
    assert table.state["table"]["seats"][1]["laid"] == [["fish:black", "fish:green"]]
    assert table.state["question"] == "What did Bob do?"


def test_an_entry_that_no_longer_fits_is_asked_again_and_nothing_is_lost_meanwhile(client):
    table = Table(client).tap(f"{OPENING} continue")
    before, export = table.texts, f"/api/games/{table.state['id']}/export"
    record = client.get(export).text
    table.edit("replace", "discarded the black fish").tap("deck-left fish:green")
    assert "took the black fish" in table.state["correction"]["entry"]
    assert client.get(export).text == record
    assert table.edit("cancel").texts == before
    table.edit("replace", "discarded the black fish")
    table.tap("deck-left fish:green left")
    assert (table.state["correction"], len(table.texts)) == (None, len(before))


@pytest.mark.parametrize(
    ("wanted", "message"),
    [
        ({"opponents": ["Bob", " bob"]}, "two players are called"),
        ({"opponents": ["You"]}, "two players are called"),
        ({"opponents": [""], "house_rules": {"target": "ten"}}, "must be a whole number"),
        ({"opponents": [""], "house_rules": {"targit": 9}}, "target"),
    ],
)
def test_a_table_that_cannot_be_is_refused(client, wanted, message):
    assert message in client.post("/api/follow", json=wanted).json()["error"]
