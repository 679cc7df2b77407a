"""Real decisions, opponents that nothing was fitted to, and rows of figures."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from seasim.running.jobs import set_table
from seasim.statistics.intervals import Z95
from simulator.chance import Stream
from simulator.moves import DECISIONS, EVERY_CALL, Phase
from simulator.play import Lineup, apply, decide
from simulator.rounds import start_match
from simulator.rules import Rules
from simulator.state import Game
from strategies.catalog import resolve
from strategies.unknown.conduct import Seen, notice

_OTHERS = Path(__file__).with_name("opponents.py")
HELD_OUT = (
    *("expert", "greedy:call=last-chance", "shells", "balanced:call_at=11", "cautious", "random"),
    *(f"{_OTHERS}:{name}" for name in ("Lister", "Painter", "Spoiler")),
)
"""None of these has any part in the master's training, or among the unknown opponent's styles."""


class Met(NamedTuple):
    game: Game
    lineup: Lineup
    seen: Seen  # what a record of the match so far would show
    match: int


def decisions(
    names: Sequence[str], rules: Rules, seed: int, wanted: Callable[[Game], Any]
) -> Iterator[Met]:
    """The first seat's, match after match. Each is valid until the next is asked for."""
    game, lineup = set_table([resolve(name) for name in names], rules)
    match, stream = game.match, Stream(seed)
    for number in range(2**62):
        start_match(game, stream.bits(), stream.bits())
        match.starter, seen = stream.below(len(names)), Seen()
        while (phase := match.phase) != Phase.MATCH_OVER:
            if (
                phase < DECISIONS
                and not match.turn
                and match.legal.bit_count() > 1
                and wanted(game)
            ):
                yield Met(game, lineup, seen, number)
            action = decide(game, lineup)
            notice(game, action, seen)
            apply(game, lineup, action)


def may_call(game: Game) -> bool:
    return bool(game.match.phase == Phase.CALL and game.match.legal == EVERY_CALL)


def short_name(opponent: str) -> str:
    return f"`{opponent.rpartition('.py:')[2]}`"


def with_margin(values: Any, digits: int = 1) -> str:
    """A mean, in percentage points."""
    values = 100 * np.asarray(values)
    margin = Z95 * values.std(ddof=1) / len(values) ** 0.5
    return f"{values.mean():+z.{digits}f} ± {margin:.{digits}f}"


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)
