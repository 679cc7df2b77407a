"""Which network plays a game. scripts/train_master.py makes those that come with the master."""

from functools import cache
from pathlib import Path

from simulator.rules import Rules
from simulator.variant import STANDARD
from strategies import master, weights
from strategies.master.network import Evaluator

NETWORKS = Path(__file__).parent / "networks"
TRAINED_TARGETS, TRAINED_CALL_POINTS = range(10, 150), range(3, 15)
ADAPTING_STEPS = 80


def path_for(players: int) -> Path:
    return NETWORKS / ("two.bin" if players == 2 else "more.bin")


def was_trained_on(rules: Rules) -> bool:
    """These house rules. Any variant is learnt when it is first met."""
    usual_target = rules.target is None or rules.target in TRAINED_TARGETS
    return usual_target and rules.call_points in TRAINED_CALL_POINTS and rules.white_is_colour


def evaluator_for(rules: Rules, players: int, adapt: int = ADAPTING_STEPS) -> Evaluator:
    if adapt and rules.cards != STANDARD:
        return master.adapted(rules, players, adapt)
    return _shipped(path_for(players))


@cache
def _shipped(path: Path) -> Evaluator:
    return weights.read(Evaluator, path)
