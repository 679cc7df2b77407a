"""Whatever a release stored, or read, must still open. `make.py` made the samples."""

import json
import re
import tarfile
import tomllib
from pathlib import Path

import pytest

import seasim
from tests.release.conftest import RELEASES
from tests.release.interface import PAIR

OUTDATED = ("guide", "master", "subclass", "sheet")  # by `REVISIONS`, of strategies or experiments
NOT_RUNS = ("review", "reviews")


def each_folder(wanted):
    """Each release with each name that `make.py` had for it, of the `wanted` ones."""
    cases = []
    for release in RELEASES:
        with tarfile.open(release / "written.tar.xz") as archive:
            names = re.findall(r"^./finished-(\w+)$", "\n".join(archive.getnames()), re.MULTILINE)
        cases += [pytest.param(release, n, id=f"{release.name}-{n}") for n in names if wanted(n)]
    return pytest.mark.parametrize(("release", "kind"), cases)


resumable = each_folder(lambda kind: kind not in OUTDATED + NOT_RUNS)


def saved_result(folder):
    return json.loads((folder / "result.json").read_text())


@each_folder(lambda _: True)
def test_a_finished_folder_opens_and_is_shown(written, kind, changes):
    folder = written / f"finished-{kind}"
    result = seasim.load(folder)
    assert changes(saved_result(folder), result.to_dict()) == []
    assert "<strong>" in result._repr_html_()  # its verdict, worded anew


@each_folder(lambda kind: kind in ("sheet", "review"))
def test_a_finished_folder_is_drawn(written, kind):
    assert seasim.report(written / f"finished-{kind}").read_bytes().startswith(b"%PDF")


@resumable
def test_an_interrupted_folder_resumes_to_the_result_of_the_release(written, kind, changes):
    then = saved_result(written / f"finished-{kind}")
    now = seasim.resume(written / f"interrupted-{kind}", threads=1).to_dict()
    assert changes(then, now) == []


@resumable
def test_what_is_in_a_journal_is_not_played_again(written, kind):
    steps = []
    seasim.resume(f"finished-{kind}", threads=1, progress=lambda done, _: steps.append(done))
    assert steps == []


@each_folder(lambda kind: kind in OUTDATED)
def test_a_run_whose_player_has_changed_is_left_as_it_is(written, kind, cli):
    def contents():
        return {file: file.read_bytes() for file in written.glob(f"*-{kind}/*")}

    before = contents()
    assert "differently now; start a new run" in cli("resume", f"interrupted-{kind}").refusal
    refusal = cli("resume", f"finished-{kind}", "--games", 1000).refusal
    assert refusal.endswith(f"seasim report finished-{kind}\n")
    assert contents() == before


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


@pytest.mark.parametrize(
    ("release", "calls"), [(RELEASES[0], (234, 564)), (RELEASES[1], (293, 779))]
)
def test_the_cheat_sheet_of_a_guide_plays_as_it_did(written, calls):
    result = seasim.run(["cheat-sheet.toml", "balanced"], 400, seed=1, declarations=False)
    row = result.to_dict()["strategies"][0]
    assert (row["stops"], row["last_chances"]) == calls


def typed(pattern):
    files = sorted(Path(__file__).parent.glob(f"*/typed/{pattern}"))
    return pytest.mark.parametrize("file", files, ids=lambda file: file.name)


@pytest.mark.parametrize(
    ("release", "name"),
    [(each, notes.stem) for each in RELEASES for notes in sorted(each.glob("typed/notes-*"))],
)
def test_notes_give_the_same_one_seat_record(release, name, written, cli):
    then = json.loads((written / f"{name}.jsonl").read_text())
    assert then["format"] == 2
    for file in (f"{name}.jsonl", release / "typed" / f"{name}.txt"):
        assert then.items() <= cli("replay", file, "--game", 1, "--json").json.items()


@typed("strategy-*")
def test_strategy_files_keep_their_meaning(file):
    def outcome(strategy):
        result = seasim.run([strategy, "random"], 40, seed=1, declarations=False)
        return result.strategies.drop(columns="name")

    assert outcome(file).equals(outcome("greedy:call=last-chance"))


@typed("position-1.toml")
def test_a_position_file_keeps_its_meaning(file):
    advice = seasim.advise(file, samples=64)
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
