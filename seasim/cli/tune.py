from typing import Any

import click

from seasim.cli import lab, options
from seasim.cli.experiments import carry_out


@click.command(cls=options.Command)
@options.strategies("The one to start from, by default balanced.")
@lab.opponents("self-play")
@click.option("--self-play", is_flag=True, help="Play the search's own best guess so far.")
@lab.parameters("What to tune: draw, or call_at=7:14. [default: all that have a step]")
@options.games("4000", "Matches for each candidate")
@options.number("--generations", default=40, show_default=True, help="Rounds of search.")
@options.number("--population", default=20, show_default=True, help="Candidates in each.")
@lab.check_games("100k", "100k")
@click.option(
    "--save", metavar="FILE.toml", help="Where to save the result. [default: STRATEGY-tuned.toml]"
)
@lab.common
def command(
    strategies: tuple[str, ...],
    parameters: tuple[str, ...],
    self_play: bool,
    save: str | None,
    **given: Any,
) -> None:
    """Search for the best parameters of a strategy, with CMA-ES.

    \b
    seasim tune balanced --opponent greedy aggressive
    seasim tune cautious --parameter bet_lead stop_lead call_at=7:12
    """
    from seasim.experiments.tune import tune

    if self_play and given["opponents"]:
        raise click.UsageError("choose --self-play or --opponent, not both")
    if save is None and (given["out"] or "").lower().endswith(".toml"):
        save, given["out"] = given["out"], None  # nobody means a folder by that
    strategy, parameters = lab.subject(strategies, parameters)
    carry_out(tune, strategy, parameters=parameters, save=save or True, **given)
