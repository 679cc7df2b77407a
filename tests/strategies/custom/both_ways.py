"""Runs many small functions compiled and as plain Python, for the price of one compilation."""

import itertools
import math
import textwrap
from collections import Counter

from seasim.running.jobs import set_table
from simulator.moves import DECISIONS, Phase
from simulator.native import call
from simulator.play import apply, decide, view_of
from simulator.python_view import PythonView
from simulator.rounds import start_match
from simulator.rules import Rules
from simulator.state import Game
from simulator.view import View
from strategies.catalog import Contender, resolve
from strategies.custom import limits
from strategies.custom.limits import Halt
from strategies.custom.scripts import Script, SourceFile

WHOLES = (0, 1, -1, 2, 3, -7, 10, 63, 64, 2**31, 2**53 + 1, 2**62, 2**63 - 1, -(2**63))
FRACTIONS = (0.0, -0.0, 0.5, -1.5, 2.5, 2.675, 0.1, 7.0, 1e15 + 0.5, 1e19, 1e308, 5e-324)
FRACTIONS += (math.inf, -math.inf, math.nan)

HEAD = """\
import math
import numpy as np
from seasim.strategy import *
TABLE = {0: 1, 1: 2.5, 3: -1}
ROW = [3, 1, 4, 1, 5]
k = 11
def halve(n, by=2):
    return n // by
"""
CLASS = """
class Cases(Greedy):
    case = a = b = whole = 0
    x = real = 0.0
    is_whole = False
    def agrees(self, value):
        if self.is_whole:
            return value == self.whole
        return value == self.real or (value != value and self.real != self.real)
    def take(self, view):
{cases}
        return 0
"""
CASE = "        if self.case == {0}: return self.agrees(case{0}(view, self.a, self.b, self.x))\n"


def some_games(count):
    game, lineup = set_table([resolve("greedy")] * 3, Rules())
    start_match(game, 1, 2)
    games = []
    while len(games) < 7 * count:
        if game.match.phase < DECISIONS:
            games.append(Game.from_buffer_copy(game))
        apply(game, lineup, decide(game, lineup))
    return games[1::7]


class Cases:
    """Each of `bodies` is that of a function of `view`, whole numbers `a` and `b`, and `x`."""

    def __init__(self, bodies):
        functions = [
            f"def case{number}(view, a, b, x):\n{textwrap.indent(body, '    ')}\n"
            for number, body in enumerate(bodies)
        ]
        cases = "".join(map(CASE.format, range(len(bodies))))
        self.text = HEAD + "".join(functions) + CLASS.format(cases=cases)
        self.bodies, self.games = bodies, itertools.cycle(some_games(9))
        script = Script((SourceFile("cases.py", self.text),))
        self._functions = script.strategy.take.__globals__
        self._policy = Contender("cases.py", origin=script).policy(Rules(), 3)

    def _compiled(self, game, **settings):
        game, decider = Game.from_buffer_copy(game), self._policy.deciders[Phase.TAKE]
        for name, value in settings.items():
            setattr(self._policy.settings, name, value)
        return call(decider.code, decider.parameters, view_of(game, View())), bytes(game)

    def compare(self, case, a, b, x):
        """Returns "same value", "same fault" or the `Halt` for which compiled code stopped."""
        game = Game.from_buffer_copy(next(self.games))
        start, context = bytes(game), f"a={a}, b={b}, x={x!r} in\n{self.bodies[case]}"
        answer, _ = self._compiled(game, case=case, a=a, b=b, x=x, is_whole=False)
        reason, site = limits.decode(answer) or (None, None)
        assert site or not reason, context
        if reason not in (None, Halt.EXCEPTION):
            return reason
        try:
            value = self._functions[f"case{case}"](view_of(game, PythonView()), a, b, x)
        except Exception as error:
            assert reason, f"only Python raised {error!r} for {context}"
            return "same fault"
        assert not reason, f"Python gave {value!r}, and line {site.line} raised, for {context}"
        is_whole = isinstance(value, int) and -(2**63) <= value < 2**63
        wanted = {"whole": value} if is_whole else {"real": value}
        answer, after = self._compiled(Game.from_buffer_copy(start), is_whole=is_whole, **wanted)
        assert answer == 1, f"only Python gave {value!r} for {context}"
        assert after == bytes(game), f"view.random() was called more or less often for {context}"
        return "same value"

    def tally(self, case, inputs):
        return Counter(self.compare(case, *numbers) for numbers in inputs)
