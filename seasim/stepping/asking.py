"""A strategy that is asked for its answers in a game that someone else steps."""

from functools import lru_cache

from seasim.running.faults import fault_problem
from seasim.running.jobs import set_table
from seasim.stepping.history import Follower, History
from simulator.cards import CARD_NUMBERS
from simulator.errors import SeasimError
from simulator.moves import Phase
from simulator.play import apply, decide
from simulator.rules import Rules
from simulator.state import Game
from strategies.catalog import BUILT_IN, Contender, resolve
from strategies.policies import is_ours

_NEVER_ASKED = Contender("random")


class Asked:
    """One strategy in one seat of one match. If it remembers, it is shown every move so far."""

    def __init__(
        self, contender: Contender, rules: Rules, players: int, seat: int, history: History
    ) -> None:
        self._contender, self._rules = contender, rules
        self.is_built_in = is_ours(contender.cls)
        others = _NEVER_ASKED if contender.remembers else contender
        _, self._lineup = set_table(
            [contender if s == seat else others for s in range(players)], rules
        )
        self._follower = Follower(history) if contender.remembers else None

    def answer(self, state: Game) -> int:
        if self._follower:
            state = self._caught_up(self._follower)
        action = decide(state, self._lineup)
        if 0 <= action < CARD_NUMBERS and state.match.legal >> action & 1:
            return action
        faulted = Game.from_buffer_copy(state)
        apply(faulted, self._lineup, action)
        raise self._error(faulted)

    def _caught_up(self, follower: Follower) -> Game:
        for action in follower.pending():
            if not apply(follower.state, self._lineup, action):
                break
        if follower.state.match.phase == Phase.FAULT:  # for good, since it has missed a move
            raise self._error(follower.state)
        return follower.state

    def _error(self, faulted: Game) -> SeasimError:
        problem = fault_problem(faulted, self._lineup, self._contender, self._rules)
        return SeasimError(f"the strategy {self._contender.spec} failed: {problem}")


@lru_cache(maxsize=256)
def shared_built_in(spec: str, rules: Rules, players: int) -> Asked | None:
    """A built-in without memory serves any seat of any game, and a search makes thousands."""
    if spec.partition(":")[0] not in BUILT_IN or (contender := resolve(spec)).remembers:
        return None
    return Asked(contender, rules, players, 0, History(b""))
