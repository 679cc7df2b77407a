"""What the pocket page's call loses, by the figures of `seasim advise`."""

import random
import sys
from collections.abc import Iterator
from itertools import cycle, islice
from typing import Any

import click
import numpy as np

import seasim
from scripts.checks.common import decisions, may_call, row, with_margin
from scripts.pocket.browser import opened
from simulator.rules import Rules

_MET_BY = ("expert", "balanced", "cautious", "patient", "aggressive")
_TARGET = 0.003


def positions(seed: int) -> Iterator[dict[str, Any]]:
    """As the page takes them. Each is from a match of its own, among players it never saw."""
    chance = random.Random(seed)
    for players, salt in zip(cycle((2, 3, 2, 4, 2)), cycle((False, False, True))):
        names, rules = chance.choices(_MET_BY, k=players), Rules(["salt"] * salt)
        met = decisions(names, rules, chance.getrandbits(60), may_call)
        game = next(islice(met, chance.randrange(8), None)).game
        yield {
            "points": game.seats[0].holding.points,
            "colour": game.seats[0].holding.colour_bonus,
            "cards": [each.hand_size + each.laid_size for each in game.table.shown][1:players],
            "totals": list(game.match.totals)[:players],
            "salt": salt,
        }


def advised(position: dict[str, Any], samples: int) -> dict[str, Any]:
    return seasim.advise(
        points=position["points"],
        colour_bonus=position["colour"],
        opponent_cards=position["cards"],
        score=position["totals"],
        rules=Rules(["salt"] * position["salt"]),
        samples=samples,
        flip=False,
    )["options"]


@click.command()
@click.option("--calls", default=300, help="Positions in which a call is open.")
@click.option("--samples", default=1000, help="For each. Fewer overstate the loss and the errors.")
@click.option("--seed", default=1)
def pocket(calls: int, samples: int, seed: int) -> None:
    """What the pocket page's call loses to that of advice. It needs chromium on PATH."""
    asked = list(islice(positions(seed), calls))
    with opened() as page:
        answers = page.evaluate("(positions) => positions.map(advise)", asked)
    figures = []
    for position, answer in zip(asked, answers, strict=True):
        options = advised(position, samples)
        errors = [call["win"] - options[call["key"]]["win_probability"] for call in answer["calls"]]
        bet = answer["holds"] - (options["last-chance"]["bet_won"] or 0)
        figures.append(
            [options[answer["calls"][0]["key"]]["loss"], np.abs(errors).mean(), abs(bet)]
        )
    found, players = np.array(figures), np.array([len(each["totals"]) for each in asked])
    row("Players", "Positions", "Loss in points", "Largest", "Win chances are off by", "The bet by")
    for name, rows in (*((str(n), found[players == n]) for n in (2, 3, 4)), ("All", found)):
        loss, *errors = (with_margin(column, 2).lstrip("+") for column in rows.T)
        row(name, str(len(rows)), loss, f"{100 * rows[:, 0].max():.1f}", *errors)
    sys.exit(int(found[:, 0].mean() > _TARGET))
