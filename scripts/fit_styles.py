"""Fit the unknown opponent's tables for every game: `python scripts/fit_styles.py`.

Run it after the master or the population changes. The seeds are fixed, so a rerun gives the same
tables. scripts/calibrate.py checks them against other opponents.
"""

from concurrent.futures import ThreadPoolExecutor
from itertools import product

from seasim.running.pools import thread_count
from seasim.training.styles import fit
from simulator.rules import Rules
from strategies.unknown import tables

GAMES = [Rules(names) for names in ((), "salt", "pepper", ("salt", "pepper"))]


def ship(table: tuple[int, Rules]) -> str:
    players, rules = table
    tables.write(fit(rules, players), tables.path_for(rules, players))
    return rules.describe(players)


if __name__ == "__main__":
    with ThreadPoolExecutor(thread_count(None)) as pool:
        for game in pool.map(ship, product((2, 3, 4), GAMES)):
            print(f"fitted {game}", flush=True)
