import threading

import httpx
import pytest
import uvicorn

from seasim.web import positions, reviews
from seasim.web.app import create_app
from seasim.web.server import listen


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
def url(site, monkeypatch):
    """The address of a real server, on a free port of the loopback interface."""
    monkeypatch.setattr(reviews, "SAMPLES", 64)
    monkeypatch.setattr(positions, "EFFORT", 1000)
    site.app = create_app(seed=1)
    return site.url


@pytest.fixture
def client(url):
    # Without TLS there are no certificates worth loading. The first request may have to compile.
    with httpx.Client(base_url=url, timeout=300, trust_env=False, verify=False) as client:
        yield client
