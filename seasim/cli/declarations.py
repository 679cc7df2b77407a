from typing import Any

import click

from seasim.cli import options
from seasim.cli.experiments import carry_out, execution_options


@click.command("declarations", cls=options.Command)
@options.strategies("One for every seat, by default expert, or one for each player.")
@options.several(
    "--players",
    type=options.WHOLE,
    metavar="N...",
    help="The player counts to study. [default: 2 3 4]",
)
@options.games("20k", "Matches to take positions from, for each player count")
@click.option("--play-out", is_flag=True, help="Play every call to the end of the match.")
@options.rules
@options.seed
@execution_options
def command(strategies: tuple[str, ...], **given: Any) -> None:
    """Study what STOP, LAST CHANCE and playing on are worth.

    Wherever a player may call, all three are tried from the same state, with the same luck.
    The results are sorted by card points, colour bonus, the opponents' card count,
    deck size, match score and player count.

    \b
    seasim declarations
    seasim declarations --strategy cautious aggressive --games 100k
    """
    from seasim.experiments.declarations import declarations

    carry_out(declarations, strategies or "expert", **given)
