import numpy as np
import pytest

from seasim import SeasimError
from seasim.experiments import ranges
from strategies.catalog import resolve
from strategies.parameters import Parameter

WHOLE, FRACTION = Parameter(7, "", 1, 400), Parameter(0.5, "", -20, 20, step=0.1)
WORD = Parameter("stop", "", choices=(("stop", 0), ("last-chance", 1)))


def values(parameter, given):
    return ranges.values_of("x", parameter, parameter.default, given)


@pytest.mark.parametrize(
    "given",
    [
        *("7:10", "7..10", "7-10", " 7 TO 10 ", "10:7", "7:10:1", "7,8,9,10", "10 9 8 7"),
        *("7:9,10,7,", "7.0:10", "7\N{EN DASH}10", "[7, 8, 9, 10]"),
        *(range(7, 11), [7, 8, 9, 10], np.arange(7, 11)),
    ],
)
def test_a_range_may_be_typed_in_many_ways(given):
    assert values(WHOLE, given) == (7, 8, 9, 10)


def test_fractions_step_exactly():
    assert values(FRACTION, "0:0.3:0.1") == (0, 0.1, 0.2, 0.3)
    assert values(FRACTION, "-1:-.5:.25") == (-1, -0.75, -0.5)
    assert values(FRACTION, "0:1") == tuple(tenths / 10 for tenths in range(11))


def test_a_name_alone_gives_values_around_the_current_one():
    assert values(FRACTION, None) == tuple(tenths / 10 for tenths in range(11))
    assert values(Parameter(2, "", 1, 40), None) == tuple(range(1, 8))
    assert values(WORD, None) == values(WORD, "STOP, last chance") == ("stop", "last-chance")
    assert values(Parameter(True, ""), None) == (False, True)


@pytest.mark.parametrize(
    ("parameter", "given"),
    [(WHOLE, "7:20:3"), (WHOLE, "1,2,4,8"), (FRACTION, "-1e-5:1e-5"), (WORD, None)],
)
def test_values_are_typed_back_as_they_were_meant(parameter, given):
    assert values(parameter, ranges.typed(values(parameter, given))) == values(parameter, given)


@pytest.mark.parametrize(
    ("parameter", "given", "message"),
    [
        (WHOLE, "9", "at least two"),
        (WHOLE, "", "at least two"),
        (WHOLE, "0:9", "from 1 to 400"),
        (WHOLE, "7:9:0.5", "step of x must be a whole"),
        (WHOLE, "7:", "x=LOW:HIGH"),
        (WHOLE, range(1, 10**12), "at most 101"),
        (FRACTION, "0:1:0", "above 0"),
        (FRACTION, "0:1:1e-99", "at most 101"),
        (FRACTION, "0,nan", "must be a number"),
    ],
)
def test_bad_values_are_refused(parameter, given, message):
    with pytest.raises(SeasimError, match=message):
        values(parameter, given)


def test_commas_separate_both_values_and_parameters():
    balanced = resolve("balanced")
    assert ranges.named(balanced, "Call-At=7,8,shell=0:1, draw") == {
        "call_at": "7,8",
        "shell": "0:1",
        "draw": None,
    }
    assert ranges.named(balanced, ["call_at", "7:9", "shell=-1", "2"]) == {
        "call_at": "7:9",
        "shell": "-1,2",
    }
    with pytest.raises(SeasimError, match="did you mean 'call_at'"):
        ranges.named(balanced, "callat=7:9")
    with pytest.raises(SeasimError, match="named twice"):
        ranges.named(balanced, ["draw", "DRAW=1:2"])
