import gzip
import json
import os
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from seasim.cli import main
from simulator.rules import Rules

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
# Otherwise each of the many processes that tests start would compile seasim's source again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


class SolverWatch:
    """Where ortools is not installed, a test that fails after asking for it is skipped.

    Commands and the server turn its absence into a message, so the import itself is watched.
    """

    asked = False

    def find_spec(self, name, *_):
        self.asked |= name == "ortools"

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self):
        self.asked = False

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, item):
        report = yield
        if report.failed and (self.asked or "needs the ortools" in report.longreprtext):
            report.outcome = "skipped"
            report.longrepr = (str(item.path), 1, "it needs ortools, which is not installed")
        return report


def pytest_configure(config):
    if not find_spec("ortools"):
        sys.meta_path.insert(0, watch := SolverWatch())
        config.pluginmanager.register(watch)


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)

    @property
    def refusal(self):
        """The one line with which bad input was refused."""
        assert self.code != 0
        assert len(self.err.splitlines()) == 1, self.err
        return self.err


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs `seasim` in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*words):
        code = 0
        try:
            main([str(word) for word in words])
        except SystemExit as exit_:
            code = exit_.code or 0
        return Outcome(code, *capsys.readouterr())

    return run


@pytest.fixture
def rough_beliefs(monkeypatch):
    """Advice watches named opponents only briefly, for tests that are not about their hands."""
    from seasim.advice.judging import assumptions

    @cache
    def learnt(contenders, rules):
        return assumptions.learning.learn(*assumptions.set_table(contenders, rules), 500)[0]

    monkeypatch.setattr(assumptions, "_learnt", learnt)


@pytest.fixture(scope="session")
def conformance():
    return outside_data("SEASIM_CONFORMANCE", "conformance data")


@pytest.fixture(scope="session")
def bga():
    return outside_data("SEASIM_BGA", "Board Game Arena logs")


@pytest.fixture(scope="session")
def faults():
    if not os.environ.get("SEASIM_FAULTS"):
        pytest.skip("SEASIM_FAULTS does not name the folder of inputs that once failed")
    return Path(os.environ["SEASIM_FAULTS"])


def outside_data(variable, what):
    """Reads a file of data that is not part of this repository."""
    folder = os.environ.get(variable)
    if not folder:
        pytest.skip(f"{variable} does not name the folder of {what}")

    def read(name):
        with gzip.open(Path(folder) / f"{name}.jsonl.gz", "rt") as lines:
            return [json.loads(line) for line in lines]

    return read


@pytest.fixture(autouse=True)
def standard_cards():
    """Tests that drive the engine itself expect them, whatever was played before."""
    yield
    with Rules().in_force():
        pass


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """So that no test touches the user's own games."""
    monkeypatch.setenv("SEASIM_DATA", str(tmp_path / "seasim-data"))
    return tmp_path / "seasim-data"
