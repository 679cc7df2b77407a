import functools
from typing import Any

import click

from seasim.cli import options
from seasim.cli.experiments import carry_out, execution_options
from simulator.rules import Rules


@click.command("run", cls=options.Command)
@click.option(
    "--strategy",
    "strategies",
    cls=options.Several,
    required=True,
    metavar="NAME...",
    help="One for each of 2 to 4 players. `seasim strategies` lists them.",
)
@options.games("100k")
@options.rules
@options.seed
@execution_options
def command(
    strategies: tuple[str, ...], games: str, rules: Rules, seed: int | None, **execution: Any
) -> None:
    """Play matches between strategies and report who wins, and how.

    \b
    Examples:
      seasim run --games 1e6 --strategy cautious aggressive
      seasim run --strategy cautious:call_at=9 balanced octopus --expansion salt
    """
    from seasim.experiments.run import run

    carry_out(functools.partial(run, strategies, games, rules=rules, seed=seed), **execution)
