"""Options that several commands share, so that they are spelt and explained alike."""

import functools
from collections.abc import Callable, Collection
from typing import Any

import click

from simulator.errors import SeasimError, as_whole, printable
from simulator.rules import EXPANSIONS, Rules, expansion_names

Callback = Callable[..., Any]


class _Whole(click.types.IntParamType):
    """It may be written as 42.0, as a spreadsheet does."""

    def convert(self, value: Any, *place: Any, **named: Any) -> Any:
        number = as_whole(value)
        return super().convert(value if number is None else number, *place, **named)


class Several(click.Option):
    """An option that takes several values after one flag, or the flag repeated.

    With `among`, its values end at the first word that is not one of those, so that the command's
    arguments may follow it.
    """

    def __init__(self, *args: Any, among: Collection[str] = (), **kwargs: Any) -> None:
        kwargs["multiple"] = True
        super().__init__(*args, **kwargs)
        self.among = among

    def goes_on_with(self, word: str) -> bool:
        return not self.among or all(name in self.among for name in expansion_names(word))


class Command(click.Command):
    """Use as `cls` for a command with `Several` options, which the rule options include."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        several = {flag: o for o in self.params if isinstance(o, Several) for flag in o.opts}
        spread: list[str] = []
        flag = ""
        for word in args:
            if word.startswith("-") and not word[1:2].isdigit():
                flag = word.partition("=")[0]
            elif flag in several and spread[-1] != flag:
                if several[flag].goes_on_with(word):
                    spread.append(flag)
                else:
                    flag = ""
            spread.append(word)
        return super().parse_args(ctx, spread)


def stack(*decorators: Callable[[Callback], Callback]) -> Callable[[Callback], Callback]:
    """Several option decorators as one."""
    return lambda callback: functools.reduce(lambda f, d: d(f), reversed(decorators), callback)


WHOLE = _Whole()
number = functools.partial(click.option, type=WHOLE, metavar="N")
several = functools.partial(click.option, cls=Several)

seed = number("--seed", help="Makes the result repeatable. [default: chosen and shown]")
fixed_seed = number("--seed", help="Another seed gives other samples. [default: 1]")
threads = number("--threads", help="Threads to simulate on. [default: all cores]")
as_json = click.option("--json", "as_json", is_flag=True, help="Print only one JSON object.")
players = number("--players", default=2, show_default=True, help="2, 3 or 4.")


def strategies(meaning: str) -> Callable[[Callback], Callback]:
    """Strategies, named with or without `--strategy`, reach the command as `strategies`."""
    text = f"{meaning} The flag may be left out."

    def decorate(callback: Callback) -> Callback:
        @click.argument("named", nargs=-1, metavar="[STRATEGY]...")
        @several("--strategy", "flagged", metavar="STRATEGY...", help=text)
        @functools.wraps(callback)
        def with_strategies(named: tuple[str, ...], flagged: tuple[str, ...], **rest: Any) -> Any:
            return callback(strategies=named + flagged, **rest)

        return with_strategies

    return decorate


def games(default: str, meaning: str = "Matches to play") -> Callable[[Callback], Callback]:
    return click.option(
        "--games",
        default=default,
        show_default=True,
        metavar="N",
        help=f"{meaning}: 5000, 250k, 1e6.",
    )


_rule_options = stack(
    several(
        "--expansion",
        "expansions",
        among=EXPANSIONS,
        metavar="salt|pepper...",
        help="Extra Salt, Extra Pepper or both.",
    ),
    click.option(
        "--rules",
        "edition",
        default=Rules.edition,
        show_default=True,
        metavar="rulebook|bga",
        help="With bga, a bet survives the deck running out.",
    ),
    number("--target", help="House rule: the total that ends the match."),
    number(
        "--call-points",
        default=Rules.call_points,
        help=f"House rule: the card points needed to call. [default: {Rules.call_points}]",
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


def rules(callback: Callback, variants: bool = True) -> Callback:
    """The rule options, which reach the command as one `rules` argument."""
    variant = click.option(
        "--variant",
        multiple=True,
        metavar="FILE",
        hidden=not variants,  # given anyway, it is refused with the command's reason
        help="Other points or cards: a TOML file, or each of its lines, as points.captain=2.",
    )

    @functools.wraps(callback)
    def with_rules(**options: Any) -> Any:
        chosen = {name: options.pop(name) for name in vars(Rules())}
        lines = chosen.pop("variant")
        if len(lines) > 1 and not all("=" in line for line in lines):
            raise SeasimError("give --variant one file, with all the changes in it")
        return callback(
            rules=Rules(**chosen, variant="\n".join(lines) if lines else None), **options
        )

    return _rule_options(variant(with_rules))


rules_without_variants = functools.partial(rules, variants=False)


def say_saved(what: str, path: object, as_json: bool = False) -> None:
    """Name a file that was written. Beside JSON, that goes to standard error."""
    click.echo(printable(f"{what}: {path}"), err=as_json)
