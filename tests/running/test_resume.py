import gzip
import json
import os
import runpy
import shlex
import signal
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import pytest

import seasim
from reports.kinds import document_for
from seasim.running import jobs
from seasim.running.errors import Interrupted, Suspended
from seasim.running.row_files import RowFiles
from seasim.strategy import Greedy

PAIR = ["greedy", "random"]
ROOT = Path(__file__).parents[2]
ENVIRONMENT = os.environ | {"PYTHONPATH": str(ROOT)}
CALLER = "from seasim.strategy import *\n\nclass Mine(Greedy):\n    def call(self, view):\n"


@pytest.fixture(autouse=True)
def in_an_empty_folder(cli):
    pass


class Bettor(Greedy):
    call_ = "last-chance"


def interrupt(start, *arguments, **options):
    with pytest.raises(Interrupted) as stopped:
        start(*arguments, **options)
    return stopped.value


def test_a_partial_result_is_that_of_a_shorter_run(ctrl_c):
    partial = interrupt(seasim.run, PAIR, 10**9, seed=1, progress=ctrl_c(300)).partial.to_dict()
    shorter = seasim.run(PAIR, partial["games"], seed=1).to_dict()
    assert partial["partial"] and "partial" not in shorter
    assert partial["strategies"] == shorter["strategies"]


def test_a_partial_tournament_is_a_shorter_one(ctrl_c, monkeypatch):
    monkeypatch.setattr("seasim.experiments.challenge._FIRST_STAGE", 100)
    partial = interrupt(seasim.tournament, PAIR, games=10**9, seed=1, progress=ctrl_c(400)).partial
    shorter = seasim.tournament(PAIR, games=partial.games_per_table, seed=1)
    assert partial.partial and partial.games >= 400
    assert partial.strategies.equals(shorter.strategies)


@pytest.mark.parametrize(
    ("kind", "arguments", "options", "says"),
    [
        ("compare", ["random", "random"], {"margin": 0, "alpha": 0.0001}, "Undecided"),
        ("sweep", ["greedy", "call"], {"games": 10**9}, "so far has not been measured"),
        ("tune", [], {"parameters": ["draw", "shell"], "games": 20}, "so far has not been"),
        ("declarations", ["greedy", 10**9], {"players": [2, 3]}, "LAST CHANCE"),
    ],
)
def test_other_experiments_report_their_results_so_far(ctrl_c, kind, arguments, options, says):
    start = getattr(seasim, kind)
    stopped = interrupt(start, *arguments, seed=1, progress=ctrl_c(1500), **options)
    document = document_for(stopped.partial.to_dict())
    assert document.partial and says in document.findings[0]
    assert document.tables[0].rows


def test_a_partial_guide_is_a_smaller_one():
    def stop_near_the_end(done, expected):
        if done > expected / 2 > 0:
            raise KeyboardInterrupt

    options = {"strategy": "expert", "seed": 1}
    partial = interrupt(seasim.guide, games=500, progress=stop_near_the_end, **options).partial
    assert partial.partial and partial.advice.equals(seasim.guide(games=100, **options).advice)


def test_games_extends_a_study_of_declarations(cli, figures):
    seasim.declarations("greedy", 20, players=2, seed=1, out="a")
    longer = seasim.declarations("greedy", 50, players=2, seed=1)
    assert figures(seasim.resume("a", games=50)) == figures(longer)
    assert "more than 30 already" in cli("resume", "a", "--games", 30).refusal


@pytest.mark.parametrize(
    ("kind", "arguments", "options"),
    [
        ("run", [[*PAIR, "greedy"], 3000], {"rules": seasim.Rules(target=20)}),
        ("run", [PAIR], {"precision": "0.5%"}),
        ("tournament", [[*PAIR, "greedy:call=last-chance"]], {"games": 1000}),
        ("compare", ["greedy", "greedy:call=last-chance"], {"games": 8000, "alpha": 0.0001}),
        ("sweep", ["balanced", "call_at=7:9"], {"games": 400, "check_games": 400}),
        ("tune", [], {"parameters": ["octopus", "shell"], "games": 100, "generations": 4}),
    ],
)
def test_resuming_gives_the_uninterrupted_result(ctrl_c, figures, kind, arguments, options):
    start, steps = getattr(seasim, kind), []
    options = options | ({"population": 4, "check_games": 200} if kind == "tune" else {})
    whole = start(*arguments, seed=1, progress=lambda done, _: steps.append(done), **options)
    interrupt(start, *arguments, seed=1, out="a", progress=ctrl_c(steps[-1] // 3), **options)
    reached, steps = steps[-1], []
    resumed = seasim.resume("a", threads=3, progress=lambda done, _: steps.append(done))
    assert figures(resumed) == figures(whole) == figures(seasim.load("a"))
    assert steps[0] > reached // 3 and steps[-1] == reached


def test_games_extends_a_finished_run(cli, figures):
    seasim.run(PAIR, 501, seed=1, out="a")
    extended = cli("resume", "a", "--games", "2k", "--json", "--no-report").json
    assert figures(extended) == figures(seasim.run(PAIR, 2000, seed=1))
    assert figures(seasim.resume("a")) == figures(extended)
    assert "more than 1,000 already" in cli("resume", "a", "--games", 1000).refusal


def test_an_interrupted_extension_keeps_the_finished_result_and_its_new_total(ctrl_c):
    seasim.run(PAIR, 100, seed=1, out="a")
    interrupt(seasim.resume, "a", games=4000, progress=ctrl_c(100))
    assert seasim.load("a").games == 100
    assert seasim.resume("a").games == 4000


def test_a_strategy_given_as_a_class_resumes_where_it_is_defined(cli, figures, monkeypatch):
    whole = seasim.run([Bettor, "random"], 20, seed=1)
    seasim.run([Bettor, "random"], 10, seed=1, out="a")
    assert figures(seasim.resume("a", games=20)) == figures(whole)
    monkeypatch.delattr(sys.modules[__name__], "Bettor")
    assert "define it" in cli("resume", "a").refusal


def test_a_script_may_change_around_its_class_but_the_class_may_not(cli, monkeypatch):
    def define(name, text):
        Path(name).write_text(text.replace("(Greedy)", "(Greedy, compiled=False)"))
        mine = runpy.run_path(str(Path(name).resolve()), run_name=__name__)["Mine"]
        monkeypatch.setattr(sys.modules[__name__], "Mine", mine, raising=False)
        return mine

    stopper, steps = f"{CALLER}        return Call.STOP\n", []
    seasim.run([define("1.py", stopper), "greedy"], 10, out="a", declarations=False)
    define("2.py", f"# Now to resume.\n{stopper}")
    seasim.resume("a", games=12, progress=lambda done, _: steps.append(done))
    assert steps[0] >= 5
    define("3.py", stopper.replace("STOP", "LAST_CHANCE"))
    assert "Mine was edited" in cli("resume", "a").refusal


def test_it_refuses_if_the_engine_plays_differently(cli, ctrl_c, monkeypatch):
    interrupt(seasim.run, PAIR, 10**6, out="a", progress=ctrl_c(200))
    new_game = jobs.new_game
    monkeypatch.setattr(jobs, "new_game", lambda r, n: new_game(replace(r, call_points=8), n))
    before = Path("a/manifest.json").read_bytes()
    assert "no longer plays as it did" in cli("resume", "a", "--games", "2e6").refusal
    assert Path("a/manifest.json").read_bytes() == before


def test_it_goes_on_if_only_the_source_of_a_built_in_has_changed(ctrl_c, monkeypatch):
    interrupt(seasim.run, PAIR, 4000, out="a", progress=ctrl_c(500))
    monkeypatch.setattr("strategies.catalog.source_hash", lambda *_: "optimised")
    steps = []
    assert seasim.resume("a", progress=lambda done, _: steps.append(done)).games == 4000
    assert steps[0] > 500


def test_it_refuses_if_a_strategy_file_has_changed(cli):
    Path("mine.py").write_text(f"{CALLER}        return Call.STOP\n")
    seasim.run(["mine.py", "greedy"], 10, out="a", debug=True)
    Path("mine.py").write_text(f"{CALLER}        return Call.LAST_CHANCE\n")
    assert "mine.py has changed" in cli("resume", "a").refusal


def test_debugging_runs_a_strategy_as_python_on_the_calling_thread(cli):
    where = "print(__import__('threading').current_thread().name)"
    Path("mine.py").write_text(f"{CALLER}        {where}\n        return Call.STOP\n")
    outcome = cli("run", "--games", 4, "--strategy", "mine.py", "greedy", "--debug", "--no-report")
    assert outcome.out.startswith("MainThread\n")


def test_it_refuses_an_edited_manifest(cli):
    seasim.run(PAIR, 10, seed=77, out="a")
    manifest = Path("a/manifest.json")
    manifest.write_text(manifest.read_text().replace('"seed": 77', '"seed": 78'))
    assert "edited or damaged" in cli("resume", "a").refusal


def test_a_damaged_journal_says_how_to_start_again(cli, figures):
    whole = seasim.run(PAIR, 100, out="a")
    Path("a/journal.sqlite").write_bytes(b"not a journal" * 100)
    assert "delete it" in cli("resume", "a").refusal
    Path("a/journal.sqlite").unlink()
    assert figures(seasim.resume("a")) == figures(whole)


@pytest.mark.parametrize("room", [2_000, 30_000, 300_000])
def test_a_full_disk_loses_nothing(small_chunks, figures, room):
    resource = pytest.importorskip("resource")
    seasim.run(PAIR, 2, seed=1, out="a", record="a.jsonl")
    whole = seasim.run(PAIR, 400, seed=1, record="whole.jsonl")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        with pytest.raises(Suspended, match=r"cannot write .*(seasim resume a|same command again)"):
            seasim.resume("a", games=400)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert figures(seasim.resume("a", games=400)) == figures(whole)
    assert Path("a.jsonl").read_bytes() == Path("whole.jsonl").read_bytes()


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_ctrl_c_prints_partial_results_and_the_command_to_go_on(cli):
    words = ["run", "--games", "1e11", "--strategy", *PAIR, "--json"]
    with subprocess.Popen(
        [sys.executable, "-m", "seasim", *words],
        env=ENVIRONMENT,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while process.poll() is None and not any(
            json.loads(manifest.read_text())["progress"]["deals"]
            for manifest in Path().glob("seasim-results/*/manifest.json")
        ):
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        out, err = process.communicate()
    partial = json.loads(out)
    assert (process.returncode, partial["partial"]) == (130, True)
    _, *command = shlex.split(err.partition("To go on: ")[2])
    more = partial["games"] + 2
    assert cli(*command, "--games", more, "--json", "--no-report").json["games"] == more


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_twenty_kills_lose_and_double_count_nothing(figures, monkeypatch):
    pytest.importorskip("pyarrow")
    monkeypatch.setattr(RowFiles, "block", 100)
    whole = seasim.run(PAIR, 1201, seed=3, record="whole.jsonl.gz", rows="whole")
    killer = [sys.executable, Path(__file__).with_name("kill_and_resume.py")]
    log = subprocess.run(killer, env=ENVIRONMENT, capture_output=True, text=True, check=True)
    starts = [int(line) for line in log.stdout.split()]
    assert len(starts) == 20 and len(set(starts)) > 8, "the attempts should build on each other"

    assert figures(seasim.resume("a")) == figures(whole)
    assert Path("a.jsonl.gz").read_bytes() == Path("whole.jsonl.gz").read_bytes()
    with gzip.open("a.jsonl.gz") as lines:
        assert [json.loads(line)["match"] for line in lines] == list(range(1, 1203))
    mine, theirs = (sorted(Path(name).glob("*/part-*")) for name in ("rows", "whole"))
    assert [part.read_bytes() for part in mine] == [part.read_bytes() for part in theirs] != []
