import gzip
import json
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

import seasim
from seasim.web import devices, library
from seasim.web.app import create_app
from tests.importing.logs import LOG, archive, page
from tests.web.conftest import NOTES, imported, listed, move, play_on, review, start


@pytest.fixture
def browsers(site, url):
    """Three that have opened the page of a shared server."""
    site.app = create_app(shared=True)
    clients = [httpx.Client(base_url=url, trust_env=False, verify=False) for _ in range(3)]
    for client in clients:
        client.get("/api/game")
    yield clients
    for client in clients:
        client.close()


def upload(client, content):
    return client.post("/api/games/import", content=content).json()


def test_a_new_server_shows_a_match_just_as_it_was_at_every_step(client, site):
    match = start(client, ["random", "greedy"], expansions=["salt", "pepper"]).json()
    while match["table"]["round"] < 2:
        match = move(client, match).json()
        site.app.state.matches._live.clear()
        assert client.get(f"/api/matches/{match['id']}").json() == match


def test_a_match_goes_on_although_its_opponent_now_plays_differently(client, site, data_folder):
    match = play_on(client, start(client, ["random"]).json()["id"], lambda m: m["step"] > 9)
    file = data_folder / "games" / f"{match['id']}.game.json"
    file.write_text(file.read_text().replace('"random"', '"greedy"'))
    site.app = create_app()
    resumed = client.get(f"/api/matches/{match['id']}").json()
    assert resumed == json.loads(
        json.dumps(match).replace("random", "greedy").replace("Random", "Greedy")
    )
    assert move(client, resumed).status_code == 200


def test_on_a_shared_server_a_browser_sees_only_its_own_games(browsers, client, site, record):
    mine, other, _ = browsers
    match, game = start(mine).json()["id"], imported(mine, record)
    by_program = start(client).json()["id"]
    assert (listed(mine), listed(other), listed(client)) == ([game, match], [], [])
    assert other.get("/api/games/export").text == ""
    for path in (f"matches/{match}", f"games/{game}/export", f"games/{game}/file"):
        assert other.get(f"/api/{path}").status_code == 404
    assert other.delete(f"/api/games/{match}").status_code == 404
    assert other.get(f"/api/matches/{by_program}").status_code == 200
    assert imported(other, record) != game
    site.app = create_app()
    assert len(listed(client)) == 4


def link(client, code):
    return client.post("/api/devices/link", json={"code": code}).status_code


def code_of(client):
    return client.post("/api/devices/code").json()["code"]


def test_a_code_links_one_more_device_for_good(browsers, site, record):
    computer, phone, _ = browsers
    games = [start(phone).json()["id"], imported(computer, record)][::-1]
    code = code_of(computer)
    assert [link(each, code.lower().replace("-", " ")) for each in browsers] == [422, 200, 422]
    site.app = create_app(shared=True)
    assert [listed(each) for each in browsers] == [games, games, []]
    phone.post("/api/devices/unlink")
    assert (listed(phone), listed(computer)) == ([], games)


def test_a_code_runs_out_and_cannot_be_found_by_trying(browsers, monkeypatch):
    computer, phone, _ = browsers
    with monkeypatch.context() as patch:
        patch.setattr(devices, "MINUTES", 0)
        old = code_of(computer)
    assert [link(phone, old) for _ in range(devices.MOST_GUESSES)] == [422] * devices.MOST_GUESSES
    assert link(phone, code_of(computer)) == 429


def test_a_match_in_progress_gives_away_no_hidden_card(client):
    match = play_on(client, start(client).json()["id"], until=lambda match: match["step"] > 5)
    name, seat = match["id"], match["table"]["seat"]
    exported = client.get(f"/api/games/{name}/export").json()
    drawn = [text for text in exported["rounds"][0]["moves"] if text.startswith(f"{1 - seat} draw")]
    assert {text.split()[2] for text in drawn} == {"?"}
    assert client.get(f"/api/games/{name}/file").status_code == 422
    assert client.post(f"/api/games/{name}/seat", json={"seat": 1 - seat}).status_code == 422
    assert client.post(f"/api/games/{name}/review?seat={1 - seat}").status_code == 422
    assert client.post(f"/api/games/{name}/decisions/1/hint?seat={1 - seat}").status_code == 422
    for position in review(client, name)[-1]["positions"]:
        assert position["table"]["seats"][1 - seat]["points"] is None


def test_a_game_is_imported_once_and_a_faulty_one_does_not_stop_the_others(client, record):
    play_on(client, start(client).json()["id"], until=lambda match: match["step"] > 5)
    lines = [record | {"first": 1}, record, record]
    reply = upload(client, gzip.compress("\r\n".join(map(json.dumps, lines)).encode("utf-16")))
    assert [result["status"] for result in reply["results"]] == ["added", "known"]
    assert "match 1, round 1, move 1" in reply["notices"][0]
    again = upload(client, client.get("/api/games/export").content)
    assert [result["status"] for result in again["results"]] == ["known", "known"]


def test_a_game_of_a_variant_is_refused(client, record):
    variant = record | {"house_rules": {"variant": {"points": {"crab": 2}}}}
    reply = upload(client, "\n".join(map(json.dumps, [variant, record])))
    assert reply["added"] == 1 and "not a variant" in reply["notices"][0]


def test_a_double_upload_is_stored_once(client):
    with ThreadPoolExecutor() as pool:
        replies = pool.map(upload, [client] * 2, [LOG] * 2)
    assert sorted(reply["added"] for reply in replies) == [0, 1]


def test_matches_on_the_same_deals_are_different_games(client):
    played = [seasim.regenerate(["greedy"] * 2, seed=7, game=n) for n in range(1, 5)]
    assert played[0]["rounds"][0]["piles"] == played[1]["rounds"][0]["piles"]
    other = seasim.regenerate(["greedy"] * 2, seed=7, game=1, rules=seasim.Rules(target=20))
    text = "\n".join(map(json.dumps, [*played, other]))
    assert [upload(client, text)["added"] for _ in range(2)] == [5, 0]


def test_a_users_own_keys_come_out_as_they_went_in(client, record):
    name = imported(client, record | {"club": "Friday"})
    rounds = [record["rounds"][0] | {"mood": "tense"}, *record["rounds"][1:]]
    assert upload(client, json.dumps(record | {"rounds": rounds}))["added"] == 0
    assert client.get(f"/api/games/{name}/export").json() == record | {
        "club": "Friday",
        "rounds": rounds,
    }


@pytest.mark.parametrize(
    "corrected",
    [
        NOTES.replace("Me: Ann", "Me: Ann\nTarget: 10"),
        NOTES.replace("green fish", "black fish"),
        NOTES.replace("Bob", "Rob"),
        NOTES.replace("Bob takes left\n", ""),
    ],
    ids=["target", "card", "name", "shorter"],
)
def test_corrected_notes_are_kept_and_can_replace_the_first(client, corrected):
    [first], [result] = upload(client, NOTES)["games"], upload(client, corrected)["results"]
    second = result["game"]["id"]
    assert (result["status"], result["like"]["id"], len(listed(client))) == ("added", first, 2)
    wanted = client.get(f"/api/games/{second}/export").json()
    client.post(f"/api/games/{first}/replace", json={"correction": second})
    assert (listed(client), client.get("/api/games/export").json()) == ([first], wanted)


def test_notes_that_go_further_update_their_game_and_say_so(client):
    upload(client, NOTES.replace("Bob takes left\n", ""))
    assert [upload(client, NOTES)["results"][0]["status"] for _ in range(2)] == [
        "replaced",
        "known",
    ]


def test_games_are_numbered_by_when_they_were_played_and_export_under_their_own_names(client):
    names = [start(client).json()["id"] for _ in range(2)] + upload(client, page(archive()))[
        "games"
    ]
    games = client.get("/api/games").json()["games"]
    assert [(game["id"], game["number"]) for game in games] == [
        (names[1], 3),
        (names[0], 2),
        (names[2], 1),
    ]
    assert (games[2]["date"], games[2]["ending"]) == (1775845382, "Ann 2 conceded")
    files = [
        client.get(f"/api/games/{name}/export").headers["content-disposition"] for name in names
    ]
    assert len(set(files)) == 3 and "seasim-2026-04-1" in files[2]


@pytest.mark.parametrize("value", ['"\\ud800"', "[" * 300 + "]" * 300])
def test_a_key_that_could_not_be_read_back_is_refused(client, record, value):
    text = f'{json.dumps(record)[:-1]}, "comment": {value}}}'
    assert "broken character" in upload(client, text)["error"]


def test_ones_own_export_says_nothing_new(client, record):
    client.post(f"/api/games/{imported(client, record)}/seat", json={"seat": 1})
    assert (
        upload(client, client.get("/api/games/export").content)["results"][0]["status"] == "known"
    )


@pytest.mark.parametrize("content", [b"Dear Ann,", b"{}", b"[1, 2]", b"<html></html>", b"\0\1\2"])
def test_what_is_no_game_gets_a_sentence_for_the_page(client, content):
    assert upload(client, content)["error"].startswith("this is not a game that seasim can read")


@pytest.mark.parametrize(
    ("sound", "damaged"),
    [
        ('"puzzles":{}}', '"puz'),
        ('"format":1', '"format":2'),
        ('"rounds"', '"rounbs"'),
        ('"players":2', '"players":"two"'),
        ('"moves":[', '"moves":[7,'),
        ('"moves":[', '"moves":["0 stop",'),
        ('"seat":', '"seat":7'),
        ('"answers"', '"anspers"'),
        ('"puzzles":{}', '"puzzles":{"a":[]}'),
    ],
)
def test_a_damaged_game_is_named_and_can_be_saved_or_deleted(browsers, data_folder, sound, damaged):
    client, stranger, _ = browsers
    good, bad = (move(client, start(client).json()).json()["id"] for _ in range(2))
    file = data_folder / "games" / f"{bad}.game.json"
    file.write_text(file.read_text().replace(sound, damaged, 1))
    [named] = client.get("/api/games").json()["damaged"]
    assert (named["file"], sorted(named["names"])) == (file.name, ["greedy", "you"])
    assert stranger.get("/api/games").json()["damaged"] == []
    assert listed(client) == [good]
    assert client.get("/api/games/export").text == client.get(f"/api/games/{good}/export").text
    assert [client.get(f"/api/{path}").status_code for path in ("progress", "puzzle")] == [200, 200]
    assert client.get(f"/api/games/{bad}/export").status_code == 422
    assert client.get(f"/api/games/{bad}/file").content == file.read_bytes()
    client.delete(f"/api/games/{bad}")
    assert not file.exists()


def test_a_game_saved_by_an_editor_goes_on_and_keeps_the_users_keys(client, data_folder):
    game = start(client).json()
    file = data_folder / "games" / f"{game['id']}.game.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | {"mood": "tense"}), "utf-8-sig")
    assert move(client, game).status_code == 200
    assert json.loads(file.read_text())["mood"] == "tense"


def test_a_link_to_a_game_that_is_gone_is_named_and_can_be_deleted(client, data_folder):
    start(client)
    (link := data_folder / "games" / "away.game.json").symlink_to("gone")
    assert [each["file"] for each in client.get("/api/games").json()["damaged"]] == [link.name]
    client.delete("/api/games/away")
    assert not link.is_symlink()


def test_a_killed_servers_drafts_are_removed(client, data_folder):
    name = start(client).json()["id"]
    for kind in ("game", "review-0"):
        (data_folder / "games" / f".{name}.{kind}.json.123.draft").touch()
    create_app()
    assert [file.name for file in (data_folder / "games").iterdir()] == [f"{name}.game.json"]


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
