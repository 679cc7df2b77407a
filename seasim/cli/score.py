"""`seasim score`."""

import json
from collections import Counter

import click

from seasim.cli import options
from seasim.lookups.scoring import Score, score_faces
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
    result = score_faces(hand, laid, parse_events(events), rules)
    if as_json:
        click.echo(json.dumps(result.to_dict(), indent=2))
        return
    given = {"Hand": _cards(hand), "Laid": _cards(laid), "Events": ", ".join(result.events)}
    house = ["white is not a colour"] * (not rules.white_is_colour)
    given["Rules"] = ", ".join(house + ([rules.variant.describe()] if rules.variant else []))
    lines = [f"{title + ':':8}{text}" for title, text in given.items() if text]
    click.echo("\n".join([*lines, "", *_table(result), "", *_verdict(result)]))


def _cards(faces: list[Face]) -> str:
    counts = Counter(faces).items()
    return ", ".join(f"{n} {face.words(n)}" if n > 1 else face.words() for face, n in counts)


def _range(low: int, high: int) -> str:
    return f"{low:2}" if low == high else f"{low:2} to {high}"


def _table(result: Score) -> list[str]:
    doubt = {"mermaids": result.points_range[1] - result.points}
    rows = [
        (f"  {source}", _range(points, points + doubt.get(source, 0)))
        for source, points in result.breakdown.items()
        if points
    ]
    rows.append(("Card points", _range(*result.points_range)))
    rows.append(("Colour bonus", _range(*result.colour_bonus_range)))
    return [f"{title:15}{figure}" for title, figure in rows]


def _verdict(result: Score) -> list[str]:
    needed = result.points_to_call
    calls = (
        "STOP or LAST CHANCE" if "stop" in result.calls else "LAST CHANCE, but not STOP (diodon)"
    )
    if result.wins_by_mermaids:
        verdict = "These mermaids win the match at once."
    elif result.can_call:
        verdict = f"You may call {calls}."
    elif result.can_call is None:
        verdict = f"Whether you may call depends on the colours: a call needs {needed} card points."
    else:
        verdict = f"You may not call yet: a call needs {needed} card points."
    ranges = "The ranges cover the colours that you left out; name them for exact figures."
    return [verdict] if result.exact else [verdict, ranges]
