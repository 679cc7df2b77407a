"""Putting a user's decisions in front of the built-in's, which keep their cached code."""

import inspect
from collections.abc import Callable
from types import FunctionType

from simulator.view import Decider
from strategies.contract import Strategy
from strategies.custom import syntax
from strategies.custom.checks import check
from strategies.policies import DECISION_NAMES, Override, built_in_base, once


@once
def of(cls: type[Strategy], debug: bool) -> Override:
    check(cls)
    address_of: Callable[[FunctionType], int]
    if debug:
        from strategies.custom.interpreter import interpreter_of

        address_of = interpreter_of(cls).address_of
    else:
        from strategies.custom.compilation import Compilation

        address_of = Compilation(cls).address_of

    def override(decision: str, decider: Decider) -> Decider:
        parameters, parent = decider.parameters, decider
        for function in functions_of(cls, decision):
            decider = Decider(code=address_of(function), parameters=parameters)
            # A built-in's method, compiled anew, takes the place of its cached code.
            replaces = not syntax.is_users(function) and bool(parent.parent_pointer)
            decider.parent = parent.parent if replaces else parent
            parent = decider
        return decider

    return override


def phases_of(cls: type[Strategy]) -> tuple[int, ...]:
    """The decisions in which the user's code has a part."""
    return tuple(phase for phase, name in enumerate(DECISION_NAMES) if functions_of(cls, name))


def functions_of(cls: type[Strategy], decision: str) -> list[FunctionType]:
    """What makes a decision for `cls` in place of cached code, each overriding the one before."""
    own = [vars(owner).get(decision) for owner in syntax.users_classes(cls)]
    inherited = getattr(built_in_base(cls), decision)
    changed = [inherited] * syntax.changes_helpers(cls, decision)
    return changed + [function for function in own if inspect.isfunction(function)]
