"""What all the commands have in common."""

import ast
import re
from pathlib import Path

import click
import pytest

import seasim
from seasim.cli import COMMANDS
from seasim.cli import cli as group

PAIR = "greedy greedy:call=last-chance"
RESULTS = {
    "run": f"{PAIR} --games 20",
    "compare": f"{PAIR} --games 20",
    "tournament": f"{PAIR} --games 20",
    "sweep": "greedy --parameter call --games 20",
    "tune": "--parameter draw --games 20 --check-games 20 --generations 1",
    "declarations": "greedy --games 20",
    "guide": "--games 100 --strategy expert",
    "balance": "--games 200 --strategy greedy",
    "advise": "--points 9 --players 2 --samples 32",
    "review": "games.jsonl --samples 32",
}
OTHERS = {"score": "crab", "replay": "games.jsonl", "strategies": "greedy"}


@pytest.fixture
def answer(cli):
    seasim.run(PAIR.split(), 2, seed=1, rules=seasim.Rules(target=5), record="games.jsonl")
    return lambda command, words: cli(command, *words.split(), "--json").json


@pytest.mark.parametrize("command", RESULTS)
def test_every_result_states_its_verdict_and_conditions(answer, command):
    data = answer(command, f"{RESULTS[command]} --seed 4")
    assert list(data)[:5] == ["format", "kind", "version", "command", "verdict"]
    assert (data["kind"], data["seed"], data["rules"]["edition"]) == (command, 4, "rulebook")
    assert data["verdict"].endswith(".") and len(data["verdict"].split()) > 4
    assert {"players", "rules_text"} <= data.keys() and "simulation_seconds" in data["timing"]


@pytest.mark.parametrize("command", OTHERS)
def test_all_other_json_has_a_version(answer, command):
    data = answer(command, OTHERS[command])
    assert (data["format"], data["kind"], data["version"]) == (1, command, seasim.__version__)


def test_the_launcher_installs_each_extra_for_a_word_that_exists():
    launcher = (Path(__file__).parents[2] / "scripts" / "seasim").read_text()
    extras = ast.literal_eval(re.search(r"EXTRAS = (.*)", launcher)[1])
    run = group.get_command(click.Context(group), "run")
    assert extras.keys() <= {*COMMANDS, *(flag for option in run.params for flag in option.opts)}
    assert sorted(extras.values()) == ["cluster", "parquet", "web"]
