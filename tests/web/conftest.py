import contextlib
import json
import re
import subprocess
import sys
import threading

import httpx
import pytest
import uvicorn

import seasim
from seasim.advice.reviewing import judge
from seasim.web import hints, positions, reviews
from seasim.web.app import create_app
from seasim.web.server import listen

NOTES = """Players: Ann, Bob
Me: Ann
Piles: pink sailor, yellow crab
Bob draws, discards green fish right
Ann takes the sailor from the left
Bob draws, discards grey shell left
Ann draws orange sailor and black boat, keeps the boat, discards left
Bob takes left
"""


class Site:
    """Lets one server, which is slow to stop, give each test a new application."""

    async def __call__(self, scope, receive, send):
        await self.app(scope, receive, send)


@pytest.fixture(scope="package")
def site():
    site = Site()
    with listen("127.0.0.1", 0) as listener:
        site.url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        server = uvicorn.Server(uvicorn.Config(site, log_level="warning", lifespan="off"))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        yield site
        server.should_exit = True
        thread.join()


@pytest.fixture
def url(site, monkeypatch, data_folder, rough_beliefs):
    """The address of a real server, on a free port of the loopback interface."""
    monkeypatch.setattr(reviews, "SAMPLES", 64)
    monkeypatch.setattr(positions, "EFFORT", 400)
    monkeypatch.setattr(hints, "EFFORT", 3000)
    site.app = create_app(seed=1)
    return site.url


@pytest.fixture
def close_reviews(url, monkeypatch):
    """With the usual samples, which the mistake in NOTES needs to stand clear of the noise."""
    monkeypatch.setattr(reviews, "SAMPLES", judge.SAMPLES)


@pytest.fixture
def client(url):
    # Without TLS there are no certificates worth loading. The first request may have to compile.
    with httpx.Client(base_url=url, timeout=300, trust_env=False, verify=False) as client:
        yield client


@contextlib.contextmanager
def served():
    """The address of `seasim serve` in a process of its own, which is then killed."""
    command = [sys.executable, "-u", "-m", "seasim", "serve", "--port", "0", "--seed", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield next(found[0] for line in server.stdout if (found := re.search(r"http\S+", line)))
        finally:
            server.kill()


@pytest.fixture(scope="session")
def record():
    return seasim.regenerate(["greedy", "random"], seed=1, game=1, rules=seasim.Rules(target=3))


def listed(client):
    return [game["id"] for game in client.get("/api/games").json()["games"]]


def imported(client, record):
    return client.post("/api/games/import", json=record).json()["games"][0]


def review(client, name, **query):
    reply = client.post(f"/api/games/{name}/review", params=query).raise_for_status()
    return [json.loads(line) for line in reply.text.splitlines()]


def start(client, opponents=("greedy",), **more):
    return client.post("/api/matches", json={"opponents": list(opponents), **more})


def move(client, match, key=None):
    choice = {"step": match["step"], "option": key or match["options"][0]["key"]}
    return client.post(f"/api/matches/{match['id']}/moves", json=choice)


def play_on(client, name, until, prefer=None):
    match = client.get(f"/api/matches/{name}").json()
    while not until(match):
        keys = [option["key"] for option in match["options"]]
        match = move(client, match, prefer if prefer in keys else None).json()
    return match


class Table:
    """A game against Bob that is being followed."""

    def __init__(self, client, **more):
        self.client = client
        self.state = client.post("/api/follow", json={"opponents": ["Bob"], **more}).json()
        self.path = f"/api/follow/{self.state['id']}"

    @property
    def texts(self):
        return [line["text"] for line in self.state["log"]]

    def _post(self, route, **data):
        data["step"] = self.state["step"]
        return self.client.post(f"{self.path}/{route}", json=data).json()

    def _keep(self, reply):
        assert not {"error", "refusal"} & reply.keys(), (reply, self.state["question"])
        self.state = reply
        return self

    def tap(self, keys):
        for key in keys.split():
            self._keep(self._post("answers", option=key))
        return self

    def refused(self, key):
        return self._post("answers", option=key)["refusal"]

    def edit(self, edit, words=""):
        at = next(line["at"] for line in self.state["log"] if words in line["text"]) if words else 0
        return self._keep(self._post("edits", edit=edit, entry=at))
