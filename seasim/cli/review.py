"""`seasim review`: what a player's decisions cost, in one match or in all of a file's."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from seasim.cli import options
from seasim.cli.experiments import RESULTS

if TYPE_CHECKING:
    from reports.document import Document


@click.command("review", cls=options.Command)
@click.argument("file")
@click.option("--game", metavar="N", help="Which match of the file, from 1. [default: 1]")
@options.number("--round", help="Only this round of the match, from 1.")
@click.option(
    "--all-games", is_flag=True, help="Sum up all the player's matches: habits and trend."
)
@click.option("--player", metavar="NAME", help="Whose decisions, by name or strategy.")
@options.number("--seat", help="Whose decisions, from 0. [default: yours if the record says, or 0]")
@click.option("--me", metavar="STRATEGY", help="How that seat plays on. [default: master]")
@options.several(
    "--opponent",
    metavar="STRATEGY...",
    help="How the others play on: one for all, or each in turn order. [default: unknown]",
)
@click.option(
    "--samples",
    metavar="N",
    help="The usual guesses at the hidden cards, to measure a loss. [default: 1000]",
)
@click.option("--play-out", is_flag=True, help="Play every match to its end, which is slower.")
@click.option("--all", "everything", is_flag=True, help="List every decision, not only the worst.")
@click.option("--details", is_flag=True, help="Also show the table and the reason at each error.")
@click.option(
    "--plot",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Draw the first chart, such as the chance to win over the match: .png, .svg or .pdf.",
)
@click.option(
    "--out",
    metavar="DIR",
    help=f"Draw a report in this folder. [default with --all-games: a new one in {RESULTS}]",
)
@click.option("--overwrite", is_flag=True, help="Replace another report in that folder.")
@click.option("--no-report", is_flag=True, help="Draw no PDF, charts or tables.")
@options.fixed_seed
@options.threads
@options.as_json
def command(
    file: str,
    everything: bool,
    details: bool,
    plot: Path | None,
    out: str | None,
    overwrite: bool,
    no_report: bool,
    as_json: bool,
    **given: Any,
) -> None:
    """Find the costliest decisions and habits in recorded matches.

    Each decision is judged from what its player knew. FILE holds records: from `seasim import`,
    the practice page of `seasim serve`, `seasim run --record`, or your own notes.

    \b
    seasim review match.jsonl --round 3
    seasim review games.jsonl --player Ann --all-games
    """
    from reports.drawing.output import check_chart_path, save_chart
    from seasim.advice.reviewing import review
    from seasim.advice.reviewing.saving import check_folder, save
    from seasim.cli.progress import compiling_notice, progress_bar
    from seasim.running.files import path_of
    from seasim.running.folder import Fresh
    from simulator.errors import SeasimError

    if everything and given["all_games"]:
        raise SeasimError("--all lists the decisions of one match; leave it out with --all-games")
    if plot:
        check_chart_path(plot)
    folder = None if out is None else path_of(out, "--out")
    if folder:
        check_folder(folder, overwrite)
    chosen = {name: value for name, value in given.items() if value not in (None, ())}
    with compiling_notice(), progress_bar() as progress:
        result = review(file, progress=progress, **chosen)
    data = result.to_dict()
    report = document_of(data, everything, details)
    if as_json:
        click.echo(json.dumps(data, indent=2))
    else:
        present(report, details)
    if plot:
        save_chart(report.charts[0], plot)
        options.say_saved("Chart", plot, as_json)
    if folder or (given["all_games"] and not as_json and not no_report):
        saved = save(
            data, None if no_report else report, folder or Fresh((RESULTS,)).make("review")
        )
        options.say_saved("Saved in" if no_report else "Report", saved, as_json)


def document_of(data: dict[str, Any], everything: bool, details: bool) -> "Document":
    from reports.advice import player_review, review
    from reports.results.review import MatchReview, PlayerReview

    if data["kind"] == "player-review":
        return player_review.document(PlayerReview.from_json(data), details)
    return review.document(MatchReview.from_json(data), everything, details)


def present(report: "Document", details: bool) -> None:
    from seasim.cli.terminal import show

    show(report, "" if details else "Add --details for the reasons.")
