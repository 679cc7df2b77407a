"""Train the expert's networks by self-play: `python scripts/train_expert.py`.

Each network is trained on one thread from a fixed seed, so a rerun gives the same file for as long
as the engine plays the same moves. Some start from the one before them. Run scripts/fit_equity.py
afterwards.
"""

import shutil
import tempfile
from itertools import cycle
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import numpy as np

from seasim.training.expert import Trainer, train
from simulator.chance import Stream
from simulator.engine import new_game
from simulator.native.aligning import aligned
from simulator.play import Lineup
from simulator.rollouts.equity import Equity, equity_judge, first_guess
from simulator.rules import MIXES, Rules
from strategies import weights
from strategies.expert import shipped
from strategies.expert.network import Network
from strategies.expert.player import Expert
from strategies.policies import build_policy
from strategies.presets import Balanced

BASE, SALT, PEPPER, BOTH = MIXES
MATCHES_PER_STEP = 500


class Course(NamedTuple):
    players: int
    games: tuple[Rules, ...]
    matches: int
    rate: float
    seed: int
    start: str | None = None
    partners: int = 0  # in every other step, these of the line-up (a bit each) are `balanced`


ALL_GAMES = (BASE, SALT, BASE, PEPPER, BOTH)
COURSES = [
    ("2-base", Course(2, (BASE,), 700_000, 3e-4, seed=1)),
    ("2-any", Course(2, (SALT, PEPPER, BOTH), 300_000, 4e-4, seed=2)),
    ("3-any", Course(3, ALL_GAMES, 160_000, 4e-4, seed=3, start="2-any")),
    ("4-any", Course(4, ALL_GAMES, 130_000, 4e-4, seed=4, start="3-any")),
    # Among themselves these learn to hold duos and delay calls, which brisker players punish.
    ("3-any", Course(3, ALL_GAMES, 260_000, 2e-4, seed=6, start="3-any", partners=0b110)),
    ("2-any", Course(2, (SALT, PEPPER, BOTH), 330_000, 2e-4, seed=5, start="2-any", partners=0b10)),
    ("4-any", Course(4, ALL_GAMES, 180_000, 2e-4, seed=7, start="4-any", partners=0b1110)),
    # Extra Pepper handicaps the leader, so one equity table cannot serve with it and without.
    ("2-salt", Course(2, (SALT,), 130_000, 2e-4, seed=8, start="2-any")),
    ("2-pepper", Course(2, (PEPPER, BOTH), 130_000, 1e-4, seed=9, start="2-any")),
]
SHIPPED = ("2-base", "2-salt", "2-pepper", "3-any", "4-any")


def untrained(seed: int) -> Network:
    network, random = aligned(Network), np.random.default_rng(seed)
    for table, spread in ((network.rows, 0.02), (network.heads, 0.2)):
        array = np.ctypeslib.as_array(table)
        array[:] = random.normal(0, spread, array.shape)
    return network


def teach(network: Network, equity: Equity, course: Course) -> None:
    """`equity` judges the rounds that are played out, and learns from them too."""
    with mock.patch.object(Expert, "prepare"):  # the shipped networks may not exist yet
        policy = build_policy(Expert, {}, BOTH, course.players)
    policy.settings.network = network
    lineup, trainer = Lineup(), Trainer(rate=course.rate, stream=Stream(course.seed))
    partner = build_policy(Balanced, {}, BOTH, course.players)
    trainer.network = network
    trainer.equity, trainer.rollouts.judge = equity, equity_judge(equity)
    games = cycle([new_game(rules, course.players) for rules in course.games])
    for step, first in enumerate(range(0, course.matches, MATCHES_PER_STEP)):
        trainer.partners = course.partners * (step % 2)
        for place, seat in enumerate(lineup.strategies):
            seat.policy = partner if trainer.partners >> place & 1 else policy
        trainer.rate = course.rate * (1 - first / course.matches) ** 2
        train(trainer, next(games), lineup, course.seed, first, first + MATCHES_PER_STEP)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name, course in COURSES:
            network, equity = untrained(course.seed), first_guess()
            if course.start:
                network = weights.read(Network, folder / f"{course.start}.bin")
                equity = weights.read(Equity, folder / f"{course.start}.equity")
            teach(network, equity, course)
            shipped.write(network, folder / f"{name}.bin")
            shipped.write(equity, folder / f"{name}.equity")
            print(f"trained {name} on {course.matches:,} matches", flush=True)
        for name in SHIPPED:
            shutil.copy(folder / f"{name}.bin", shipped.NETWORKS)


if __name__ == "__main__":
    main()
