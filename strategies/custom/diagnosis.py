"""Why a strategy's decision stopped a match. Machine code cannot say, so Python runs it again."""

import bdb
import numbers
import sys
import time
import traceback
from collections.abc import Iterable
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
from strategies.custom import limits, places, syntax
from strategies.custom.bodies import ANSWER_TYPES
from strategies.custom.callbacks import INTERRUPTED
from strategies.custom.classes import functions_in
from strategies.custom.interpreter import BadReturn, CannotCopy, Reply
from strategies.custom.limits import Halt, Site
from strategies.custom.overrides import functions_of
from strategies.custom.syntax import overridden_helpers
from strategies.memory import remembered
from strategies.policies import built_in_base

_QUITTING = bdb.BdbQuit, KeyboardInterrupt
_MOST_DRAWS = 200
_MOST_SECONDS = 3.0  # for all the attempts together


class _TooLong(BaseException):
    pass


def illegal_answer(game: Game, phase: int, answer: object) -> str:
    """What was answered, and what could have been."""
    decision = Phase(phase).label
    legal = ", ".join(_spelt(decision, option) for option in members(game.match.legal))
    given = _answer(decision, answer)
    hint = "every path needs a `return`" if answer is None else "check with view.can()"
    return f"{decision} returned {given}, but the options were {legal}; {hint}"


def _answer(decision: str, answer: object) -> str:
    if isinstance(answer, numbers.Integral) and not isinstance(answer, bool):
        return _spelt(decision, int(answer))
    return "nothing" if answer is None else quoted(answer)


def _spelt(decision: str, answer: int) -> str:
    if decision in ("keep", "search", "peek", "swap", "give"):
        return "NO_CARD" if answer == NO_CARD else NAMES.get(answer, str(answer))
    if decision == "lay" and answer - Play.TRIO in range(1, Play.SHIELD):
        return f"Play.TRIO + {_spelt(decision, answer - Play.TRIO)}"
    enum = Event if decision == "event" else ANSWER_TYPES.get(decision, ())
    return f"{enum.__name__}.{enum(answer).name}" if answer in list(enum) else str(answer)


def of_interpreted(
    cls: type[Strategy], policy: Policy, game: Game, fault: Fault, debug: bool
) -> str:
    """The call was made in Python already, and its effects must not be repeated."""
    outcome = policy.interpreter.last
    if fault.action == INTERRUPTED or isinstance(outcome and outcome.error, _QUITTING):
        raise KeyboardInterrupt
    if not (fault.in_hook or functions_of(cls, Phase(fault.phase).label)):
        return illegal_answer(game, fault.phase, fault.action)
    if debug and isinstance(outcome.error, Exception) and outcome.error.__traceback__:
        frames = outcome.error.__traceback__.tb_next
        traceback.print_exception(type(outcome.error), outcome.error, frames)
    return _described(cls, outcome, {}, game, fault)


def of_compiled(
    cls: type[Strategy], policy: Policy, debugged: Policy, game: Game, fault: Fault
) -> str:
    """Repeat the call with `debugged`, undoing more random draws until it fails alike.

    What the call did to its memory cannot be undone, so then it must fail at the same line.
    """
    reason, site = limits.decode(fault.action) or (None, None)
    if not (fault.in_hook or functions_of(cls, Phase(fault.phase).label)):
        return illegal_answer(game, fault.phase, fault.action)
    tracer, memory = Tracer([cls], _MOST_SECONDS), remembered(cls)
    decider = debugged.observer if fault.in_hook else debugged.deciders[fault.phase]
    for draws in range(_MOST_DRAWS if reason in (None, Halt.EXCEPTION) else 0):
        again = Game.from_buffer_copy(game)
        again.match.phase = fault.phase
        _rewind(again.seats[game.match.turn].coin, draws)
        debugged.interpreter.adopt({n: _as_lists(getattr(policy.settings, n)) for n in memory})
        view = view_of(again, View())
        view._decider = decider
        with tracer:
            answer = call(decider.code, decider.parameters, view, *[fault.seen] * fault.in_hook)
        outcome = debugged.interpreter.last
        if outcome is None or isinstance(outcome.error, _TooLong):
            break
        if (answer < 0) if reason else (answer == fault.action):
            described = _described(cls, outcome, tracer.returns, game, fault)
            if not (memory and site) or described.startswith(f"{places.place(*site)}:"):
                return described
    where = places.place(*(site or _site_of(cls, fault.phase, fault.in_hook)))
    if memory and reason == Halt.EXCEPTION:
        return f"{where}: this raised an exception or gave no answer; --debug shows which"
    problem = limits.ADVICE[reason] if reason else illegal_answer(game, fault.phase, fault.action)
    return f"{where}: {problem}"


def _as_lists(kept: Any) -> Any:
    return kept if isinstance(kept, int | float) else list(map(_as_lists, kept))


def difference(
    cls: type[Strategy], outcome: Reply, phase: int, compiled: int, tracer: "Tracer"
) -> str:
    """How what Python has just done differs from what the compiled code did."""
    if isinstance(outcome.error, KeyboardInterrupt):
        raise KeyboardInterrupt
    observes = outcome.function is syntax.hook_of(cls)
    code, (file, line) = outcome.function.__code__, _site_of(cls, phase, observes)
    where = places.place(file, tracer.returns.get(code, line) if code.co_filename == file else line)
    decision = Phase(phase).label
    done = "observe went on" if observes else f"{decision} returned {_spelt(decision, compiled)}"
    if outcome.error:
        plain = f"raised {places.summary(outcome.error)}"
    elif observes or outcome.action == compiled:
        plain = "called view.random() more or less often"
    else:
        plain = f"returned {_answer(decision, outcome.answer)}"
    return f"{where}: {done}, but as Python it {plain}; {limits.PLAIN_PYTHON}"


def _site_of(cls: type[Strategy], phase: int, observes: bool) -> Site:
    """Where the user's part in a decision begins, or their hook."""
    if observes:
        code = syntax.hook_of(cls).__code__
    else:
        own = [f for f in functions_of(cls, Phase(phase).label) if syntax.is_users(f)]
        helpers = [f for _, name, f in syntax.users_methods(cls) if name in overridden_helpers(cls)]
        code = (helpers + own)[-1].__code__
    return Site(code.co_filename, code.co_firstlineno)


def _rewind(coin: Stream, draws: int) -> None:
    step = Stream()
    step.bits()
    coin.state -= draws * step.state


def _described(
    cls: type[Strategy], outcome: Reply, lines: dict[object, int], game: Game, fault: Fault
) -> str:
    """`lines` has the line from which each function last returned, as far as that is known."""

    def at(function: Any) -> str:
        code = function.__code__
        return places.place(code.co_filename, lines.get(code, code.co_firstlineno))

    error, decision = outcome.error, Phase(fault.phase).label
    files = {function.__code__.co_filename for _, _, function in syntax.users_methods(cls)}
    if isinstance(error, CannotCopy):
        return (
            f"it must be copied, but copy.deepcopy raised {places.summary(error.args[0])}; "
            "keep that attribute in the class, or define __deepcopy__"
        )
    if error and not isinstance(error, BadReturn):
        in_hook = fault.in_hook or outcome.function.__name__ == "__init__"
        doing = outcome.function.__name__ if in_hook else decision
        file, line = places.raised_at(error, files)
        if file in files or not outcome.helped:
            return f"{places.place(file, line)}: {doing} raised {places.summary(error)}"
    if outcome.helped and (error or not syntax.is_users(outcome.function)):
        helper, value = outcome.helped
        returned = f"{at(helper)}: {helper.__name__} returned {quoted(value)}"
        if isinstance(error, BadReturn):
            return f"{returned}; it must return {error}"
        is_rating = overridden_helpers(cls).get(helper.__name__) is float
        hint = "keep it between -1e6 and 1e6" if is_rating else "return one of view.options"
        base = built_in_base(cls).__name__
        return f"{returned}, which left {base} no legal answer to {decision}; {hint}"
    return f"{at(outcome.function)}: {illegal_answer(game, fault.phase, outcome.answer)}"


class Tracer:
    """Notes the line from which each function of a user's returns, and stops them in time."""

    def __init__(self, classes: Iterable[type[Strategy]], seconds: float) -> None:
        self._files = {f.__code__.co_filename for cls in classes for f in functions_in(cls)}
        self.returns: dict[object, int] = {}
        self._deadline = time.thread_time() + seconds

    @property
    def is_up(self) -> bool:
        return time.thread_time() > self._deadline

    def __enter__(self) -> "Tracer":
        self._previous = sys.gettrace()
        sys.settrace(self._on_call)
        return self

    def __exit__(self, *_: object) -> None:
        sys.settrace(self._previous)

    def _on_call(self, frame: FrameType, *_: object) -> Any:
        return self._on_line if frame.f_code.co_filename in self._files else None

    def _on_line(self, frame: FrameType, event: str, _: object) -> Any:
        if self.is_up:
            raise _TooLong
        if event == "return":
            self.returns[frame.f_code] = frame.f_lineno
        return self._on_line
