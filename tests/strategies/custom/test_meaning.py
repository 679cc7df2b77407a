"""A compiled strategy means what the same Python means, or stops with its line."""

import itertools
import textwrap

import pytest

import seasim
from seasim.strategy import Call, Greedy
from simulator.errors import SeasimError
from strategies.catalog import resolve
from strategies.custom import runtime
from strategies.custom.limits import Halt
from tests.strategies.custom.both_ways import FRACTIONS, WHOLES, Cases

HIDDEN_NAME = """
class Mine(Greedy):
    def take(self, view):
        pile = 2
        return max(
            (p for p in view.options if p <= pile),
            key=lambda pile: view.gain(view.top(pile)) if pile < 2 else 1,
        )
"""
SCOPES = [
    "n = 5\nbest = max(range(3), key=lambda n: n * a)\nreturn n + best",
    "n = 5\ntotal = sum(n for n in range(n))\nreturn n + total",
    "row = [a for a in range(3)]\nreturn a + row[1]",
    "def inner(k):\n    b = k + 1\n    return b\nreturn inner(2) + b % 9 + k",
    "return a % 5 - (a := b % 7) * (a := 3) + a",
    "if a > 0 and (n := b % 5) > 1:\n    return n\nreturn 0",
    "row = [1, 1, 2]\nrow.sort(key=lambda n: row.count(n))\nreturn row[0] + len(row)",
    "_item = 4\nreturn sum(n * _item for n in ROW)",
]
SEEMINGLY_DEAD = [
    "rows = [[0, 0] for n in range(2)]\nfor row in rows:\n    row[0] = a % 9\nreturn rows[1][0]",
    "rows = [[0] for n in range(2)]\nfor row in rows:\n    row += [a]\nreturn len(rows[1])",
    "row = [n for n in range(3)]\nlast = [row][-1]\nlast[0] = a % 9\nreturn row[0]",
    "rows, no = [[0]], None\nfor row in rows:\n    row[0] = a % 9\nreturn bool(no) + rows[0][0]",
    "grid = np.array([[n * m for m in range(2)] for n in range(3)])\nreturn int(grid.sum())",
    "return int(np.array([view.gain(card) for card in view.hand]).sum())",
    "unused = ROW[a % 7]\nreturn len([n for n in range(b % 3)])",
    "return (lambda i: 1)(1 << a % 7 - 1)",
]
ARITHMETIC = [
    "return (abs(a < b) - a) % 99",
    "return 2 ** -view.hand_size(view.next_seat)",
    "return a ** (b % 5 - 2)",
    *(f"return a {operator} b" for operator in ("+", "-", "*", "/", "//", "%", ">>")),
    *(f"return x {operator} a" for operator in ("/", "//", "%", "**", "<", "==")),
    *(f"return {name}(x)" for name in ("int", "round", "math.floor", "math.log", "math.sqrt")),
    "return a << b % 80",
    "return abs(a) + -b",
    "return round(x, 2)",
    "return math.exp(x) + math.acos(x)",
    "return max(x, 1.0) + min(1.0, x)",
]
FAULTS = {
    "return view.options[int(math.nan * view.points) % 2]": "ValueError: cannot convert float NaN",
    "return int(math.log(0) < 0)": "ValueError",
    "return int(math.sqrt(-1) < 0)": "ValueError",
    "return int(math.inf) % 2": "OverflowError",
    "return 2 * (view.points << 62 > 0)": "outgrew 64 bits",
    "for n in range(10**15): row.append(n)": "does not seem to end",
    "return sum(n % 3 for n in range(10**15)) % 2": "does not seem to end",
    "return len(row * 10**12) % 2": "does not seem to end",
    "return len(np.zeros(10**12)) % 2": "does not seem to end",
    "while view.points: row += row": "does not seem to end",
}
REFUSALS = {
    "table = {0: 1}; table[1] = 0.5": "holds no fractions",
    "return next(iter({view.points, 9})) % 2": "a set's order",
    "return int(isinstance(view.points, int))": "compiled=False",
}


@pytest.fixture(scope="module")
def cases():
    return Cases(SCOPES + SEEMINGLY_DEAD + ARITHMETIC)


@pytest.mark.parametrize("body", SCOPES + SEEMINGLY_DEAD + ARITHMETIC)
def test_names_and_numbers_are_pythons(cases, body):
    numbers = zip(itertools.product(WHOLES, WHOLES), itertools.cycle(FRACTIONS))
    outcomes = cases.tally(cases.bodies.index(body), [(a, b, x) for (a, b), x in numbers])
    assert outcomes["same value"] > outcomes.total() / 4
    assert set(outcomes) <= {"same value", "same fault", Halt.OVERFLOW, Halt.INEXACT}


def test_a_lambdas_argument_leaves_the_outer_name_alone(write, play):
    mine = resolve(write(HIDDEN_NAME))
    assert play(mine, deals=50) == play(mine.debugged(), deals=50)
    assert seasim.run([mine, "greedy"], games=400, seed=1).strategies.win_rate[0] > 0.4


@pytest.mark.parametrize(("line", "problem"), (FAULTS | REFUSALS).items())
def test_what_cannot_go_on_stops_with_its_line(write, play, line, problem):
    body = textwrap.indent(f"row = [view.points]\n{line}\nreturn row[0] % 2 + 1", "  ")
    write(f"import math, numpy as np\nclass Mine(Greedy):\n def call(self, view):\n{body}")
    with pytest.raises(SeasimError, match=f"mine.py, line 6: .*{problem}"):
        play("mine.py")


@pytest.mark.parametrize("debug", [False, True])
@pytest.mark.parametrize("value", ["math.nan", "-math.inf"])
def test_a_helpers_unusable_value_is_blamed_on_the_helper(write, play, value, debug):
    write(f"import math\nclass Mine(Balanced):\n def worth(self, view, card): return {value}")
    with pytest.raises(SeasimError, match=r"mine\.py, line 4: worth returned (nan|-inf)"):
        play(resolve("mine.py").debugged(debug))


LIMITS = {"call": 7}


def test_a_class_follows_the_constants_of_its_script(play, monkeypatch):
    class Waits(Greedy):
        extra = 0

        def call(self, view):
            return Call.STOP if view.points >= LIMITS["call"] + self.extra else Call.CONTINUE

    assert play(Waits) == play("greedy")
    assert resolve(Waits) == resolve(Waits)
    monkeypatch.setitem(LIMITS, "call", 9)
    assert play(Waits) != play("greedy")
    Waits.extra = -2
    assert play(Waits) == play("greedy")


@pytest.fixture
def miscompiled(write, monkeypatch):
    """A strategy that meets a bug in the compiler: every constant dict gives its first value."""

    def first_value(keys, values, key):
        return values[0]

    monkeypatch.setattr(runtime, "item", first_value)
    monkeypatch.setattr(runtime, "FUNCTIONS", (*runtime.FUNCTIONS, first_value))
    return write("""
        CALLS = {False: Call.STOP, True: Call.LAST_CHANCE}
        class Mine(Greedy):
            def call(self, view):
                return CALLS[view.points > 7]
    """)


def test_experiments_advice_and_review_stop_if_python_would_play_otherwise(
    miscompiled, cli, rough_beliefs
):
    cli("run", "--games", 2, "--strategy", "greedy", "greedy", "--record", "a.jsonl", "--no-report")
    rivals = ["--opponent", "greedy"]
    for words in (
        ["run", "--games", 2, "--strategy", "greedy", miscompiled],
        ["tournament", "greedy", "random", miscompiled],
        ["sweep", miscompiled, "--parameter", "call=stop,last-chance", *rivals],
        ["advise", "--points", 8, "--me", miscompiled, *rivals],
        ["review", "a.jsonl", "--game", 1, "--seat", 0, "--me", miscompiled, *rivals],
    ):
        stopped = cli(*words)
        assert stopped.code != 0
        assert (
            "mine.py, line 6: call returned Call.STOP, but as Python it returned Call.LAST_CHANCE"
            in stopped.err.splitlines()[-1]
        ), words


def test_the_check_gives_up_on_what_python_is_too_slow_for(write):
    write("""
        class Mine(Greedy):
            def call(self, view):
                return 1 + (sum(n % 3 for n in range(9_000_000)) < 0)
    """)
    assert seasim.run(["mine.py", "greedy"], games=2, seed=1).to_dict()["games"] == 2


def test_the_check_allows_for_the_random_draws_of_inherited_decisions(write):
    write("class Mine(Strategy):\n def keep(self, view): return view.drawn(view.random() < 0.5)")
    assert seasim.run(["mine.py", "random"], games=2, seed=1).to_dict()["games"] == 2
