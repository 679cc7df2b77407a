"""Fit the unknown opponent's tables for every game: `python scripts/fit_styles.py`.

Run it after the master or the population changes. The seeds are fixed, so a rerun gives the same
tables. scripts/check.py checks them against other opponents.
"""

from concurrent.futures import ThreadPoolExecutor
from itertools import product

from seasim.advice.judging.watching import watch_styles
from seasim.running.pools import thread_count
from simulator.rules import MIXES, Rules
from strategies.unknown import tables


def ship(table: tuple[int, Rules]) -> str:
    players, rules = table
    tables.write(watch_styles(rules, players), tables.path_for(rules, players))
    return rules.describe(players)


if __name__ == "__main__":
    with ThreadPoolExecutor(thread_count(None)) as pool:
        for game in pool.map(ship, product((2, 3, 4), MIXES)):
            print(f"fitted {game}", flush=True)
