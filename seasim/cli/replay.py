"""`seasim replay`."""

import json
import shutil
import textwrap
from typing import Any

import click

from reports.replay import summary
from reports.wording import capital
from seasim.cli import options
from seasim.reading.inputs import MAX_GAMES, lineup_of, parse_count
from seasim.records.audit import Audit, audit
from seasim.records.files import read_record
from seasim.records.header import RecordError, names_of, strategies_of
from seasim.records.narration import Narrator
from seasim.running.result import heading
from simulator.errors import SeasimError, command_line, printable
from simulator.rules import MAX_PLAYERS, Rules

_BOTH_FORMS = "a FILE of records, or --seed, --game and --strategy to play one match of a run again"


@click.command("replay", cls=options.Command)
@click.argument("file", required=False)
@click.option("--game", metavar="N", help="Tell this match, counted from 1, move by move.")
@options.number("--seat", help="With --game: leave out the cards that this seat never saw.")
@options.number("--seed", help="Instead of a file: the seed of a run.")
@options.several(
    "--strategy",
    "strategies",
    metavar="STRATEGY...",
    help="Instead of a file: the strategies of that run, in its order.",
)
@click.option("--fresh-deals", is_flag=True, help="Instead of a file: if that run had this flag.")
@click.option(
    "--debug", is_flag=True, help="Run your strategy uncompiled, for print and breakpoints."
)
@options.rules
@click.option(
    "--json", "as_json", is_flag=True, help="Print the summary, or with --game the record, as JSON."
)
def command(
    file: str | None,
    game: str | None,
    seat: int | None,
    seed: int | None,
    strategies: tuple[str, ...],
    fresh_deals: bool,
    debug: bool,
    rules: Rules,
    as_json: bool,
) -> None:
    """Check game records against the rules, or retell one match.

    \b
    seasim replay games.jsonl.gz
    seasim replay games.jsonl.gz --game 12
    seasim replay --seed 7 --game 12 --strategy cautious aggressive
    """
    if seat is not None and (game is None or as_json):
        raise SeasimError("--seat is for telling a match: use it with --game, and without --json")
    if file is not None and (seed is not None or strategies or fresh_deals or debug):
        raise SeasimError(f"give either {_BOTH_FORMS}")
    if file is not None and rules != Rules():
        raise SeasimError(f"a record states its own rules; leave out {command_line(rules.flags())}")
    if file is not None and game is None:
        _summarise(audit(file), as_json)
        return
    if game is None or (file is None and (seed is None or not strategies)):
        raise SeasimError(f"give {_BOTH_FORMS}")
    number = parse_count(game, "--game", MAX_GAMES + MAX_PLAYERS)
    if file is not None:
        record = read_record(file, number)
    else:
        from seasim.running.recording import FailedMatch, regenerate

        contenders = [contender.debugged(debug) for contender in lineup_of(strategies)]
        try:
            record = regenerate(
                contenders, seed=seed or 0, game=number, rules=rules, fresh_deals=fresh_deals
            )
        except FailedMatch as failure:
            _tell(failure.record, number, seat, as_json)
            raise
    _tell(record, number, seat, as_json)


def _tell(record: Any, number: int, seat: int | None, as_json: bool) -> None:
    narrator = Narrator(record, number, seat)
    rules, players = narrator.header.rules, narrator.header.players
    if seat is not None and not 0 <= seat < players:
        raise SeasimError(f"--seat must be from 0 to {players - 1} in this match, not {seat}")
    viewer = narrator.header.viewer
    if seat is not None and viewer not in (None, seat):
        raise SeasimError(f"the record holds only what seat {viewer} saw; leave out --seat")
    if as_json:
        narrator.run()
        click.echo(json.dumps(record, separators=(",", ":")))
        return
    names = names_of(record, players)
    click.echo(f"Match {number}: {rules.describe(players)}")
    for place, name in enumerate(strategies_of(record, players) or names or []):
        click.echo(f"Seat {place}: {name}")
    try:
        unfinished = narrator.run().winners is None
    finally:
        shown, width = 0, shutil.get_terminal_size().columns
        wrapper = textwrap.TextWrapper(width, subsequent_indent=" " * 6, break_on_hyphens=False)
        for line in narrator.lines:
            if line.round != shown:
                click.echo(f"\nRound {(shown := line.round)}")
            click.echo(wrapper.fill(f"{line.move or '':>4}  {line.text}"))
    if narrator.header.conceded is not None:
        name = narrator.names[narrator.header.conceded]
        click.echo(f"\n{capital(name)} conceded the match.")
    if unfinished:
        click.echo("\nThe record stops here, unfinished.")


def _summarise(found: Audit, as_json: bool) -> None:
    data = heading("replay") | found.to_dict()
    click.echo(json.dumps(data, indent=2) if as_json else "\n".join(summary(data)))
    for fault in found.faults:
        click.echo(f"Error: {printable(str(fault))}", err=True)
    if found.faults:
        raise SystemExit(RecordError.exit_code)
