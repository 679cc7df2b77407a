"""What Windows does differently. Its refusals are imitated, so these run on every system."""

import builtins
import io
import ntpath
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from rich import console

import seasim
from seasim.running.files import command_for
from simulator import errors, writing
from simulator.native import cache
from simulator.native.machine import ObjectCode
from strategies import catalog

ROOT = Path(__file__).parents[1]
COMPARE = ("compare", "greedy", "cautious", "--games", 40, "--seed", 1, "--out", "a")


@pytest.fixture
def locked(monkeypatch):
    """Add a file, which is then open in another program; or a folder, which is then unwritable."""
    paths = set()
    monkeypatch.setattr(writing, "_PAUSES", (0,))

    def guard(module, name, touched):
        real, refusals = getattr(module, name), []

        def refusing(*arguments, **keywords):
            for path in touched(*arguments, **keywords):
                here = Path(os.path.abspath(path)) if isinstance(path, str | Path) else Path()
                if {here, *here.parents} & {held.absolute() for held in paths}:
                    refusals.append(path)
                    assert len(refusals) < 1000, "it keeps trying"
                    raise PermissionError(13, "Permission denied", str(path))
            return real(*arguments, **keywords)

        monkeypatch.setattr(module, name, refusing)

    guard(os, "replace", lambda *both: both)
    guard(os, "unlink", lambda path, **_: [path])
    guard(
        os, "open", lambda path, flags, *_, **__: [path] * bool(flags & (os.O_WRONLY | os.O_RDWR))
    )
    for module in (io, builtins):
        guard(module, "open", lambda path, mode="r", *_, **__: [path] * ("r" not in mode))
    return paths


@pytest.fixture
def quick_report(monkeypatch):
    """Files with the report's names, which hold its command: drawing is slow."""

    def write(document, folder):
        charts = [f"charts/{chart.name}.png" for chart in document.charts]
        for name in ["report.pdf", *charts, *(f"tables/{t.name}.csv" for t in document.tables)]:
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(document.command)

    monkeypatch.setattr("reports.drawing.output.write_document", write)


def contents():
    return {file: file.read_bytes() for file in Path("a").rglob("*.*") if file.suffix != ".sqlite"}


@pytest.fixture
def open_table(cli, quick_report, locked):
    assert cli(*COMPARE).code == 0
    table = max(Path("a/tables").iterdir())
    locked.add(table)
    return table


def test_an_open_table_is_named_and_the_rest_of_the_report_is_replaced(cli, open_table, locked):
    before = contents()
    outcome = cli("resume", "a", "--games", 80)
    assert f"{open_table}: it is open in another program" in outcome.refusal
    assert outcome.refusal.endswith("seasim report a\n")
    assert contents().keys() == before.keys()
    assert [file for file, content in contents().items() if content == before[file]] == [open_table]
    assert str(open_table) in cli("report", "a").refusal
    locked.clear()
    assert cli("report", "a").code == 0 and "--games 80" in open_table.read_text()


@pytest.mark.parametrize(
    "words", [("resume", "a", "--games", 80, "--no-report"), (*COMPARE, "--overwrite")], ids=str
)
def test_a_report_is_removed_whole_or_not_at_all(cli, open_table, locked, words):
    before = contents()
    assert f"{open_table}: it is open" in cli(*words).refusal
    assert contents() | {Path("a/manifest.json"): 0} == before | {Path("a/manifest.json"): 0}
    locked.clear()
    assert cli(*words).code == 0
    assert Path("a/report.pdf").exists() == ("--no-report" not in words)


def test_an_old_report_stays_until_the_new_one_is_drawn(cli, quick_report, monkeypatch):
    def fail(document, folder):
        (folder / "report.pdf").write_text("half")
        raise OSError(28, "No space left on device")

    cli(*COMPARE)
    report = {file: content for file, content in contents().items() if file.suffix != ".json"}
    monkeypatch.setattr("reports.drawing.output.write_document", fail)
    assert cli("resume", "a", "--no-report").code == 0
    assert "No space" in cli("resume", "a", "--games", 80).refusal
    assert report.items() <= contents().items() and len(contents()) == len(report) + 2


def test_an_open_record_file_spares_the_run_that_would_be_overwritten(cli, locked):
    words = ("run", "greedy", "random", "--games", 2, "--no-report", "--record", "a/games.jsonl")
    cli(*words, "--out", "a")
    before = contents()
    locked.add(Path("a/games.jsonl"))
    assert "games.jsonl: it is open" in cli(*words, "--out", "a", "--overwrite").refusal
    assert contents() == before


def test_an_open_manifest_stops_only_what_has_to_change_it(cli, locked, monkeypatch):
    monkeypatch.setattr("seasim.running.folder.Folder.checkpoint_is_due", lambda _: True)
    opening = lambda *_: locked.add(Path("a/manifest.json"))  # noqa: E731
    seasim.run(["greedy", "random"], 40, out="a", progress=opening)
    assert seasim.resume("a").games == 40
    refusal = cli("resume", "a", "--games", 80).refusal
    assert "manifest.json: it is open" in refusal and "same command again" in refusal
    assert seasim.load("a").games == 40


def test_an_unwritable_folder_is_refused_at_once(cli, locked, monkeypatch):
    cli(*COMPARE, "--no-report")
    Path("theirs").mkdir()
    locked.add(Path("theirs"))
    for words in [
        (*COMPARE[:-1], "theirs/b"),
        ("report", "a", "--out", "theirs"),
        ("run", "greedy", "random", "--record", "theirs/games.jsonl"),
        ("tune", "--save", "theirs/tuned.toml"),
    ]:
        assert re.search("cannot write in .*theirs.*; choose another", cli(*words).refusal)
    monkeypatch.setenv("SEASIM_CACHE", "theirs")
    cache.write("simulator.play:decide", ObjectCode(b"", ()))
    assert os.listdir("theirs") == []


def test_commands_are_quoted_for_cmd_and_powershell(monkeypatch):
    monkeypatch.setattr(errors, "ON_WINDOWS", True)
    assert command_for("resume", Path("Zoë's runs")) == '''seasim resume "Zoë's runs"'''
    words = [r"C:\runs\a-1", "0.1%", "x:a=1,b=2", "R&D", "", 'say "hi"', "C:\\my runs\\"]
    expected = r'''C:\runs\a-1 0.1% "x:a=1,b=2" "R&D" "" "say ""hi""" "C:\my runs\\"'''
    assert errors.command_line(words) == expected


def test_a_long_command_in_a_report_keeps_its_quotes_and_backslashes(monkeypatch):
    from reports import wording

    monkeypatch.setattr(wording, "ON_WINDOWS", True)
    command = "seasim run" + r' "C:\my files\a.py" D:\b.py' * 6
    lines = wording.shell_lines(command, 60)
    assert len(lines) > 1 and "\n".join(lines).replace("^\n", "") == command
    assert all(line.count('"') % 2 == 0 for line in lines)


def test_an_old_console_gets_no_escape_codes(cli, monkeypatch):
    """There rich colours text through the system's own calls, if it does the printing."""
    shown = []
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setattr(console.Console, "_write_buffer", lambda self: shown.extend(self._buffer))
    assert "\x1b" not in cli(*COMPARE, "--no-report").out
    assert any(segment.style and "greedy" in segment.text for segment in shown)
    assert not any("\x1b" in segment.text for segment in shown)


def test_a_strategy_on_another_drive_is_saved_by_its_whole_path(cli, monkeypatch):
    cli("new-strategy", "mine.py")
    with monkeypatch.context() as windows:
        windows.setattr(os.path, "relpath", lambda *_, real=ntpath.relpath: real("C:/a", "D:/b"))
        assert cli("new-strategy", "variant.toml", "--base", "mine.py").code == 0
    assert Path("mine.py").absolute().as_posix() in Path("variant.toml").read_text()
    assert catalog.resolve("variant.toml").cls.__name__ == "Mine"


def test_a_drive_is_not_taken_for_a_strategy(monkeypatch):
    monkeypatch.setattr(os.path, "splitdrive", ntpath.splitdrive)
    with pytest.raises(seasim.SeasimError, match="unknown strategy 'Q:"):
        catalog.resolve(r"Q:\mine:call_at=9")


@pytest.mark.parametrize(("launcher", "program"), [("seasim", "seasim"), ("test", "python")])
def test_the_launchers_need_no_shell_and_survive_carriage_returns(tmp_path, launcher, program):
    for name in (f"scripts/{launcher}", "scripts/environment.py", "pyproject.toml"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text((ROOT / name).read_text("utf-8"), "utf-8", newline="\r\n")
    # An environment that is ready, whose program is Python itself.
    venv = tmp_path / "my env"
    subprocess.check_call([sys.executable, "-m", "venv", "--without-pip", "--copies", venv])
    (python,) = (file for file in venv.glob("*/python*") if file.name in ("python", "python.exe"))
    if program != "python":
        os.link(python, python.with_stem(program))
    for extra in ("core", "test", "web", "cluster", "parquet"):
        stamp = f"{tmp_path.resolve()} {(ROOT / 'pyproject.toml').read_text('utf-8')}"
        (venv / f"{extra}.stamp").write_text(stamp, "utf-8")
    script = tmp_path / "pytest.py"
    script.write_text("import sys; print(sys.argv[-1]); sys.exit(3)")
    done = subprocess.run(
        [sys.executable, tmp_path / "scripts" / launcher, script, "two words"],
        env=os.environ | {"SEASIM_VENV": str(venv)},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout, done.stderr) == (3, "two words\n", "")
