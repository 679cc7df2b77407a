"""Write docs/reference/ from the commands' help, the result types, and docstrings.

A key of the JSON is explained by the comment at the end of its field's line.
"""

import inspect
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, get_args, get_origin

import click

import seasim
from reports.kinds import result_types
from reports.results.common import Findings
from reports.results.estimate import Estimate
from reports.results.schema import INLINE, Schema, unwrapped
from seasim import strategy
from seasim.cli import COMMANDS, cli
from simulator.moves import Ending
from strategies.catalog import LISTED, resolve
from strategies.policies import DECISION_NAMES

FOLDER = Path(__file__).resolve().parents[1] / "docs" / "reference"
SHARED_BY = 5  # commands, for an option to be explained only once
TYPE_NAMES = {int: "integer", float: "number", str: "text", bool: "flag", dict: "object"}
Blocks = Iterator[str]


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [heads, ["---"] * len(heads), *rows]
    return "\n".join(
        "| " + " | ".join(" ".join(cell.split()).replace("|", r"\|") for cell in line) + " |"
        for line in lines
    )


def anchor(heading: str) -> str:
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _is_option(parameter: click.Parameter) -> bool:
    return isinstance(parameter, click.Option) and not parameter.hidden


def commands() -> Blocks:
    yield "# Commands and options"
    yield table(
        ["Command", "Does"], ((f"[`{name}`](#{name})", does) for name, does in COMMANDS.items())
    )
    group = click.Context(cli, **cli.context_settings)
    contexts = [click.Context(cli.get_command(group, name), group, name) for name in COMMANDS]
    options = {
        context: [p.get_help_record(context) for p in context.command.params if _is_option(p)]
        for context in contexts
    }
    uses = Counter(row for rows in options.values() for row in rows)
    shared = [row for row in uses if uses[row] >= SHARED_BY]
    yield "## Shared options"
    yield "Every command takes `--help`, and `seasim --version` prints the version."
    yield table(["Option", "Meaning"], ((f"`{flag}`", meaning) for flag, meaning in shared))
    for context, rows in options.items():
        command, name = context.command, context.info_name
        yield f"## {name}"
        yield f"`seasim {name} {' '.join(command.collect_usage_pieces(context))}`"
        for part in inspect.cleandoc(command.help).split("\n\n"):
            yield f"```sh{part[1:]}\n```" if part.startswith("\b") else part
        if own := [(f"`{row[0]}`", row[1]) for row in rows if row not in shared]:
            yield table(["Option", "Meaning"], own)
        if others := [f"`{row[0].split()[0]}`" for row in rows if row in shared]:
            yield f"[Shared options](#shared-options): {', '.join(others)}."


def summary(owner: type) -> str:
    """A class's own docstring. A dataclass without one is given its signature."""
    text = inspect.cleandoc(vars(owner).get("__doc__") or "")
    return "" if text.startswith(f"{owner.__name__}(") else text


def declared(owner: type) -> Iterator[tuple[str, Any, str | None, str]]:
    """Each field's name, type, mark and comment, but for those that every result has."""
    for base in reversed(owner.__mro__):
        if base is owner or (issubclass(base, Schema) and base not in (Schema, Findings)):
            comments = dict(re.findall(r"(?m)^    (\w+): .*?  # (.*)", inspect.getsource(base)))
            for name, hint in inspect.get_annotations(base).items():
                yield name, *unwrapped(hint), comments.get(name, "")


def has_keys(kind: Any) -> bool:
    return hasattr(kind, "from_json")


class JsonPage:
    """A kind of object is described where it first occurs, and linked to from then on."""

    def __init__(self) -> None:
        self.headings: dict[type, str] = {}
        self.waiting: list[type] = []

    def describe(self, owner: type, heading: str) -> Blocks:
        yield f"## {heading}"
        self.headings[owner] = heading
        yield from self.section(owner)
        while self.waiting:
            part = self.waiting.pop(0)
            yield f"### {self.headings[part]}"
            yield from self.section(part)

    def section(self, owner: type) -> Blocks:
        if summary(owner) and owner is not Findings:
            yield summary(owner)
        rows = {row[0]: row for row in self.rows(owner, self.headings[owner])}  # the last counts
        yield table(["Key", "Type", "Meaning"], rows.values())

    def rows(self, owner: type, path: str) -> Iterator[tuple[str, str, str]]:
        for name, kind, mark, meaning in declared(owner):
            if mark == INLINE and has_keys(kind):
                yield from self.rows(kind, path)
            elif mark == INLINE:
                yield "other keys", "", meaning
            elif kind is Estimate:
                yield f"`{name}`, `{mark or f'{name}_ci95'}`", "estimate", meaning
            else:
                yield f"`{name}`", self.type_name(kind, f"{path}: {name}"), meaning

    def type_name(self, kind: Any, path: str) -> str:
        kind, _ = unwrapped(kind)
        if has_keys(kind):
            if kind not in self.headings:
                self.headings[kind] = path
                self.waiting.append(kind)
            return f"[object](#{anchor(self.headings[kind])})"
        if get_origin(kind) is list:
            return f"list of {self.type_name(get_args(kind)[0], path)}"
        if get_origin(kind) is dict and has_keys(get_args(kind)[1]):
            return f"{self.type_name(get_args(kind)[1], path)} by key"
        return TYPE_NAMES.get(get_origin(kind) or kind, "any")


def json() -> Blocks:
    yield "# JSON results"
    yield "This is what `--json` prints, and what `result.json` and a `seasim.Result` hold."
    yield (
        "- A result begins with `format`, which is 1, its `kind`, and a `verdict` in words.\n"
        "- An *estimate* `x` has its 95% interval in `x_ci95`, or for a main one, `ci95`.\n"
        "- Rates and chances are fractions, and `games` counts matches.\n"
        "- What is unknown is `null`. A key that does not apply may be left out.\n"
        "- Matches, rounds and moves are numbered from 1, and seats from 0."
    )
    yield "[The Python page](../python.md#other-json) has the commands that are not listed here."
    page, kinds = JsonPage(), result_types()
    yield " · ".join(f"[{kind}](#{anchor(kind)})" for kind in kinds)
    for kind, owner in ({"Every result": Findings} | kinds).items():
        yield from page.describe(owner, kind)


def signature(function: Any, skip: int = 0) -> str:
    """Without types, and without the first `skip` parameters."""
    parameters = list(inspect.signature(function).parameters.values())[skip:]
    return str(inspect.Signature([p.replace(annotation=p.empty) for p in parameters]))


def docstring(thing: Any) -> Blocks:
    """Its indented sections become tables or paragraphs."""
    for part in inspect.getdoc(thing).split("\n\n"):
        head, _, body = part.partition("\n")
        if head in ("Args:", "Attributes:"):
            rows = re.findall(r"(?m)^    (\w[\w, ]*): (.*(?:\n {8}.*)*)", body)
            named = ((re.sub(r"\w+", r"`\g<0>`", names), meaning) for names, meaning in rows)
            yield table(["Argument" if head == "Args:" else "Attribute", "Meaning"], named)
        else:
            yield " ".join(part.split())


def members(owner: type, prefix: str, names: Iterable[str]) -> str:
    """Those that have a docstring."""
    rows = []
    for name in names:
        member = inspect.getattr_static(owner, name)
        if isinstance(member, classmethod):
            shown = f"{owner.__name__}.{name}{signature(member.__func__, 1)}"
        elif inspect.isfunction(member):
            shown = f"{prefix}{name}{signature(member, 1)}"
        elif isinstance(member, property):
            shown = prefix + name
        else:
            continue
        if member.__doc__ and not name.startswith("_"):
            text = re.sub(r"(?m)^    ([\w, ]+):", r"`\1`:", inspect.cleandoc(member.__doc__))
            rows.append((f"`{shown}`", text.replace("Args:", "")))
    return table(["Name", "Meaning"], rows)


def python() -> Blocks:
    yield "# The `seasim` package"
    yield "[The Python page](../python.md) has the conventions and the shared keywords."
    names = sorted(seasim.__all__, key=lambda name: (name[0].isupper(), name))
    yield " · ".join(f"[`{name}`](#{anchor(_heading(name))})" for name in names)
    for name in names:
        thing = getattr(seasim, name)
        yield f"## {_heading(name)}"
        if not inspect.isclass(thing) or thing in (seasim.Game, seasim.Rules):
            yield f"`seasim.{name}{signature(thing)}`"
        yield from docstring(thing)
        if thing in (seasim.Game, seasim.Result, seasim.Score):
            yield members(thing, f"{name.lower()}.", vars(thing))


def _heading(name: str) -> str:
    return f"class {name}" if name[0].isupper() else name


def strategies() -> Blocks:
    yield "# Strategies and the view"
    yield "[Writing strategies](../strategies.md) explains how these fit together."
    yield "## Built-in strategies"
    yield "`seasim strategies NAME` lists the parameters. Classes are in `seasim.strategy`."
    classes = {getattr(strategy, name): f"`{name}`" for name in strategy.__all__}
    told = seasim.strategies().set_index("name").description
    rows = ((f"`{n}`", classes.get(resolve(n).cls, ""), told[n]) for n in LISTED)
    yield table(["Name", "Class", "How it plays"], rows)
    yield "## Decisions"
    yield "Each is a method `(self, view)` that returns one of `view.options`."
    rows = ((f"`{name}`", getattr(strategy.Strategy, name).__doc__) for name in DECISION_NAMES)
    yield table(["Decision", "Answer"], rows)
    yield "## The view"
    _, *groups = re.split(r"(?m)^    # (.*)\n\n", inspect.getsource(strategy.View))
    for heading, source in zip(groups[::2], groups[1::2], strict=True):
        yield f"### {heading}"
        yield members(strategy.View, "view.", re.findall(r"def (\w+)", source))
    yield "## Names"
    codes = (
        getattr(strategy, name) for name in ("Call", "Place", "Play", "Kind", "Colour", "Event")
    )
    rows = ((f"`{code.__name__}`", " ".join(f"`{one.name}`" for one in code)) for code in codes)
    yield table(["Names", "Members"], rows)
    yield "## Verbs"
    yield "What a move was, in `observe` and `game.observations`."
    yield f"An `Ending` is {', '.join(f'{int(one)} for {one.label}' for one in Ending)}."
    verbs = re.findall(r"(?m)^    ([A-Z_]+) = \d+(?:  # (.*))?", inspect.getsource(strategy.Verb))
    yield table(["`Verb`", "The move's cards and values"], ((f"`{v}`", say) for v, say in verbs))


def pages() -> dict[Path, str]:
    note = "<!-- Written by scripts/reference.py. Change the code, and run that. -->"
    return {
        FOLDER / f"{page.__name__}.md": "\n\n".join([note, *page()]) + "\n"
        for page in (commands, json, python, strategies)
    }


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8", newline="\n")
