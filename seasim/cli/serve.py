"""`seasim serve`: the web page."""

from importlib.util import find_spec

import click

from seasim.cli import options
from simulator.errors import SeasimError, install_hint


@click.command("serve")
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    metavar="ADDRESS",
    help="Where to listen. 0.0.0.0 lets in a phone, and all else on your network.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    metavar="N",
    help="0 picks a free one.",
)
@options.number("--seed", help="Makes practice deals repeatable. [default: random]")
def command(host: str, port: int, seed: int | None) -> None:
    """Open a web page for advice, practice, following a real game, and review.

    It serves until Ctrl-C. Your games are kept in your data folder, or in $SEASIM_DATA.
    """
    if missing := [name for name in ("fastapi", "uvicorn", "segno") if not find_spec(name)]:
        raise SeasimError(f"the page needs a web server; {install_hint(*missing)}")
    from seasim.cli.progress import compiling_notice
    from seasim.web.server import serve

    with compiling_notice():
        serve(host, port, seed, click.echo)
