"""Putting a user's code in front of the built-in's, whose decisions keep their cached code."""

import ctypes
import inspect
from collections.abc import Callable, Mapping
from functools import partial
from types import FunctionType
from typing import Any

from simulator.memory import Store, Words, keep_words
from simulator.native import RAISED, entry
from simulator.play import Policy
from simulator.rules import Rules
from simulator.view import Decider, View
from strategies.contract import Strategy
from strategies.custom import syntax
from strategies.custom.checks import check
from strategies.custom.compilation import Compilation
from strategies.custom.interpreter import Interpreter
from strategies.memory import remembered
from strategies.parameters import Value
from strategies.policies import DECISION_NAMES, build_policy, built_in_base, layout_of, once

_compilation_of = once(Compilation)


def policy_of(
    cls: type[Strategy], values: Mapping[str, Value], rules: Rules, players: int, debug: bool
) -> Policy:
    """One that has a keeper holds a seat's memory, so it can serve only one seat at a time."""
    check(cls)
    built_in, policy = build_policy(cls, values, rules, players), Policy()
    settings, hook = built_in.settings, syntax.hook_of(cls)
    policy.settings, policy.owned = settings, [built_in]  # deciders hold only addresses

    def compiled(function: FunctionType, observes: bool = False) -> Decider:
        code = _compilation_of(cls).address_of(function, observes)
        return Decider(code=code, parameters=ctypes.addressof(settings))

    decider_of: Callable[[FunctionType], Decider] = compiled
    observer, keeper = Decider(), Decider()
    if debug or not syntax.is_compiled(cls):
        prepare = partial(cls.prepare, rules=rules, players=players)
        policy.interpreter = python = Interpreter(cls, built_in, values, prepare)
        decider_of, keeper = python.decider, python.keeper()
        observer = python.observer(hook) if hook else observer
    elif remembered(cls):
        keeper = _keeper(cls, settings)
        if hook:
            observer = compiled(hook, observes=True)
            observer.parent = Decider(code=_no_answer.address)
    policy.observer, policy.keeper = observer, keeper
    policy.owned += [observer, keeper]
    for phase, decision in enumerate(DECISION_NAMES):
        decider = built_in.deciders[phase]
        for function in functions_of(cls, decision) if decider.code else ():
            # A built-in's method, compiled anew, takes the place of its cached code.
            replaces = not syntax.is_users(function) and bool(decider.parent_pointer)
            parent, decider = decider.parent if replaces else decider, decider_of(function)
            decider.parent = parent
            policy.owned.append(decider)
        policy.deciders[phase] = decider
    return policy


@entry
def _no_answer(settings: int, view: View) -> int:
    """What `view.inherited()` meets outside a decision."""
    return RAISED


def _keeper(cls: type[Strategy], settings: Any) -> Decider:
    """The declared memory is the last fields of `self`."""
    memory, store = remembered(cls), Store()
    for kept in memory.values():
        item = kept.item_type
        (item * len(kept.values)).from_buffer(store.blank, 8 * store.size)[:] = kept.values
        store.size += len(kept.values)
    start = ctypes.addressof(settings) + getattr(layout_of(cls), next(iter(memory))).offset
    store.live = Words.from_address(start)
    ctypes.memmove(start, ctypes.addressof(store.blank), 8 * store.size)
    keeper = Decider(code=keep_words.address, parameters=ctypes.addressof(store))
    keeper.owned = store
    return keeper


def phases_of(cls: type[Strategy]) -> tuple[int, ...]:
    """The decisions in which the user's code has a part."""
    return tuple(phase for phase, name in enumerate(DECISION_NAMES) if functions_of(cls, name))


@once
def functions_of(cls: type[Strategy], decision: str) -> list[FunctionType]:
    """What makes a decision for `cls` in place of cached code, each overriding the one before."""
    own = [vars(owner).get(decision) for owner in syntax.users_classes(cls)]
    changed = [getattr(built_in_base(cls), decision)] * syntax.changes_helpers(cls, decision)
    return changed + [function for function in own if inspect.isfunction(function)]
