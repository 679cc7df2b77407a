"""Options that several commands share, so that they are spelt and explained alike."""

import functools
from collections.abc import Callable
from typing import Any

import click

from simulator.rules import Rules

Callback = Callable[..., Any]


class Several(click.Option):
    """An option that takes several values after one flag, or the flag repeated."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        kwargs["multiple"] = True
        super().__init__(*args, **kwargs)


class Command(click.Command):
    """Use as `cls` for a command with `Several` options."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        flags = {
            flag for option in self.params if isinstance(option, Several) for flag in option.opts
        }
        spread: list[str] = []
        current = None
        for word in args:
            if word.startswith("-") and not word[1:2].isdigit():
                flag = word.partition("=")[0]
                current = flag if flag in flags else None
            elif current and spread[-1] != current:
                spread.append(current)
            spread.append(word)
        return super().parse_args(ctx, spread)


def stack(*decorators: Callable[[Callback], Callback]) -> Callable[[Callback], Callback]:
    """Several option decorators as one."""
    return lambda callback: functools.reduce(lambda f, d: d(f), reversed(decorators), callback)


seed = click.option(
    "--seed", type=int, help="Makes the result repeatable. [default: chosen and shown]"
)
threads = click.option("--threads", type=int, help="Threads to simulate on. [default: all cores]")
as_json = click.option("--json", "as_json", is_flag=True, help="Print only one JSON object.")
players = click.option("--players", type=int, default=2, show_default=True, help="2, 3 or 4.")


def games(default: str, meaning: str = "Matches to play") -> Callable[[Callback], Callback]:
    return click.option(
        "--games",
        default=default,
        show_default=True,
        metavar="N",
        help=f"{meaning}: 5000, 250k, 1e6.",
    )


_rule_options = stack(
    click.option(
        "--expansion",
        "expansions",
        multiple=True,
        metavar="salt|pepper",
        help="Repeat it for both.",
    ),
    click.option(
        "--rules",
        "edition",
        default=Rules.edition,
        show_default=True,
        metavar="rulebook|bga",
        help="With bga, a bet survives the deck running out.",
    ),
    click.option("--target", type=int, help="House rule: the total that ends the match."),
    click.option(
        "--call-points",
        type=int,
        default=Rules.call_points,
        help="House rule: the card points needed to call.",
    ),
    click.option(
        "--white-colour/--no-white-colour",
        "white_is_colour",
        default=True,
        help="House rule: whether white counts as a colour.",
    ),
    click.option(
        "--tie-break",
        default=Rules.tie_break,
        metavar="last-round|last-player",
        help="House rule: last-player is the 2022 edition's.",
    ),
)


def rules(callback: Callback) -> Callback:
    """The rule options, which reach the command as one `rules` argument."""

    @functools.wraps(callback)
    def with_rules(**options: Any) -> Any:
        chosen = {name: options.pop(name) for name in Rules.__dataclass_fields__}
        chosen["expansions"] = [name for word in chosen["expansions"] for name in word.split(",")]
        return callback(rules=Rules(**chosen), **options)

    return _rule_options(with_rules)
