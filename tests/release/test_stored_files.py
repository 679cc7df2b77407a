"""Whatever a release stored, or read, must still open. `make.py` made the samples."""

import json
import tomllib

import pytest

import seasim
from tests.release.interface import PAIR

KINDS = ["run", "declarations", "tournament", "compare", "sweep", "tune", "guide"]


def saved_result(folder):
    return json.loads((folder / "result.json").read_text())


@pytest.mark.parametrize("kind", KINDS)
def test_a_finished_folder_opens_and_is_shown(written, kind, cli, changes):
    folder = written / f"finished-{kind}"
    then = saved_result(folder)
    assert changes(then, seasim.load(folder).to_dict()) == []
    shown = cli("resume", folder, "--no-report", "--threads", 1)
    assert shown.code == 0
    assert all(line.startswith("Compiling") for line in shown.err.splitlines())
    assert len(shown.out.splitlines()) > 5


@pytest.mark.parametrize("kind", ["compare", "sweep"])
def test_a_finished_folder_is_drawn(written, kind):
    assert seasim.report(written / f"finished-{kind}").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("kind", KINDS)
def test_an_interrupted_folder_resumes_to_the_result_of_the_release(written, kind, changes):
    then = saved_result(written / f"finished-{kind}")
    now = seasim.resume(written / f"interrupted-{kind}", threads=1).to_dict()
    assert changes(then, now) == []


@pytest.mark.parametrize("kind", KINDS)
def test_what_is_in_a_journal_is_not_played_again(written, kind):
    steps = []
    seasim.resume(f"finished-{kind}", threads=1, progress=lambda done, _: steps.append(done))
    assert steps == []


def test_a_finished_run_can_be_extended(written, changes):
    steps = []
    result = seasim.resume("finished-run", games=44, progress=lambda n, _: steps.append(n))
    assert changes(seasim.run(PAIR, 44, seed=1).to_dict(), result.to_dict()) == []
    assert steps[0] >= 20


@pytest.mark.parametrize("file", ["games.jsonl.gz", "expansions.jsonl"])
def test_records_replay(written, cli, file):
    assert cli("replay", file).code == 0


def test_a_seed_gives_the_same_records(written, changes):
    rules = seasim.Rules(["salt", "pepper"], edition="bga")
    for game, line in enumerate((written / "expansions.jsonl").read_text().splitlines(), 1):
        now = seasim.regenerate(["expert", *PAIR], seed=1, game=game, rules=rules)
        assert json.loads(line)["rounds"] == now["rounds"]
        assert changes(json.loads(line), now) == []


def test_rows_keep_their_columns_and_meaning(written):
    parquet = pytest.importorskip("pyarrow.parquet")
    seasim.run(PAIR, 4, seed=1, rows="today")
    for table in ("matches", "rounds"):
        then, now = (parquet.read_table(written / name / table) for name in ("rows", "today"))
        assert json.loads(then.schema.metadata[b"seasim"])["format"] >= 1
        assert now.select(then.column_names).equals(then)


def test_starter_strategies_play_as_they_did(written, changes):
    result = seasim.run(["starter.py", "starter.toml"], 40, seed=1, declarations=False)
    then = json.loads((written / "starters.json").read_text())
    assert changes(then, result.to_dict()["strategies"]) == []


def test_the_cheat_sheet_of_a_guide_keeps_its_values(written):
    then = tomllib.loads((written / "cheat-sheet.toml").read_text())["parameters"]
    result = seasim.run(["cheat-sheet.toml", "random"], 40, seed=1, declarations=False)
    assert then and then.items() <= result.to_dict()["lineup"][0]["parameters"].items()
    assert result.winner == "cheat-sheet.toml"


def test_strategy_files_keep_their_meaning(release):
    def outcome(strategy):
        result = seasim.run([strategy, "random"], 40, seed=1, declarations=False)
        return result.strategies.drop(columns="name")

    bold = outcome("greedy:call=last-chance")
    assert bold.equals(outcome(release / "typed" / "strategy-1.toml"))
    assert bold.equals(outcome(release / "typed" / "strategy-1.py"))


def test_a_position_file_keeps_its_meaning(release):
    advice = seasim.advise(release / "typed" / "position-1.toml", samples=64)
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
