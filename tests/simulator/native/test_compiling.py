import os
import subprocess
import sys
import threading
from pathlib import Path
from typing import Annotated

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simulator import native
from simulator.native import (
    RAISED,
    Byte,
    Entry,
    Lookup,
    Row,
    Single,
    Struct,
    assembler,
    cache,
    lanes,
)
from simulator.native.backend.compiler import ir_of
from simulator.native.machine import ObjectCode, load

words = st.integers(-(2**63), 2**63 - 1)
SMALL, LARGE = Lookup((5, -7, 9)), Lookup((1, 2**40, 3))


@native.struct
class Sample(Struct):
    a: int
    b: int
    answers: Annotated[Row[int], 8]
    narrow: Annotated[Row[Byte], 2]
    vector: Annotated[Row[Single], lanes.WIDTH]
    total: float

    def lowest_three(self) -> int:
        found = 0
        for position in native.members(self.a & 7):
            found += SMALL[position] + LARGE[position]
        return found


def exercise(sample):
    a, b, answers = sample.a, sample.b, sample.answers
    answers[0], answers[1] = native.popcount(a), native.bit_length(a)
    answers[2], answers[3] = native.lowest_bit(a), native.fold_multiply(a, b)
    answers[4], answers[5] = native.choose(a & 1, a, b), sample.lowest_three()
    sample.narrow[1] = -(b & 63)
    answers[6] = sample.narrow[1]
    vector = lanes.load(sample.vector) * lanes.spread(0.3) - lanes.spread(b & 7)
    sample.total = lanes.total(lanes.where_positive(vector, vector + vector))
    if a == b:
        raise IndexError
    return 0


EXERCISE = Entry(exercise, (Sample,), "test:exercise")


@pytest.fixture(scope="module")
def compiled():
    return load(ObjectCode(assembler.in_background(ir_of(EXERCISE)), ()), {})


def test_compiling_goes_on_if_its_second_process_is_stopped():
    before = assembler.in_background(ir_of(EXERCISE))
    assembler._server(os.getpid(), threading.current_thread().name).kill()
    assert assembler.in_background(ir_of(EXERCISE)) == before


@given(words, words)
def test_primitives_compile_to_what_their_python_twins_do(compiled, a, b):
    fast, slow = (Sample(a=a, b=b, vector=tuple(range(lanes.WIDTH))) for _ in range(2))
    if a == b:
        assert native.call(compiled.address, fast) == RAISED
    else:
        assert native.call(compiled.address, fast) == exercise(slow)
        assert bytes(fast) == bytes(slow)


@pytest.fixture
def is_in_the_key(tmp_path, monkeypatch):
    """Whether an edit to a file changes the key of a module that imports one with this text."""
    monkeypatch.setattr(cache, "_ROOT", tmp_path)
    monkeypatch.setattr(cache, "_read", cache._read.__wrapped__)

    def ask(text, edited):
        files = {
            "simulator/top.py": "import simulator.room.middle",
            "simulator/room/middle.py": text,
        }
        keys = set()
        for value in (1, 2):
            for name, content in (files | {edited: f"K = {value}"}).items():
                (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
                (tmp_path / name).write_text(content)
            keys.add(cache.source_hash.__wrapped__("simulator.top"))
        return len(keys) == 2

    return ask


@pytest.mark.parametrize(
    "text",
    [
        "from simulator.room.leaf import K",
        "from simulator.room import (\n    other,  # (a comment)\n\n    leaf,\n)",
        "from simulator.room import other, \\\n    leaf as renamed",
        "import os, simulator.room.leaf as leaf",
        "from . import leaf",
        "from ..room.leaf import *",
        "x = 1; from .leaf import K",
        "try:\n    import nothing\nexcept ImportError:\n    from .leaf import K",
        "try:\n    from .leaf import K\n\nfinally:\n    pass",
        "if TYPE_CHECKING:\n    pass\nelse:\n    from .leaf import K",
        "def table():\n    from .leaf import K",
    ],
)
def test_the_cache_key_covers_every_form_of_import(is_in_the_key, text):
    assert is_in_the_key(text, "simulator/room/leaf.py")


@pytest.mark.parametrize(
    ("text", "edited"),
    [
        ("from .other import K", "simulator/room/leaf.py"),
        ('"""\nfrom simulator.room.leaf import K\n"""', "simulator/room/leaf.py"),
        ("if TYPE_CHECKING:\n    from .leaf import K", "simulator/room/leaf.py"),
        ("from reports.wording import K", "reports/wording.py"),
    ],
)
def test_what_cannot_reach_machine_code_is_not_in_the_key(is_in_the_key, text, edited):
    assert not is_in_the_key(text, edited)


def test_a_damaged_cache_file_is_a_miss(tmp_path, monkeypatch):
    monkeypatch.setenv("SEASIM_CACHE", str(tmp_path))
    code = ObjectCode(b"machine\ncode", ("simulator.engine:step",))
    cache.write("simulator.play:decide", code)
    assert cache.read("simulator.play:decide") == code
    (stored,) = tmp_path.iterdir()
    stored.write_bytes(stored.read_bytes()[:-1])
    assert cache.read("simulator.play:decide") is None


def test_code_from_outside_the_packages_is_not_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("SEASIM_CACHE", str(tmp_path))
    cache.write("__main__:play", ObjectCode(b"", ()))
    assert cache.read("__main__:play") is None


def test_a_cache_that_cannot_be_written_is_no_error(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("SEASIM_CACHE", str(tmp_path / "file" / "cache"))
    cache.write("simulator.play:decide", ObjectCode(b"", ()))
    assert cache.read("simulator.play:decide") is None


def test_a_warm_start_does_not_import_numba():
    program = "import seasim, sys; seasim.run(['greedy'] * 2, 2); print('numba' in sys.modules)"
    environment = os.environ | {"PYTHONPATH": str(Path(native.__file__).parents[2])}
    for _ in range(2):
        output = subprocess.check_output([sys.executable, "-c", program], env=environment)
    assert output.strip() == b"False"


@pytest.mark.parametrize("package", ["numba", "llvmlite"])
def test_another_release_of_the_compiler_is_a_miss(tmp_path, monkeypatch, package):
    monkeypatch.setenv("SEASIM_CACHE", str(tmp_path))
    monkeypatch.setattr(cache, "_tools", cache._tools.__wrapped__)
    cache.write("simulator.play:decide", ObjectCode(b"", ()))
    assert cache.read("simulator.play:decide")
    monkeypatch.setattr(
        cache, "version", lambda p, real=cache.version: real(p) + "1" * (p == package)
    )
    assert cache.read("simulator.play:decide") is None


@pytest.mark.parametrize("bounds", ["0", "1"])
def test_numbas_settings_for_other_code_are_ignored(tmp_path, bounds):
    (tmp_path / "mine.py").write_text(
        "from seasim.strategy import Greedy\n"
        "class Mine(Greedy):\n"
        "    def take(self, view):\n"
        "        return [0, 0][view.points + 2]\n"
    )
    program = (
        "import seasim\n"
        "from simulator import play\n"
        "from simulator.native.backend.compiler import ir_of\n"
        "ir_of(play.decide)\n"
        "seasim.run(['mine.py', 'greedy'], 2)\n"
    )
    settings = {"NUMBA_BOUNDSCHECK": bounds, "NUMBA_DISABLE_JIT": bounds}
    settings["PYTHONPATH"] = str(Path(native.__file__).parents[2])
    done = subprocess.run(
        [sys.executable, "-c", program],
        env=os.environ | settings,
        cwd=tmp_path,
        capture_output=True,
    )
    assert b"mine.py, line 4" in done.stderr.splitlines()[-1]
    assert b"IndexError" in done.stderr.splitlines()[-1]
