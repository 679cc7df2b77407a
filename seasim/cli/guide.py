import functools
from typing import Any

import click

from seasim.cli import options
from seasim.cli.experiments import carry_out, execution_options
from simulator.rules import Rules


@click.command(cls=options.Command)
@click.option("--quick", is_flag=True, help="Seconds instead of minutes, with wider intervals.")
@click.option("--games", metavar="N", help="Matches for each test, instead of a standard size.")
@click.option(
    "--strategy",
    default="master",
    metavar="NAME",
    help="Whose play is studied: master (the default), or the faster and weaker expert.",
)
@options.players
@options.rules
@options.seed
@execution_options
def command(
    quick: bool,
    games: str | None,
    strategy: str,
    players: int,
    rules: Rules,
    seed: int | None,
    **execution: Any,
) -> None:
    """Measure a strategy guide: a cheat sheet, card values, sets and common advice.

    \b
    seasim guide --quick
    seasim guide --players 4 --expansion salt
    """
    from reports.guide import SHEET_PDF, SHEET_TOML
    from seasim.experiments.guide import guide

    start = functools.partial(
        guide, players, quick=quick, games=games, strategy=strategy, rules=rules, seed=seed
    )
    result = carry_out(start, **execution)
    if result.folder and not execution["no_report"] and result.folder.is_dir():
        for use, name in (("print", SHEET_PDF), ("play", SHEET_TOML)):
            options.say_saved(f"Cheat sheet to {use}", result.folder / name, execution["as_json"])
