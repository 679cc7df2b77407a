import contextlib
import json
import subprocess
import sys
from pathlib import Path

import pytest

import seasim
from seasim.running.folder import Folder
from seasim.running.jobs import Matches
from simulator.native import compile_listeners

RUN = ("run", "--games", 100, "--strategy", "greedy", "random", "--seed", 1)


def names(folder="."):
    return sorted(path.name for path in Path(folder).iterdir())


@pytest.fixture
def no_playing(monkeypatch):
    monkeypatch.setattr(Matches, "play", lambda *_: pytest.fail("it simulated"))


@pytest.fixture
def quick_report(monkeypatch):
    """Empty files with the report's names: drawing is slow, and tested elsewhere."""

    def write(document, folder):
        files = [
            f"charts/{chart.name}.{end}" for chart in document.charts for end in ("png", "svg")
        ]
        for name in ["report.pdf", *files, *(f"tables/{t.name}.csv" for t in document.tables)]:
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).touch()
        return folder / "report.pdf"

    monkeypatch.setattr("reports.drawing.output.write_document", write)


def test_each_run_gets_a_new_folder_with_its_report(cli, quick_report):
    said = [cli(*RUN).out.splitlines()[-1] for _ in range(2)]
    folders = [Path("seasim-results", name) for name in names("seasim-results")]
    assert said == [f"Report: {folder / 'report.pdf'}" for folder in folders]
    assert {"manifest.json", "result.json", "report.pdf"} <= set(names(folders[0]))


@pytest.mark.parametrize("flag", ["--json", "--no-report"])
def test_a_finished_run_without_report_or_out_leaves_nothing(cli, flag):
    assert cli(*RUN, flag).code == 0
    assert names() == []


def test_json_works_where_no_results_folder_can_be_made(cli):
    Path("seasim-results").touch()
    assert cli(*RUN, "--json").json["games"] == 100
    assert "--out" in cli(*RUN).refusal


def test_python_saves_only_when_asked(cli):
    assert seasim.run(["greedy", "random"], 10).folder is None
    assert names() == []
    result = seasim.run(["greedy", "random"], 10, out="a/b")
    assert seasim.load("a/b").to_dict() == result.to_dict()


def test_the_saved_result_is_what_json_prints(cli, quick_report):
    assert cli(*RUN, "--json", "--out", "a").json == json.loads(Path("a/result.json").read_text())
    assert Path("a/report.pdf").exists()


def test_the_manifest_states_how_the_run_was_made(cli):
    cli(*RUN, "--out", "a", "--no-report", "--expansion", "salt")
    manifest = json.loads(Path("a/manifest.json").read_text())
    experiment = manifest["experiment"]
    greedy = experiment["contenders"][0]["strategy"]
    assert (manifest["format"], experiment["seed"]) == (1, 1)
    assert experiment["rules"]["rules"]["expansions"] == ["salt"]
    assert greedy["parameters"] == {"call": "stop"} and len(greedy["source_hash"]) == 64
    assert manifest["progress"]["finished"] and manifest["progress"]["deals"] >= 50


def test_an_earlier_run_is_not_replaced_unasked(cli):
    cli(*RUN, "--out", "a", "--no-report")
    before = Path("a/result.json").read_bytes()
    assert "--overwrite" in cli(*RUN, "--out", "a").refusal
    assert Path("a/result.json").read_bytes() == before


def test_overwrite_removes_the_earlier_run_and_nothing_else(cli, quick_report):
    cli(*RUN, "--out", "a")
    for mine in ("a/notes.txt", "a/charts/mine.png"):
        Path(mine).write_text("mine")
    assert cli(*RUN[:-1], 2, "--out", "a", "--overwrite", "--no-report").code == 0
    assert names("a") == ["charts", "journal.sqlite", "manifest.json", "notes.txt", "result.json"]
    assert names("a/charts") == ["mine.png"]
    assert seasim.load("a").seed == 2


@pytest.mark.parametrize("name", ["manifest.json", "result.json", "report.pdf", "journal.sqlite"])
def test_not_even_overwrite_replaces_a_file_that_is_not_ours(cli, no_playing, name):
    Path(name).write_text('{"mine": true}')
    assert f"{name} is not from" in cli(*RUN, "--out", ".", "--overwrite").refusal
    assert (names(), Path(name).read_text()) == ([name], '{"mine": true}')


@pytest.mark.parametrize("out", ["file", "file/below", "x" * 300, ""])
def test_an_unwritable_out_is_refused_before_simulating(cli, no_playing, out):
    Path("file").touch()
    assert "out" in cli(*RUN, "--out", out).refusal
    assert names() == ["file"]


@pytest.mark.parametrize(
    "words",
    [("--threads", 0), ("--threads", 10**6), ("--threads", 2, "--scheduler", "127.0.0.1:1")],
)
def test_a_bad_placement_is_refused_and_leaves_no_folder(cli, no_playing, words):
    assert "threads" in cli(*RUN, *words).refusal
    assert names() == []


def test_a_misspelt_keyword_is_refused():
    with pytest.raises(seasim.SeasimError, match="did you mean 'threads'"):
        seasim.run(["greedy", "random"], 10, thread=1)


def test_a_run_that_fails_at_once_leaves_no_folder_to_block_the_next(cli, monkeypatch):
    def fail(*_):
        raise seasim.SeasimError("an illegal move")

    monkeypatch.setattr(Matches, "play", fail)
    assert "illegal" in cli(*RUN, "--out", "a").refusal
    assert names() == []


def test_two_processes_cannot_write_one_folder(cli):
    cli(*RUN, "--out", "a", "--no-report")
    other = [sys.executable, "-m", "seasim", "resume", Path("a").absolute()]
    with contextlib.closing(Folder(Path("a"))):
        refused = subprocess.run(
            other, capture_output=True, text=True, cwd=Path(__file__).parents[2]
        )
        assert "another seasim is writing" in refused.stderr
        assert "another seasim is writing" in cli(*RUN, "--out", "a", "--overwrite").refusal
    assert cli("resume", "a", "--no-report").code == 0


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (None, "holds no seasim run"),
        ("[1, 2]", "not written by seasim"),
        ('{"format": 1, "kind": "ru', "damaged"),
        ("[" * 100_000, "damaged"),
        ('{"format": 2, "kind": "run", "version": "9.0"}', "newer format, from seasim 9.0"),
    ],
    ids=["missing", "foreign", "cut short", "nested", "newer"],
)
def test_a_folder_that_cannot_be_read_says_why(cli, content, complaint):
    for name in ("result.json", "manifest.json") if content else ():
        Path(name).write_text(content)
    with pytest.raises(seasim.SeasimError, match=complaint):
        seasim.load(".")
    assert complaint in cli("resume", ".").refusal
    assert "journal.sqlite" not in names()


def test_naming_the_results_folder_suggests_the_latest_run(cli):
    cli(*RUN, "--out", "all/a", "--no-report")
    assert f"did you mean {Path('all/a')}?" in cli("resume", "all").refusal


def test_compiling_is_announced_once_on_standard_error(cli, monkeypatch):
    def compile_twice(job):
        for listener in compile_listeners * 2:
            listener()

    monkeypatch.setattr(Matches, "prepare", compile_twice)
    outcome = cli(*RUN, "--json")
    assert (outcome.json["games"], outcome.err.count("Compiling")) == (100, 1)


def test_only_a_terminal_gets_a_progress_bar(cli, monkeypatch):
    assert "Simulating" not in cli(*RUN, "--json").err
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    outcome = cli(*RUN, "--json")
    assert "Simulating" in outcome.err and outcome.json["games"] == 100
