"""Watching each style of the unknown opponent play against the master."""

import numpy as np

from seasim.running.jobs import set_table
from simulator.chance import derive
from simulator.inference.learning import learn
from simulator.moves import Phase
from simulator.native import entry
from simulator.play import Lineup, apply, decide
from simulator.rounds import start_match
from simulator.rules import Rules
from simulator.state import Game
from strategies.catalog import resolve
from strategies.unknown.conduct import Seen, notice
from strategies.unknown.population import styles
from strategies.unknown.tables import Tables

HANDS, MATCHES, SEED = 24_000, 1000, 7_000_000_002


@entry
def _watch(game: Game, lineup: Lineup, seen: Seen, matches: int) -> int:
    for number in range(matches):
        start_match(game, derive(SEED, 2 * number), derive(SEED, 2 * number + 1))
        game.match.starter = number % game.match.setup.players
        while game.match.phase < Phase.MATCH_OVER:
            action = decide(game, lineup)
            notice(game, action, seen)
            apply(game, lineup, action)
    return 0


def watch_styles(rules: Rules, players: int, effort: float = 1.0) -> Tables:
    """Every seat but the first plays the style. `effort` scales how long it is watched."""
    beliefs, counts, share = [], [], effort / (players - 1)
    for style in styles(rules.call_points):
        table, seen = [resolve("master"), *[style] * (players - 1)], Seen()
        belief, _ = learn(*set_table(table, rules), int(HANDS * share))
        _watch(*set_table(table, rules), seen, int(MATCHES * share))
        beliefs.append(np.array(belief.factors))
        counts.append(sum(np.array(seen.seats[seat].counts) for seat in range(1, players)))
    return Tables(np.array(beliefs), np.array(counts, dtype=float))
