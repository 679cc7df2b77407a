"""Options that the strategy lab's commands share."""

import functools
import re
from collections.abc import Callable
from typing import Any

import click

from seasim.cli import options
from seasim.cli.experiments import execution_options

_Decorator = Callable[[options.Callback], options.Callback]
common = options.stack(options.players, options.rules, options.seed, execution_options)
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


def subject(words: tuple[str, ...], parameters: tuple[str, ...]) -> tuple[str, tuple[str, ...]]:
    """The strategy to sweep or tune, and its parameters: `call_at=7:14` needs no flag."""
    unflagged = tuple(word for word in words if re.match(r"[\w -]+=", word))
    strategies = [word for word in words if word not in unflagged]
    if len(strategies) > 1:
        raise click.UsageError(
            "name one strategy; its rivals go after --opponent, and parameters after --parameter"
        )
    return (strategies[0] if strategies else "balanced"), unflagged + parameters


def opponents(default: str) -> _Decorator:
    return click.option(
        "--opponent",
        "--opponents",
        "--against",
        "opponents",
        cls=options.Several,
        metavar="STRATEGY...",
        help=f"Whom to play. Each in turn fills the other seats. [default: {default}]",
    )


def parameters(meaning: str) -> _Decorator:
    return click.option(
        "--parameter",
        "--parameters",
        "--param",
        "parameters",
        cls=options.Several,
        metavar="NAME[=RANGE]...",
        help=meaning,
    )


def check_games(default: str | None, shown: str) -> _Decorator:
    return click.option(
        "--check-games",
        default=default,
        metavar="N",
        help=f"Matches on fresh deals, for the start and for the best. [default: {shown}]",
    )
