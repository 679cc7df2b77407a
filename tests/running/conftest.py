import pytest

from seasim.running import chunks, folder


@pytest.fixture
def figures():
    """All of a result that must be the same however it was played."""

    def of(result):
        data = result if isinstance(result, dict) else result.to_dict()
        return {key: value for key, value in data.items() if key != "timing"}

    return of


@pytest.fixture
def small_chunks(monkeypatch):
    """Short runs then have many chunks, as long ones do, whatever the machine's speed."""
    monkeypatch.setattr(chunks.Dispatcher, "_size", lambda *_: 40)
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
