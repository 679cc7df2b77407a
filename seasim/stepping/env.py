"""`seasim.env`, apart from its class so that a missing PettingZoo is a plain message."""

import importlib.util
from collections.abc import Sequence
from typing import Any

from simulator.errors import SeasimError, install_hint
from simulator.rules import Rules
from strategies.catalog import Spec


def env(
    players: int = 2,
    rules: Rules | None = None,
    opponents: Spec | Sequence[Spec] | None = None,
    render_mode: str | None = None,
) -> Any:
    """A PettingZoo AEC environment with action masks, in which an episode is a match.

    Args:
        players: 2 to 4.
        rules: by default the base game, by the rulebook.
        opponents: a strategy for all seats but one, or a list with one for each seat to fill.
            The other seats are the agents.
        render_mode: "ansi" to have `render` return the table as text, or "human" to print it.
    """
    if importlib.util.find_spec("pettingzoo") is None:
        raise SeasimError(f"seasim.env needs pettingzoo; {install_hint('pettingzoo')}")
    from pettingzoo.utils import OrderEnforcingWrapper

    from seasim.stepping.environment import Environment

    return OrderEnforcingWrapper(Environment(players, rules, opponents, render_mode))
