"""The main jobs in WebKit, the engine of every browser on an iPhone."""

import base64
import os
import shutil
import signal
import socket
import subprocess
import time
from pathlib import Path

import httpx
import pytest

from tests.web.browser.conftest import PATIENCE
from tests.web.conftest import NOTES, Table, review
from tests.web.test_following import OPENING

pytestmark = pytest.mark.skipif(
    not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")),
    reason="WebKitWebDriver or xvfb-run is not on PATH",
)
_PHONE = {"width": 375, "height": 740}


class WebKit:
    """As much of WebDriver as these tests need."""

    def __init__(self, driver):
        self.driver = driver
        self.session = f"session/{self.call('session', capabilities={})['sessionId']}"

    def call(self, path, method="POST", **data):
        reply = self.driver.request(method, path, json=data if method == "POST" else None)
        assert reply.is_success, reply.text
        return reply.json()["value"]

    def run(self, script, *args):
        return self.call(f"{self.session}/execute/sync", script=script, args=args)

    def open(self, url):
        self.call(f"{self.session}/url", url=url)
        self.run("""window.errors = [];
          for (const sort of ["error", "unhandledrejection"])
            addEventListener(sort, (e) => errors.push(e.message ?? `${e.reason}`));""")

    def find(self, text):
        """What has this text or label, once nothing is under way."""
        script = """
          if (document.querySelector("[aria-busy=true], .settling")) return null;
          const all = [...document.querySelectorAll("body *")].filter((e) => e.offsetParent);
          const named = all.find((e) => [e.ariaLabel, e.innerText].includes(arguments[0]));
          return named ?? all.findLast((e) => e.innerText?.includes(arguments[0])) ?? null;"""
        deadline = time.monotonic() + PATIENCE / 1000
        while not (found := self.run(script, text)):
            assert time.monotonic() < deadline, (text, self.run("return document.body.innerText"))
            time.sleep(0.1)
        return found

    def tap(self, *texts):
        for text in texts:
            self.run("arguments[0].scrollIntoView({block: 'center'})", element := self.find(text))
            self.call(f"{self.session}/element/{next(iter(element.values()))}/click")

    def check(self, text, name):
        self.find(text)
        if folder := os.environ.get("SEASIM_PICTURES"):
            time.sleep(1)  # its painting lags
            picture = base64.b64decode(self.call(f"{self.session}/screenshot", "GET"))
            Path(folder, f"{name}-webkit.png").write_bytes(picture)
        assert self.run("return [document.documentElement.scrollWidth <= innerWidth, errors]") == [
            True,
            [],
        ]


@pytest.fixture
def webkit():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    waits = httpx.HTTPTransport(retries=8)  # for the driver to start
    with (
        subprocess.Popen(command, start_new_session=True) as process,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", transport=waits, timeout=90) as driver,
    ):
        try:
            webkit = WebKit(driver)
            webkit.call(f"{webkit.session}/window/rect", **_PHONE)
            yield webkit
            webkit.call(webkit.session, "DELETE")
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def test_advice_rules_practice_following_review_and_training(webkit, url, client, close_reviews):
    webkit.open(url)
    webkit.tap(*(f"Add {colour} octopus" for colour in ("yellow", "green", "purple", "grey")))
    webkit.check("Chance to win the match".upper(), "advice")
    webkit.tap("Rules")
    webkit.check("The colour bonus is 3", "rules")
    webkit.tap("Practice", "Deal", "draw from the deck", "Hint")
    webkit.check("What may happen", "practice")

    Table(client).tap(OPENING)
    webkit.tap("Follow", "play on", "drew, discarded left")
    webkit.check("Tap Bob's discard", "follow")
    webkit.tap("I didn't see it")
    webkit.check("to win", "follow-advice")
    webkit.tap("Lost track?", "Skip to the end of the round", "40", "12")
    webkit.check("You won the match", "result")
    webkit.tap("Review the game")
    webkit.check("40 to 12", "review")
    webkit.tap("Games")
    webkit.check("Bob", "games")
    review(client, client.post("/api/games/import", content=NOTES).json()["games"][0])
    webkit.tap("Train", "keep the orange sailor")
    webkit.check("This position will come back", "train")


def test_the_pocket_page_after_its_host_has_gone(webkit, pocket_host):
    address = f"http://127.0.0.1:{pocket_host.server_port}/pocket/"
    webkit.open(address)
    webkit.find("This page now works offline.")
    webkit.tap("Score the round")
    webkit.find("Save")
    webkit.run("document.querySelectorAll('input').forEach((box, at) => (box.value = 12 + at))")
    webkit.tap("Save")
    pocket_host.shutdown()
    pocket_host.server_close()
    webkit.open(f"{address}index.html")
    webkit.check("round 2", "pocket-pad")
    webkit.tap("9")
    webkit.find("Most cards you have of one colour")
    webkit.tap("3")
    webkit.run("document.querySelector(`[data-key$='laid 7']`).click()")
    webkit.check("Call LAST CHANCE", "pocket-answer")
