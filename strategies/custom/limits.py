"""Why and where compiled code stopped. Both are packed into the number that it returns."""

from typing import NamedTuple

from simulator.native import RAISED, Code

MOST_STEPS = 10_000_000
"""For one decision. A step is a lap of any loop, or an item that is made, copied or searched."""

REASONS = 256
PLAIN_PYTHON = "add compiled=False to the class to run it as plain Python"


class Halt(Code):
    EXCEPTION = 1  # one that Python should raise too
    STEPS = 2
    OVERFLOW = 3
    INEXACT = 4
    NEGATIVE_POWER = 5
    UNORDERED = 6
    DIGITS = 7
    LENGTH = 8


ADVICE = {
    Halt.EXCEPTION: f"compiled code cannot go on from here as Python does; {PLAIN_PYTHON}",
    Halt.STEPS: f"this does not seem to end: a decision may take {MOST_STEPS:,} laps or items",
    Halt.OVERFLOW: f"a whole number outgrew 64 bits; keep it smaller, or {PLAIN_PYTHON}",
    Halt.INEXACT: f"a number past 2 ** 53 would lose digits; keep it smaller, or {PLAIN_PYTHON}",
    Halt.NEGATIVE_POWER: "a negative power is a fraction; write its base as one, as in 2.0 ** n",
    Halt.UNORDERED: "NaN can be neither sorted nor searched for; test with math.isnan() first",
    Halt.DIGITS: "compiled code rounds to at most 22 digits",
    Halt.LENGTH: f"a list in memory must keep its length; or {PLAIN_PYTHON}",
}


class Site(NamedTuple):
    file: str
    line: int


_sites: dict[Site, int] = {}


def number_of(site: Site) -> int:
    """What a status code gains when a failure passes this line."""
    return _sites.setdefault(site, (len(_sites) + 1) * REASONS)


def decode(answer: int) -> tuple[Halt, Site | None] | None:
    """What a failed decision's answer stands for, or None if it is a real answer."""
    if answer >= 0:
        return None
    number, reason = divmod(answer - RAISED, REASONS)
    return Halt(reason or Halt.EXCEPTION), [None, *_sites][number]
