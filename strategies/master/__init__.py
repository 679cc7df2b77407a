"""The master: one evaluator that chooses and judges, and the players built on it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from simulator.rules import Rules
    from strategies.master.network import Evaluator

adapted: Callable[["Rules", int, int], "Evaluator"]
"""A variant's network, by players and steps. seasim supplies it, as players import no trainer."""
