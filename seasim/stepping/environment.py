"""The game as a PettingZoo environment."""

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from seasim.reading.inputs import MAX_SEED, check_rules, choose_seed, specs_of
from seasim.stepping.game import Game
from simulator.cards import CARD_NUMBERS
from simulator.chance import derive
from simulator.encoding import Input, encode
from simulator.errors import SeasimError, unknown
from simulator.rules import MAX_TARGET, Rules, player_count
from simulator.view import View
from strategies.catalog import Spec, resolve

_FIELDS: Any = np.dtype(Input)
_HIGHEST = 2 * MAX_TARGET  # no total comes near


class Environment(AECEnv):  # type: ignore[misc]
    """An action is an option of the open decision, numbered as in `Game`.

    Attributes:
        game: the match being played.
        seats: each agent's seat in it.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "seasim_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        players: int,
        rules: Rules | None,
        opponents: Spec | Sequence[Spec] | None,
        render_mode: str | None,
    ) -> None:
        super().__init__()
        self.players, self.rules = player_count(players), check_rules(rules)
        specs = [] if opponents is None else specs_of(opponents)
        if specs == [opponents]:
            specs *= self.players - 1
        if len(specs) >= self.players:
            raise SeasimError(
                f"{len(specs)} opponents leave no seat of {self.players} for an agent"
            )
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise unknown("render mode", render_mode, self.metadata["render_modes"])
        self._opponents, self.render_mode = [resolve(spec) for spec in specs], render_mode
        self.possible_agents = [f"player_{n}" for n in range(self.players - len(specs))]
        seat_bytes = _FIELDS["players"].base.itemsize
        self._size = (_FIELDS.fields["players"][1] + self.players * seat_bytes) // 4
        self.action_spaces = {one: spaces.Discrete(CARD_NUMBERS) for one in self.possible_agents}
        self.observation_spaces = {one: self._space() for one in self.possible_agents}
        self._next_seed = choose_seed(None)

    def _space(self) -> Any:
        counts = spaces.Box(0, _HIGHEST, (self._size,), np.float32)
        return spaces.Dict(
            observation=counts, action_mask=spaces.Box(0, 1, (CARD_NUMBERS,), np.int8)
        )

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start `Game(seed=seed)`. Without a seed, the next follows from the last."""
        seed = self._next_seed if seed is None else choose_seed(seed)
        self.game, self._next_seed = (
            Game(self.players, self.rules, seed),
            derive(seed, 3) & MAX_SEED,
        )
        self.agents = self.possible_agents.copy()
        first = derive(seed, 2) % self.players if self._opponents else 0
        seats = [(first + at) % self.players for at in range(self.players)]
        self.seats = dict(zip(self.agents, seats, strict=False))
        self._agent_at = dict(zip(seats, self.agents, strict=False))
        self._opponent_at = dict(zip(seats[len(self.agents) :], self._opponents, strict=True))
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._go_on()

    def step(self, action: Any) -> None:
        """An illegal action raises `SeasimError` and changes nothing."""
        if self.game.over:
            self._was_dead_step(action)
        else:
            self.game.play(action)
            self._go_on()

    def _go_on(self) -> None:
        game = self.game
        while not game.over and game.seat in self._opponent_at:
            game.play(game.ask(self._opponent_at[game.seat]))
        if not game.over:
            self.agent_selection = self._agent_at[game.seat]
        elif game.winners:
            self.terminations = dict.fromkeys(self.agents, True)
            self.rewards = {a: 1.0 if s in game.winners else -1.0 for a, s in self.seats.items()}
            self._accumulate_rewards()
        else:
            self.truncations = dict.fromkeys(self.agents, True)
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        return self.encode(self.game.view(self.seats[agent]))

    def encode(self, view: View) -> dict[str, NDArray[Any]]:
        """What `observe` gives for a view, so that a trained agent can play as a strategy."""
        counts, mask = Input(), np.zeros(CARD_NUMBERS, np.int8)
        with self.rules.in_force():
            encode(view, counts)
        mask[list(view.options)] = 1
        return {"observation": np.frombuffer(counts, np.float32, self._size), "action_mask": mask}  # type: ignore[call-overload]

    def fields(self, observation: NDArray[Any]) -> Any:
        """An observation's vector by name, as in `fields(vector)["players"][1]["total"]`."""
        padded = np.zeros(_FIELDS.itemsize // 4, np.float32)
        padded[: self._size] = observation
        return padded.view(_FIELDS)[0]

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.game, end="\n\n")
            return None
        return str(self.game)

    def close(self) -> None:
        """There is nothing to release."""
