import ast
import re
import shlex
from pathlib import Path

import click
import pytest

import seasim
from scripts import reference
from seasim.cli import cli
from strategies.custom.bodies import VIEW_MEMBERS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
each_page = pytest.mark.parametrize(
    "page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix()
)


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_links_resolve(page):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page)):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


@each_page
def test_example_commands_parse(page):
    code = "".join(re.findall(r"(?s)```sh.*?```", page.read_text(encoding="utf-8")))
    parent = click.Context(cli, **cli.context_settings)  # click keeps a command's first -h setting
    for line in re.findall(r"(?m)^(?:python scripts/)?seasim (\w.*)", code):
        name, *words = shlex.split(line, comments=True)
        cli.get_command(parent, name).make_context(name, words, parent)


def test_the_code_names_only_pages_that_exist():
    folders = ("seasim", "simulator", "strategies", "reports", "scripts", "tests")
    files = [file for folder in folders for file in (ROOT / folder).rglob("*.py")]
    named = {n for file in files for n in re.findall(r"docs/[\w/-]+\.md", file.read_text("utf-8"))}
    assert named and [name for name in named if not (ROOT / name).exists()] == []


def test_the_reference_is_up_to_date():
    written = {page: page.read_text(encoding="utf-8") for page in reference.FOLDER.iterdir()}
    assert written == reference.pages(), "run scripts/reference.py"
    assert set(re.findall(r"\| `view\.(\w+)", "".join(written.values()))) == set(VIEW_MEMBERS)


def test_every_released_option_and_key_can_be_found():
    words = set(re.findall(r"[\w-]+", " ".join(page.read_text(encoding="utf-8") for page in PAGES)))
    pinned = ROOT / "tests" / "release" / "interface"
    flags = re.findall(r"--[\w-]+", (pinned / "flags.txt").read_text())
    keys = re.findall(r"(?m)^[^.]*\.(\w+)$", (pinned / "json-keys.txt").read_text())
    assert flags and keys and {*flags, *keys} - words == set()


def test_the_public_api_is_visible_to_type_checkers():
    (typed,) = (n for n in ast.parse(Path(seasim.__file__).read_text()).body if type(n) is ast.If)
    imported = {alias.name: line.module for line in typed.body for alias in line.names}
    assert sorted(seasim.__all__) == sorted(imported)
    assert {name: getattr(seasim, name).__module__ for name in imported} == imported
