"""`seasim import`."""

import json
import shutil
import sys
import textwrap

import click

from seasim.cli import options
from simulator.errors import listed, printable

_STATUS = {
    "added": "added as match {}",
    "replaced": "updates match {}, which is the same game",
    "known": "already there, as match {}",
}


@click.command("import")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--out", required=True, metavar="FILE", help="The file of records to add them to.")
@click.option("--me", metavar="NAME", help="Your name there, so that `review` judges your seat.")
@options.as_json
def command(files: tuple[str, ...], out: str, me: str | None, as_json: bool) -> None:
    """Turn finished Board Game Arena games into records.

    Open the game's replay, wait until it has loaded, and save it as "Webpage, Complete", or in
    Safari as a web archive. FILE is that page, its JSON, the text of your full log, or a folder of
    those; - is standard input. Nothing is asked of the site, and the live site is untested.

    \b
    seasim import replay.html --out games.jsonl --me Ann
    seasim review games.jsonl --all-games
    """
    from seasim.importing.games import import_games
    from seasim.running.result import heading

    games = import_games(list(files), out, me=me)
    if as_json:
        found = {"out": out, "games": [game.to_dict() for game in games]}
        click.echo(json.dumps(heading("import") | found, indent=2))
    for game in games:
        if game.record and not as_json:
            names, viewer = game.record["names"], game.record.get("viewer")
            cards = "every card" if viewer is None else f"the cards that {names[viewer]} saw"
            status = _STATUS[game.status].format(game.match)
            _say(f"{game.file}: {status} ({listed(names)}; {cards}).")
        for notice in game.notices:
            _say(f"Notice: {game.file}: {notice}", err=True)
        if game.error:
            _say(f"Error: {game.file}: {game.error}", err=True)
    if not as_json and any(game.status in ("added", "replaced") for game in games):
        _say(f"Saved in {out}.")
    if any(game.error for game in games):
        raise SystemExit(1)


def _say(text: str, err: bool = False) -> None:
    """A program gets one line, and a person whole words."""
    text = printable(text)
    if (sys.stderr if err else sys.stdout).isatty():
        width = shutil.get_terminal_size().columns
        text = textwrap.fill(text, width, subsequent_indent="  ", break_on_hyphens=False)
    click.echo(text, err=err)
