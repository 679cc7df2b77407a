import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

import seasim
from strategies.catalog import BUILT_IN, resolve

ROOT = Path(__file__).parents[2]


def test_the_listing_has_every_strategy_and_the_presets_parameters_once(cli):
    lines = cli("strategies").out.splitlines()
    shown = {line.split()[0] for line in lines if line.strip()}
    assert set(BUILT_IN) - shown == {"habits", "master-habits"}
    assert sum(line.startswith("hidden_card ") for line in lines) == 1


def test_one_strategy_is_listed_with_its_values(cli):
    (row,) = cli("strategies", "cautious:call_at=19", "--json").json["strategies"]
    values = {parameter["name"]: parameter["value"] for parameter in row["parameters"]}
    assert values == resolve("cautious").settings | {"call_at": 19}
    assert all(parameter["meaning"] for parameter in row["parameters"])
    assert list(seasim.strategies("greedy")["choices"]) == [["stop", "last-chance"]]


@pytest.mark.parametrize(
    ("spec", "hint"),
    [
        ("cautous", "did you mean 'cautious'?"),
        ("cautious:callat=9", "did you mean 'call_at'?"),
        ("cautious:call_at", "call_at=VALUE"),
        ("cautious:call_at=nan", "whole number from 1 to 40"),
        ("greedy:call=lastchance", "did you mean 'last-chance'?"),
        ("nowhere.py", "no such file"),
    ],
)
def test_a_misspelling_suggests_the_nearest(cli, spec, hint):
    assert hint in cli("strategies", spec).refusal


def test_a_starter_never_overwrites(cli):
    Path("mine.py").write_text("precious")
    assert "already exists" in cli("new-strategy").refusal
    assert Path("mine.py").read_text() == "precious"


@pytest.mark.parametrize("name", ["9 lives", "call.py", "none.py", "é.py"])
def test_any_file_name_gives_a_valid_starter(cli, name):
    assert cli("new-strategy", name, "--base", "random").code == 0
    assert resolve(Path(name).with_suffix(".py")).settings == {"bet_at": 9}


def test_a_toml_starter_lists_every_parameter_ready_to_change(cli):
    cli("new-strategy", "--toml", "--base", "cautious:draw=1")
    assert resolve("mine.toml").settings == resolve("cautious:draw=1").settings
    text = Path("mine.toml").read_text()
    assert all(f"{name} = " in text for name in resolve("cautious").parameters)


def python(*words):
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    return subprocess.run([sys.executable, *words], env=environment, capture_output=True, text=True)


def test_a_starter_called_strategies_plays_from_its_own_folder(cli):
    cli("new-strategy", "strategies.py")
    words = ["run", "--games", "20", "--no-report", "--strategy", "strategies.py", "greedy"]
    finished = python("-m", "seasim", *words)
    assert finished.returncode == 0, finished.stderr
    assert "strategies.py v greedy" in finished.stdout


@pytest.mark.parametrize("name", ["strategies", "reports", "simulator"])
def test_import_names_a_file_that_shadows_a_package(cli, name):
    Path(name).mkdir()  # a folder without code is harmless
    assert python("-c", "import seasim").returncode == 0
    Path(f"{name}.py").write_text("")
    assert f"{name}.py hides seasim's own package" in python("-c", "import seasim").stderr


def test_text_beyond_the_terminals_encoding_is_replaced(cli, monkeypatch):
    Path("mine.toml").write_text('base = "greedy"\ndescription = "Café"', encoding="utf-8")
    terminal = io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True)
    monkeypatch.setattr(sys, "stdout", terminal)
    assert cli("strategies", "mine.toml").code == 0
    assert b"Caf?" in terminal.buffer.getvalue()
