import tarfile
from pathlib import Path

import pytest

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/written.tar.xz"))
UNPINNED = ("timing", "version", "format", "source_hash")


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def written(release, tmp_path, monkeypatch):
    """The current folder, with a copy of the files that the release wrote."""
    with tarfile.open(release / "written.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def changes():
    """Lists what JSON data has lost or changed. It may gain keys, and reword its sentences."""

    def between(then, now, path=""):
        if isinstance(then, dict) and isinstance(now, dict):
            for key, value in then.items():
                if key not in now:
                    yield f"{path}.{key} is gone"
                elif key not in UNPINNED:
                    yield from between(value, now[key], f"{path}.{key}")
        elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
            for place, pair in enumerate(zip(then, now, strict=True)):
                yield from between(*pair, f"{path}[{place}]")
        elif isinstance(then, str) and isinstance(now, str) and " " in then:
            return
        elif now != (pytest.approx(then, abs=1e-9) if isinstance(then, float) else then):
            yield f"{path} was {then!r:.60}, and is {now!r:.60}"

    return lambda then, now: list(between(then, now))
