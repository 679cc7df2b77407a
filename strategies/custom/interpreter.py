"""Running a user's decisions as the ordinary Python that they are, called back by the engine."""

import ctypes
import inspect
import numbers
import threading
from collections.abc import Callable
from types import FunctionType
from typing import Any, NamedTuple

from simulator.cards import CARD_NUMBERS
from simulator.native import RAISED, call
from simulator.python_view import PythonView
from simulator.view import View, knowledge_of
from strategies.contract import Strategy
from strategies.custom import syntax
from strategies.policies import DECISION_NAMES, built_in_base, layout_of, once

_CALLBACK = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_void_p)


def _is_flag(value: object) -> bool:
    return type(value).__name__ == "bool"  # numpy's is no kind of number


def _is_whole(value: object) -> bool:
    return isinstance(value, numbers.Integral) or _is_flag(value)


class Outcome(NamedTuple):
    """What became of a decision."""

    function: FunctionType
    answer: Any = None
    error: BaseException | None = None
    helped: tuple[FunctionType, object] | None = None  # the oddest return of an overridden helper

    @property
    def action(self) -> int:
        """The answer as the engine takes it."""
        if self.error or not _is_whole(self.answer):
            return RAISED
        number = int(self.answer)
        return number if 0 <= number < CARD_NUMBERS else RAISED


class BadReturn(BaseException):
    """A user's helper gave a built-in what it cannot use."""


class _Abandoned(BaseException):
    """An inherited decision of the user's went wrong, and that is the outcome to report."""


class _PlayersView(PythonView):
    def inherited(self) -> int:
        answer = super().inherited()
        if answer < 0:
            raise _Abandoned
        return answer


class Interpreter:
    def __init__(self, cls: type[Strategy]) -> None:
        self._layout = layout_of(cls)
        self._fields = [
            name for layout in self._layout.__mro__ for name in inspect.get_annotations(layout)
        ]
        self._callbacks: dict[FunctionType, Any] = {}
        self._addresses: set[int] = set()
        self._thread = threading.local()
        base = built_in_base(cls)
        unchanged = [name for name in DECISION_NAMES if not syntax.changes_helpers(cls, name)]
        bridge = type(
            "Compiled", (base,), {name: _bridged(base, name, self._addresses) for name in unchanged}
        )
        self._cls = type(cls.__name__, (cls, bridge), {})
        for name, promised in syntax.overridden_helpers(cls).items():
            setattr(self._cls, name, self._watched(getattr(cls, name), promised))

    def _watched(self, helper: FunctionType, promised: object) -> Callable[..., Any]:
        """Notes what a helper returns, so that a built-in that fails on it is not blamed."""

        def watched(*arguments: Any, **keywords: Any) -> Any:
            value, oddest = helper(*arguments, **keywords), self._thread.helped
            is_number = isinstance(value, numbers.Real) or _is_flag(value)
            is_usable = _is_whole(value) if promised is int else is_number and value == value
            if not is_usable or oddest is None or abs(float(value)) >= abs(float(oddest[1])):
                self._thread.helped = helper, value
            if not is_usable:
                raise BadReturn("a whole number" if promised is int else "a number")
            return value

        return watched

    @property
    def last(self) -> Outcome | None:
        """This thread's latest outcome."""
        return getattr(self._thread, "outcome", None)

    def address_of(self, function: FunctionType) -> int:
        def decide(settings: int, view: int) -> int:
            outcome = self._run(function, settings, view)
            if not isinstance(outcome.error, _Abandoned):
                self._thread.outcome = outcome
            return outcome.action

        callback = self._callbacks.setdefault(function, _CALLBACK(decide))
        address = ctypes.cast(callback, ctypes.c_void_p).value or 0
        self._addresses.add(address)
        return address

    def _run(self, function: FunctionType, settings: int, view: int) -> Outcome:
        player: Any = object.__new__(self._cls)
        record = self._layout.from_address(settings)
        vars(player).update({name: getattr(record, name) for name in self._fields})
        self._thread.helped = None
        try:
            answer = function(player, _PlayersView.from_address(view))
        except BaseException as error:  # nothing can be raised through machine code
            return Outcome(function, None, error, self._thread.helped)
        return Outcome(function, answer, None, self._thread.helped)


def _bridged(
    base: type[Strategy], decision: str, callbacks: set[int]
) -> Callable[[Any, View], int]:
    """Makes `super().call(view)` run the built-in's machine code, as it does when compiled."""

    def decide(player: Any, view: View) -> int:
        if DECISION_NAMES[knowledge_of(view).phase] != decision:
            return int(getattr(base, decision)(player, view))
        below = View.from_buffer_copy(view)
        while below._decider.code in callbacks:
            below._decider = below._decider.parent
        return call(below._decider.code, below._decider.parameters, below)

    return decide


@once
def interpreter_of(cls: type[Strategy]) -> Interpreter:
    return Interpreter(cls)
