"""Holdings and matches whose results were computed by Board Game Arena's rules code."""

import pytest

import seasim

REASONS = {
    "a buried card is taken": "only the top",
    "a call at six points": "has 6",
    "a call under the treasure chest": "treasure chest",
    "a discard skips the empty pile": "pile is empty",
    "a second call in a round": "only one call",
    "a shield that is not allowed": "coral reef",
    "a steal from a revealed hand": "protected",
    "a steal from a shielded player": "protected",
    "a stop under the diodon": "diodon",
    "a stung player takes a discard": "stung",
    "a turn ends without a card": "must first be taken",
    "the angelfish card is declined": "angelfish",
    "two sharks without the rodeo": "water rodeo",
}


def test_every_holding_scores_right(conformance):
    holdings = conformance("hands")
    assert len(holdings) == 6000
    for holding in holdings:
        score = seasim.score(holding["hand"], holding["played"], holding["events"])
        assert (score.points, score.colour_bonus) == (holding["points"], holding["colour_bonus"])


@pytest.mark.parametrize("game", ["base", "salt", "pepper", "salt-pepper"])
def test_every_match_replays(conformance, game):
    records = conformance(f"games-{game}")
    assert len(records) == 300
    assert [seasim.replay(record).winners for record in records] == [r["winners"] for r in records]


def test_every_illegal_record_is_refused_at_its_last_move_for_the_right_reason(conformance):
    records = conformance("illegal")
    assert len(records) == 195
    for record in records:
        with pytest.raises(seasim.RecordError, match=REASONS[record["illegal"]]) as fault:
            seasim.replay(record)
        last = (len(record["rounds"]), len(record["rounds"][-1]["moves"]))
        assert (fault.value.round, fault.value.move) == last
