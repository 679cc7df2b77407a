from typing import Any

import click

from seasim.cli import lab, options
from seasim.cli.experiments import carry_out


@click.command(cls=options.Command)
@options.strategies("Two or more, by default every preset and greedy.")
@options.games("10k", "Matches at each table")
@lab.common
def command(strategies: tuple[str, ...], **given: Any) -> None:
    """Play a round robin: a win matrix, Elo ratings and the equilibrium mix.

    With 3 or 4 players, each strategy plays alone against a table of each other one;
    `seasim run` seats different ones together.

    \b
    seasim tournament
    seasim tournament cautious aggressive mine.py --players 3
    """
    from seasim.experiments.tournament import tournament

    carry_out(tournament, strategies, **given)
