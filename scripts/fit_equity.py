"""Fit the experts' match-equity table for every game: `python scripts/fit_equity.py`.

Run it after the networks change. Each table is fitted on one thread from a fixed seed, so a rerun
gives the same file for as long as experts play the same moves. scripts/check.py checks them.
"""

from concurrent.futures import ThreadPoolExecutor
from itertools import product

from seasim.reading.inputs import lineup_of
from seasim.running.jobs import set_table
from seasim.running.pools import thread_count
from simulator.rollouts.equity import Equity, Fit, first_guess, fit_deals
from simulator.rules import MIXES, Rules
from strategies.expert import shipped

MATCHES, MATCHES_PER_STEP, RATE, SEED = 600_000, 500, 0.12, 20


def fitted(strategies: list[str], rules: Rules, matches: int) -> Equity:
    game, lineup = set_table(lineup_of(strategies), rules)
    fit = Fit(first_guess())
    for first in range(0, matches, MATCHES_PER_STEP):
        fit.rate = RATE * (1 - first / matches) ** 2
        fit_deals(fit, game, lineup, SEED, first, first + MATCHES_PER_STEP)
    return fit.equity


def ship(table: tuple[int, Rules]) -> str:
    players, rules = table
    shipped.write(fitted(["expert"] * players, rules, MATCHES), shipped.equity_path(rules, players))
    return rules.describe(players)


if __name__ == "__main__":
    with ThreadPoolExecutor(thread_count(None)) as pool:
        for game in pool.map(ship, product((2, 3, 4), MIXES)):
            print(f"fitted {game}", flush=True)
