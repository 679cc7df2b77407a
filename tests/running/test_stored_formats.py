"""Whatever an earlier version stored must still open. `stored/make.py` made the samples."""

import json
import shutil
from pathlib import Path

import pytest

import seasim

PAIR = ["greedy", "random"]


@pytest.fixture(params=sorted(Path(__file__).parent.glob("stored/format-*")), ids=lambda p: p.name)
def stored(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "stored")


def test_a_result_opens_and_can_be_shown(stored):
    from reports.document import document_for

    result = seasim.load(stored / "finished-run")
    assert (result.games, result.strategies.name.tolist()) == (20, PAIR)
    assert "greedy" in document_for(result.to_dict()).findings[0]


def test_a_finished_run_can_be_extended(stored, figures):
    steps = []
    result = seasim.resume(stored / "finished-run", games=22, progress=lambda n, _: steps.append(n))
    assert figures(result) == figures(seasim.run(PAIR, 22, seed=1))
    assert steps[0] >= 10


def test_a_stopped_tournament_can_be_finished(stored, figures):
    steps = []
    result = seasim.resume(stored / "stopped-tournament", progress=lambda n, _: steps.append(n))
    assert figures(result) == figures(seasim.tournament(PAIR, games=2000, seed=1))
    assert steps[0] >= 20


def test_records_replay(stored, cli):
    assert cli("replay", stored / "games.jsonl.gz").code == 0


def test_rows_keep_their_columns_and_meaning(stored):
    parquet = pytest.importorskip("pyarrow.parquet")
    seasim.run(PAIR, 4, seed=1, rows=stored / "today")
    for table in ("matches", "rounds"):
        then, now = (parquet.read_table(stored / name / table) for name in ("rows", "today"))
        assert json.loads(then.schema.metadata[b"seasim"])["format"] >= 1
        assert now.select(then.column_names).equals(then)
