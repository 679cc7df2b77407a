"""`seasim strategies`: what can be named, and what can be set."""

import json
from collections.abc import Iterable
from typing import Any

import click

from reports.tables import Labels, Table
from seasim.cli import options
from seasim.cli.terminal import show_parts
from seasim.lookups import listing
from seasim.running.result import heading
from simulator.errors import listed
from strategies.catalog import resolve
from strategies.parameters import LIMIT


@click.command()
@click.argument("name", required=False)
@options.as_json
def command(name: str | None, as_json: bool) -> None:
    """List the strategies and their parameters, or those of one: a name, or a .py or .toml file.

    Set parameters after a colon wherever a strategy is named, as in cautious:call_at=9,draw=2.
    """
    rows = listing.describe_all() if name is None else [listing.describe(resolve(name))]
    if as_json:
        click.echo(json.dumps(heading("strategies") | {"strategies": rows}, indent=2))
        return
    parts = [_table("Strategies", ["Name", "How it plays"], map(_summary, rows))]
    headings = ["Name", "Default" if name is None else "Value", "Range", "Meaning"]
    for owners, parameters in _shared_parameters(rows).items():
        title, note = f"Parameters of {listed(owners)}", f"The defaults are those of {owners[0]}."
        parts.append(_table(title, headings, map(_details, parameters), note * (len(owners) > 1)))
    show_parts(
        *parts, "Set parameters as in cautious:call_at=9,draw=2. Or try seasim new-strategy."
    )


def _shared_parameters(rows: list[dict[str, Any]]) -> dict[tuple[str, ...], list[dict[str, Any]]]:
    """Each parameter once, as its first strategy has it, under all the strategies that have it."""
    found: dict[tuple[str, str], tuple[dict[str, Any], list[str]]] = {}
    for row in rows:
        for parameter in row["parameters"]:
            key = parameter["name"], parameter["meaning"]
            found.setdefault(key, (parameter, []))[1].append(row["name"])
    groups: dict[tuple[str, ...], list[dict[str, Any]]] = {}
    for parameter, owners in found.values():
        groups.setdefault(tuple(owners), []).append(parameter)
    return groups


def _summary(row: dict[str, Any]) -> list[str]:
    changes = ", ".join(f"{name}={_spelt(value)}" for name, value in row["changes"].items())
    return [row["name"], row["description"] + f" ({changes})" * bool(changes)]


def _details(parameter: dict[str, Any]) -> list[str]:
    if isinstance(parameter["default"], str) and not parameter["choices"]:
        span = "letters"
    elif parameter["low"] is None:
        span = " or ".join(parameter["choices"] or ("true", "false"))
    elif (parameter["low"], parameter["high"]) == (-LIMIT, LIMIT):
        span = "any"
    else:
        span = f"{_spelt(parameter['low'])} to {_spelt(parameter['high'])}"
    return [parameter["name"], _spelt(parameter["value"]), span, parameter["meaning"]]


def _spelt(value: object) -> str:
    return f"{value:.6g}" if isinstance(value, float) else str(value).lower()


def _table(title: str, headings: list[str], rows: Iterable[list[str]], note: str = "") -> Table:
    named = [dict(zip(headings, row, strict=True)) for row in rows]
    return Table("", title, named, [Labels(heading, heading) for heading in headings], note=note)
