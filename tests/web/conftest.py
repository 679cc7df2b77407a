import threading

import pytest
import uvicorn
from fastapi.testclient import TestClient

from seasim.web import reviews
from seasim.web.app import create_app
from seasim.web.server import listen


@pytest.fixture(autouse=True)
def quick_reviews(monkeypatch):
    monkeypatch.setattr(reviews, "SAMPLES", 64)


@pytest.fixture
def client():
    with TestClient(create_app(seed=1), base_url="http://localhost") as client:
        yield client


@pytest.fixture
def url():
    """The address of a real server, on a free port of the loopback interface."""
    with listen("127.0.0.1", 0) as listener:
        server = uvicorn.Server(uvicorn.Config(create_app(seed=1), log_level="warning"))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/"
        server.should_exit = True
        thread.join()
