"""Stepping a game in which a strategy remembers. Other games never load this code."""

from typing import Annotated

from simulator.moves import Phase
from simulator.native import POINTER, Row, Struct, call, entry, local, struct
from simulator.observations import Log, Observation, logged_step, observe
from simulator.play import Keeping, Lineup, note_fault, note_hook_fault, recall, view_from
from simulator.state import Game
from simulator.view import View

MAX_WORDS = 4096


@struct
class Words(Struct):
    of: Annotated[Row[int], MAX_WORDS]


@struct
class Store(Struct):
    """One seat's declared memory: the first `size` words of each."""

    size: int
    live: Annotated[Words, POINTER]  # the end of the strategy's `self`
    blank: Words
    set_aside: Words


@entry
def keep_words(store: Store, keeping: int) -> int:
    """The keeper of a compiled strategy's memory."""
    live = store.live.of
    for at in range(store.size):
        if keeping == Keeping.SET_ASIDE:
            store.set_aside.of[at] = live[at]
        else:
            live[at] = store.blank.of[at] if keeping == Keeping.FORGET else store.set_aside.of[at]
    return 0


@entry
def observed_step(game: Game, lineup: Lineup, log: Log, action: int) -> int:
    """`logged_apply`, and then each seat's `observe` hook for each new move."""
    if game.match.phase == Phase.FAULT or not recall(game, lineup):
        return False
    first, view = 0 if game.match.phase == Phase.DEAL else log.count, local(View)
    if not logged_step(game, log, action):
        return note_fault(game, lineup, action)
    for seat in range(game.match.setup.players):
        observer = lineup.seats[seat].policy.observer
        for at in range(first, log.count if observer.code else 0):
            seen = observe(log.moves[at], seat, local(Observation))
            view_from(game, seat, view)._decider = observer
            status = call(observer.code, observer.parameters, view, seen)
            if status:
                return note_hook_fault(game, lineup, seat, status, seen)
    return True
