import json
from pathlib import Path

import pytest

import seasim
from seasim.running.jobs import Matches

PAIR = ["greedy:call=last-chance", "greedy"]


@pytest.fixture
def saved(tmp_path):
    return seasim.run(PAIR, 10, rules=seasim.Rules("pepper"), seed=1, out=tmp_path / "saved")


def test_a_saved_run_is_redrawn_without_simulating(cli, saved, monkeypatch):
    monkeypatch.setattr(Matches, "play", lambda *_: pytest.fail("it simulated"))
    (saved.folder / "report.pdf").write_text("stale")
    assert f"Report: {Path('saved/report.pdf')}" in cli("report", "saved").out
    assert (saved.folder / "report.pdf").read_bytes().startswith(b"%PDF")
    png, svg = ({p.stem for p in saved.folder.glob(f"charts/*.{end}")} for end in ("png", "svg"))
    assert png == svg
    assert {"win-rates", "bets-by-position", "sources", "events", "seats", "convergence"} < png
    assert "greedy:call=last-chance" in (saved.folder / "tables/strategies.csv").read_text("utf-8")


def test_a_report_elsewhere_is_not_replaced_unasked(cli, saved, tmp_path):
    (tmp_path / "report.pdf").write_text("mine")
    assert "--overwrite" in cli("report", "saved", "--out", ".").refusal
    assert "is a file" in cli("report", "saved", "--out", "report.pdf").refusal
    assert (tmp_path / "report.pdf").read_text() == "mine"


def test_a_result_that_was_not_saved_needs_a_folder():
    with pytest.raises(seasim.SeasimError, match="name a folder"):
        seasim.report(seasim.run(PAIR, 2, seed=1))


def test_a_missing_or_foreign_folder_is_refused(cli, tmp_path):
    assert "does not exist" in cli("report", "nowhere").refusal
    assert "no seasim run" in cli("report", ".").refusal
    (tmp_path / "result.json").write_text("[1]")
    assert "not written by seasim" in cli("report", ".").refusal


@pytest.mark.parametrize(
    "damage",
    [
        {"strategies": []},
        {"seats": None},
        {"games": "ten"},
        {"round_lengths": [{}]},
        {"players": 0},
        {"command": 5},
    ],
    ids=str,
)
def test_a_damaged_result_is_refused(cli, saved, damage):
    (saved.folder / "result.json").write_text(json.dumps(saved.to_dict() | damage))
    assert "damaged" in cli("report", "saved").refusal
