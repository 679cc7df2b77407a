import json
import os
import pickle
import shutil
import sys
from pathlib import Path

import pytest

from simulator.errors import SeasimError
from strategies import catalog
from strategies.catalog import Contender, resolve

BETS = """
class Bets(Greedy):
    call_ = "last-chance"
"""
LIMITED = """
class Limited(Greedy):
    limit = 9
    def call(self, view):
        return Call.CONTINUE if view.points < self.limit else Call.STOP
"""


def test_toml_plays_as_the_same_parameters_set_inline(write, play):
    write('base = "cautious:draw=1"\n[parameters]\ncall_at = 10', "late.toml")
    assert play("late.toml") == play("cautious:draw=1,call_at=10") != play("cautious")
    assert play("late.toml:call_at=8") == play("cautious:draw=1,call_at=8")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_are_read_as_editors_save_them(write, encoding):
    Path("a.toml").write_bytes('# é\r\nBase = " Balanced "\r\nCall-At = "9"\r\n'.encode(encoding))
    assert resolve("a.toml").settings == resolve("balanced:call_at=9").settings
    text = Path(write(f"# é{BETS}")).read_text(encoding="utf-8")
    Path("b.py").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert resolve("b.py").settings == {"call": "last-chance"}


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("call_at = 9", 'needs a line such as base = "balanced"'),
        ('base = "balancd"', "a.toml: unknown strategy 'balancd'; did you mean 'balanced'?"),
        ('base = "balanced"\ncal_at = 9', "did you mean 'call_at'?"),
        ('base = "balanced"\ncall_at = 9.5', "call_at must be a whole number"),
        ('base = "balanced"\n[params]\ncall_at = 9', "did you mean 'parameters'?"),
        ('base = "balanced"\ndraw = 1\n[parameters]\ndraw = 2', "sets 'draw' twice"),
        ('format = 2\nbase = "balanced"', "upgrade seasim"),
        ('base = "a.toml"', "leads back to itself"),
    ],
)
def test_bad_toml_is_refused_with_the_fix(write, text, complaint):
    with pytest.raises(SeasimError) as refusal:
        resolve(write(text, "a.toml"))
    assert complaint in str(refusal.value)


def test_saved_toml_finds_its_python_base_from_another_folder(write):
    original = resolve(write(LIMITED, "code/mine.py") + ":limit=11,call=last-chance")
    write(original.to_toml("saved", 'A "quoted"\nline'), "saved/best.toml")
    os.chdir("code")
    saved = resolve("../saved/best.toml")
    assert (saved.cls, saved.settings) == (original.cls, original.settings)
    assert (saved.label, saved.description) == ("best.toml", 'A "quoted"\nline')


@pytest.mark.parametrize("name", ["a b,c=d.py", "x.py:y/é:1.py", "strategies.py", "2.v1.py"])
def test_a_path_may_have_odd_characters(write, name):
    contender = resolve(f"{write(LIMITED, name)}:limited:limit=10")
    assert contender.settings["limit"] == 10
    assert resolve(contender.spec) == contender


def test_a_file_of_several_strategies_needs_one_named(write):
    write(BETS + LIMITED)
    assert resolve("mine.py:bets").cls.__name__ == "Bets"
    with pytest.raises(SeasimError, match=r"several strategies \(Bets, Limited\)"):
        resolve("mine.py")
    with pytest.raises(SeasimError, match="did you mean 'limited'"):
        resolve("mine.py:limted")
    with pytest.raises(SeasimError, match=r"did you mean 'mine\.py'"):
        resolve("mine")


def test_an_edit_counts_at_once_even_in_a_file_imported_from_beside(write, play):
    write("from shared import CALL\nclass Mine(Greedy):\n    call_ = CALL")
    write("CALL = Call.STOP", "shared.py")
    assert play("mine.py") == play("greedy")
    write("CALL = Call.LAST_CHANCE", "shared.py")
    assert play("mine.py") == play("greedy:call=last-chance") != play("greedy")


def test_a_contender_plays_where_its_file_is_missing(write, play):
    sent = pickle.dumps(resolve(write(BETS, "gone/mine.py")))
    shutil.rmtree("gone")
    for name in [name for name in sys.modules if name.startswith("seasim_script_")]:
        del sys.modules[name]
    assert play(pickle.loads(sent)) == play("greedy:call=last-chance")


def test_a_manifest_is_read_back_from_anywhere_until_the_file_changes(write):
    write(LIMITED, "code/mine.py")
    original = resolve(write('base = "code/mine.py"\nlimit = 8', "a.toml") + ":call=last-chance")
    stored = json.loads(json.dumps(original.to_dict()))
    os.chdir("code")
    assert Contender.from_dict(stored) == original
    write(LIMITED.replace("<", "<="), "code/mine.py")
    assert resolve("../a.toml").to_dict()["source_hash"] != stored["source_hash"]
    with pytest.raises(SeasimError, match=r"mine\.py has changed"):
        Contender.from_dict(stored)


@pytest.fixture
def package(write, tmp_path, monkeypatch):
    write(LIMITED, "site/crab_pack.py")
    write("Name: crab-pack\nVersion: 1", "site/crab_pack-1.dist-info/METADATA")
    points = "[seasim.strategies]\nwaiter = crab_pack:Limited\ngreedy = crab_pack:Limited\n"
    write(points + "broken = crab_pack:Missing", "site/crab_pack-1.dist-info/entry_points.txt")
    monkeypatch.syspath_prepend(tmp_path / "site")
    catalog.installed.cache_clear()
    yield
    catalog.installed.cache_clear()


def test_a_package_adds_strategies_but_replaces_none(package, play, cli):
    assert play("waiter:limit=7") == play("greedy") != play("waiter")
    listed = {row["name"]: row for row in cli("strategies", "--json").json["strategies"]}
    assert [row["name"] for row in listed["waiter"]["parameters"]] == ["call", "limit"]
    assert [row["name"] for row in listed["greedy"]["parameters"]] == ["call"]
    assert "cannot be loaded" in listed["broken"]["description"]
