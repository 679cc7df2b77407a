import pytest

from seasim.running import folder, pools


@pytest.fixture
def figures():
    """All of a result that must be the same however it was played."""

    def of(result):
        data = result if isinstance(result, dict) else result.to_dict()
        return {key: value for key, value in data.items() if key != "timing"}

    return of


@pytest.fixture
def small_chunks(monkeypatch):
    """Short runs then have many chunks and checkpoints, as long ones do."""
    monkeypatch.setattr(pools.Threads, "chunk_seconds", 0.002)
    monkeypatch.setattr(pools.Threads, "least_seconds", 0.001)
    monkeypatch.setattr(folder, "CHECKPOINT_SECONDS", 0.01)


@pytest.fixture
def ctrl_c(small_chunks):
    """Makes a `progress` function that presses Ctrl-C once so many deals are done."""

    def after(deals):
        def progress(done, expected):
            if done >= deals:
                raise KeyboardInterrupt

        return progress

    return after
