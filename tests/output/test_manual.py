"""The manual's examples run, and show what they print. --snapshot-update rewrites that.

A block after "as `NAME`:" is saved under that name. `console` and `pycon` blocks are run in order.
Output that ends in a line of "..." is cut after as many paragraphs as the page shows.
"""

import doctest
import re
import shlex
import sys
from pathlib import Path

import pytest

import seasim

DOCS = Path(__file__).parents[2] / "docs"
BLOCK = re.compile(r"(?s)(?:as\s`([\w.]+)`:\n\n)?```(\w+)\n(.*?)```")
PAGES = [
    page for page in DOCS.glob("*.md") if re.search("```(console|pycon)", page.read_text("utf-8"))
]


def console(block, cli):
    typed = re.match(r"(?:.*\\\n)*.*\n", block)[0]
    outcome = cli(*shlex.split(typed.replace("\\\n", "").removeprefix("$ seasim")))
    assert outcome.code == 0, outcome.err
    if block.endswith("\n...\n"):
        shown = outcome.out.split("\n\n")[: block.count("\n\n") + 1]
        return typed + "\n\n".join(shown) + "\n...\n"
    return typed + outcome.out


def pycon(block, names, capsys):
    shown = ""
    for example in doctest.DocTestParser().get_examples(block):
        exec(compile(example.source, "<manual>", "single"), names)
        shown += ">>> " + example.source.rstrip().replace("\n", "\n... ") + "\n"
        shown += capsys.readouterr().out
    return shown


def save_files(text):
    for name, _, block in BLOCK.findall(text):
        if name:
            Path(name).write_text(block, encoding="utf-8")


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.name)
def test_examples_show_what_they_print(page, cli, capsys, monkeypatch, request):
    text, names = page.read_text(encoding="utf-8"), {}
    save_files(text)
    monkeypatch.syspath_prepend(Path.cwd())
    monkeypatch.setattr(sys, "displayhook", sys.__displayhook__)

    def rerun(match):
        _, language, block = match.groups()
        if language not in ("console", "pycon"):
            return match[0]
        shown = console(block, cli) if language == "console" else pycon(block, names, capsys)
        return f"```{language}\n{re.sub(r'(?m) +$', '', shown)}```"

    printed = BLOCK.sub(rerun, text)
    if request.config.option.update_snapshots:
        page.write_text(printed, encoding="utf-8", newline="\n")
    else:
        assert text == printed


def test_the_strategies_of_the_manual_play(cli):
    save_files((DOCS / "strategies.md").read_text(encoding="utf-8"))
    words = ["searcher.py:guesses=2", "counter.py", "--games", 2, "--threads", 1, "--json"]
    assert cli("run", *words).json["games"] == 2


def test_the_examples_of_formats_are_read(cli):
    text = (DOCS / "formats.md").read_text(encoding="utf-8")
    save_files(text)
    assert cli("advise", "position.toml", "--samples", 32, "--json").json["players"] == 3
    assert seasim.strategies("waiting.toml").set_index("name").value["call_at"] == 9
    Path("record.json").write_text(re.search(r"(?s)```json\n(.*?)```", text)[1])
    assert cli("replay", "record.json", "--json").json["moves"] == 4
