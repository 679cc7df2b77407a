"""Why a strategy's decision stopped a match. Machine code cannot say, so Python runs it again."""

import bdb
import sys
import traceback
from types import FrameType
from typing import Any

from simulator.cards import NAMES, NO_CARD
from simulator.chance import Stream
from simulator.errors import quoted
from simulator.events import Event
from simulator.moves import Phase, Play
from simulator.native import call, members
from simulator.play import Fault, Policy, view_of
from simulator.state import Game
from simulator.view import View
from strategies.contract import Strategy
from strategies.custom import places, syntax
from strategies.custom.bodies import ANSWER_TYPES
from strategies.custom.interpreter import Outcome, interpreter_of

_MOST_DRAWS = 200
_MOST_LINES = 3_000_000


class EndlessLoop(Exception):
    pass


def illegal_answer(game: Game, phase: int, answer: object) -> str:
    """What was answered, and what could have been."""
    decision = Phase(phase).label
    legal = ", ".join(_spelt(decision, option) for option in members(game.match.legal))
    given = "nothing" if answer is None else quoted(answer)
    if hasattr(answer, "__index__") and not isinstance(answer, bool):
        given = _spelt(decision, answer.__index__())
    hint = "every path needs a `return`" if answer is None else "check with view.can()"
    return f"{decision} returned {given}, but the options were {legal}; {hint}"


def _spelt(decision: str, answer: int) -> str:
    if decision in ("keep", "search", "peek", "swap", "give"):
        return "NO_CARD" if answer == NO_CARD else NAMES.get(answer, str(answer))
    if decision == "lay" and answer - Play.TRIO in range(1, Play.SHIELD):
        return f"Play.TRIO + {_spelt(decision, answer - Play.TRIO)}"
    enum = Event if decision == "event" else ANSWER_TYPES.get(decision, ())
    return f"{enum.__name__}.{enum(answer).name}" if answer in list(enum) else str(answer)


def of_debugged(cls: type[Strategy], game: Game, fault: Fault) -> str:
    """The decision was made in Python already, and its prints must not be repeated."""
    outcome = interpreter_of(cls).last
    if outcome is None:
        return illegal_answer(game, fault.phase, fault.action)
    if isinstance(outcome.error, bdb.BdbQuit | KeyboardInterrupt):
        raise KeyboardInterrupt
    if outcome.error and outcome.error.__traceback__:
        frames = outcome.error.__traceback__.tb_next
        traceback.print_exception(type(outcome.error), outcome.error, frames)
    return _described(cls, outcome, None, game, fault)


def of_compiled(cls: type[Strategy], debugged: Policy, game: Game, fault: Fault) -> str:
    """Repeat the decision with `debugged`, undoing more of its random draws until it fails."""
    for draws in range(_MOST_DRAWS):
        again = Game.from_buffer_copy(game)
        again.match.phase = fault.phase
        _rewind(again.seats[game.match.turn].coin, draws)
        decider, view = debugged.deciders[fault.phase], view_of(again, View())
        view._decider = decider
        with _Tracer() as tracer:
            answer = call(decider.code, decider.parameters, view)
        outcome = interpreter_of(cls).last
        if outcome and not view.can(answer):
            line = tracer.returns.get(outcome.function.__code__)
            return _described(cls, outcome, line, game, fault)
    return f"{Phase(fault.phase).label} failed only when compiled, where numbers have 64 bits"


def _rewind(coin: Stream, draws: int) -> None:
    step = Stream()
    step.bits()
    coin.state -= draws * step.state


def _described(
    cls: type[Strategy], outcome: Outcome, line: int | None, game: Game, fault: Fault
) -> str:
    code = outcome.function.__code__
    if outcome.error is None:
        where = places.place(code.co_filename, line or code.co_firstlineno)
        return f"{where}: {illegal_answer(game, fault.phase, outcome.answer)}"
    files = {function.__code__.co_filename for _, _, function in syntax.users_methods(cls)}
    where = places.place(*places.raised_at(outcome.error, files))
    if isinstance(outcome.error, EndlessLoop):
        return f"{where}: this loop does not seem to end"
    return f"{where}: {Phase(fault.phase).label} raised {places.summary(outcome.error)}"


class _Tracer:
    """Notes the line from which each function returns, and stops a loop that never ends."""

    def __init__(self) -> None:
        self.returns: dict[object, int] = {}
        self._lines = 0

    def __enter__(self) -> "_Tracer":
        self._previous = sys.gettrace()
        sys.settrace(self._trace)
        return self

    def __exit__(self, *_: object) -> None:
        sys.settrace(self._previous)

    def _trace(self, frame: FrameType, event: str, _: object) -> Any:
        self._lines += 1
        if self._lines > _MOST_LINES:
            raise EndlessLoop
        if event == "return":
            self.returns[frame.f_code] = frame.f_lineno
        return self._trace
