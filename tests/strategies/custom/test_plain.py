"""With `compiled=False`, a strategy is ordinary Python."""

import random
import threading
from collections import Counter
from dataclasses import dataclass, field

import pytest

import seasim
from seasim.strategy import Balanced, Call, Expert, Greedy, Kind, Strategy, Verb
from simulator.errors import SeasimError
from simulator.rules import Rules
from strategies.catalog import resolve

BOT = """
import statistics

class Mine(Greedy, compiled=False):
    margin = parameter(1.0, "points beyond the usual", -3, 3, step=1)

    def __init__(self):
        self.shown = [7]

    def observe(self, view, move):
        if move.verb is Verb.SHOW:
            self.shown.append(move.value)

    def call(self, view):
        if view.points >= statistics.median(self.shown) + self.margin:
            return Call.LAST_CHANCE
        return super().call(view)
"""


@pytest.mark.parametrize("base", [Strategy, Balanced, Expert])
def test_what_it_inherits_is_the_built_ins_answer(play, base):
    class Mine(base, compiled=False):
        def take(self, view):
            return view.inherited()

        def call(self, view):
            return super().call(view)

    assert play(Mine, deals=3) == play(base, deals=3)


def test_each_seat_of_each_match_has_an_instance_that_sees_what_the_seat_sees():
    players, rules = [], Rules(["salt", "pepper"])

    class Diarist(Greedy, compiled=False):
        made = 0

        def __init__(self):
            type(self).made += 1
            self.moves, self.views = [], []
            players.append(self)

        def observe(self, view, move):
            self.moves.append(move)
            self.views.append((view, view.deck_size, view.hand))

    seasim.run([Diarist] * 3, games=6, seed=4, rules=rules, threads=1)
    assert Diarist.made == len(players) == 18
    game = seasim.Game(3, rules, seed=4)
    while not game.over:
        game.play(game.ask("greedy"))
    assert [player.moves for player in players[:3]] == [game.observations(s) for s in range(3)]
    assert players[0].moves != players[1].moves
    assert players[0].moves[-1].verb is Verb.WIN
    assert all((view.deck_size, view.hand) == (size, hand) for view, size, hand in players[0].views)


def test_it_can_set_an_inherited_parameter_for_its_match(play):
    class Waits(Balanced, compiled=False):
        def __init__(self):
            self.call_at += 2

    class Bets(Greedy, compiled=False):
        def observe(self, view, move):
            self.call_ = Call.LAST_CHANCE

    assert play(Waits) == play("balanced:call_at=9")
    assert play(Bets) == play("greedy:call=last-chance")


def test_it_may_use_any_python_and_still_has_parameters(play):
    @dataclass
    class Mine(Greedy, compiled=False):
        limit: int = 7
        counts: Counter = field(default_factory=Counter)
        HUGE, liked, name = 10**30, Kind.FISH, "mine"

        def unused(self): ...

        def depth(self, n):
            return n and 1 + self.depth(n - 1)

        def call(self, view):
            self.counts[random.Random(view.random()).choice("ab")] += 1
            assert (self.HUGE, self.liked.name, self.depth(3)) == (10**30, "SHELL", 3)
            return Call.STOP if view.points >= self.limit else Call.CONTINUE

    class Child(Mine): ...

    mine = resolve(Child).with_values({"liked": "shell"})
    assert play(mine) == play("greedy") != play(mine.with_values({"limit": 9}))


def test_it_plays_in_every_experiment(write, cli):
    write(BOT)
    few, rival = ["--games", 8, "--no-report", "--threads", 1], ["--opponent", "greedy"]
    tuning = ["--generations", 1, "--population", 4, "--check-games", 8]
    for words in (
        ["run", "--strategy", "mine.py", "greedy", *few, "--record", "a.jsonl", "--rows", "a.csv"],
        ["compare", "mine.py", "greedy", *few],
        ["tournament", "mine.py", "greedy", "random", *few],
        ["sweep", "mine.py", "--parameter", "margin=0,2", *rival, *few],
        ["tune", "mine.py", *rival, *few, *tuning],
        ["declarations", "--strategy", "mine.py", "greedy", *few],
        ["replay", "--seed", 1, "--game", 2, "--strategy", "mine.py", "greedy"],
    ):
        outcome = cli(*words)
        assert outcome.code == 0, outcome.err


def test_advice_and_review_play_it_on(write, cli, rough_beliefs):
    write(BOT)
    cli(
        "run", "greedy", "greedy", "--games", 2, "--target", 8, "--record", "a.jsonl", "--no-report"
    )
    playing = ["--me", "mine.py", "--opponent", "greedy", "--threads", 1, "--samples", 32]
    move = ["--game", 1, "--round", 1, "--move", 1]
    for words in (["review", "a.jsonl", "--round", 1], ["advise", "--record", "a.jsonl", *move]):
        outcome = cli(*words, *playing)
        assert outcome.code == 0, outcome.err


def test_a_file_plays_the_same_in_processes(write, tmp_path):
    write(BOT + "\nimport os, pathlib\npathlib.Path(f'{os.getpid()}.pid').touch()")
    here, there = (seasim.run(["mine.py", "greedy"], games=60, seed=1, threads=n) for n in (1, 2))
    assert here.to_dict()["strategies"] == there.to_dict()["strategies"]
    assert len(list(tmp_path.glob("*.pid"))) > 1


@pytest.mark.parametrize(
    ("line", "problem"),
    [("return 1 // 0", "line 4: call raised ZeroDivisionError"), ("os._exit(1)", "crashed")],
)
def test_a_fault_in_a_process_is_one_line(write, cli, line, problem):
    write(f"import os\nclass Mine(Greedy, compiled=False):\n def call(self, view): {line}")
    assert problem in cli("run", "mine.py", "greedy", "--games", 9, "--threads", 2).refusal


FAULTS = {
    "def __init__(self): self.x = 1 / 0": "line 3: __init__ raised ZeroDivisionError",
    "def observe(self, view, move): self.log.append(move)": "line 3: observe raised AttributeError",
    "def observe(self, view, move): view.inherited()": "line 3: .*only the decision",
    "def call(self, view): return 'stop'": "line 3: call returned 'stop', but the options",
    "def call(self, view): raise SystemExit": "line 3: call raised SystemExit",
    "def call(self, view): self.call_ = 'pass'; return 1": "line 3: .*unknown call_ value",
    "def call(self, view): return view.top(0) == Kind.FISH": r"line 3: .*kind_of\(card\)",
    "def cal(self, view): return 1": "line 3: .*did you mean 'call'",
    "def observe(self, move): pass": r"line 3: write `def observe\(self, view, move\)",
}


@pytest.mark.parametrize(("method", "problem"), FAULTS.items())
def test_a_fault_is_one_line(write, cli, method, problem):
    write(f"class Mine(Greedy, compiled=False):\n {method}")
    with pytest.raises(SeasimError, match=problem):
        seasim.run(["greedy", "mine.py"], games=2, threads=1)
    game = seasim.Game(seed=1)
    with pytest.raises(SeasimError, match=problem):
        while not game.over:
            game.play(game.ask("mine.py"))
    assert (
        "mine.py"
        in cli("run", "--games", 2, "--threads", 1, "--strategy", "greedy", "mine.py").refusal
    )


def test_an_instance_that_cannot_be_copied_for_a_rollout_says_so():
    class Mine(Greedy, compiled=False):
        def __init__(self):
            self.lock = threading.Lock()

        def take(self, view):
            return view.inherited()

    with pytest.raises(SeasimError, match=r"in a rollout: .*define __deepcopy__"):
        seasim.declarations([Mine, "greedy"], games=4)


def test_ctrl_c_in_a_decision_interrupts():
    class Mine(Greedy, compiled=False):
        def take(self, view):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        seasim.Game(seed=1).ask(Mine)
