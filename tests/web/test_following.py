import json

import pytest

import seasim
from seasim.records.completion import checked
from seasim.records.header import read_header
from seasim.records.replay import decisions
from seasim.web import hints
from seasim.web.following.book import Book
from seasim.web.table import table_seen
from tests.web.conftest import Table
from tests.web.onlooker import Onlooker

OPENING = (
    "0 sailor:pink crab:yellow left "  # you start, and take the sailor
    "deck fish:black "  # Bob's discard has to go on the empty pile
    "deck sailor:orange boat:black sailor:orange right "
    "left "
    "deck captain:light-orange shell:grey captain:light-orange"
)


@pytest.mark.parametrize(
    ("seed", "players", "expansions", "counts_points"),
    [(1, 3, (), True), (9, 2, ("salt", "pepper"), False)],
)
def test_a_followed_match_shows_what_its_seat_knew_and_scores_as_it_did(
    seed, players, expansions, counts_points
):
    strategies = ["random", "greedy:call=last-chance", "greedy"][:players]
    rules, names = seasim.Rules(expansions, "bga", target=12), ["you", "A", "B"][:players]
    record = seasim.regenerate(strategies, seed=seed, game=1, rules=rules)
    onlooker = Onlooker(record, counts_points)
    book = Book(
        header=read_header(record)._replace(format=2, viewer=0).to_dict() | {"names": names}
    )
    compared = 0
    while (tap := onlooker.answer(book)) is not None:
        moment = book.moment()
        if book.question(moment).id == "0 take" and not tap.startswith("also-"):
            rounds = moment.record["rounds"]
            truth = onlooker.games[len(rounds) - 1][len(rounds[-1]["moves"])]
            assert table_seen(moment.game, 0, names) == table_seen(truth, 0, names)
            compared += 1
        book.answer(book.step, tap)
    followed = checked(book.moment().record)
    assert compared > 5
    assert followed["winners"] == record["winners"]
    assert [r.get("totals") for r in followed["rounds"]] == [
        r.get("totals") for r in record["rounds"]
    ]


def test_advice_agrees_with_that_on_the_exported_record_and_a_stale_tap_is_refused(client):
    table = Table(client).tap(OPENING)
    record = client.get(f"/api/games/{table.state['id']}/export").json()
    expected = hints.hint(decisions(record)[-1], ["you", "Bob"])
    assert client.post(f"{table.path}/hint").json()["options"] == expected["options"]
    stale = {"step": table.state["step"] - 1, "option": "stop"}
    assert client.post(f"{table.path}/answers", json=stale).status_code == 409


def test_points_alone_score_a_round_and_no_invented_card_is_shown(client):
    table = Table(client).tap(f"{OPENING} last-chance deck octopus:grey left continue")
    assert [seat["total"] for seat in table.state["table"]["seats"]] == [0, 0]
    assert table.state["table"]["seats"][1]["hand"] == ["fish:black"]
    table.tap("points")
    table.tap("20")
    assert "no cards give Bob" in table.refused("1")
    table.edit("undo").tap("3 2")
    assert table.state["table"]["seats"][1]["hand"] == ["fish:black"]
    mine, theirs = table.state["result"]["rows"]
    assert (mine["total"], theirs["total"], theirs["breakdown"]) == (12, 2, None)
    record = json.loads(client.get(f"/api/games/{table.state['id']}/export").text)
    assert seasim.replay(record).totals == [12, 2]


def test_after_crabs_the_page_asks_what_the_pile_shows_and_what_it_lacks(client):
    table = Table(client).tap("1 crab:grey shell:green deck boat:black right left")  # a crab
    table.tap("deck shark:green deck crab:green fish:green crab:green right nothing")
    table.tap("deck octopus:grey right also-duo crab:black crab:yellow right")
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
    table = Table(client).tap("1 mermaid:white crab:grey left right boat:black left left")
    table.tap("fish:black left left shell:grey left also-mermaids")
    assert table.state["over"] == "Bob won the match"
    assert table.state["table"]["seats"][1]["hand"] == ["mermaid:white"]
    assert client.get("/api/games").json()["games"][0]["winners"] == [1]


def test_a_correction_carries_through_the_later_entries_and_can_be_undone(client):
    table = Table(client).tap(f"{OPENING} stop points 1 next-round shell:green boat:yellow")
    before = table.texts
    table.edit("replace", "discarded the black fish").tap("deck fish:green")
    assert table.state["correction"] is None
    assert table.texts == [text.replace("black fish", "green fish") for text in before] != before
    assert table.edit("undo").edit("undo").edit("undo").texts == before


def test_a_forgotten_duo_can_be_put_in(client):
    table = Table(client).tap(f"{OPENING} continue")
    table.edit("insert", "Bob took the black fish").tap("duo fish:black fish:green")
    assert table.state["correction"] is None
    assert "Bob took a card from the deck." in table.texts
    assert table.state["table"]["seats"][1]["laid"] == [["fish:black", "fish:green"]]
    assert table.state["question"] == "What did Bob take?"


def test_an_entry_that_no_longer_fits_is_asked_again_and_nothing_is_lost_meanwhile(client):
    table = Table(client).tap(f"{OPENING} continue")
    before, export = table.texts, f"/api/games/{table.state['id']}/export"
    record = client.get(export).text
    table.edit("replace", "discarded the black fish").tap("deck shell:grey")
    assert "grey shell" in table.state["correction"]["entry"]
    assert client.get(export).text == record
    assert "somewhere else" in table.refused("shell:grey")
    assert table.edit("cancel").texts == before
    table.edit("replace", "discarded the black fish")
    table.tap("deck shell:grey shell:green captain:light-orange")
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
