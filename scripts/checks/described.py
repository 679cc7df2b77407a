"""That described positions are answered, and that the answers move the right way."""

import math
import random
import re
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import cycle, islice, pairwise, product
from typing import Any

import click

import seasim
from reports.results.estimate import Estimate
from seasim.advice.describing.keys import DESCRIBABLE
from seasim.advice.describing.viewed import description_of
from seasim.running.jobs import set_table
from seasim.statistics.intervals import Z95
from simulator.moves import Phase
from simulator.play import apply, decide
from simulator.rounds import start_match
from simulator.rules import MIXES, Rules
from simulator.state import Game
from strategies.catalog import resolve

STRATEGIES = ("expert", "greedy:call=last-chance", "balanced:call_at=14", "shells", "random")
TABLES = list(product((2, 3, 4), (mix.expansions for mix in MIXES)))
# Without these, the question would have no options.
OPTIONS_FROM = {
    "keep": ["drawn"],
    "discard": ["drawn"],
    "peek": ["drawn"],
    "lay": ["hand"],
    "search": ["pile"],
    "swap": ["victim", "opponent_known"],
    "give": ["victim", "hand", "wanted"],
    "rob": ["opponent_played"],
    "event": ["held_event", "new_event"],
}
EVENT_KEYS = ("event", "held_event", "opponent_event")
POINTS, CARDS = (7, 8, 9, 10, 12, 14, 17, 20), (2, 3, 4, 5, 6, 8, 10, 13, 16)
NOISE = 3  # standard errors, as the grid makes some hundreds of comparisons


def real_positions(
    seed: int, tables: Any = TABLES, phases: Any = DESCRIBABLE
) -> Iterator[tuple[Game, Rules]]:
    """Each kind of decision in turn, each from a match of its own at a random table."""
    stream = random.Random(seed)
    for phase in cycle(phases):
        while True:
            players, expansions = stream.choice(tables)
            rules, seated = Rules(expansions), stream.choices(STRATEGIES, k=players)
            game, lineup = set_table([resolve(name) for name in seated], rules)
            start_match(game, stream.getrandbits(60), stream.getrandbits(60))
            found = []
            while game.match.phase != Phase.MATCH_OVER:
                if game.match.phase == phase and game.match.legal.bit_count() > 1:
                    found.append(bytes(game))
                apply(game, lineup, decide(game, lineup))
            if found:
                yield Game.from_buffer_copy(stream.choice(found)), rules
                break


def partly(keys: dict[str, Any], stream: random.Random) -> dict[str, Any]:
    """A description with a random share of its values, and of its colours, left out."""
    share, decision = stream.random(), keys["decision"]
    needed = ["players", "decision", *OPTIONS_FROM.get(decision, ())]
    if decision == "search":
        needed += [keys["pile"], f"{keys['pile']}_under"]
    if decision == "discard" and not keys["left_size"]:  # one empty pile would leave no choice
        needed += ["left", "right"]

    def some(key: str, value: Any) -> Any:
        if isinstance(value, list) and key != "score":
            return [some(key, item) for item in value]
        if key not in needed and stream.random() < share:
            return "?"
        if not isinstance(value, str):
            return value
        plain = re.sub(r":[\w-]+", lambda colour: colour[0] * (stream.random() > share), value)
        alike = len({card.partition(":")[0] for card in value.split(", ")}) == 1
        return value if key in needed and alike else plain

    given = {key: some(key, value) for key, value in keys.items()}
    if given.get("caller") == "?":  # nobody knows an opponent's points without a bet
        del given["opponent_points"]
    # Naming any event says that nobody holds another, so a held one goes only with all the rest.
    if any(keys.get(key) not in (None, [None] * (keys["players"] - 1)) for key in EVENT_KEYS[1:]):
        given |= {key: keys[key] for key in EVENT_KEYS[1:] if key in keys}
    return given


def check_real(number: int, seed: int, tables: Any = TABLES, **how: Any) -> bool:
    stream, asked, answered, rough = random.Random(seed), *(Counter[str]() for _ in range(3))
    for game, rules in islice(real_positions(seed, tables), number):
        given = partly(description_of(game), stream)
        asked[given["decision"]] += 1
        try:
            advice = seasim.advise(**given, rules=rules, samples=32, **how)
        except seasim.SeasimError as error:
            print(f"Not answered: {error}\n  {given}, {rules.flags()}", flush=True)
            continue
        answered[given["decision"]] += 1
        rough[given["decision"]] += advice.rough
    print(f"{'Decision':<10} {'Asked':>6} {'Answered':>9} {'Rough':>6}")
    for name in asked:
        print(f"{name:<10} {asked[name]:>6} {answered[name]:>9} {rough[name]:>6}")
    print(f"{'all':<10} {asked.total():>6} {answered.total():>9} {rough.total():>6}")
    return answered == asked


def drops(figures: list[Estimate]) -> list[float]:
    """By how many standard errors each figure is below the one before."""
    return [
        (one.value - other.value) * Z95 / max(math.hypot(one.margin, other.margin), 1e-9)
        for one, other in pairwise(figures)
    ]


def check_grid(samples: int, score: list[int] | None, **how: Any) -> bool:
    wins, bets, columns = {}, {}, (*CARDS, None)
    print(f"Win chance / bet's chance, by points and the opponent's cards; score {score}")
    print("   ", *(f"{cards or 'any':>11}" for cards in columns))
    for points in POINTS:
        for cards in columns:
            advice = seasim.advise(
                points=points, opponent_cards=cards, score=score, players=2, samples=samples, **how
            )
            wins[points, cards] = Estimate.of(
                advice.options[advice.best], "win_probability", "ci95"
            )
            bets[points, cards] = Estimate.of(advice.options["last-chance"], "bet_won")
        cells = (f"{wins[points, c].value:5.1%}/{bets[points, c].value:5.0%}" for c in columns)
        print(f"{points:>3}", *cells, flush=True)
    steps = {
        "More points, lower win chance": [drops([wins[p, c] for p in POINTS]) for c in columns],
        "More cards, safer bet": [drops([bets[p, c] for c in reversed(CARDS)]) for p in POINTS],
    }
    wrong = 0
    for name, rows in steps.items():
        errors = [error for row in rows for error in row]
        wrong += (beyond := sum(error > NOISE for error in errors))
        print(
            f"{name}: {beyond} of {len(errors)} steps; at worst {max(errors):+.1f} standard errors"
        )
    return not wrong


@click.command()
@click.option("--positions", default=2000)
@click.option("--strategy", default="greedy", help="Who plays on, in every seat.")
@click.option("--seed", default=1)
def answered(positions: int, strategy: str, seed: int) -> None:
    """Positions from real matches, described with parts left out: is each answered?"""
    sys.exit(not check_real(positions, seed, me=strategy, opponent=strategy))


@click.command()
@click.option("--samples", default=2048)
def grid(samples: int) -> None:
    """Calls, by your points and the opponent's cards: do the figures move the right way?"""
    sys.exit(not check_grid(samples, None, flip=False))
