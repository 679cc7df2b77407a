"""The page in a real browser, at the widths of a phone and of a desktop."""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from scripts import chromium
from scripts.pocket.browser import POCKET
from tests.web.browser.screen import SIZES, Screen

PATIENCE = 90_000  # milliseconds: a first request may have to compile


@pytest.fixture(scope="package")
def browser():
    if not chromium.PROGRAM:
        pytest.skip("chromium is not on PATH")
    expect.set_options(timeout=PATIENCE)
    with chromium.launched() as browser:
        yield browser


@pytest.fixture(params=SIZES)
def screen(request, browser, url):
    """Fails the test if the page logs anything, or asks anything of another server."""
    with browser.new_context(viewport=SIZES[request.param], reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE)
        screen = Screen(context.new_page(), url, request.param)
        yield screen
    assert not screen.complaints


@pytest.fixture
def pocket_host(tmp_path):
    """A static host of a copy of the pocket page."""
    shutil.copytree(POCKET, tmp_path / "pocket")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()
