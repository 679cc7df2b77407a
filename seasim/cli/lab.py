"""Options that the strategy lab's commands share."""

import re
from collections.abc import Callable

import click

from seasim.cli import options
from seasim.cli.experiments import execution_options

_Decorator = Callable[[options.Callback], options.Callback]
common = options.stack(options.players, options.rules, options.seed, execution_options)


def subject(words: tuple[str, ...], parameters: tuple[str, ...]) -> tuple[str, tuple[str, ...]]:
    """The strategy to sweep or tune, and its parameters: `call_at=7:14` needs no flag."""
    unflagged = tuple(word for word in words if re.match(r"(rules\.|points?\.)?[\w -]+=", word))
    strategies = [word for word in words if word not in unflagged]
    if len(strategies) > 1:
        raise click.UsageError(
            "name one strategy; its rivals go after --opponent, and parameters after --parameter"
        )
    return (strategies[0] if strategies else "balanced"), unflagged + parameters


def opponents(default: str) -> _Decorator:
    return options.several(
        "--opponent",
        "opponents",
        metavar="STRATEGY...",
        help=f"Whom to play. Each in turn fills the other seats. [default: {default}]",
    )


def parameters(meaning: str) -> _Decorator:
    return options.several("--parameter", "parameters", metavar="NAME[=RANGE]...", help=meaning)


def check_games(default: str | None, shown: str) -> _Decorator:
    return click.option(
        "--check-games",
        default=default,
        metavar="N",
        help=f"Matches on fresh deals, for the start and for the best. [default: {shown}]",
    )
