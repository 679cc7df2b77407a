"""The games, reviews and puzzles that a release's page stored. The routes here are today's."""

import json

import pytest
from fastapi.testclient import TestClient

from seasim.web.app import create_app
from tests.release.conftest import RELEASES

pytestmark = pytest.mark.parametrize("release", RELEASES[1:], ids=lambda folder: folder.name)


@pytest.fixture
def shown(written):
    """What the release's page showed of its games."""
    return json.loads((written / "shown.json").read_text())


@pytest.fixture
def client(written, data_folder):
    (written / "page").rename(data_folder)
    return TestClient(create_app(), base_url="http://127.0.0.1/api")


def test_every_game_is_listed_and_exports_whole(client, shown):
    listed = client.get("games").json()
    assert {game["id"] for game in listed["games"]} == set(shown["ids"].values())
    for name, then in shown["records"].items():
        assert then.items() <= client.get(f"games/{shown['ids'][name]}/export").json().items()


def test_a_match_against_the_master_goes_on_from_where_it_was(client, shown):
    path, then = f"matches/{shown['ids']['unfinished']}", shown["match"]
    match = client.get(path).json()
    assert [option["key"] for option in match["options"]] == [o["key"] for o in then["options"]]
    while match["table"]["round"] == then["table"]["round"] and not match["over"]:
        choice = {"step": match["step"], "option": match["options"][0]["key"]}
        match = client.post(f"{path}/moves", json=choice).raise_for_status().json()


def test_a_followed_game_goes_on(client, shown):
    path = f"follow/{shown['ids']['followed']}"
    game = client.get(path).json()
    choice = {"step": game["step"], "option": "last-chance"}
    client.post(f"{path}/answers", json=choice).raise_for_status()
    record = client.get(f"games/{shown['ids']['followed']}/export").json()
    assert record["rounds"][0]["moves"][-1] == "0 last-chance"


def test_a_review_opens_and_a_solved_puzzle_stays_solved(client, shown):
    assert client.get("puzzle").json()["solved"] == shown["solved"] > 0
    reply = client.post(f"games/{shown['ids']['reviewed']}/review").raise_for_status()
    assert json.loads(reply.text.splitlines()[-1])["review"]["decisions"]
    assert client.get("puzzle").json()["solved"] == shown["solved"]
