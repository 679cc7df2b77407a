"""Whatever says who wins from where a rollout ends."""

import ctypes

from simulator.native import Entry, Struct, call, struct
from simulator.play import Lineup
from simulator.state import Game
from simulator.tally import WIN

CERTAIN = 1000 * WIN
"""A sure win of the match."""


@struct
class Judge(Struct):
    """Machine code, `code(parameters, game, seat, lineup)`, for a seat's chance out of CERTAIN."""

    code: int
    parameters: int

    def chance(self, game: Game, seat: int, lineup: Lineup) -> int:
        """With `lineup` to play on. This may use up `game`."""
        return call(self.code, self.parameters, game, seat, lineup)

    def glance(self, game: Game, seat: int) -> int:
        """For a judge that needs no line-up, and leaves `game` alone."""
        return call(self.code, self.parameters, game, seat, 0)


def judge_by(code: Entry[...], parameters: Struct) -> Judge:
    """A copy of it, as in another struct, holds only the address of `parameters`."""
    judge = Judge(code.address, ctypes.addressof(parameters))
    judge.kept_alive = parameters
    return judge
