"""Generated strategies give the same answers and faults, compiled or not.

For a long run: SEASIM_PROGRAMS=600 pytest -s tests/strategies/custom/test_generated.py
"""

import os
import random
from collections import Counter

from hypothesis import HealthCheck, Phase, given, seed, settings

from simulator.errors import SeasimError
from tests.strategies.custom.both_ways import FRACTIONS, WHOLES, Cases
from tests.strategies.custom.programs import bodies

PROGRAMS = int(os.environ.get("SEASIM_PROGRAMS", "8"))
PER_COMPILATION = 4


def inputs(count):
    """Mostly small numbers, which get to the end of a program, and some that are at the edges."""
    lots = random.Random(0)
    for number in range(count):
        extreme = number % 3 == 0
        wholes = WHOLES if extreme else range(-3, 9)
        fraction = lots.choice(FRACTIONS) if extreme else round(lots.uniform(-2, 6), 3)
        yield lots.choice(wholes), lots.choice(wholes), fraction


def compiled(programs, refused):
    """The programs together or, if that is refused, each that is accepted alone."""
    try:
        return [Cases(programs)]
    except SeasimError as error:
        refusal = str(error)
    if len(programs) > 1:
        return [cases for program in programs for cases in compiled([program], refused)]
    assert refusal.startswith("cases.py, line ")
    refused.append(f"{refusal}\n{programs[0]}")
    return []


def test_generated_programs_agree():
    written = {}

    @seed(int(os.environ.get("SEASIM_SEED", "1")))
    @settings(
        max_examples=20 * PROGRAMS, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
    )
    @given(bodies())
    def write(body):
        written[body] = None

    write()
    programs = list(written)[::-1][:: max(1, len(written) // PROGRAMS)][
        :PROGRAMS
    ]  # neighbours are alike
    outcomes, refused = Counter(), []
    for first in range(0, len(programs), PER_COMPILATION):
        for cases in compiled(programs[first : first + PER_COMPILATION], refused):
            for case in range(len(cases.bodies)):
                outcomes += cases.tally(case, inputs(120))
    print(f"{len(programs)} programs, {len(refused)} refused: {outcomes}", *refused, sep="\n")
    assert len(refused) <= 0.05 * len(programs)
    assert outcomes["same value"] > 0.4 * outcomes.total()
    assert outcomes["same fault"]
