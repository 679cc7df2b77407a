"""Opponents whose way of playing is not known, and is drawn afresh for each sample."""

from typing import Annotated

from simulator.chance import Stream, derive
from simulator.inference.belief import Belief, Beliefs
from simulator.native import POINTER, Row, Struct, kernel, local, struct
from simulator.play import Lineup, Policy
from simulator.rules import MAX_PLAYERS
from simulator.state import NOBODY

GROUPS, STYLES_PER_GROUP = 9, 6
STYLES = GROUPS * STYLES_PER_GROUP


@struct
class Style(Struct):
    policy: Annotated[Policy, POINTER]
    belief: Belief  # about the hands of those who play so


@struct
class Population(Struct):
    styles: Annotated[Row[Style], STYLES]  # group by group


@struct
class Opponents(Struct):
    """All zeros leaves every seat to its own strategy."""

    unknown: int  # a bit for each such place in the line-up
    population: Annotated[Population, POINTER]
    chances: Annotated[Row[Row[float]], MAX_PLAYERS, STYLES]  # for each place, of each style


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


@kernel
def seat_styles(
    opponents: Opponents, lineup: Lineup, players: int, key: int, alike: bool, beliefs: Beliefs
) -> int:
    """Give each unknown seat a style, and `beliefs` that style's. The other seats keep theirs.

    Returns the last style's group, or NOBODY. If `alike`, that is the group of them all.
    """
    stream, group = local(Stream), NOBODY
    stream.state = derive(key, -2)  # apart from the cards that the same key deals
    for seat in range(players):
        place = lineup.seats[seat].strategy
        if opponents.unknown >> place & 1:
            first, end = 0, STYLES
            if alike and group != NOBODY:
                first, end = group * STYLES_PER_GROUP, (group + 1) * STYLES_PER_GROUP
            number = _draw(opponents.chances[place], first, end, stream)
            style, group = opponents.population.styles[number], number // STYLES_PER_GROUP
            lineup.seats[seat].policy, beliefs.seats[seat].belief = style.policy, style.belief
    return group


@kernel
def unseat_styles(lineup: Lineup, players: int) -> None:
    """Give every seat back to its own strategy."""
    for seat in range(players):
        lineup.seats[seat].policy = lineup.strategies[lineup.seats[seat].strategy].policy
