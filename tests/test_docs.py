import ast
import re
import shlex
from pathlib import Path

import click
import pytest

import seasim
from seasim.cli import cli

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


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
    code = "".join(re.findall(r"(?s)```.*?```", page.read_text(encoding="utf-8")))
    parent = click.Context(cli, **cli.context_settings)  # click keeps a command's first -h setting
    for line in re.findall(r"(?m)^(?:python scripts/)?seasim (\w.*)", code):
        name, *words = shlex.split(line, comments=True)
        cli.get_command(parent, name).make_context(name, words, parent)


def test_the_public_api_is_documented_and_visible_to_type_checkers():
    table = prose(ROOT / "docs" / "python.md").partition("## Names")[2].partition("\n## ")[0]
    documented = re.findall(r"`(\w+)`", "".join(re.findall(r"(?m)^\|[^|]*", table)))
    (typed,) = (n for n in ast.parse(Path(seasim.__file__).read_text()).body if type(n) is ast.If)
    imported = {alias.name: line.module for line in typed.body for alias in line.names}
    assert sorted(documented) == sorted(seasim.__all__) == sorted(imported)
    assert {name: getattr(seasim, name).__module__ for name in imported} == imported
