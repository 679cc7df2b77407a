from typing import Any

import click

from seasim.cli import options
from seasim.cli.experiments import carry_out, execution_options


@click.command("run", cls=options.Command)
@options.strategies("One for each of 2 to 4 players; `seasim strategies` lists them.")
@click.option(
    "--games",
    metavar="N",
    help="Matches to play: 5000, 250k, 1e6. It is rounded up so that each strategy starts "
    "equally often.  [default: 100k]",
)
@click.option(
    "--precision",
    metavar="0.1%",
    help="Play until every win rate is known this closely. --games is then a limit.",
)
@click.option("--record", metavar="FILE", help="Save every match's record: .jsonl or .jsonl.gz.")
@click.option("--rows", metavar="DIR", help="Save Parquet rows of matches, rounds and hands.")
@click.option("--decision-rows", is_flag=True, help="With --rows: also a row for each decision.")
@click.option("--no-declarations", is_flag=True, help="Skip measuring what each call is worth.")
@click.option(
    "--fresh-deals", is_flag=True, help="Give every match its own deal, as self-play needs."
)
@options.rules
@options.seed
@execution_options
def command(strategies: tuple[str, ...], no_declarations: bool, **given: Any) -> None:
    """Play matches between strategies and report who wins, and how.

    \b
    seasim run --games 1e6 --strategy cautious aggressive
    seasim run --strategy cautious:call_at=9 balanced octopus --expansion salt
    """
    from seasim.experiments.run import run

    if not strategies:
        raise click.UsageError("name 2 to 4 strategies, as in --strategy cautious aggressive")
    result = carry_out(run, strategies, declarations=not no_declarations, **given)
    for what, path in (("Records", given["record"]), ("Rows", given["rows"])):
        if path:
            options.say_saved(what, path, given["as_json"])
    if given["as_json"] and result.to_dict().get("precision_reached") is False:
        click.echo("--games ran out before the precision was reached.", err=True)
