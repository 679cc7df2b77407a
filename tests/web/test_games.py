import gzip
import json

import httpx
import pytest

import seasim
from seasim.web import library, reviews
from seasim.web.app import create_app
from tests.web.conftest import move, play_on, start


@pytest.fixture(scope="module")
def record():
    return seasim.regenerate(["greedy", "random"], seed=1, game=1, rules=seasim.Rules(target=3))


def listed(client):
    return [game["id"] for game in client.get("/api/games").json()["games"]]


def imported(client, record):
    return client.post("/api/games/import", json=record).json()["games"][0]


def review(client, name, **query):
    reply = client.post(f"/api/games/{name}/review", params=query).raise_for_status()
    return [json.loads(line) for line in reply.text.splitlines()]


def test_a_new_server_shows_a_match_just_as_it_was_at_every_step(client, site):
    match = start(client, ["random", "greedy"], expansions=["salt", "pepper"]).json()
    while match["table"]["round"] < 3:
        match = move(client, match).json()
        site.app.state.matches._live.clear()
        assert client.get(f"/api/matches/{match['id']}").json() == match


def test_on_a_shared_server_a_browser_sees_only_its_own_games(client, site, url, record):
    site.app = create_app(shared=True)
    with httpx.Client(base_url=url, trust_env=False, verify=False) as other:
        by_program = start(other).json()["id"]
        assert listed(other) == []
        for browser in (client, other):
            browser.get("/api/game")
        mine, upload = start(client).json()["id"], imported(client, record)
        assert (listed(client), listed(other)) == ([upload, mine], [])
        assert other.get("/api/games/export").text == ""
        for path in (f"matches/{mine}", f"games/{upload}/export"):
            assert other.get(f"/api/{path}").status_code == 404
        assert other.delete(f"/api/games/{mine}").status_code == 404
        assert other.get(f"/api/matches/{by_program}").status_code == 200
        assert imported(other, record) != upload
    site.app = create_app()
    assert len(listed(client)) == 4


def test_a_match_in_progress_gives_away_no_hidden_card(client):
    match = play_on(client, start(client).json()["id"], until=lambda match: match["step"] > 5)
    name, seat = match["id"], match["table"]["seat"]
    exported = client.get(f"/api/games/{name}/export").json()
    drawn = [text for text in exported["rounds"][0]["moves"] if text.startswith(f"{1 - seat} draw")]
    assert {text.split()[2] for text in drawn} == {"?"}
    assert client.post(f"/api/games/{name}/review?seat={1 - seat}").status_code == 422
    assert client.post(f"/api/games/{name}/decisions/1/hint?seat={1 - seat}").status_code == 422
    for position in review(client, name)[-1]["positions"]:
        assert position["table"]["seats"][1 - seat]["points"] is None


def test_a_game_is_imported_once_and_a_faulty_one_does_not_stop_the_others(client, record):
    lines = [record | {"first": 1}, record, record]
    file = gzip.compress("\r\n".join(map(json.dumps, lines)).encode("utf-16"))
    reply = client.post("/api/games/import", content=file).json()
    assert (reply["added"], len(listed(client))) == (1, 1)
    assert "match 1, round 1, move 1" in reply["notices"][0]
    again = client.post("/api/games/import", content=client.get("/api/games/export").content)
    assert again.json()["added"] == 0


@pytest.mark.parametrize("content", [b"Dear Ann,", b"{}", b"[1, 2]", b"<html></html>", b"\0\1\2"])
def test_what_is_no_game_gets_a_sentence_for_the_page(client, content):
    reply = client.post("/api/games/import", content=content)
    assert reply.json()["error"].startswith("this is not a game that seasim can read")


def test_a_review_is_kept_until_its_game_changes_and_goes_with_it(client, data_folder):
    match = play_on(client, start(client).json()["id"], until=lambda match: match["step"] > 5)
    *progress, first = review(client, match["id"])
    assert progress
    assert review(client, match["id"]) == [first]
    play_on(client, match["id"], until=lambda match: match["step"] > 9)
    assert len(review(client, match["id"])[-1]["positions"]) > len(first["positions"])
    client.delete(f"/api/games/{match['id']}")
    assert list((data_folder / "games").iterdir()) == []


def test_a_closer_look_is_at_the_decision_that_the_review_numbers_so(client, record):
    name = imported(client, record)
    rows = review(client, name, seat=1)[-1]["review"]["decisions"]
    for row in rows[:3]:
        hint = client.post(f"/api/games/{name}/decisions/{row['number']}/hint").json()
        labels = [{key: o["label"] for key, o in each["options"].items()} for each in (row, hint)]
        assert labels[0] == labels[1]
    assert client.post(f"/api/games/{name}/decisions/{len(rows) + 1}/hint").status_code == 422


def test_puzzles_come_back_until_they_are_solved(client, record, monkeypatch):
    monkeypatch.setattr(reviews, "SAMPLES", 256)
    name = imported(client, record)
    rows = review(client, name, seat=1)[-1]["review"]["decisions"]
    worst = next(row for row in rows if row["verdict"] not in ("best", "close"))
    first = client.get("/api/puzzle").json()["puzzle"]
    assert first["key"] == f"1-{worst['round']}-{worst['move']}-{worst['decision']}"
    assert "win_probability" not in json.dumps(first)
    asked = []
    while puzzle := client.get("/api/puzzle").json()["puzzle"]:
        [row] = (r for r in rows if puzzle["key"] == f"1-{r['round']}-{r['move']}-{r['decision']}")
        option = row["best" if puzzle["tries"] else "played"]
        reply = client.post(f"/api/games/{name}/puzzles/{puzzle['key']}", json={"option": option})
        assert reply.json()["right"] == bool(puzzle["tries"])
        asked.append(puzzle["key"])
    assert asked == 2 * asked[: client.get("/api/puzzle").json()["solved"]]


def test_a_damaged_or_newer_file_is_reported_and_left_alone(client, data_folder):
    good, damaged, newer = (start(client).json()["id"] for _ in range(3))
    files = [data_folder / "games" / f"{name}.game.json" for name in (damaged, newer)]
    files[0].write_text("{")
    files[1].write_text(files[1].read_text().replace('"format":1', '"format":2', 1))
    assert (listed(client), client.get("/api/games").json()["unreadable"]) == ([good], 2)
    assert "newer seasim" in client.get(f"/api/matches/{newer}").json()["error"]
    assert all(file.exists() for file in files)


def test_a_move_that_cannot_be_saved_is_not_played(client, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    match = start(client).json()
    monkeypatch.setattr(library, "write_whole", full)
    assert "no space left" in move(client, match).json()["error"]
    assert client.get(f"/api/matches/{match['id']}").json() == match


def test_the_number_of_games_is_bounded(client, monkeypatch):
    monkeypatch.setattr(library, "MAX_GAMES", 2)
    assert [start(client).status_code for _ in range(3)] == [200, 200, 429]
