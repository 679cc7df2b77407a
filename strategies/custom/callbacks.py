"""How the engine calls a strategy that runs as Python, and the view that it hands over."""

import ctypes
from collections.abc import Callable
from typing import Annotated

from simulator.errors import SeasimError
from simulator.native import POINTER, Entry, Struct, call, copy, entry, struct
from simulator.observations import Observation
from simulator.stepping import Snapshot
from simulator.view import Decider, View, knowledge_of

INTERRUPTED = -1
"""The answer of a function that never returned one: Ctrl-C can strike before its `try`."""

_PROTOTYPE = ctypes.CFUNCTYPE(None, ctypes.c_int64)


class Abandoned(BaseException):
    """An inherited decision of the user's went wrong, and that is the outcome to report."""


class StrategyView(Snapshot):
    """A copy, so that a strategy may keep it after the game has moved on."""

    may_inherit = False

    def inherited(self) -> int:
        if not self.may_inherit:
            raise SeasimError("view.inherited() answers only the decision that is being made")
        answer = View.inherited(self)
        if answer < 0:
            raise KeyboardInterrupt if answer == INTERRUPTED else Abandoned
        return answer


@struct
class Callback(Struct):
    """A Python function that is given one number, and leaves its answer here."""

    code: int
    answer: int
    snapshot: Annotated[StrategyView, POINTER]  # blank, for the next call to fill
    seen: Observation

    def renew_view(self) -> StrategyView:
        """The view that has just been filled. It stays alive until the engine is done with it."""
        self.lent: StrategyView = vars(self).get("blank")  # type: ignore[assignment]
        self.snapshot = self.blank = StrategyView()
        return self.lent


def calling(gate: Entry[...], function: Callable[[Callback, int], int]) -> Decider:
    """A decider that reaches `function` through one of the entries below."""
    callback = Callback()
    callback.renew_view()

    def answer(number: int) -> None:
        callback.answer = function(callback, number)

    code = _PROTOTYPE(answer)
    callback.code = ctypes.cast(code, ctypes.c_void_p).value or 0
    decider = Decider(code=gate.address, parameters=ctypes.addressof(callback))
    decider.owned = callback, code
    return decider


@entry
def tell(callback: Callback, number: int) -> int:
    callback.answer = INTERRUPTED
    call(callback.code, number)
    return callback.answer


@entry
def ask(callback: Callback, view: View) -> int:
    given, known = callback.snapshot, knowledge_of(view)
    mine = given._known.seats[known.seat]
    copy(given._known.match, known.match)
    copy(given._known.table, known.table)
    copy(mine, known.me)
    knowledge_of(given).follow(given._known, known.seat)
    given._decider = view._decider
    answer = tell(callback, 0)
    known.me.coin.state = mine.coin.state
    return answer


@entry
def show(callback: Callback, view: View, seen: Observation) -> int:
    copy(callback.seen, seen)
    return ask(callback, view)
