"""`--precision`: playing until the intervals are tight enough."""

import math
import re
from collections.abc import Callable

from seasim.running.jobs import Counts, Job
from seasim.running.runner import Runner
from simulator.errors import SeasimError, quoted

FINEST, COARSEST = 0.00001, 0.1
_FIRST_LOOK = 500
_MOST_GROWTH, _LEAST_GROWTH = 16, 1.02


def parse_fraction(what: str, given: object, low: float, high: float) -> float:
    text = str(given).strip().lstrip("±")
    try:
        number = round(float(text.removesuffix("%")) / (100 if text.endswith("%") else 1), 12)
    except ValueError:
        number = math.nan
    if not low <= number <= high:
        raise SeasimError(
            f"{what} must be from {100 * low:g}% to {high:.0%}, written like 0.1% or 0.001, "
            f"not {quoted(given)}"
        )
    return number


def parse_precision(given: object) -> float:
    """The half-width of an interval."""
    bare = re.fullmatch(r"[\s±]*(\d*\.?\d+)\s*", str(given))
    if bare and COARSEST <= (number := float(bare[1])) <= 100 * COARSEST:
        raise SeasimError(f"precision {quoted(given)} is ambiguous; write it as {number:g}%")
    return parse_fraction("precision", given, FINEST, COARSEST)


def deals_needed(
    runner: Runner, job: Job, margin_of: Callable[[Counts], float], precision: float, most: int
) -> int:
    """Play until `margin_of` the counts is within `precision`, and return how many deals it took.

    Each look is placed by the counts at the last, so nothing depends on timing. Stopping on an
    interval's width, and never on where it lies, leaves its coverage as it was.
    """
    deals = min(_FIRST_LOOK, most)
    while deals < most and (margin := margin_of(runner.play(job, deals))) > precision:
        needed = deals * max((margin / precision) ** 2 * 1.01, _LEAST_GROWTH)
        runner.expect(min(math.ceil(needed), most))
        deals = min(math.ceil(needed), deals * _MOST_GROWTH, most)
    return deals
