"""The README's examples run, and its figures are the product's. --snapshot-update rewrites them."""

import re
import shlex
from pathlib import Path

from seasim.advice.judging.budget import DEFAULT_BUDGET

ROOT = Path(__file__).parents[2]
README = ROOT / "README.md"
CALLS = {"LAST CHANCE": "last-chance", "Play on": "continue", "STOP": "stop"}
BRIEFLY = {"run": "--games 200", "advise": "--samples 200", "compare": "--games 200 --no-report"}


def section(heading):
    return README.read_text(encoding="utf-8").partition(f"## {heading}")[2].partition("\n## ")[0]


def test_the_examples_run(cli, monkeypatch):
    monkeypatch.setattr("seasim.experiments.balance.QUICK_GOES", 1)
    page = README.read_text(encoding="utf-8")
    lines = re.findall(r"(?m)^(?:python scripts/)?seasim (?!is |serve)(.*)", page)
    assert len(lines) > 4
    for name, *words in (shlex.split(line, comments=True) for line in lines):
        outcome = cli(name, *words, *BRIEFLY.get(name, "").split())
        assert outcome.code == 0 and outcome.out, outcome.err
    assert [*Path("seasim-results").glob("*/report.pdf")]


def calls_table():
    """For each row: its text up to the figures, its command, its best call and its figures."""
    told = section("Should I call")
    command = re.search(r"`seasim (advise .*?)`", told)[1]
    rows = re.findall(r"(?m)^(\|.*\|(.*)\| \*\*(.*)\*\* \|)(.*)", told)
    assert len(rows) > 2
    return [
        (start, f"{command} {flags.strip(' `')} --players 2 --no-flip --json".split(), *rest)
        for start, flags, *rest in rows
    ]


def measure_the_table(cli):
    page = README.read_text(encoding="utf-8")
    for start, words, best, figures in calls_table():
        advice = cli(*words).json
        assert (advice["best"], advice["too_close"]) == (CALLS[best], []), start
        options = [advice["options"][call] for call in CALLS.values()]
        assert all(option["ci95"][1] - option["ci95"][0] <= 0.02 for option in options)
        chances = "".join(f" {option['win_probability']:.0%} |" for option in options)
        page = page.replace(start + figures, start + chances)
    README.write_text(page, encoding="utf-8", newline="\n")


def test_the_table_of_calls_is_what_advise_says(cli, request, snapshot):
    """Measuring it is slow. It holds while it, the budget and the first samples are as then."""
    if request.config.option.update_snapshots:
        measure_the_table(cli)
    lines = [repr(DEFAULT_BUDGET)]
    for _, words, best, figures in calls_table():
        options = cli(*words, "--samples", 200).json["options"]
        first = " ".join(f"{options[call]['win_probability']:.4f}" for call in CALLS.values())
        lines += [" ".join(words), f"  {best} |{figures} from samples that begin {first}"]
    assert "\n".join(lines) + "\n" == snapshot


def test_the_headline_figures_are_those_of_the_manual():
    manual = "".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/*.md"))
    figures = re.findall(r"\d+[.,]\d+%?(?: \([\d.]+ to [\d.]+\))?", section("How good is it?"))
    assert figures and [figure for figure in figures if figure not in manual] == []
