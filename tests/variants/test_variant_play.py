"""A variant's way through each command."""

import importlib
import inspect
import json
import pickle
import warnings
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest

import seasim
from seasim import Game, Rules, SeasimError
from seasim.records.completion import one_seat
from seasim.running.errors import Notice
from seasim.strategy import Kind, View
from simulator.native import compile_listeners, tables
from strategies.catalog import resolve
from strategies.master.shipped import evaluator_for

MOVED = Rules(
    variant={
        "points": {"octopus": [1, 9], "crab": 3},
        "cards": {
            "remove": "2 yellow crabs, lighthouse",
            "add": "2 pink shells, orange penguin, white boat, grey sailor, purple fish",
        },
    }
)
RICH = Rules(variant="points.octopus = [0, 6, 12, 18, 24]")
SMALL = {"games": 200, "seed": 1, "declarations": False}
CHECKING = """
from seasim.strategy import Balanced, Kind, kind_of

class Checking(Balanced, compiled=%s):
    def keep(self, view):
        card = view.drawn(0)
        if kind_of(card) == Kind.OCTOPUS and view.count(Kind.OCTOPUS) == 1 and view.gain(card) < 8:
            return -1
        if view.unseen(Kind.LIGHTHOUSE) or view.unseen(Kind.SHELL) > 8:
            return -1
        return view.inherited()
"""


def played(rules, names=("octopus", "balanced"), **more):
    found = seasim.run(names, rules=rules, **SMALL | more).to_dict()
    return [[v for k, v in row.items() if k != "name"] for row in found["strategies"]]


def test_each_run_has_its_own_cards_in_any_order_and_at_once():
    every = [Rules(), RICH, MOVED, Rules(variant="cards.remove = 'lighthouse'")]
    expected = [played(rules) for rules in every]
    assert len(set(map(str, expected))) == len(every)
    assert played(Rules(variant="points.captain = 3")) == expected[0]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(played, every * 2)) == expected * 2


def test_other_points_compile_nothing():
    played(Rules())
    compile_listeners.append(listener := lambda *_: pytest.fail("it compiled"))
    try:
        played(Rules(variant="points.fish = 5"))
    finally:
        compile_listeners.remove(listener)


def test_rows_records_and_folders_hold_it(cli, tmp_path):
    file = tmp_path / "v.toml"
    file.write_text("\n".join(MOVED.variant.lines()))
    words = ["run", "octopus", "greedy", "--seed", 1, "--no-report", "--no-declarations", "--json"]
    kept = ["--record", "r.jsonl", "--rows", "rows", "--decision-rows", "--out", "run"]
    cli(*words, *kept, "--games", 40, "--variant", file).json  # noqa: B018
    whole = cli(*words, "--games", 80, "--variant", file).json
    file.unlink()
    played(Rules())
    assert seasim.resume("run", games=80).to_dict()["strategies"] == whole["strategies"]
    assert cli("replay", "r.jsonl", "--json").json["valid"] == 80
    assert "pink shell" in cli("replay", "r.jsonl", "--game", 1).out
    records = [json.loads(line) for line in (tmp_path / "r.jsonl").read_text().splitlines()]
    dealt = str([record["rounds"] for record in records])
    assert [c in dealt for c in ("crab:yellow", "lighthouse", "boat:white")] == [False, False, True]
    tops = set(pd.read_parquet("rows/decisions").left_top)
    assert "shell:pink" in tops and "crab:yellow" not in tops
    hands = pd.read_parquet("rows/hands")
    assert set(hands[hands.octopus > 1].octopuses_points) == {9}
    again = seasim.regenerate(["octopus", "greedy"], seed=1, game=3, rules=MOVED)
    assert again == records[2] == Game.from_record(again).record() | again
    assert "not a variant" in cli("review", "r.jsonl").refusal
    with pytest.raises(SeasimError, match="must be an object"):
        seasim.replay(again | {"house_rules": {"variant": "v.toml"}})


def test_hidden_cards_are_found_at_its_points():
    record = seasim.regenerate(["duos", "greedy"], seed=1, game=1, rules=MOVED)
    assert seasim.replay(one_seat(record, 0)).totals == seasim.replay(record).totals


@pytest.mark.parametrize("compiled", [True, False])
def test_a_users_strategy_sees_it(tmp_path, compiled):
    (path := tmp_path / "mine.py").write_text(CHECKING % compiled)
    small = {"games": 20, "threads": 2}
    assert played(MOVED, [path, "greedy"], **small) == played(
        MOVED, ["balanced", "greedy"], **small
    )
    with pytest.raises(SeasimError, match="failed in match 1"):
        played(Rules(), [path, "greedy"], games=2, threads=1)


def answers(view, between):
    """All that a view says, with something else done before each question."""
    found = []
    for name, member in vars(View).items():
        if isinstance(member, property) and name != "_decider":
            between()
            found.append(getattr(view, name))
        elif inspect.isfunction(member) and name not in (
            "inherited",
            "random",
            "drawn",
            "duo_owner",
            "duo_card",
        ):
            second = [1] * (member.__code__.co_argcount - 2)
            for first in (0, 1, 5, 6, 30, 40, 50):
                between()
                try:
                    found.append(getattr(view, name)(first, *second))
                except IndexError:
                    break
    return found


def story(rules, between=lambda: None):
    game, told = Game(rules=rules, seed=3), []
    for step in range(60):
        for question in (Game.option_names.fget, str, lambda game: game.ask("balanced")):
            between()
            told.append(question(game))
        between()
        game.play(told[-1])
        if step % 20 == 19:
            view, seen = pickle.loads(pickle.dumps(game.view())), game.observations(0)
            told += answers(view, between)
            between()
            told.append(str(seen))
            between()
            guess = Game.from_view(view, seed=1)
            told += [str(guess), guess.rules == rules, str(Game.from_record(game.record(), seed=1))]
            game = pickle.loads(pickle.dumps(game))
    between()
    return told, game.record()


@pytest.mark.parametrize(("rules", "other"), [(MOVED, Rules()), (Rules(), MOVED)])
def test_two_games_do_not_disturb_each_other(rules, other, monkeypatch):
    alone = story(rules)
    with ThreadPoolExecutor(2) as threads:
        assert next(threads.map(story, [rules, other])) == alone
    hold = tables._hold

    def hold_or_lose_the_tables(key):
        """As a thread could do at worst: take them the moment that they are free."""
        before = hold(key)
        if key is None:
            tables._switch(other.cards)
        return before

    monkeypatch.setattr(tables, "_hold", hold_or_lose_the_tables)
    assert story(rules, Game(rules=other).record) == alone


def test_an_environment_shows_its_copies():
    pytest.importorskip("pettingzoo")
    envs = [seasim.env(rules=rules, opponents="greedy") for rules in (MOVED, Rules())]
    for env in envs:
        env.reset(seed=1)
    unseen = [env.fields(env.last()[0]["observation"])["unseen"] for env in envs]
    assert [counts[Kind.LIGHTHOUSE] for counts in unseen] == [0, 1]


def test_advice_counts_its_points(cli, monkeypatch, tmp_path):
    monkeypatch.setattr("strategies.master.adapted", lambda *game: evaluator_for(*game[:2], 0))
    (tmp_path / "v.toml").write_text("\n".join(MOVED.variant.lines()))
    (tmp_path / "p.toml").write_text(
        'variant = "v.toml"\nhand = "octopus"\ndrawn = "octopus, pink shell"'
    )
    quick = {"me": "expert", "opponent": "expert", "samples": 200, "flip": False}
    found = seasim.advise(tmp_path / "p.toml", **quick)
    assert "adds 8 points" in json.dumps(found.to_dict())
    assert found["judge"] is None
    record = seasim.regenerate(["octopus", "greedy"], seed=1, game=1, rules=MOVED)
    played(Rules())
    assert seasim.advise(record=record, round=1, move=5, **quick)["rules"] == found["rules"]


def test_advice_has_the_master_learn_a_variant_for_one_table_only(monkeypatch):
    learnt = set()

    def adapted(rules, players, steps):
        learnt.add(players)
        return evaluator_for(rules, players, adapt=0)

    monkeypatch.setattr("strategies.master.adapted", adapted)
    rules = Rules(variant="points.captain=1")
    seasim.advise(points=9, opponent="greedy", samples=100, rules=rules)
    assert learnt == {2}


def test_advice_shows_a_notice_as_one_plain_line(cli, monkeypatch):
    def advise(*_, **__):
        warnings.warn(Notice("the master first learns"), stacklevel=1)
        raise SeasimError("enough")

    monkeypatch.setattr(importlib.import_module("seasim.advice.advise"), "advise", advise)
    assert cli("advise", "--points", "9").err.startswith("Note: the master first learns\n")


def test_what_is_fitted_to_the_standard_cards_is_refused(cli):
    for words in (["guide"], ["run", "cheat-sheet", "greedy"]):
        assert "not a variant" in cli(*words, "--variant", "points.crab=2").refusal


def test_call_at_follows_the_points_to_call_unless_it_is_set(tmp_path):
    (file := tmp_path / "set.toml").write_text('base = "balanced"\ncall_at = 7')
    low, names = Rules(call_points=5), ["balanced", "patient", "balanced:call_at=7", file]
    assert [resolve(name).under(low).settings["call_at"] for name in names] == [5, 10, 7, 7]
    assert played(low, ["balanced", "greedy"]) == played(low, ["balanced:call_at=5", "greedy"])


@pytest.mark.parametrize(("points", "goes_on"), [(5, False), (9, True)])
def test_a_run_from_before_that_goes_on_only_if_its_players_are_the_same(tmp_path, points, goes_on):
    played(Rules(call_points=points), out=tmp_path)
    manifest = json.loads((file := tmp_path / "manifest.json").read_text())
    del manifest["follows_rules"]
    file.write_text(json.dumps(manifest))
    if goes_on:
        assert seasim.resume(tmp_path, games=400).games == 400
    else:
        with pytest.raises(SeasimError, match="now adapts"):
            seasim.resume(tmp_path, games=400)


@pytest.mark.parametrize(
    "values", ["0/3/6/9/12,0/6/12/18/24", "[0, 3, 6, 9, 12], [0, 6, 12, 18, 24]", "3:6:3"]
)
def test_a_sweep_varies_points(values):
    found = seasim.sweep(
        "octopus", f"points.octopus={values}", opponents="balanced", games=200, seed=1
    )
    assert list(found.points["points.octopus"]) == ["0/3/6/9/12", "0/6/12/18/24"]
    runs = [seasim.run(["octopus", "balanced"], rules=rules, **SMALL) for rules in (Rules(), RICH)]
    assert list(found.points.win_rate) == [run.strategies.win_rate[0] for run in runs]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("sweep octopus_points=1:3", "points.octopus"),
        ("tune --parameter points.colonies", "points.colony"),
        ("run balanced:starfish_score=3 greedy", "points.starfish"),
        ("sweep points.octopus=0,2,4", "at least two ways"),
        ("sweep points.captain=1:9", "from 0 to 8"),
        ("sweep points.mermaid=1:3", "only sets"),
    ],
)
def test_points_are_not_taken_for_a_taste(cli, words, message):
    assert message in cli(*words.split()).refusal


def test_a_choice_of_kinds_can_be_swept(tmp_path):
    text = "from seasim.strategy import *\nclass Mine(Balanced):\n    liked = Kind.SHELL\n"
    text += "    def keep(self, view): return view.drawn(kind_of(view.drawn(1)) == self.liked)\n"
    (path := tmp_path / "mine.py").write_text(text)
    found = seasim.sweep(path, "liked=octopus,shell", games=20, check_games=20, seed=1)
    assert list(found.points.liked) == ["octopus", "shell"]
