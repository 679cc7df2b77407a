from typing import Any

import click

from seasim.cli.experiments import carry_out, placement_options


@click.command()
@click.argument("folder", metavar="RUN_DIR")
@click.option("--games", metavar="N", help="Extend it to this many matches in all.")
@placement_options
def command(folder: str, **given: Any) -> None:
    """Go on with the experiment saved in RUN_DIR, to exactly the result of an uninterrupted one.

    \b
    seasim resume big-run
    seasim resume big-run --games 1e9
    """
    from seasim.running.resume import resume

    carry_out(resume, folder, **given)
