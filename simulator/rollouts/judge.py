"""Whatever estimates who wins a game in which every hand is open."""

from simulator.native import Struct, call, struct
from simulator.state import Game
from simulator.tally import WIN

CERTAIN = 1000 * WIN
"""A sure win of the match."""


@struct
class Judge(Struct):
    code: int  # 0 if there is none
    parameters: int

    def chance(self, game: Game, seat: int) -> int:
        """A seat's chance to win the match, out of CERTAIN."""
        return call(self.code, self.parameters, game, seat)
