import pytest

from reports.results.estimate import UNKNOWN, Estimate
from reports.results.schema import Inline, Main, Schema


class Part(Schema):
    gain: Estimate


class Line(Schema):
    settings: Inline[dict[str, int]]
    rate: Main


class Whole(Schema):
    winner: str | None
    lines: list[Line]
    by_name: dict[str, Part]
    part: Inline[Part | None] = None
    limit: int | None = None


LINE = Line(settings={"call_at": 9}, rate=Estimate(0.5, 0.4, 0.6))
PLAIN = {"winner": None, "lines": [{"call_at": 9, "rate": 0.5, "ci95": [0.4, 0.6]}]}
GAIN = {"gain": 1, "gain_ci95": [0, 2]}


@pytest.mark.parametrize(
    ("optional", "keys"),
    [({}, {}), ({"part": Part(gain=Estimate(1, 0, 2)), "limit": 3}, GAIN | {"limit": 3})],
)
def test_a_result_is_written_flat_and_read_back(optional, keys):
    whole = Whole(winner=None, lines=[LINE], by_name={"a": Part.from_json(GAIN)}, **optional)
    assert whole.to_json() == PLAIN | {"by_name": {"a": GAIN}} | keys
    assert Whole.from_json(whole.to_json()) == whole


def test_what_is_unknown_is_null_and_what_is_missing_is_an_error():
    assert Part(gain=UNKNOWN).to_json() == {"gain": None, "gain_ci95": None}
    with pytest.raises(TypeError, match="by_name"):
        Whole.from_json(PLAIN)
