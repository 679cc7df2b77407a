import gzip
import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import segno
from fastapi.testclient import TestClient

import seasim
from seasim.advice.reviewing import Review
from seasim.importing import pages
from seasim.web import app, guard, reviews, server
from simulator.kinds import Kind

STATIC = Path(app.__file__).with_name("static")


def test_the_page_loads_nothing_from_elsewhere_and_tells_the_browser_so(client):
    assert "default-src 'self'" in client.get("/").headers["content-security-policy"]
    texts = [path.read_text("utf-8") for path in STATIC.rglob("*.*")]
    addresses = {found for text in texts for found in re.findall(r"https?://[\w./]+", text)}
    assert addresses == {"http://www.w3.org/2000/svg"}  # a name, which is never fetched


def test_every_card_is_offered_and_has_a_drawing(client):
    deck = [card for row in client.get("/api/game").json()["deck"] for card in row]
    assert sum(card["copies"] for card in deck) == 66
    assert sum(card["copies"] for card in deck if not card["expansion"]) == 58
    drawn = re.findall(r'<symbol id="(\w+)"', client.get("/cards.svg").text)
    assert drawn == [kind.label for kind in Kind]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:8000", "Origin": "http://localhost:8000"}, 200),
        ({"Host": "192.168.1.20:8000", "Origin": "http://192.168.1.20:8000"}, 200),
        ({"Host": "[::1]:8000"}, 200),
        ({"Host": "elsewhere.example:8000", "Origin": "http://elsewhere.example:8000"}, 403),
        ({"Host": "[broken"}, 403),
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Origin": "http://localhost:3000"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
    ],
)
def test_only_the_page_itself_may_ask(client, headers, status):
    assert client.post("/api/points", json={}, headers=headers).status_code == status


def test_a_link_from_another_site_opens_the_page(client):
    assert client.get("/", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 200


@pytest.mark.parametrize(
    ("path", "body", "status", "reason"),
    [
        ("points", b" " * (guard.MAX_BODY + 1), 413, "16,384 bytes"),
        ("points", b"{", 422, "JSON"),
        ("points", b"[" * 10_000, 400, "parsing"),
        ("points", b'{"hand": ["crab:pink"]}', 422, "pink"),
        ("points", b'{"hand": ["lobster"]}', 422, "Extra Salt"),
        ("points", b'{"thorough": 1.5}', 422, "thorough"),
        ("advice", b'{"samples": 1000000000}', 422, "samples"),
        ("matches", b'{"opponents": []}', 422, "opponents"),
        ("matches", b'{"opponents": ["greedy"], "expansions": ["sugar"]}', 422, "salt"),
        ("matches/lost/hint", b"", 404, "start a new one"),
        ("games/import", gzip.compress(b"{}")[:-9], 422, "cut short"),
        ("games/import", b"", 422, "nothing in it"),
        ("games/import", b'{"format": 1, "rounds": []}', 422, "'players' is missing"),
        ("games/import", b'{"error": "Too many"}', 422, "Too many"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_requests_are_refused_with_the_reason(client, path, body, status, reason):
    reply = client.post(f"/api/{path}", content=body, headers={"Content-Type": "application/json"})
    assert reply.status_code == status
    assert reason in reply.json()["error"]


def test_an_upload_is_limited_packed_or_not(client, monkeypatch):
    monkeypatch.setattr(guard, "MAX_UPLOAD", 1000)
    monkeypatch.setattr(pages, "MAX_BYTES", 1000)
    assert client.post("/api/games/import", content=b" " * 1001).status_code == 413
    reply = client.post("/api/games/import", content=gzip.compress(b" " * 1001))
    assert "more than" in reply.json()["error"]


def review_path(client, record):
    return f"/api/games/{client.post('/api/games/import', json=record).json()['games'][0]}/review"


def test_a_game_is_reviewed_as_the_command_reviews_it(client, record):
    reply = client.post(review_path(client, record), params={"seat": 1})
    *progress, answer = map(json.loads, reply.text.splitlines())
    direct = seasim.review(record, seat=1, samples=reviews.SAMPLES, seed=reviews.SEED).to_dict()
    assert answer["review"]["total_loss"] == direct["total_loss"]
    chances = [
        [row["win_probability"] for row in r["decisions"]] for r in (answer["review"], direct)
    ]
    assert chances[0] == chances[1]
    assert len(progress) == len(answer["positions"]) == len(direct["decisions"])


def test_a_review_of_too_many_decisions_is_refused(client, record, monkeypatch):
    monkeypatch.setattr(reviews, "MAX_DECISIONS", 2)
    reply = client.post(review_path(client, record), params={"seat": 1})
    assert (reply.status_code, "seasim review" in reply.json()["error"]) == (422, True)


def test_long_reviews_block_nothing_but_further_reviews_which_wait(client, record, monkeypatch):
    begun, go_on, steps = threading.Semaphore(0), threading.Event(), Review.steps

    def held_up(review):
        begun.release()
        go_on.wait(60)
        yield from steps(review)

    monkeypatch.setattr(Review, "steps", held_up)
    path = f"{review_path(client, record)}?seat=1"
    with ThreadPoolExecutor() as pool:
        most = guard.AT_ONCE["review"]
        long = [pool.submit(client.post, path) for _ in range(most)]
        assert all(begun.acquire(timeout=60) for _ in long)
        waiting = pool.submit(client.post, path)
        points = client.post("api/points", json={"hand": ["3 octopus"]})
        assert not any(review.done() for review in long)
        assert not begun.acquire(timeout=0.2)
        go_on.set()
        assert [review.result().status_code for review in long] == [200] * most
        assert (waiting.result().status_code, points.json()["points"]) == (200, 6)


def test_the_command_listens_on_loopback_and_says_where(cli, monkeypatch):
    bound = []
    monkeypatch.setattr(server.warming, "warm_up", lambda: None)
    monkeypatch.setattr(server.warming, "warm_the_rest", lambda: None)
    monkeypatch.setattr(
        server.uvicorn.Server, "run", lambda _, sockets: bound.append(sockets[0].getsockname())
    )
    told = cli("serve", "--port", 0).out
    [(address, port)] = bound
    assert address == "127.0.0.1"
    assert told.index("Warming up") < told.index(f"http://127.0.0.1:{port}/")
    assert "password" not in told


def test_listening_everywhere_keeps_this_computers_address(monkeypatch):
    monkeypatch.setattr(server, "_network_address", lambda: "192.168.1.20")
    here, elsewhere = server.addresses("0.0.0.0", 8000)
    assert (here, elsewhere) == ("http://127.0.0.1:8000/", "http://192.168.1.20:8000/")
    assert server.addresses("127.0.0.1", 8000) == (here, None)


def test_a_shared_server_prints_a_qr_code_and_a_code_for_the_computers_games(
    cli, client, record, monkeypatch
):
    client.post("/api/games/import", json=record)
    apps, address = [], "http://192.168.1.20:8000/"
    monkeypatch.setattr(server, "addresses", lambda *_: ("http://127.0.0.1:8000/", address))
    monkeypatch.setattr(server.warming, "warm_up", lambda: None)
    monkeypatch.setattr(server.warming, "warm_the_rest", lambda: None)
    monkeypatch.setattr(server.uvicorn.Server, "run", lambda self, _: apps.append(self.config.app))
    told = cli("serve", "--port", 0).out
    assert address in told and "no password" in told
    rows = [row for row in told.splitlines() if row.startswith("\u2588")]
    dark = [[int(c in half) for c in row] for row in rows for half in (" \u2584", " \u2580")]
    dots = [list(row) for row in segno.make_qr(address).matrix]
    assert [row[2:-2] for row in dark[2 : 2 + len(dots)]] == dots

    phone = TestClient(apps[0], base_url="http://127.0.0.1/api")
    phone.get("game")
    assert not phone.get("games").json()["games"]
    phone.post("devices/link", json={"code": re.search(r"enter (\S+)", told)[1]})
    assert len(phone.get("games").json()["games"]) == 1


def test_a_port_in_use_is_refused_in_a_line(cli):
    with server.listen("127.0.0.1", 0) as taken:
        assert "--port" in cli("serve", "--port", taken.getsockname()[1]).refusal
