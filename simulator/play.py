"""The match loop: ask each seat's strategy, and step the rules."""

from itertools import permutations
from typing import Annotated

from simulator import effects, go
from simulator.chance import derive
from simulator.engine import is_legal, step
from simulator.moves import DECISIONS, EVERY_CALL, PROCEED, Call, Phase
from simulator.native import (
    POINTER,
    RAISED,
    Code,
    Lookup,
    Row,
    Struct,
    call,
    copy,
    entry,
    kernel,
    local,
    lowest_bit,
    struct,
)
from simulator.observations import Log, Observation, logged_step
from simulator.rounds import start_match
from simulator.rules import MAX_PLAYERS
from simulator.state import Game
from simulator.view import Decider, View, knowledge_of


class Keeping(Code):
    """What a strategy's keeper is told to do with its memory."""

    FORGET = 0  # another match begins
    SET_ASIDE = 1  # a rollout begins, which may change only a copy
    RESUME = 2  # the rollout is over


@struct
class Policy(Struct):
    """A strategy, ready to play. Most have no observer or keeper: their `code` is 0."""

    deciders: Annotated[Row[Decider], DECISIONS]
    observer: Decider  # `code(parameters, view, observation)` returns 0, unless it fails
    keeper: Decider  # `code(parameters, keeping)`, likewise


@struct
class Seat(Struct):
    policy: Annotated[Policy, POINTER]
    strategy: int  # its place in the line-up


@struct
class Fault(Struct):
    """The answer that put a game in `Phase.FAULT`. All else is as the strategy saw it."""

    phase: int
    action: int
    in_hook: bool  # not an answer, but the status of the observer or keeper of `match.turn`
    seen: Observation  # by that observer


@struct
class Lineup(Struct):
    """Who is playing. Each thread needs its own."""

    strategies: Annotated[Row[Seat], MAX_PLAYERS]  # as the user listed them
    seats: Annotated[Row[Seat], MAX_PLAYERS]  # as they sit in this match
    fault: Fault
    fresh_deals: bool  # whether each match has a deal of its own
    cancelled: bool  # set from another thread to make a long job return early
    # Only if a strategy remembers:
    observed_step: int  # the address of `memory.observed_step`; otherwise 0
    coin_key: int  # of the match that the memories belong to
    log: Annotated[Log, POINTER]  # for `apply` to note moves in


_ORDERS = 6
_SEATINGS = Lookup(
    order[seat] if seat < len(order) else 0
    for players in range(MAX_PLAYERS + 1)
    for orders in [[(0, *rest) for rest in permutations(range(1, players))]]
    for order in orders * (_ORDERS // len(orders))
    for seat in range(MAX_PLAYERS)
)


@kernel
def strategy_at(players: int, number: int, seat: int) -> int:
    """Which of the line-up sits at `seat` in match `number`, counted from 0.

    A deal is played once in each rotation. From deal to deal the order round the table changes
    too, so that no strategy always follows the same neighbour.
    """
    deal, rotation = number // players, number % players
    order = (players * _ORDERS + deal % _ORDERS) * MAX_PLAYERS
    return _SEATINGS[order + (seat + rotation) % players]


@kernel
def seat_match(game: Game, lineup: Lineup, seed: int, number: int) -> None:
    """Seat the line-up for match `number` of the run with this seed, and start it."""
    players = game.match.setup.players
    for seat in range(players):
        strategy = strategy_at(players, number, seat)
        lineup.seats[seat].policy = lineup.strategies[strategy].policy
        lineup.seats[seat].strategy = strategy
    deal = number if lineup.fresh_deals else number // players
    start_match(game, derive(seed, 2 * deal), derive(seed, 2 * number + 1))


@kernel
def view_from(game: Game, seat: int, view: View) -> View:
    """Point `view` at what a seat may see, until the next step."""
    knowledge_of(view).follow(game, seat)
    return view


@kernel
def view_of(game: Game, view: View) -> View:
    """Point `view` at what the acting seat may see."""
    return view_from(game, game.match.turn, view)


@kernel
def _ask(game: Game, lineup: Lineup, view: View, phase: int) -> int:
    """The acting strategy's answer. It is not asked when there is only one."""
    legal = game.match.legal
    if not legal & legal - 1:
        return lowest_bit(legal)
    seat, known = game.match.turn, knowledge_of(view)
    known.me, known.seat, known.legal = game.seats[seat], seat, legal
    view._decider = decider = lineup.seats[seat].policy.deciders[phase]
    return call(decider.code, decider.parameters, view)


@kernel
def note_fault(game: Game, lineup: Lineup, action: int) -> bool:
    """Stop the game at an illegal answer, and return False."""
    lineup.fault.phase, lineup.fault.action, lineup.fault.in_hook = game.match.phase, action, False
    game.match.phase = Phase.FAULT
    return False


@kernel
def note_hook_fault(game: Game, lineup: Lineup, seat: int, status: int, seen: Observation) -> bool:
    note_fault(game, lineup, status)
    lineup.fault.in_hook, game.match.turn, game.match.legal = True, seat, 0
    copy(lineup.fault.seen, seen)
    return False


@kernel
def keep_memories(game: Game, lineup: Lineup, keeping: int) -> bool:
    """Tell each seat's keeper. False after a fault."""
    for seat in range(game.match.setup.players):
        keeper = lineup.seats[seat].policy.keeper
        status = call(keeper.code, keeper.parameters, keeping) if keeper.code else 0
        if status:
            return note_hook_fault(game, lineup, seat, status, lineup.fault.seen)
    return True


@kernel
def recall(game: Game, lineup: Lineup) -> bool:
    """Have everyone forget, unless this is the match that they remember. False after a fault.

    A guessed game has a key of its own, so nothing that a seat really saw can reach it.
    """
    is_beginning = game.match.phase == Phase.DEAL and game.match.round == 0
    if game.secrets.coin_key == lineup.coin_key and not is_beginning:
        return True
    lineup.coin_key = game.secrets.coin_key
    return keep_memories(game, lineup, Keeping.FORGET)


@entry
def decide(game: Game, lineup: Lineup) -> int:
    """What the acting seat's strategy would do now."""
    if lineup.observed_step and game.match.phase < DECISIONS and not recall(game, lineup):
        return RAISED
    return _ask(game, lineup, view_of(game, local(View)), game.match.phase)


@entry
def apply(game: Game, lineup: Lineup, action: int) -> int:
    """Step with a strategy's answer. An illegal one leaves the game in `Phase.FAULT`."""
    if lineup.observed_step:
        lineup.log.count = 0
        return call(lineup.observed_step, game, lineup, lineup.log, action)
    return step(game, action) or note_fault(game, lineup, action)


@kernel
def logged_apply(game: Game, lineup: Lineup, log: Log, action: int) -> int:
    """`apply`, noting the moves."""
    if lineup.observed_step:
        return call(lineup.observed_step, game, lineup, log, action)
    return logged_step(game, log, action) or note_fault(game, lineup, action)


@kernel
def is_between_rounds(game: Game) -> bool:
    return game.match.phase == Phase.ROUND_OVER or game.match.phase == Phase.MATCH_OVER


@kernel
def _plainly_legal(game: Game, action: int) -> bool:
    return not action >> 6 and game.match.legal >> action & 1 == 1


@kernel
def _is_free_to_call(game: Game) -> bool:
    return game.match.phase == Phase.CALL and game.match.legal == EVERY_CALL


@kernel
def play_round(game: Game, lineup: Lineup) -> int:
    """Play until a round has just ended, and return the phase that the game is then in."""
    return play_until(game, lineup, False)


@entry
def play_until(game: Game, lineup: Lineup, free_to_call: int) -> int:
    """`play_round`, which with `free_to_call` also stops where all three calls are open.

    This is `apply(decide())` in a loop, with the phases of an ordinary go written out in their
    order, so that the processor has no dispatch to guess at.
    """
    match, view = game.match, view_of(game, local(View))
    if match.phase >= Phase.MATCH_OVER:
        return match.phase
    if lineup.observed_step:
        while not (free_to_call and _is_free_to_call(game)):
            if not apply(game, lineup, decide(game, lineup)) or is_between_rounds(game):
                break
        return match.phase
    while True:
        if match.phase == Phase.TAKE:
            action = _ask(game, lineup, view, Phase.TAKE)
            if not _plainly_legal(game, action):
                break
            go.take(game, action)
            if match.phase == Phase.DRAW:
                go.draw(game, PROCEED)
        if match.phase == Phase.KEEP:
            action = _ask(game, lineup, view, Phase.KEEP)
            if not _plainly_legal(game, action):
                break
            go.keep(game, action)
        if match.phase == Phase.DISCARD:
            action = _ask(game, lineup, view, Phase.DISCARD)
            if not _plainly_legal(game, action):
                break
            go.discard(game, action)
        if match.phase == Phase.LAY:
            action = _ask(game, lineup, view, Phase.LAY)
            if not is_legal(game, action):
                break
            effects.lay(game, action)
        elif match.phase == Phase.CALL and match.legal == 1 << Call.CONTINUE:
            go.end_go(game, Call.CONTINUE)
        elif free_to_call and _is_free_to_call(game):
            return match.phase
        elif match.phase != Phase.MATCH_OVER:
            action = _ask(game, lineup, view, match.phase)
            if not step(game, action):
                break
        if is_between_rounds(game):
            return match.phase
    apply(game, lineup, action)
    return match.phase


@entry
def start_numbered_match(game: Game, lineup: Lineup, seed: int, number: int) -> int:
    """`seat_match`, for Python to call at full speed."""
    seat_match(game, lineup, seed, number)
    return 0


@entry
def logged_round(game: Game, lineup: Lineup, log: Log) -> int:
    """`play_round`, noting the moves. It returns early if the line-up is cancelled."""
    while not lineup.cancelled:
        if not logged_apply(game, lineup, log, decide(game, lineup)) or is_between_rounds(game):
            break
    return game.match.phase
