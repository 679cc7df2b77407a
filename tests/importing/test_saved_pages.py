import gzip
import html
import json
import plistlib
import quopri
from pathlib import Path

import pytest

import seasim
from tests.importing.logs import LOG, PANEL, archive, game_page, page, read_game

JSON = json.dumps(archive()).replace("Ann 2", "Zoë 海")
REPLAY = page(archive()).replace("Ann 2", "Zoë 海")


def shell(address):
    return f'<!doctype html><iframe src="about:blank"></iframe><IFRAME id=a\nsrc="{address}">'


def mhtml(*documents):
    """As Chrome writes it."""
    head = (
        "From: <Saved by Blink>\nSubject: Replay\nMIME-Version: 1.0\n"
        'Content-Type: multipart/related;\n\ttype="text/html";\n\tboundary="--B--"\n\n'
    )
    part = "\n----B--\nContent-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n"
    parts = "".join(part + quopri.encodestring(text.encode()).decode() for text in documents)
    return f"{head}{parts}\n----B----\n".replace("\n", "\r\n").encode()


def webarchive(text, *frames):
    resource = {"WebResourceData": text.encode(), "WebResourceMIMEType": "text/html"}
    return {"WebMainResource": resource, "WebSubframeArchives": list(frames)}


def write(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "files",
    [
        {"a.html": shell("./a_files/frame.html"), "a_files/frame.html": REPLAY},
        {"a.htm": shell("Sea%20&amp;%20Salt-Dateien/1?x=1"), "Sea & Salt-Dateien/1": REPLAY},
        {"a.html": shell("f/1.html"), "f/1.html": shell("1.html") + shell("g/2"), "f/g/2": REPLAY},
        {"a.html": shell("./Table #1 100%25_files/1"), "Table #1 100%25_files/1": REPLAY},
        {"a.html": f'<html><iframe srcdoc="{html.escape(REPLAY)}"></iframe>'},
        {"a.html": f"<html><pre>{html.escape(JSON)}</pre>"},
        {"a.mhtml": mhtml(shell("cid:frame"), REPLAY)},
        {"a.webarchive": plistlib.dumps(webarchive(REPLAY))},
        {"a": plistlib.dumps(webarchive(shell("x"), webarchive(REPLAY)), fmt=plistlib.FMT_BINARY)},
    ],
    ids=[
        "complete",
        "escaped",
        "nested",
        "unescaped",
        "inline",
        "shown-JSON",
        "mhtml",
        "xml",
        "webarchive",
    ],
)
def test_the_game_is_found_however_a_browser_saved_it(files):
    write(files)
    [game] = seasim.import_games(next(iter(files)))
    assert game.record == read_game(REPLAY).record
    assert game.record["names"] == ["Ann", "Zoë 海"]


def test_a_single_file_without_its_scripts_gives_the_log_or_says_what_to_do():
    write({"log": mhtml(shell("cid:1"), game_page(PANEL)), "none": mhtml(shell("cid:1"), "<p>")})
    log, none = seasim.import_games(["log", "none"])
    assert log.record == read_game(LOG).record
    assert "let the replay run to its end" in none.error


@pytest.mark.parametrize(
    "address",
    [
        "f/gone.html",
        "beside.html",
        "../up/x.html",
        "f/%2E%2E/beside.html",
        "f/link",
        "link/x.html",
        "{}/up/x.html",
        "file://{}/up/x.html",
    ],
)
def test_a_frame_is_never_followed_out_of_its_folder(address, tmp_path):
    write({"up/x.html": REPLAY, "in/beside.html": REPLAY, "in/f/other": ""})
    write({"in/a.html": shell(address.format(tmp_path))})
    Path("in/f/link").symlink_to(tmp_path / "up/x.html")
    Path("in/link").symlink_to(tmp_path / "up")
    [game] = seasim.import_games("in/a.html")
    assert "its game is in a frame" in game.error and "save the frame" in game.error


def test_a_folder_gives_each_of_its_games_once():
    write({"all/a.html": shell("a_files/1.html"), "all/a_files/1.html": REPLAY})
    write({"all/a_files/advert.html": "<p>", "all/photo.png": b"\0", "all/.hidden.txt": ""})
    write({"all/May/b.MHTML": mhtml(page(archive(2))), "all/cut.webarchive": b"bplist00"})
    for status in ("added", "known"):
        found = seasim.import_games("all", "all/games.json")
        assert [(Path(game.file).name, game.status) for game in found] == [
            ("a.html", status),
            ("cut.webarchive", "failed"),
            ("b.MHTML", status),
        ]
    Path("empty").mkdir()
    assert "has no file" in seasim.import_games("empty")[0].error


def test_no_game_of_a_folder_is_passed_over(tmp_path):
    write({"all/a.html": page(archive(1)), "all/a-old/b.html": page(archive(2))})
    write({"all/c.html.gz": gzip.compress(page(archive(3)).encode())})
    write({"far/d.html": page(archive(4))})
    write({"away/e.html": shell("e_files/1.html"), "away/e_files/1.html": page(archive(5))})
    for link, target in {"all/far": "far", "far/back": "all", "all/e.html": "away/e.html"}.items():
        Path(link).symlink_to(tmp_path / target)
    tables = [game.record["bga_table"] for game in seasim.import_games("all")]
    assert sorted(tables) == [1, 2, 3, 4, 5]


def test_what_is_no_saved_page_is_told_how_to_become_one():
    write({"a.pdf": b"%PDF-1.4\n\0", "a.zip": b"PK\3\4\x14\0"})
    pdf, packed, address = seasim.import_games(["a.pdf", "a.zip", "https://a.invalid/table"])
    assert "unpack it" in packed.error
    assert "save that page" in pdf.error and "save that page" in address.error
