"""What users write plays the same compiled as it does when Python runs it."""

import bdb
import re

import pytest

from seasim.strategy import Call, Greedy
from simulator.rules import Rules
from strategies.catalog import resolve

OVERRIDES = """
class Bets(Greedy):
    def call(self, view):
        return Call.LAST_CHANCE if view.points >= 9 else super().call(view)

class Waits(Bets):
    def call(self, view: View) -> int:
        return Call.CONTINUE if view.points == 7 else view.inherited()

class Flat(Greedy):
    def call(self, view):
        return (Call.CONTINUE, Call.STOP, Call.LAST_CHANCE)[min(view.points - 7, 2)]
"""

LOOPS = """
class Mine(Greedy):
    def keep(self, view):
        def score(card):
            return view.gain(card) - sum(view.laid(s, kind_of(card)) for s in view.opponents)
        return max(view.options, key=score)

    def search(self, view):
        cards = list(view.options)
        cards.sort(key=lambda card: (view.gain(card), card % 3), reverse=True)
        return cards[0]

    def victim(self, view):
        return min(view.options, key=view.hand_size)

    def call(self, view):
        if any(view.hand_size(s) > 4 for s in view.opponents) and Call.STOP in view.options:
            return Call.STOP
        return view.options[int(view.random() * len(view.options))]

    def discard(self, view):
        return next((p for p in [Place.RIGHT, Place.LEFT] if view.height(p) > 2), Place.LEFT)
"""

CONSTANTS = """
import math

LIKED = [Kind.SHELL, Kind.OCTOPUS]
VALUES = {Kind.SHELL: 2, Kind.CRAB: 0.5}

def value(card, bonus=1):
    return VALUES.get(kind_of(card), 0) + bonus * (kind_of(card) in LIKED)

class Mine(Greedy):
    WEIGHTS = {Kind.FISH: 3, Kind.BOAT: 1}
    favourite = Kind.FISH
    _scale = 2

    @staticmethod
    def damp(points):
        return math.sqrt(points)

    @property
    def scale(self):
        return self._scale * self.WEIGHTS[self.favourite] / len(VALUES)

    def score(self, view, card):
        match kind_of(card):
            case Kind.MERMAID:
                return 9.0
        return value(card, bonus=2) + self.damp(view.gain(card)) * self.scale

    def keep(self, view):
        first, second = view.drawn(0), view.drawn(1)
        if sum(view.count(kind) > 0 for kind in Kind) > 5:
            return first
        return first if self.score(view, first) > self.score(view, second) else second

    def peek(self, view):
        return Greedy.peek(self, view)
"""


def test_overrides_stack_through_super_and_inherited(write, play):
    write(OVERRIDES)
    waits = resolve("mine.py:waits")
    assert play(waits) == play(waits.debugged()) == play("mine.py:flat") != play("greedy")


@pytest.mark.parametrize("text", [LOOPS, CONSTANTS], ids=["loops", "constants"])
def test_everyday_python_compiles_to_what_python_does(write, play, text):
    mine, table = resolve(write(text)), {"rules": Rules("salt"), "players": 3}
    assert play(mine, **table) == play(mine.debugged(), **table) != play("greedy", **table)


def test_inherited_decisions_use_an_overridden_helper(write, play):
    write("""
        class Mine(Balanced):
            def lure(self, view, card):
                return super().lure(view, card) + 5 * (kind_of(card) == Kind.SHELL)
    """)
    assert play("mine.py") == play(resolve("mine.py").debugged()) != play("balanced")


def test_the_expert_can_be_nudged(write, play):
    write("class Mine(Expert):\n def nudge(self, view, option): return 3.0 * (option == 1)")
    mine = resolve("mine.py")
    assert play(mine, deals=1) == play(mine.debugged(), deals=1) != play("expert", deals=1)


def test_a_class_from_a_script_is_a_strategy_too(play):
    answer = Call.LAST_CHANCE

    class Bets(Greedy):
        def call(self, view):
            return answer

    assert play(Bets) == play("greedy:call=last-chance")


def test_debugging_prints_and_keeps_json_clean(write, cli):
    write("""
        class Mine(Greedy):
            def call(self, view):
                print("holding", *map(name_of, view.hand))
                return view.inherited()
    """)
    words = ["run", "--games", 4, "--seed", 1, "--json", "--strategy", "greedy"]
    debugged = cli(*words, "mine.py", "--debug")
    assert re.search(r"^holding [a-z]+:[a-z-]+", debugged.err, re.MULTILINE)
    assert debugged.json["turns_per_round"] == cli(*words, "greedy").json["turns_per_round"]
    assert "mine.py, line 5: print() needs --debug" in cli(*words, "mine.py").err


def test_quitting_the_debugger_interrupts(write, play, monkeypatch):
    def quit_at_once():
        raise bdb.BdbQuit

    monkeypatch.setattr("sys.breakpointhook", quit_at_once)
    write("class Mine(Greedy):\n def call(self, view):\n  breakpoint()\n  return 0")
    with pytest.raises(KeyboardInterrupt):
        play(resolve("mine.py").debugged())
