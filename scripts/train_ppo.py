"""Train a maskable PPO agent on `seasim.env`, and measure it against `greedy` on fresh deals.

It needs `pip install pettingzoo sb3-contrib`, and uses one thread.
"""

import argparse
import time

import gymnasium
import numpy as np
import torch
from sb3_contrib import MaskablePPO
from scipy.stats import binomtest
from stable_baselines3.common.vec_env import DummyVecEnv

import seasim

TABLES = 64
FIRST_TEST_SEED = 10**9  # training starts from small seeds, and goes on from random 63-bit ones
PER_POINT = 0.1


class OneSeat(gymnasium.Env):
    """The single agent's side of the environment, as Stable Baselines wants it.

    A win comes a hundred decisions late, so gains in points over the opponent are rewarded too.
    """

    def __init__(self) -> None:
        self.env = seasim.env(opponents="greedy").unwrapped
        counts = self.env.observation_space("player_0")["observation"]
        self.observation_space = gymnasium.spaces.Box(0, np.inf, counts.shape)
        self.action_space = self.env.action_space("player_0")

    def reset(self, *, seed=None, options=None):
        self.env.reset(seed=seed)
        self.lead = 0
        return self.look()[0], {}

    def step(self, action):
        self.env.step(int(action))
        before = self.lead
        counts, reward, terminated, truncated = self.look()
        return counts, reward + PER_POINT * (self.lead - before), terminated, truncated, {}

    def look(self):
        seen, reward, terminated, truncated, _ = self.env.last()
        game, seat = self.env.game, self.env.seats["player_0"]
        totals, self.mask = game.totals, seen["action_mask"]
        self.lead = totals[seat] - totals[1 - seat]
        if not game.over:
            self.lead += game.view(seat).points - game.view(1 - seat).points
        return np.sqrt(seen["observation"]), reward, terminated, truncated

    def action_masks(self):
        return self.mask


def train(steps: int, seed: int) -> MaskablePPO:
    return MaskablePPO(
        "MlpPolicy",
        DummyVecEnv([OneSeat] * TABLES),
        learning_rate=lambda remaining: 1e-3 * remaining,
        n_steps=64,
        batch_size=512,
        n_epochs=2,
        gamma=0.97,
        gae_lambda=0.7,
        ent_coef=0.005,
        policy_kwargs={"net_arch": [128, 64], "activation_fn": torch.nn.ReLU},
        seed=seed,
        device="cpu",
    ).learn(steps)


def wins(model: MaskablePPO, matches: int) -> int:
    """Each match has a deal of its own, so they are independent."""
    won = 0
    for first in range(0, matches, TABLES):
        tables = [OneSeat() for _ in range(min(TABLES, matches - first))]
        playing = {t: t.reset(seed=FIRST_TEST_SEED + first + at)[0] for at, t in enumerate(tables)}
        while playing:
            masks = np.array([table.mask for table in playing])
            counts = np.array(list(playing.values()))
            actions, _ = model.predict(counts, action_masks=masks, deterministic=True)
            stepped = {t: t.step(action)[0] for t, action in zip(playing, actions, strict=True)}
            playing = {table: seen for table, seen in stepped.items() if not table.env.game.over}
        won += sum(table.env.game.winners == [table.env.seats["player_0"]] for table in tables)
    return won


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=2_500_000, help="the decisions to train on")
    parser.add_argument("--matches", type=int, default=4000, help="the matches to measure it on")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--save", metavar="FILE", help="where to keep the trained model")
    options = parser.parse_args()
    torch.set_num_threads(1)
    torch.distributions.Distribution.set_default_validate_args(False)
    started = time.process_time()
    model = train(options.steps, options.seed)
    print(f"Trained on {model.num_timesteps:,} decisions in {time.process_time() - started:.0f} s")
    if options.save:
        model.save(options.save)
    won = wins(model, options.matches)
    low, high = binomtest(won, options.matches).proportion_ci(method="wilson")
    rate = f"{won / options.matches:.1%} (95% interval {low:.1%} to {high:.1%})"
    print(f"It won {rate} of {options.matches:,} matches against greedy")


if __name__ == "__main__":
    main()
