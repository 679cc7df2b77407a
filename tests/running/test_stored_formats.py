"""Whatever an earlier version stored must still open. `stored/make.py` made the samples."""

import gzip
import json
import shutil
from pathlib import Path

import pytest

import seasim
from reports.document import KINDS, document_for

PAIR = ["greedy", "random"]
TYPED = Path(__file__).parent / "stored" / "typed"


@pytest.fixture(params=sorted(Path(__file__).parent.glob("stored/format-*")), ids=lambda p: p.name)
def stored(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "stored")


def test_a_result_opens_and_can_be_shown(stored):
    result = seasim.load(stored / "finished-run")
    assert (result.games, result.strategies.name.tolist()) == (20, PAIR)
    assert "greedy" in document_for(result.to_dict()).findings[0]


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "run"])
def test_so_does_that_of_every_other_experiment(stored, kind):
    packed = (stored / "results" / f"{kind}.json.gz").read_bytes()
    (stored / "result.json").write_bytes(gzip.decompress(packed))
    result = seasim.load(stored)
    document = document_for(result.to_dict())
    assert (result.kind, document.findings[0]) == (kind, result.verdict)
    assert document.charts and any(table.cells() for table in document.tables)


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


def test_strategy_files_keep_their_meaning():
    def outcome(strategy):
        result = seasim.run([strategy, "random"], 40, seed=1, declarations=False)
        return result.strategies.drop(columns="name")

    bold = outcome("greedy:call=last-chance")
    assert bold.equals(outcome(TYPED / "strategy-1.toml"))
    assert bold.equals(outcome(TYPED / "strategy-1.py"))


def test_a_position_file_keeps_its_meaning():
    advice = seasim.advise(TYPED / "position-1.toml", samples=64)
    same = seasim.advise(
        score=[28, 31, 12],
        hand="3 octopus, yellow crab, mermaid",
        played="2 boats",
        opponent_hand_size=[5, 4],
        opponent_known=["sailor", None],
        left="shell",
        opponent="greedy",
        me="greedy",
        rules=seasim.Rules("salt"),
        samples=64,
    )
    assert advice.options and advice.options == same.options
