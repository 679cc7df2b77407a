"""`seasim score`."""

import json
from collections import Counter

import click

from reports.score import table, verdict
from seasim.cli import options
from seasim.lookups.scoring import score_faces
from seasim.reading.card_text import Face, parse_arguments, parse_events
from simulator.errors import SeasimError
from simulator.rules import Rules


@click.command("score", cls=options.Command)
@click.argument("cards", nargs=-1)
@options.several("--played", metavar="CARDS...", help="The cards that you have laid.")
@options.several(
    "--event", "events", metavar="EVENT...", help="The Extra Pepper events that apply to you."
)
@options.rules
@options.as_json
def command(
    cards: tuple[str, ...],
    played: tuple[str, ...],
    events: tuple[str, ...],
    rules: Rules,
    as_json: bool,
) -> None:
    """Count the points of a hand. Colours are optional.

    \b
    seasim score 3 octopus "yellow crab" crab:black mermaid
    seasim score 2 shells, lighthouse --played 2 boats --event shell-dance
    """
    click.get_current_context().with_resource(rules.in_force())
    hand, laid = parse_arguments(cards), parse_arguments(played)
    if not hand and not laid:
        raise SeasimError("name some cards, as in: seasim score 3 octopus 'yellow crab' mermaid")
    data = score_faces(hand, laid, parse_events(events), rules).to_dict()
    if as_json:
        click.echo(json.dumps(data, indent=2))
        return
    given = {"Hand": _cards(hand), "Laid": _cards(laid), "Events": ", ".join(data["events"])}
    house = ["white is not a colour"] * (not rules.white_is_colour)
    given["Rules"] = ", ".join(house + ([rules.variant.describe()] if rules.variant else []))
    lines = [f"{title + ':':8}{text}" for title, text in given.items() if text]
    click.echo("\n".join([*lines, "", *table(data), "", *verdict(data)]))


def _cards(faces: list[Face]) -> str:
    counts = Counter(faces).items()
    return ", ".join(f"{n} {face.words(n)}" if n > 1 else face.words() for face, n in counts)
