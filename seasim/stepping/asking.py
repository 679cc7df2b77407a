"""A strategy that is asked for its answers in a game that someone else steps."""

from seasim.running.faults import fault_problem
from seasim.running.jobs import set_table
from simulator.cards import CARD_NUMBERS
from simulator.errors import SeasimError
from simulator.play import apply, decide
from simulator.rules import Rules
from simulator.state import Game
from strategies.catalog import Contender


class Asked:
    """One strategy in one seat of one match."""

    def __init__(self, contender: Contender, rules: Rules, players: int) -> None:
        self._contender, self._rules = contender, rules
        _, self._lineup = set_table([contender] * players, rules)

    def answer(self, state: Game) -> int:
        action = decide(state, self._lineup)
        if 0 <= action < CARD_NUMBERS and state.match.legal >> action & 1:
            return action
        faulted = Game.from_buffer_copy(state)
        apply(faulted, self._lineup, action)
        problem = fault_problem(faulted, self._lineup, self._contender, self._rules)
        raise SeasimError(f"the strategy {self._contender.spec} failed: {problem}")
