"""Fit the pocket page's networks to default advice, and make docs/pocket/made/.

It needs the `test` and `fit` extras, and chromium on PATH. It shows the shipped rules of thumb, so
run scripts/fit_sheets.py first. After any other change to the page, run it with --keep-networks.
"""

import argparse
import sys
from pathlib import Path
from typing import Any

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from scripts.pocket import browser, files, trials
from seasim.running.runner import Runner
from simulator.rules import Rules

SEED, ROUNDS = 1, 60_000
_SHARES = {2: 1, 3: 0.75, 4: 0.67}  # of the rounds, which take longer with more players


def fitted(runner: Runner, players: int, rounds: int) -> Any:
    from scripts.pocket import network

    played = np.concatenate(
        [
            trials.play(runner, rules, players, seed, int(rounds * _SHARES[players]))
            for seed, rules in enumerate((Rules(), Rules(["salt"])), SEED)
        ]
    )
    print(f"{players} players: {len(played):,} calls, each played three ways", flush=True)
    inputs = network.features(played, players, Rules().target_for(players))
    layers = network.fit(inputs, network.targets(played), SEED)
    return [[part.tolist() for part in layer] for layer in layers]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=ROUNDS, help="for each two-player game")
    parser.add_argument("--threads", type=int)
    parser.add_argument("--keep-networks", action="store_true", help="and the pictures")
    options = parser.parse_args()

    files.share(browser.POCKET)
    if not options.keep_networks:
        networks = {n: fitted(Runner(options.threads), n, options.rounds) for n in files.PLAYERS}
        files.write(browser.POCKET / "made" / "networks.js", files.constant("NETWORKS", networks))
        browser.take_pictures()
    files.stamp(browser.POCKET)


if __name__ == "__main__":
    main()
