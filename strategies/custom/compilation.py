"""Compiling a user's decisions, and saying in one line why numba would not."""

import re
import threading
import warnings
from itertools import takewhile
from types import FunctionType
from typing import Any

from simulator.errors import SeasimError
from simulator.native.entry import backend
from simulator.native.machine import Loaded
from simulator.observations import Observation
from simulator.view import View
from strategies.contract import Strategy
from strategies.custom import places, runtime, scoping, syntax
from strategies.custom.limits import PLAIN_PYTHON
from strategies.custom.translation import Translator
from strategies.policies import layout_of

_PLAIN = f"keep to numbers, lists, if, for and helper functions, or {PLAIN_PYTHON}"
_HINTS = {
    r"or_>\) found for signature:\s+>>> or_\((float|unicode|none|list|\w*[tT]uple)": (
        "this must return one of view.options, such as Call.STOP or a card, not {}"
    ),
    r"isnan>\) found for signature:\s+>>> isnan\((unicode|none|list|\w*[tT]uple)": (
        "this must return a number, not {}"
    ),
    r"Unknown attribute '(kind|colour)' of type int": "a card is a number; write {}_of(card)",
    r"Unknown attribute '(\w+)' of type Observation": (
        "a move has no {} here; it has seat, verb, place, value, count and card(number)"
    ),
    r"(?:>>>|Unknown attribute|Cannot cast|Invalid use of).*\bmemory_\w*c_": (
        "a list in memory can be indexed, set, searched and looped over; for more, copy it with "
        "list()"
    ),
    r"Unknown attribute '(\w+)' of type View": "the view has no {}",
    r"Unknown attribute '(\w+)' of type (?:int|float|Literal)": "a number has no attribute {}",
    r"Cannot unify (\S+) and (\S+) for '(\w+)": "{2} is both {0} and {1}; keep it to one type",
    r"Can't unify return type": "this returns different types in different places; keep to one",
    r"Cannot infer the type of variable '(\w+)|list\(undefined\)": (
        "an empty list or dict must get an item in the same function, to show its type"
    ),
    r"Untyped global name '(\w+)_seasim_constant": "numba cannot compile {}; " + _PLAIN,
    r"Unknown attribute '(\w+)' of type \w*Tuple": (
        "a list outside the function is constant, and has no {} here; make a local list"
    ),
    r">>> setitem\(DictType\[\w+,int64\].*, float64\)": (
        "this was made with whole numbers, so holds no fractions; start it with 0.0, not 0"
    ),
    r"exception_match": "compiled code has only `except Exception:`; better, test before you ask",
    r"cannot change the view": "a strategy cannot change the view or its own parameters",
}
_WORDS = {
    "float": "a fraction",
    "unicode": "text",
    "Literal[str]": "text",
    "none": "None",
    "list": "a list",
    "int": "a whole number",
    "Literal[int]": "a whole number",
    "Tuple": "a tuple",
    "UniTuple": "a tuple",
}


class Compilation:
    """The machine code of one class. It is never kept on disk, so that every edit counts."""

    def __init__(self, cls: type[Strategy]) -> None:
        self._cls, self._layout = cls, layout_of(cls)
        self._loaded: dict[FunctionType, Loaded] = {}
        self._lock = threading.Lock()
        self._translate(signed_powers=True)

    def _translate(self, signed_powers: bool) -> None:
        self._translator = Translator(self._cls, signed_powers)
        for _, name, function in syntax.users_methods(self._cls):
            twin = self._translator.twin(function)  # built-in code may call it too
            is_property = isinstance(getattr(self._cls, name), property)
            setattr(self._layout, name, property(twin) if is_property else twin)

    def address_of(self, function: FunctionType, observes: bool) -> int:
        with self._lock:
            if function not in self._loaded:
                try:
                    self._loaded[function] = self._compile(function, observes)
                except SeasimError:
                    if not self._translator.has_signed_powers:
                        raise
                    self._translate(signed_powers=False)  # `2 ** (n - 1)` may have to be whole
                    self._loaded[function] = self._compile(function, observes)
        return self._loaded[function].address

    def _compile(self, function: FunctionType, observes: bool) -> Loaded:
        compiler, plain, decision = backend(), runtime.plain, self._translator.twin(function)
        from strategies.custom.lowering import Pipeline

        for borrowed in self._translator.borrowed:
            compiler.functions.declare(borrowed)

        def answer(settings: Any, view: View) -> int:
            return plain(decision(settings, view))

        def observe(settings: Any, view: View, move: Observation) -> int:
            decision(settings, view, move)
            return 0

        helpers = [*self._translator.made, *runtime.FUNCTIONS]
        outermost, *given = (observe, View, Observation) if observes else (answer, View)
        try:
            with warnings.catch_warnings(action="ignore"):
                loaded: Loaded = compiler.compile_checked(
                    outermost, (self._layout, *given), helpers, Pipeline
                )
        except compiler.CompileError as error:
            raise _explained(compiler.functions.failures, self._translator.made) from error
        return loaded


def _explained(failures: list[tuple[Any, Exception]], users: list[FunctionType]) -> SeasimError:
    """The innermost failure says what is wrong, and the innermost in a user's function where."""
    function, located = next((pair for pair in failures if pair[0] in users), (users[0], None))
    file = function.__code__.co_filename
    place = getattr(located, "loc", None)
    lines = re.findall(rf"{re.escape(file)} \((\d+)\)", str(located))
    line = place.line if place and place.filename == file else int(lines[0]) if lines else None
    problem = _problem(re.sub(r"\x1b\[[\d;]*m", "", str(failures[0][1])) if failures else "")
    problem = getattr(failures[0][1], "problem", problem) if failures else problem
    inner = list(takewhile(lambda failed: failed not in users, (pair[0] for pair in failures)))
    if inner and inner[-1] not in runtime.FUNCTIONS:
        problem = (
            f"{inner[-1].__name__}() was given the wrong type; cards, kinds, colours, piles and "
            "seats are whole numbers, such as Kind.SHELL or Place.LEFT"
        )
    return places.mistake(file, line or function.__code__.co_firstlineno, problem)


def _problem(message: str) -> str:
    for pattern, hint in _HINTS.items():
        if found := re.search(pattern, message):
            return hint.format(*map(_in_words, found.groups("")))
    lines = [line.strip() for line in message.splitlines()]
    lines = [line for line in lines if line and not line.startswith("Failed in")]
    calls = [line.removeprefix(">>> ") for line in lines if line.startswith(">>> ")]
    reason = f"no such operation as {calls[0]}" if calls else "".join(lines[:1])
    return f"numba cannot compile this ({reason[:160].rstrip('.:')}); {_PLAIN}"


def _in_words(numba_type: str) -> str:
    stem = re.sub(r"(?:\d\d|_type|\(.*)$", "", numba_type)
    return _WORDS.get(stem, scoping.as_written(numba_type))
