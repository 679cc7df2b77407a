"""The logs and stored games that once went wrong, from the folder that SEASIM_FAULTS names."""

import json
import shutil
from datetime import UTC, datetime

import pytest
from fastapi.testclient import TestClient
from pypdf import PdfReader

import seasim
from seasim.advice.reviewing import Review
from seasim.web.app import create_app
from tests.importing.test_saved_pages import mhtml

FRAME = "shell_files/frame.html"


@pytest.fixture
def read(faults):
    return lambda name: seasim.import_games(faults / name)[0]


@pytest.fixture
def client():
    return TestClient(create_app(), base_url="http://127.0.0.1/api")


@pytest.fixture
def upload(client, faults):
    return lambda name: client.post("games/import", content=(faults / name).read_bytes()).json()


def test_corrected_notes_can_replace_the_first(upload, client):
    [first], [result] = (
        upload("notes-original.txt")["games"],
        upload("notes-corrected.txt")["results"],
    )
    assert result["like"]["id"] == first
    client.post(f"games/{first}/replace", json={"correction": result["game"]["id"]})
    assert client.get("games/export").json().get("house_rules", {}).get("target", 40) == 40


def test_matches_that_share_their_first_cards_are_all_kept(upload):
    assert [upload("master-mirror-10.jsonl")["added"] for _ in range(2)] == [10, 0]


def test_a_damaged_game_is_named_beside_the_others(upload, client, faults, data_folder):
    upload(FRAME)
    shutil.copy(faults / "damaged-game.json", data_folder / "games" / f"{'a' * 24}.game.json")
    assert client.get("games").json()["damaged"][0]["names"] == ["Sam 2", "Sam"]
    assert client.get("games/export").json()["names"] == ["Ann", "Bob"]


def test_each_way_of_saving_gives_the_game(read, upload, faults, tmp_path):
    (tmp_path / "a.mhtml").write_bytes(mhtml((faults / FRAME).read_text()))
    record = read(FRAME).record
    assert record["winners"] == [1]
    for name in ("shell.html", "safari.webarchive", tmp_path / "a.mhtml"):
        assert read(name).record == record
    assert upload("safari.webarchive")["added"] == 1
    assert "save the frame" in read(shutil.copy(faults / "shell.html", tmp_path)).error
    assert "save the frame" in upload("shell.html")["error"]


def test_a_stand_in_is_not_judged(read):
    game = read("quit-bot-plays.html")
    assert "Bob quit" in game.notices[0]
    ann, bob = (Review(game.record, seat=seat).decisions for seat in (0, 1))
    assert (ann[-1].round, bob[-1].round) == (len(game.record["rounds"]), 1)
    assert len(bob) == len(Review(read("quit-ends.html").record, seat=1).decisions)


def test_quitting_is_conceding(read):
    game = read("quit-ends.html")
    assert (game.record["conceded"], "breaks off" in json.dumps(game.notices)) == (1, False)


def test_a_table_is_one_game_dated_when_it_was_played(upload, client, faults):
    files = [faults / FRAME, faults / "renamed.html"]
    assert [game.status for game in seasim.import_games(files)] == ["added", "known"]
    assert [upload(file)["added"] for file in files] == [1, 0]
    [game] = client.get("games").json()["games"]
    assert str(datetime.fromtimestamp(game["date"], UTC).date()) == "2026-04-10"


def test_the_sites_error_is_quoted(read, upload):
    for error in (read("limit.json").error, upload("limit.json")["error"]):
        assert '"You have reached a limit (replay)"' in error


@pytest.mark.filterwarnings("error:Glyph")
def test_names_in_another_script_are_drawn_without_boxes(cli, faults):
    flags = ["--all-games", "--seat", 0, "--samples", 64, "--out", "review"]
    assert cli("review", faults / "cjk-names.jsonl", *flags).code == 0
    text = PdfReader("review/report.pdf").pages[0].extract_text()
    assert "海の猫" in text or "HainoMao" in text  # as the computer's fonts allow
