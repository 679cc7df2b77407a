"""`seasim review`: the costliest decisions of a recorded match."""

import json
from pathlib import Path
from typing import Any

import click

from seasim.cli import options


@click.command("review", cls=options.Command)
@click.argument("file")
@click.option("--game", metavar="N", help="Which match of the file, from 1. [default: 1]")
@click.option(
    "--seat",
    type=int,
    metavar="N",
    help="Whose decisions, from 0. [default: yours in a practice match, or 0]",
)
@click.option("--me", metavar="STRATEGY", help="How that seat plays on. [default: expert]")
@click.option(
    "--opponent",
    cls=options.Several,
    metavar="STRATEGY...",
    help="How the others play on: one for all, or each in turn order. [default: expert]",
)
@click.option(
    "--samples", metavar="N", help="Guesses at the hidden cards for each decision. [default: 1000]"
)
@click.option("--play-out", is_flag=True, help="Never judge a match by the experts' equity table.")
@click.option("--all", "everything", is_flag=True, help="List every decision, not only the worst.")
@click.option(
    "--plot",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Draw the chance to win over the match: .png, .svg or .pdf.",
)
@options.seed
@options.threads
@options.as_json
def command(file: str, everything: bool, plot: Path | None, as_json: bool, **given: Any) -> None:
    """Find the costliest decisions in a recorded match.

    Each decision is judged from what its player knew. FILE is a record from the practice page of
    `seasim serve`, or from `seasim run --record`.

    \b
    seasim review match.jsonl --plot match.png
    """
    from reports.advice.review import COSTLIEST, document
    from reports.drawing.output import check_chart_path, save_chart
    from seasim.advice.review import review
    from seasim.cli.progress import compiling_notice, progress_bar
    from seasim.cli.terminal import show

    if plot:
        check_chart_path(plot)
    chosen = {name: value for name, value in given.items() if value not in (None, ())}
    with compiling_notice(), progress_bar() as progress:
        data = review(file, progress=progress, **chosen).to_dict()
    report = document(data, None if everything else COSTLIEST)
    if as_json:
        click.echo(json.dumps(data, indent=2))
    else:
        show(report)
    if plot:
        save_chart(report.charts[0], plot)
