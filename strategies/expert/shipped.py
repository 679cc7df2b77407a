"""The networks and match-equity tables that come with the expert.

scripts/train_expert.py makes the networks, and then scripts/fit_equity.py the tables.
"""

from functools import cache
from pathlib import Path

import numpy as np

from simulator.rollouts.equity import Equity
from simulator.rules import Rules
from strategies import weights
from strategies.expert.network import Network

NETWORKS, EQUITIES = (Path(__file__).parent / name for name in ("networks", "equities"))


def network_for(rules: Rules, players: int) -> Network:
    """Two players have three networks. With more, one covers every mix of expansions."""
    game = "any" if players > 2 else "pepper" if rules.pepper else "salt" if rules.salt else "base"
    return _network(NETWORKS / f"{players}-{game}.bin")


def equity_for(rules: Rules, players: int) -> Equity:
    """Match equity when experts play with these expansions."""
    return _equity(equity_path(rules, players))


def equity_path(rules: Rules, players: int) -> Path:
    return EQUITIES / f"{players}-{'-'.join(rules.expansions) or 'base'}.bin"


@cache
def _network(path: Path) -> Network:
    return weights.read(Network, path)


@cache
def _equity(path: Path) -> Equity:
    return weights.read(Equity, path)


def write(table: Network | Equity, path: Path) -> None:
    """Rounded to half precision, which halves the file."""
    rounded = np.frombuffer(bytes(table), np.float32).astype(np.float16).astype(np.float32)
    weights.write(type(table).from_buffer_copy(rounded.tobytes()), path)
