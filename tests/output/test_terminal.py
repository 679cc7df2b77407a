"""What every command prints at 80 columns.

To accept a change, once you have read it:  python scripts/test tests/output --snapshot-update
"""

import io
import re
import sys

import pytest

from reports.advice.position import SCREEN_LINES, answer
from reports.advice.reasons import NO_CAUSE
from reports.document import Chart
from reports.kinds import document_for
from reports.results.advice import AdviceResult
from seasim.cli import advise, review
from seasim.cli.progress import progress_bar
from seasim.cli.terminal import show
from tests.output.examples import COMMANDS, stored

WITH_DETAILS = ["advise", "advise-keep", "advise-record", "review", "review-all"]
QUICK = {
    "help": "--help",
    "score": "score 3 octopus crab:yellow crab mermaid --played 2 boats",
    "strategies": "strategies",
    "strategies-one": "strategies greedy",
    "new-strategy": "new-strategy mine.py",
    "run-files": "run greedy random --games 2 --seed 1 --target 7 --no-declarations --no-report "
    "--record more.jsonl --out saved",
    "replay": "replay games.jsonl",
    "replay-one": "replay games.jsonl --game 1",
}


@pytest.fixture
def shown(capsys):
    def present(data, details=False):
        if data["kind"] == "advise":
            advise.present(AdviceResult.from_json(data), details)
        elif data["kind"].endswith("review"):
            review.present(review.document_of(data, False, details), details)
        else:
            show(document_for(data))
        return tidy(capsys.readouterr().out)

    return present


def tidy(out):
    assert max(map(len, out.splitlines())) <= 80
    assert not re.search(r"\bnan\b|None|interval\)", out)
    return out


@pytest.mark.parametrize("name", COMMANDS)
def test_result(name, shown, snapshot):
    assert shown(stored(name)) == snapshot


@pytest.mark.parametrize("name", WITH_DETAILS)
def test_details(name, shown, snapshot):
    assert shown(stored(name), details=True) == snapshot


@pytest.mark.parametrize("name", QUICK)
def test_command(name, cli, snapshot):
    if "games.jsonl" in QUICK[name]:
        cli(*QUICK["run-files"].replace("more", "games").split())
    outcome = cli(*QUICK[name].split())
    assert (outcome.code, tidy(outcome.out)) == (0, snapshot)


@pytest.mark.parametrize("name", COMMANDS)
def test_a_narrow_terminal_splits_no_word_or_figure(name, shown, monkeypatch):
    wide = shown(stored(name))
    monkeypatch.setenv("COLUMNS", "70")
    narrow = shown(stored(name)).partition("To repeat")[0]
    assert set(re.findall(r"[\w%]+", narrow)) <= set(re.findall(r"[\w%]+", wide))


@pytest.mark.parametrize("name", [name for name in COMMANDS if name.startswith("balance")])
def test_a_balance_report_fits_one_screen(name, shown):
    assert len(shown(stored(name)).splitlines()) <= SCREEN_LINES


def test_behind_by_is_the_difference_of_the_win_chances_shown(shown):
    data = stored("advise-four")
    for option, win in zip(data["options"].values(), (0.6636, 0.6424, 0.6), strict=False):
        option |= {"win_probability": win, "ci95": [win - 0.005, win + 0.005]}
        option |= {"loss": 0.6636 - win, "loss_ci95": [0.6586 - win, 0.6686 - win]}
    assert re.search(r"66\.4%.*\n.*64\.2% +2\.2 ", shown(data))


def test_the_longest_advice_fits_one_screen(shown):
    data = stored("advise-four") | {"rough": True}
    best = data["options"][data["best"]]
    label = "keep the light-orange penguin and discard the dark-blue swimmer on the right pile"
    data["options"] |= {str(number): best | {"label": label} for number in range(15)}
    data["flip"] = stored("advise-keep")["flip"]
    out = shown(data)
    assert len(out.splitlines()) <= SCREEN_LINES
    assert "worse options" in out


@pytest.mark.parametrize(
    ("names", "played_out", "said"),
    [
        (["master", "unknown"], False, "between 2 equally strong players"),
        (["greedy", "greedy"], True, "between 2 equally strong players"),
        (["master", "greedy"], True, "master against greedy, not equals"),
    ],
)
def test_advice_says_whether_its_chances_are_between_equals(names, played_out, said, shown):
    line_up = {"strategies": [{"name": name} for name in names], "played_out": played_out}
    assert said in " ".join(shown(stored("advise") | line_up).split())


def test_no_search_is_reported_that_was_not_made(shown):
    data = stored("advise-record") | {"flip": None}
    assert "Nothing that was tried" in shown(data | {"changes_tried": 3})
    assert "would change it" not in shown(data | {"changes_tried": 0})


def test_the_answer_has_the_digits_of_its_table(shown):
    data = stored("advise") | {"too_close": []}
    for option, chance in zip(data["options"].values(), (0.4449, 0.369, 0.36), strict=True):
        option |= {"win_probability": chance, "ci95": [chance - 0.025, chance + 0.025]}
    assert "44% of the time, against 37%" in answer(AdviceResult.from_json(data))
    assert " 44% " in shown(data | {"verdict": "Call."})


def test_a_close_choice_is_called_close_once(shown):
    data = stored("advise") | {"why": [NO_CAUSE]}
    assert NO_CAUSE in shown(data | {"too_close": []})
    assert NO_CAUSE not in shown(data | {"too_close": ["continue"]})


@pytest.mark.parametrize(("name", "drawn"), [("run", True), ("run-tiny", False)])
def test_a_run_draws_no_blank_map_of_calls(name, drawn):
    items = [item for section in document_for(stored(name)).sections for item in section.items]
    assert ("best_call" in [item.name for item in items if isinstance(item, Chart)]) == drawn


def test_a_progress_bar_ends_full_even_if_the_work_stops_early(capsys, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with progress_bar() as progress:
        progress(150, 1_000_000)
    assert re.findall(r"\d+%", capsys.readouterr().err)[-1] == "100%"


def test_a_terminal_without_unicode_loses_no_sign(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(written := io.BytesIO(), "ascii"))
    show(document_for(stored("run")))
    assert b"+-0.1" in written.getvalue()


def test_a_list_of_every_decision_gives_no_loss_for_the_best(capsys):
    review.present(review.document_of(stored("review"), True, False), False)
    best = re.findall(r"(?m)(\S+) +best$", capsys.readouterr().out)
    assert len(best) > 50 and set(best) == {"-"}
