import shlex
from typing import Any

import click

from seasim.cli import options
from seasim.cli.experiments import carry_out, execution_options
from simulator.errors import SeasimError, quoted
from simulator.rules import Rules


@click.command(cls=options.Command, add_help_option=False)
@options.rules
def _rules_in(rules: Rules) -> Rules:
    return rules


def _game(text: str) -> Rules:
    try:
        words = [] if text.strip().lower() == "standard" else shlex.split(text)
        with _rules_in.make_context("", words) as context:
            rules: Rules = _rules_in.invoke(context)
    except (click.UsageError, ValueError) as error:
        if isinstance(error, SeasimError):
            raise
        raise SeasimError(
            f'--against takes "standard", or rules in quotes such as "--call-points 8", '
            f"not {quoted(text)}"
        ) from None
    return rules


@click.command("balance", cls=options.Command)
@click.argument("variants", nargs=-1, metavar="[VARIANT.toml [OTHER.toml]]")
@click.option("--quick", is_flag=True, help="About a minute, with wider intervals.")
@click.option("--games", metavar="N", help="Matches of self-play, instead of a standard size.")
@options.several(
    "--players",
    among=tuple("0123456789"),
    type=options.WHOLE,
    metavar="N...",
    help="2, 3 or 4, or two of those to compare. [default: 2]",
)
@click.option(
    "--against",
    metavar='"RULES"',
    help='The game before the change, in full: "standard", or options such as "--target 30".',
)
@click.option(
    "--strategy",
    default="master",
    metavar="NAME",
    help="Who plays: master (the default) learns a variant first; balanced takes seconds.",
)
@options.rules
@options.seed
@execution_options
def command(
    variants: tuple[str, ...], players: tuple[int, ...], against: str | None, **given: Any
) -> None:
    """Measure what a variant or a rule does to the game.

    The change is the first that you give of: two files or player counts, one file, house
    rules, expansions, a player count. Both games have the rest. With none, it describes
    the standard game.

    \b
    seasim balance variant.toml --quick
    seasim balance old.toml new.toml --players 3
    seasim balance --call-points 5
    seasim balance --expansion salt --players 2 4
    """
    from seasim.experiments.balance import balance

    before = None if against is None else _game(against)
    carry_out(balance, *variants, players=players or 2, against=before, **given)
