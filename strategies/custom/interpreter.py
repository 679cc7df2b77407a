"""Running a user's strategy as the ordinary Python that it is: with compiled=False, or to debug."""

import copy
import inspect
import numbers
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from types import FunctionType
from typing import Any, NamedTuple

from simulator.cards import CARD_NUMBERS
from simulator.native import RAISED, Code, call
from simulator.observed import Observed
from simulator.play import Keeping, Policy
from simulator.view import Decider, View, knowledge_of
from strategies.contract import Strategy
from strategies.custom import callbacks, syntax
from strategies.custom.callbacks import Abandoned, Callback
from strategies.custom.classes import as_written
from strategies.memory import remembered
from strategies.parameters import Parameter
from strategies.policies import DECISION_NAMES, built_in_base, declared, layout_of, once, typed_name

Prepare = Callable[[Any], None]


def _is_flag(value: object) -> bool:
    return type(value).__name__ == "bool"  # numpy's is no kind of number


def _is_whole(value: object) -> bool:
    return isinstance(value, int | numbers.Integral) or _is_flag(value)


class Reply(NamedTuple):
    """What became of a call."""

    function: Any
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


class CannotCopy(Exception):
    """A rollout needs a copy of the instance."""


@dataclass(frozen=True)
class _Inherited:
    """A built-in's parameter, whose machine code must hear of a change. It is read as usual."""

    name: str
    parameter: Parameter
    on_change: Callable[[Any], None]

    def __set__(self, player: Any, value: object) -> None:
        words = {number: word for word, number in self.parameter.choices}
        given = words.get(value, value) if isinstance(value, int) else value
        vars(player)[self.name] = self.parameter.compiled(self.parameter.parse(self.name, given))
        self.on_change(player)


class Interpreter:
    """Plays one seat, with a fresh instance of the class for each match.

    Attributes:
        last: the outcome of the latest call.
    """

    def __init__(
        self, cls: type[Strategy], built_in: Policy, given: Mapping[str, object], prepare: Prepare
    ) -> None:
        self.last: Reply | None = None
        self._built_in, self._prepare = built_in, prepare
        self._settings = built_in.settings
        self._values = _instance_values(cls, self._settings, given)
        self._player: Any = None  # made when it is first needed
        self._set_aside: Any = None
        self._copies = self._is_tuned = False
        self._helped: tuple[FunctionType, object] | None = None
        self._base, self._memory = built_in_base(cls), remembered(cls)
        self._wanted = [name for name in _taken_by_init(cls) if name in self._values]
        self._cls = self._stand_in(cls)
        self._share_prepared()

    def _stand_in(self, cls: type[Strategy]) -> Any:
        """A subclass that is tied to this seat's machine code."""
        base = self._base
        bridges = {name: self._bridge(name) for name in _unchanged_decisions(cls)}
        members: dict[str, Any] = {
            "__module__": cls.__module__,
            "__written__": as_written(cls),
            **{name: _Inherited(name, p, self._tune) for name, p in declared(base).items()},
        }
        for name, promised in syntax.overridden_helpers(cls).items():
            members[name] = self._watched(getattr(cls, name), promised)
        return _forwarding(cls)(cls.__name__, (cls, type(base.__name__, (base,), bridges)), members)

    # What the engine calls

    def decider(self, function: FunctionType) -> Decider:
        def decide(callback: Callback, _: int) -> int:
            view = callback.renew_view()
            view.may_inherit = True
            outcome = self._run(function, view)
            view.may_inherit = False
            return outcome.action

        return callbacks.calling(callbacks.ask, decide)

    def observer(self, function: FunctionType) -> Decider:
        def observe(callback: Callback, _: int) -> int:
            outcome = self._run(function, callback.renew_view(), Observed.of(callback.seen))
            return RAISED if outcome.error else 0

        return callbacks.calling(callbacks.show, observe)

    def keeper(self) -> Decider:
        return callbacks.calling(callbacks.tell, self._keep)

    def _keep(self, _: Callback, keeping: int) -> int:
        if keeping == Keeping.SET_ASIDE:
            self._set_aside, self._player = self._player, None
            self._copies = self._set_aside is not None
            return 0
        self._player, self._copies = self._set_aside if keeping == Keeping.RESUME else None, False
        if self._is_tuned:
            self._tune(self._player)
        if keeping == Keeping.FORGET:  # at once, since `__init__` may set inherited parameters
            return RAISED if self._run(None).error else 0
        return 0

    def _run(self, function: Any, *arguments: Any) -> Reply:
        self._helped, at = None, self._cls.__init__
        try:
            if self._player is None:
                self._player = self._copied() if self._copies else self._fresh()
            at = function or at
            answer = function and function(self._player, *arguments)
        except Abandoned as error:
            return Reply(at, None, error)
        except BaseException as error:  # nothing can be raised through machine code
            self.last = Reply(at, None, error, self._helped)
        else:
            self.last = Reply(at, answer, None, self._helped)
        return self.last

    # The instance

    def _fresh(self) -> Any:
        player: Any = object.__new__(self._cls)
        vars(player).update(self._values, **{n: kept.start for n, kept in self._memory.items()})
        player.__init__(**{name: self._values[name] for name in self._wanted})
        return player

    def _copied(self) -> Any:
        try:
            return copy.deepcopy(self._set_aside)
        except Exception as error:
            raise CannotCopy(error) from None

    def adopt(self, memory: dict[str, Any]) -> None:
        """Go on from this memory."""
        self._player = self._fresh()
        vars(self._player).update(memory)

    def _tune(self, player: Any) -> None:
        """Give the built-in's machine code this instance's parameters; with None, the user's."""
        values, self._is_tuned = (
            self._values if player is None else vars(player),
            player is not None,
        )
        for name in declared(self._base):
            setattr(self._settings, name, values[name])
        self._prepare(self._settings)
        self._share_prepared()

    def _share_prepared(self) -> None:
        for name in _prepared_fields(self._base):
            type.__setattr__(self._cls, name, getattr(self._settings, name))

    # Between the user's code and the built-in's

    def _bridge(self, decision: str) -> Callable[[Any, View], int]:
        """Makes `super().call(view)` run the built-in's machine code, as it does when compiled."""

        def decide(player: Any, view: View) -> int:
            phase = knowledge_of(view).phase
            if phase >= len(DECISION_NAMES) or DECISION_NAMES[phase] != decision:
                return int(getattr(self._base, decision)(player, view))
            below = View.from_buffer_copy(view)
            below._decider = decider = self._built_in.deciders[phase]
            return call(decider.code, decider.parameters, below)

        return decide

    def _watched(self, helper: FunctionType, promised: object) -> Callable[..., Any]:
        """Notes what a helper returns, so that a built-in that fails on it is not blamed."""

        def watched(*arguments: Any, **keywords: Any) -> Any:
            value, oddest = helper(*arguments, **keywords), self._helped
            is_number = isinstance(value, numbers.Real) or _is_flag(value)
            is_usable = _is_whole(value) if promised is int else is_number and value == value
            if not is_usable or oddest is None or abs(float(value)) >= abs(oddest[1]):  # type: ignore[arg-type]
                self._helped = helper, value
            if not is_usable:
                raise BadReturn("a whole number" if promised is int else "a number")
            return value

        return watched


def _instance_values(
    cls: type[Strategy], settings: Any, given: Mapping[str, object]
) -> dict[str, Any]:
    """The parameters. In plain Python, one that is as the class has it stays the class's own."""
    values, inherited = {}, declared(built_in_base(cls))
    for name, parameter in declared(cls).items():
        value, written = getattr(settings, name), getattr(cls, name)
        if syntax.is_compiled(cls) or name in inherited:
            values[name] = value
        elif isinstance(written, Parameter):
            values[name] = bool(value) if isinstance(parameter.default, bool) else value
        elif typed_name(name) in given:
            values[name] = type(written)(value) if isinstance(written, bool | Code) else value
    return values


@once
def _forwarding(cls: type[Strategy]) -> type:
    """The type of a stand-in for `cls`, so that `type(self).count += 1` reaches the user's."""

    def forward(stand_in: Any, name: str, value: object) -> None:
        setattr(stand_in.__written__, name, value)

    return type("Forwarding", (type(cls),), {"__setattr__": forward})


@once
def _unchanged_decisions(cls: type[Strategy]) -> list[str]:
    return [name for name in DECISION_NAMES if not syntax.changes_helpers(cls, name)]


@once
def _taken_by_init(cls: type[Strategy]) -> list[str]:
    """A dataclass's `__init__` would put the defaults back, so it is given the parameters."""
    return list(inspect.signature(cls.__init__).parameters)


@once
def _prepared_fields(base: type[Strategy]) -> list[str]:
    """What a built-in works out from its parameters, and its methods read."""
    layouts = layout_of(base).__mro__
    return [n for c in layouts for n in inspect.get_annotations(c) if n not in declared(base)]
