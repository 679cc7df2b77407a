from typing import Any

import click

from seasim.cli import options
from seasim.cli.experiments import carry_out, execution_options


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
@options.rules_without_variants
@options.seed
@execution_options
def command(**given: Any) -> None:
    """Measure a strategy guide: a cheat sheet, card values, sets and common advice.

    \b
    seasim guide --quick
    seasim guide --players 4 --expansion salt
    """
    from reports.guide import SHEET_PDF, SHEET_TOML
    from seasim.experiments.guide import guide

    result = carry_out(guide, **given)
    if result.folder and not given["no_report"] and result.folder.is_dir():
        for use, name in (("print", SHEET_PDF), ("play", SHEET_TOML)):
            options.say_saved(f"Cheat sheet to {use}", result.folder / name, given["as_json"])
