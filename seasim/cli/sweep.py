import functools
from typing import Any

import click

from seasim.cli import lab, options
from seasim.cli.experiments import carry_out, execution_options
from simulator.rules import Rules


@click.command(cls=options.Command)
@lab.strategies
@lab.parameters("One or two: call_at=7:14, shell=0:2:0.5, draw=1,1.5,2, or just a name.")
@lab.opponents("the strategy as it is")
@options.games("10k", "Matches for each point")
@lab.check_games(None, "4 x --games")
@options.players
@options.rules
@options.seed
@execution_options
def command(
    strategies: tuple[str, ...],
    parameters: tuple[str, ...],
    opponents: tuple[str, ...],
    games: str,
    check_games: str | None,
    players: int,
    rules: Rules,
    seed: int | None,
    **execution: Any,
) -> None:
    """Vary one or two parameters of STRATEGY (by default balanced), on the same deals.

    \b
    seasim sweep --parameter call_at=7:14
    seasim sweep balanced --parameter octopus=0:2:0.5 shell=0:2:0.5 --opponent greedy
    """
    from seasim.experiments.sweep import sweep

    strategy, parameters = lab.subject(strategies, parameters)
    start = functools.partial(
        sweep,
        strategy,
        parameters,
        opponents=opponents,
        players=players,
        games=games,
        check_games=check_games,
        rules=rules,
        seed=seed,
    )
    carry_out(start, **execution)
