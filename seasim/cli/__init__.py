"""The command line. Each command is a module here that only parses and presents."""

import atexit
import gc
import importlib
import io
import keyword
import os
import sys

import click

from seasim.version import __version__

# Listed with their summaries, so that `seasim --help` need import none of them.
COMMANDS = {
    "run": "Play matches between strategies and report who wins, and how.",
    "advise": "Rank your options in a position, such as STOP or LAST CHANCE.",
    "score": "Count the points of a hand.",
    "serve": "Open a web page for advice, practice and review.",
    "review": "Find the costliest decisions and habits in recorded matches.",
    "import": "Turn finished Board Game Arena games into records.",
    "replay": "Check game records against the rules, or retell one.",
    "declarations": "Study what STOP, LAST CHANCE and playing on are worth.",
    "guide": "Measure a strategy guide and a cheat sheet.",
    "balance": "Measure what a variant or a rule does to the game.",
    "strategies": "List the strategies and their parameters.",
    "new-strategy": "Write a starter file for a strategy of your own.",
    "compare": "Play two strategies until a sequential test decides.",
    "tournament": "Play a round robin, with ratings.",
    "sweep": "Vary one or two parameters of a strategy, or a house rule.",
    "tune": "Search for a strategy's best parameters.",
    "resume": "Continue an interrupted experiment, or extend one.",
    "report": "Redraw the report of a saved experiment.",
}
INTERRUPTED = 130


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in COMMANDS:
            from simulator.errors import unknown

            raise unknown("command", cmd_name, COMMANDS)
        name = cmd_name.replace("-", "_") + "_" * keyword.iskeyword(cmd_name)
        command: click.Command = importlib.import_module(f"seasim.cli.{name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="seasim")
def cli() -> None:
    """A Monte Carlo strategy analyzer for the card game Sea Salt & Paper.

    \b
    Try:  seasim run --games 1e6 --strategy cautious aggressive
          seasim advise --points 9
    """


def main(arguments: list[str] | None = None) -> None:
    """Run a command. Bad input ends in one line on standard error, never in a traceback."""
    from seasim.cli.progress import plain_notices
    from simulator.errors import SeasimError

    # Our equations are small, and numpy's threads would only spin on the cores that play.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports and charts make many objects that last: searching them for cycles took half a second.
    # A far higher threshold would let the garbage of many reviews pile up.
    gc.set_threshold(5000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):  # users' names may be beyond its encoding
        sys.stdout.reconfigure(errors="replace")
    try:
        with plain_notices():
            sys.exit(cli.main(arguments, prog_name="seasim", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
    except click.ClickException as error:
        _fail(error.format_message(), 2)
    except SeasimError as error:
        _fail(str(error), error.exit_code)
    except (click.Abort, KeyboardInterrupt):
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except OSError as error:
        from simulator.writing import reason_for

        _fail(f"{error.filename}: {reason_for(error)}" if error.filename else str(error), 1)


def _fail(message: str, exit_code: int) -> None:
    from simulator.errors import printable

    click.echo(f"Error: {printable(message)}", err=True)
    sys.exit(exit_code)
