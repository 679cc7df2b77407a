"""What the opponents hold, and how they play. An unknown one gets a new style in each sample."""

from typing import Annotated

from simulator.chance import Stream, derive
from simulator.inference.belief import Belief, Beliefs, about_all
from simulator.native import POINTER, Row, Struct, kernel, local, members, struct
from simulator.play import Lineup, Policy
from simulator.rules import MAX_PLAYERS

GROUPS, STYLES_PER_GROUP = 9, 6
STYLES = GROUPS * STYLES_PER_GROUP


@struct
class Style(Struct):
    so_far: Annotated[Policy, POINTER]
    belief: Belief  # about the hands that this leads to
    from_here: Annotated[Policy, POINTER]


@struct
class Population(Struct):
    styles: Annotated[Row[Style], STYLES]  # group by group


@struct
class Drawn(Struct):
    """The opponents of one sample."""

    styles: Annotated[Row[int], MAX_PLAYERS]  # of the unknown seats
    group: int  # of the last of those, or else 0
    beliefs: Beliefs


@kernel
def _draw(chances: Row[float], first: int, end: int, stream: Stream) -> int:
    total = 0.0
    for style in range(first, end):
        total += chances[style]
    left = total * stream.fraction()
    for style in range(first, end):
        left -= chances[style]
        if left < 0:
            break
    return style


@struct
class Opponents(Struct):
    named: Belief  # about those who are not unknown
    unknown: int  # a bit for each such seat
    population: Annotated[Population, POINTER]
    chances: Annotated[Row[Row[float]], MAX_PLAYERS, STYLES]  # for each seat, of each style

    def draw(self, key: int, alike: bool, drawn: Drawn) -> Drawn:
        """If `alike`, the styles are all of one group."""
        stream, first, end = local(Stream), 0, STYLES
        stream.state, drawn.group = derive(key, -2), 0  # apart from the cards that the key deals
        about_all(self.named, drawn.beliefs)
        for seat in members(self.unknown):
            style = _draw(self.chances[seat], first, end, stream)
            drawn.styles[seat], drawn.group = style, style // STYLES_PER_GROUP
            drawn.beliefs.seats[seat].belief = self.population.styles[style].belief
            if alike:
                first = drawn.group * STYLES_PER_GROUP
                end = first + STYLES_PER_GROUP
        return drawn

    def seat_so_far(self, drawn: Drawn, lineup: Lineup) -> None:
        for seat in members(self.unknown):
            lineup.seats[seat].policy = self.population.styles[drawn.styles[seat]].so_far

    def seat_from_here(self, drawn: Drawn, lineup: Lineup) -> None:
        for seat in members(self.unknown):
            lineup.seats[seat].policy = self.population.styles[drawn.styles[seat]].from_here

    def unseat(self, lineup: Lineup) -> None:
        for seat in members(self.unknown):
            lineup.seats[seat].policy = lineup.strategies[seat].policy
