import json
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from seasim.cli import options

if TYPE_CHECKING:
    from reports.results.advice import AdviceResult


def _several(
    flag: str, metavar: str, meaning: str
) -> Callable[[options.Callback], options.Callback]:
    return options.several(flag, metavar=f"{metavar}...", help=meaning)


@click.command("advise", cls=options.Command)
@click.argument("position", required=False, metavar="[POSITION.toml]")
@options.number("--points", help="Your card points.")
@options.number("--colour-bonus", help="The size of your largest colour group.")
@options.number("--players", help="2, 3 or 4. [default: 2, or as many as the scores]")
@_several("--score", "N", "The totals before this round: yours, then the others' in turn order.")
@_several("--hand", "CARDS", "Your whole hand. Colours are optional.")
@_several("--played", "CARDS", "The cards that you have laid. [default with --hand: none]")
@_several("--opponent-cards", "N", "How many cards each opponent has, held and laid.")
@_several("--opponent-hand-size", "N", "How many cards each opponent holds.")
@_several("--opponent-played", "CARDS", "What each opponent has laid, or none.")
@_several("--opponent-known", "CARDS", "What you know to be in each opponent's hand, or none.")
@_several("--opponent-points", "N", "The points of each hand that LAST CHANCE has shown.")
@_several("--left", "CARD", "The top card of the left pile, or empty.")
@_several("--right", "CARD", "The top card of the right pile, or empty.")
@_several("--left-under", "CARDS", "Cards that you remember under its top, downwards.")
@_several("--right-under", "CARDS", "The same for the right pile.")
@options.number("--left-size", help="The cards in the left pile.")
@options.number("--right-size", help="The cards in the right pile.")
@options.number("--deck", help="The cards left in the deck.")
@click.option("--event", metavar="EVENT", help="Extra Pepper: the round's event.")
@click.option("--held-event", metavar="EVENT", help="The event that you hold.")
@_several("--opponent-event", "EVENT", "The event that each opponent holds, or none.")
@click.option("--starter", metavar="WHO", help="Who began this round: me, or an opponent from 1.")
@click.option("--caller", metavar="WHO", help="The opponent who has called LAST CHANCE, from 1.")
@click.option("--stinger", metavar="WHO", help="Whose jellyfish is in force: usually me.")
@click.option(
    "--decision",
    metavar="NAME",
    help="call, take, keep, discard or lay; after a duo: pile, search, victim, peek, swap, give or "
    "rob; angelfish or event. [default: call, or what the other options imply]",
)
@_several("--drawn", "CARDS", "Two cards to keep one of, one to discard, or the lobster's five.")
@click.option("--pile", metavar="SIDE", help="In a search: left or right.")
@click.option("--duo", metavar="DUO", help="To choose a victim: swimmer-shark, or swimmers.")
@click.option("--victim", metavar="WHO", help="In a swap or give: the opponent, from 1.")
@_several("--wanted", "CARD", "In a give: the card that you get.")
@click.option("--new-event", metavar="EVENT", help="The event that you may keep instead of yours.")
@click.option("--record", metavar="FILE", help="Take the position from a game record instead.")
@click.option("--game", metavar="N", help="Which match of the file. [default: 1]")
@options.number("--round", help="With --move, a place in it. [default: where it stops]")
@options.number("--move", help="As `seasim replay --game` numbers them.")
@click.option(
    "--me", metavar="STRATEGY", help="The strategy that you play on with. [default: master]"
)
@_several("--opponent", "STRATEGY", "One strategy for all opponents, or each. [default: unknown]")
@click.option(
    "--precision",
    metavar="0.5%",
    help="Sample until the gaps are known this closely. [default: 0.5%, or a sixth of the gap]",
)
@click.option("--time", type=float, metavar="SECONDS", help="Sample for about this long.")
@click.option("--samples", metavar="N", help="Play each option about this often: 5000, 250k.")
@click.option("--play-out", is_flag=True, help="Play every match to its end, which is slower.")
@click.option(
    "--flip/--no-flip", default=True, help="Look for the nearest change that flips the answer."
)
@click.option(
    "--details", is_flag=True, help="Also show what may follow, their cards, and all assumptions."
)
@click.option("--plot", metavar="FILE", help="Draw the advice in a .png, .svg or .pdf file.")
@options.rules
@options.fixed_seed
@options.threads
@options.as_json
def command(
    position: str | None, details: bool, plot: str | None, as_json: bool, **given: Any
) -> None:
    """Rank your options in a position by your chance to win the match.

    Say as much as you know: whatever you leave out is sampled from simulated matches. Options
    about opponents take a value for each in turn order, with ? for one that you do not know.

    \b
    seasim advise --points 9
    seasim advise --points 9 --score 28 31 --opponent-cards 7
    seasim advise --hand "4 octopus, crab" --played "2 boats" --deck 24
    seasim advise --hand "2 shells, crab" --drawn "shell, crab"
    seasim advise --hand "3 shells" --caller 1 --opponent-points 8 --left shell
    seasim advise position.toml
    seasim advise --record games.jsonl --game 3 --round 2 --move 14
    """
    from reports.advice import position as advice
    from reports.drawing import output
    from reports.results.advice import AdviceResult
    from seasim.advice.advise import advise
    from seasim.advice.describing.keys import numbers_in
    from seasim.cli.progress import compiling_notice

    picture = None if plot is None else Path(plot).expanduser()
    if picture:
        output.check_chart_path(picture)
    given = {key: None if value == () else value for key, value in given.items()}
    card_lists = ["hand", "played", "left", "right", "left_under", "right_under", "drawn", "wanted"]
    totals = numbers_in(given["score"] or ())
    seats = [given["players"] or 0, len(totals), len(given["opponent"] or ()) + 1]
    if max(seats) <= 2 and not position:  # all the arguments are then about the one opponent
        card_lists += ["opponent_played", "opponent_known"]
    with given["rules"].in_force():
        for key in card_lists:
            given[key] = given[key] and _card_list(given[key])
    with compiling_notice():
        data = advise(position, **given).to_dict()
    found = AdviceResult.from_json(data)
    if as_json:
        click.echo(json.dumps(data, indent=2))
    else:
        present(found, details)
    if picture:
        output.save_chart(advice.chart(found), picture)
        options.say_saved("Chart", picture, as_json)


def present(found: "AdviceResult", details: bool) -> None:
    from reports.advice.position import document
    from seasim.cli.terminal import show

    untitled = replace(document(found, details), title="")
    show(untitled, "" if details else "Add --details for more.")


def _card_list(arguments: tuple[str, ...]) -> list[str]:
    """A card may be spread over several arguments, as in `--hand 3 shells yellow crab`."""
    from seasim.reading.card_text import parse_arguments

    return list(arguments) if len(arguments) == 1 else [f.label for f in parse_arguments(arguments)]
