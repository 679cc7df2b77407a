"""What can mean only one thing is accepted, wherever it is written."""

import json
from pathlib import Path

import pytest

import seasim
from seasim.advice.describing.position import read_file, read_position
from seasim.reading.card_text import parse_cards, parse_events
from simulator.errors import as_whole
from strategies.catalog import resolve

SHORT = json.loads((Path(__file__).parents[1] / "records/short_match.json").read_text())


def position_in(tmp_path, text):
    (tmp_path / "p.toml").write_text(text, encoding="utf-8")
    given, rules = read_file(tmp_path / "p.toml")
    return read_position(given, seasim.Rules(**rules))


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ('expansion = "Extra Salt"', 'expansion = "salt"'),
        ('expansions = "Extra Salt + extra-pepper."', 'expansions = ["salt", "pepper"]'),
        ('expansion = "none"', "format = 1"),
        ('rules = "Board Game Arena"', 'rules = "bga"'),
        ('tie_break = "Last player"', 'tie_break = "last-player"'),
        ('hand = "3 shells, yellow crab."', 'hand = "3 shells, yellow crab"'),
        ('played = "None."\ndecision = "Take."', 'played = []\ndecision = "take"'),
        ('left = "Purple The lighthouse"', 'left = "lighthouse"'),
        ("format = 1.0\ndeck = 42.0\ntarget = 50.0", "deck = 42\ntarget = 50"),
        ('score = [22.0, "31"]\nopponent_cards = "5.0"', "score = [22, 31]\nopponent_cards = 5"),
        ("color_bonus = 3", "colour_bonus = 3"),
    ],
)
def test_a_position_file(tmp_path, typed, clean):
    assert position_in(tmp_path, typed) == position_in(tmp_path, clean)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("Gray The shoal of fish, Green The cast of crabs", "shoal, basket"),
        ("Light orange The captain. Green The penguin colony.", "captain, colony"),
        ("Pink Penguin The penguin colony", "penguin:pink, colony"),
        ("le phare et l\u2019étoile de mer", "lighthouse, starfish"),
        ("[crab / boat]", "crab, boat"),
        ("2.0 crabs", "2 crabs"),
    ],
)
def test_cards(typed, clean):
    assert parse_cards(typed) == parse_cards(clean)


def test_an_empty_file_is_no_position(tmp_path):
    with pytest.raises(seasim.SeasimError, match="is empty"):
        position_in(tmp_path, "")


def test_events():
    assert parse_events("The Delphins and le Kraken.") == parse_events("dolphins, kraken")


def test_a_record():
    typed = SHORT | {"format": 1.0, "players": 2.0, "first": "0", "rules": "Rulebook"}
    typed["rounds"] = [SHORT["rounds"][0] | {"card_points": ["11", "3"], "totals": [12.0, 2.0]}]
    assert seasim.replay(typed | {"expansions": ["Extra Salt"]}).totals == [12, 2]


def test_a_strategy_file(tmp_path):
    (tmp_path / "s.toml").write_text('format = 1.0\nbase = "Greedy"\ncall = "Last Chance"')
    assert resolve(tmp_path / "s.toml").settings["call"] == "last-chance"


def test_arguments(cli):
    def played(*words):
        return cli("replay", "--game", 1, "--json", *words, "--strategy", "greedy", "greedy").json

    clean = played("--seed", 7, "--target", 9, "--expansion", "salt", "pepper")
    for names in (["Extra Salt", "Extra Pepper"], ["Extra", "Salt", "and", "Extra", "Pepper"]):
        assert played("--seed", "7.0", "--target", "9.0", "--expansion", *names) == clean


@pytest.mark.parametrize("value", [True, 42.5, "42.5", "1.000", 2.0**53, float("nan"), "", None])
def test_a_doubtful_number_is_not_whole(value):
    assert as_whole(value) is None
