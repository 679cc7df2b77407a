from typing import Any

import click

from seasim.cli import lab, options
from seasim.cli.experiments import carry_out


@click.command(cls=options.Command)
@options.strategies("The one to vary, by default balanced.")
@lab.parameters("One or two: call_at=7:14, shell=0:2:0.5, draw=1,1.5,2, or just a name.")
@lab.opponents("the strategy as it is")
@options.games("10k", "Matches for each point")
@lab.check_games(None, "4 x --games")
@lab.common
def command(strategies: tuple[str, ...], parameters: tuple[str, ...], **given: Any) -> None:
    """Vary one or two parameters of a strategy, a house rule or a card's points.

    \b
    seasim sweep --parameter call_at=7:14
    seasim sweep balanced --parameter octopus=0:2:0.5 shell=0:2:0.5 --opponent greedy
    seasim sweep aggressive --parameter call_points=5:9 --opponent cautious
    seasim sweep octopus --parameter points.octopus=0/2/4/6/8,0/3/6/9/12 --opponent balanced
    """
    from seasim.experiments.sweep import sweep

    strategy, parameters = lab.subject(strategies, parameters)
    carry_out(sweep, strategy, parameters, **given)
