"""`seasim new-strategy`: a working file to start from."""

import keyword
import os
import re
from pathlib import Path

import click

from simulator.errors import SeasimError, command_line, printable, quoted
from strategies.catalog import BUILT_IN, resolve

_PYTHON = '''\
"""A strategy for seasim. It is compiled for speed; with --debug it runs as plain Python."""

from seasim.strategy import {imports}


class {name}({base}):
    """Plays like {word}, but loves shells and bets from 9 points."""

    # Set it by name after the file's, as in :bet_at=11, or sweep it.
    bet_at = parameter(9, "the card points from which it calls LAST CHANCE", 1, 30, step=1)

    # The decisions: take, keep, discard, lay, call, pile, search, victim, and with the expansions
    # peek, swap, give, rob, angelfish, event. Each returns one of view.options.
    # Those that you leave out are inherited.

    def keep(self, view):
        for card in view.options:
            if kind_of(card) == Kind.SHELL and view.count(Kind.SHELL) >= 2:
                return card
        return view.inherited()

    def call(self, view):
        if view.points >= self.bet_at:
            return Call.LAST_CHANCE
        return view.inherited()
'''


@click.command()
@click.argument("file", default="mine.py")
@click.option(
    "--base",
    metavar="STRATEGY",
    default="balanced",
    show_default=True,
    help="The strategy to start from.",
)
@click.option("--toml", is_flag=True, help="Only change parameters. A FILE in .toml does too.")
def command(file: str, base: str, toml: bool) -> None:
    """Write a starter strategy to FILE (mine.py), which must not exist yet.

    A .py file overrides decisions with code; a .toml file changes parameters.
    """
    path = _path(file, toml)
    text = _toml(path, base) if path.suffix.lower() == ".toml" else _python(path, base)
    try:
        with path.open("x", encoding="utf-8") as new:
            new.write(text)
    except FileExistsError:
        raise SeasimError(f"{path} already exists; give another name") from None
    except FileNotFoundError:
        raise SeasimError(f"there is no folder {path.parent}; make it first") from None
    trial = command_line(["seasim", "run", "--games", "100k", "--strategy", str(path), base])
    click.echo(printable(f"Wrote {path}. Edit it, then try:"))
    click.echo(printable(trial))


def _path(file: str, toml: bool) -> Path:
    path = Path(os.path.expanduser(file.strip()))
    if path.is_dir() or not path.stem.strip("."):
        raise SeasimError(f"{quoted(file)} is not a file's name; give one such as mine.py")
    if path.suffix.lower() not in ("", ".py", ".toml"):
        raise SeasimError(f"the name of a strategy file ends in .py or .toml, unlike {file}")
    if toml and path.suffix.lower() == ".py" and file != "mine.py":
        raise SeasimError(f"--toml needs a name that ends in .toml, unlike {file}")
    return path.with_suffix(".toml") if toml else path.with_suffix(path.suffix or ".py")


def _python(path: Path, base: str) -> str:
    from seasim import strategy

    contender = resolve(base)
    parent = contender.cls.__name__
    if contender.spec not in BUILT_IN or parent not in strategy.__all__:
        raise SeasimError(f"a Python starter cannot build on {base}; try balanced, or add --toml")
    name = re.sub(r"[^A-Za-z0-9]", "", path.stem.title())
    if not name.isidentifier() or keyword.iskeyword(name) or name in strategy.__all__:
        name = f"My{name}"
    imports = ", ".join([*sorted([parent, "Call", "Kind"]), "kind_of", "parameter"])
    return _PYTHON.format(imports=imports, name=name, base=parent, word=contender.name)


def _toml(path: Path, base: str) -> str:
    """Every parameter is listed at its present value, as a comment until the user wants it."""
    contender = resolve(base)
    text = contender.with_values(contender.settings).to_toml(path.parent, f"My {contender.label}")
    head, _, table = text.partition("[parameters]\n")
    chosen = dict(contender.defaults + contender.values)
    lines = ["# " * (line.split()[0] not in chosen) + line for line in table.splitlines()]
    return "\n".join([f"{head}[parameters]", "# Remove a line's first # to change it.", *lines, ""])
