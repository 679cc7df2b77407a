import gzip
import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import seasim
from seasim.advice.reviewing import Review
from seasim.web import app, guard, reviews, server
from simulator.cards import Kind

STATIC = Path(app.__file__).with_name("static")


@pytest.fixture(scope="module")
def record():
    return seasim.regenerate(["greedy", "random"], seed=1, game=1, rules=seasim.Rules(target=3))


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
        ("points", b'{"deck_size": 1.5}', 422, "deck size"),
        ("advice", b'{"samples": 1000000000}', 422, "samples"),
        ("matches", b'{"opponents": []}', 422, "opponents"),
        ("matches", b'{"opponents": ["greedy"], "expansions": ["sugar"]}', 422, "salt"),
        ("matches/lost/hint", b"", 404, "start a new one"),
        ("review", b" " * (guard.MAX_UPLOAD + 1), 413, "bytes"),
        ("review", gzip.compress(b"\n" * (guard.MAX_UPLOAD + 1)), 422, "unpacks"),
        ("review", gzip.compress(b"{}")[:-9], 422, "cut short"),
        ("review", b"", 422, "the file holds no records"),
        ("review", b'{"format": 1}', 422, "'players' is missing"),
        ("review?game=0", b"{}", 422, "game"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_requests_are_refused_with_the_reason(client, path, body, status, reason):
    reply = client.post(f"/api/{path}", content=body, headers={"Content-Type": "application/json"})
    assert reply.status_code == status
    assert reason in reply.json()["error"]


@pytest.mark.parametrize("save", [str.encode, lambda text: gzip.compress(text.encode("utf-16"))])
def test_an_upload_is_reviewed_as_the_command_reviews_it(client, record, save):
    reply = client.post("/api/review?game=2&seat=1", content=save(f"{{}}\n{json.dumps(record)}"))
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
    reply = client.post("/api/review", json=record)
    assert (reply.status_code, "seasim review" in reply.json()["error"]) == (422, True)


def test_long_reviews_block_nothing_but_further_reviews(client, record, monkeypatch):
    begun, go_on, steps = threading.Semaphore(0), threading.Event(), Review.steps

    def held_up(review):
        begun.release()
        go_on.wait(60)
        yield from steps(review)

    monkeypatch.setattr(Review, "steps", held_up)
    with ThreadPoolExecutor() as pool:
        most = guard.AT_ONCE["review"]
        long = [pool.submit(client.post, "api/review", json=record) for _ in range(most)]
        assert all(begun.acquire(timeout=60) for _ in long)
        refused = client.post("api/review", json=record)
        points = client.post("api/points", json={"hand": ["3 octopus"]})
        assert not any(review.done() for review in long)
        go_on.set()
        assert [review.result().status_code for review in long] == [200] * most
        assert (refused.status_code, points.json()["points"]) == (429, 6)
        assert client.post("api/review", json=record).status_code == 200


def test_the_command_listens_on_loopback_and_says_where(cli, monkeypatch):
    bound = []
    monkeypatch.setattr(server.warming, "warm_the_rest", lambda: None)
    monkeypatch.setattr(
        server.uvicorn.Server, "run", lambda _, sockets: bound.append(sockets[0].getsockname())
    )
    told = cli("serve", "--port", 0).out
    [(address, port)] = bound
    assert address == "127.0.0.1"
    assert told.index("Warming up") < told.index(f"http://127.0.0.1:{port}/")
    assert "password" not in told


def test_listening_everywhere_gives_an_address_for_a_phone_and_a_warning(monkeypatch):
    monkeypatch.setattr(server, "_network_address", lambda: "192.168.1.20")
    told = " ".join(server.directions("0.0.0.0", 8000))
    assert "http://192.168.1.20:8000/" in told
    assert "no password" in told


def test_a_port_in_use_is_refused_in_a_line(cli):
    with server.listen("127.0.0.1", 0) as taken:
        assert "--port" in cli("serve", "--port", taken.getsockname()[1]).refusal
