import functools
from typing import Any

import click

from seasim.cli import lab, options
from seasim.cli.experiments import carry_out, execution_options
from simulator.rules import Rules


@click.command(cls=options.Command)
@lab.strategies
@options.games("10k", "Matches at each table")
@options.players
@options.rules
@options.seed
@execution_options
def command(
    strategies: tuple[str, ...],
    games: str,
    players: int,
    rules: Rules,
    seed: int | None,
    **execution: Any,
) -> None:
    """Play a round robin: a win matrix, Elo ratings and the equilibrium mix.

    By default it is between every preset and greedy. With 3 or 4 players, each strategy plays
    alone against a table of each other one; `seasim run` seats different ones together.

    \b
    seasim tournament
    seasim tournament cautious aggressive mine.py --players 3
    """
    from seasim.experiments.tournament import tournament

    start = functools.partial(
        tournament, strategies, players=players, games=games, rules=rules, seed=seed
    )
    carry_out(start, **execution)
