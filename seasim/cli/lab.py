"""Options that the strategy lab's commands share."""

import functools
from typing import Any

import click

from seasim.cli import options

_strategy_options = options.stack(
    click.argument("named", nargs=-1, metavar="[STRATEGY]..."),
    click.option(
        "--strategy",
        "--strategies",
        "flagged",
        cls=options.Several,
        metavar="STRATEGY...",
        help="Another way to name them, as in `seasim run`.",
    ),
)


def strategies(callback: options.Callback) -> options.Callback:
    """Strategies, named with or without `--strategy`, reach the command as `strategies`."""

    @functools.wraps(callback)
    def with_strategies(named: tuple[str, ...], flagged: tuple[str, ...], **others: Any) -> Any:
        return callback(strategies=named + flagged, **others)

    return _strategy_options(with_strategies)


def one(strategies: tuple[str, ...]) -> str:
    """The strategy to sweep or tune."""
    if len(strategies) > 1:
        raise click.UsageError("name one strategy; its rivals go after --opponent")
    return strategies[0] if strategies else "balanced"


def opponents(default: str) -> Any:
    return click.option(
        "--opponent",
        "--opponents",
        "--against",
        "opponents",
        cls=options.Several,
        metavar="STRATEGY...",
        help=f"Whom to play. Each in turn fills the other seats. [default: {default}]",
    )


def parameters(meaning: str) -> Any:
    return click.option(
        "--parameter",
        "--parameters",
        "--param",
        "parameters",
        cls=options.Several,
        metavar="NAME[=RANGE]...",
        help=meaning,
    )
