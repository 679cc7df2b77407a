from typing import Any

import click

from seasim.cli import lab, options
from seasim.cli.experiments import carry_out


@click.command(cls=options.Command)
@options.strategies("The two to compare.")
@options.games("1e6", "Give up after this many matches")
@click.option(
    "--margin",
    default="1%",
    show_default=True,
    metavar="SHARE",
    help="Call them equal once the win rate is surely this close to 50%.",
)
@click.option(
    "--alpha",
    default="5%",
    show_default=True,
    metavar="CHANCE",
    help="The highest chance of a wrong verdict.",
)
@lab.common
def command(strategies: tuple[str, ...], **given: Any) -> None:
    """Play two strategies until one is surely stronger, or they are surely equal.

    With 3 or 4 players, each plays half the matches alone against a table of the other.

    \b
    seasim compare cautious aggressive
    seasim compare balanced balanced:call_at=9 --margin 0.5%
    """
    from seasim.experiments.compare import compare

    if len(strategies) != 2:
        raise click.UsageError(
            f"name two strategies, such as 'cautious aggressive', not {len(strategies)}; "
            "`seasim tournament` takes more"
        )
    carry_out(compare, *strategies, **given)
