"""The trained networks that come with the expert. scripts/train_expert.py makes them."""

import ctypes
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from simulator.inference.equity import Equity
from simulator.rules import Rules
from strategies.expert.network import Network

FOLDER = Path(__file__).parent
_HEADER = b"seasim network 1"
_CACHE_LINE = 64


def name_for(rules: Rules, players: int) -> str:
    """Two players have three networks. With more, one covers every mix of expansions."""
    if players > 2:
        return f"{players}-any"
    return "2-pepper" if rules.pepper else "2-salt" if rules.salt else "2-base"


def network_for(rules: Rules, players: int) -> Network:
    return _shipped(name_for(rules, players))


def equity_for(rules: Rules, players: int) -> Equity:
    """Match equity when experts play under these rules."""
    return network_for(rules, players).equity


@cache
def _shipped(name: str) -> Network:
    return read(FOLDER / f"{name}.bin")


def blank() -> Network:
    """All zeros, and aligned so that no row straddles more cache lines than it must."""
    memory = np.zeros(ctypes.sizeof(Network) + _CACHE_LINE, np.uint8)
    return Network.from_buffer(memory, -memory.ctypes.data % _CACHE_LINE)  # type: ignore[arg-type]


def weights(network: Network) -> NDArray[np.float32]:
    """Every number in a network, as an array over the same memory."""
    return np.frombuffer(network, np.float32)  # type: ignore[call-overload,no-any-return]


def read(path: Path) -> Network:
    network, stored = blank(), path.read_bytes()
    if not stored.startswith(_HEADER) or len(stored) != len(_HEADER) + 2 * weights(network).size:
        raise ValueError(f"{path} does not fit these features; train it again")
    weights(network)[:] = np.frombuffer(stored, "<f2", offset=len(_HEADER))
    return network


def write(network: Network, path: Path) -> None:
    path.write_bytes(_HEADER + weights(network).astype("<f2").tobytes())
