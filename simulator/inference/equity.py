"""Match equity: each seat's chance to win from the totals between two rounds."""

from typing import Annotated

from simulator.native import Row, Single, Struct, struct
from simulator.rules import MAX_PLAYERS
from simulator.state import Match

MOST_NEEDED = 40


@struct
class Equity(Struct):
    """A seat's chance is its share of the seats' strengths. One table serves one player count."""

    # By the points that a seat needs, and the fewest that any other does.
    standing: Annotated[Row[Row[Single]], MOST_NEEDED + 1, MOST_NEEDED + 1]
    # By how many seats start before it, and the fewest points that anyone needs.
    turn: Annotated[Row[Row[Single]], MAX_PLAYERS, MOST_NEEDED + 1]

    def needs(self, match: Match, seat: int) -> tuple[int, int]:
        """The points that a seat needs and the fewest that another does, scaled to fit."""
        setup = match.setup
        best_other, worst = 0, match.totals[seat]
        for other in range(setup.players):
            best_other = max(best_other, (other != seat) * match.totals[other])
            worst = min(worst, match.totals[other])
        scale = max(MOST_NEEDED, setup.target - worst)
        mine, theirs = setup.target - match.totals[seat], setup.target - best_other
        return -(-mine * MOST_NEEDED // scale), -(-theirs * MOST_NEEDED // scale)

    def wait(self, match: Match, seat: int) -> int:
        return (seat - match.starter) % match.setup.players

    def strength(self, match: Match, seat: int) -> float:
        mine, theirs = self.needs(match, seat)
        return self.standing[mine][theirs] * self.turn[self.wait(match, seat)][min(mine, theirs)]

    def chance(self, match: Match, seat: int) -> float:
        """A seat's chance to win a match that is not over."""
        mine, everyone = 0.0, 0.0
        for other in range(match.setup.players):
            strength = self.strength(match, other)
            mine += (other == seat) * strength
            everyone += strength
        return mine / everyone
