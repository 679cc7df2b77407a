"""The networks and match-equity tables that come with the expert.

scripts/train_expert.py makes the networks, and then scripts/fit_equity.py the tables.
"""

from functools import cache
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from simulator.errors import SeasimError
from simulator.native.aligning import aligned
from simulator.rollouts.equity import Equity
from simulator.rules import Rules
from simulator.writing import write_whole
from strategies.expert.fingerprint import fingerprint
from strategies.expert.network import Network

NETWORKS, EQUITIES = (Path(__file__).parent / name for name in ("networks", "equities"))

Table = TypeVar("Table", Network, Equity)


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
    return read(Network, path)


@cache
def _equity(path: Path) -> Equity:
    return read(Equity, path)


def weights(table: Table) -> NDArray[np.float32]:
    """Every number in a table, as an array over the same memory."""
    return np.frombuffer(table, np.float32)  # type: ignore[call-overload,no-any-return]


def _header(layout: type[Table]) -> bytes:
    return b"seasim network 2 " + fingerprint() if layout is Network else b"seasim equity 1"


def read(layout: type[Table], path: Path) -> Table:
    table, stored, header = aligned(layout), path.read_bytes(), _header(layout)
    if not stored.startswith(header) or len(stored) != len(header) + 2 * weights(table).size:
        raise SeasimError(f"{path} does not fit these features; train it again")
    weights(table)[:] = np.frombuffer(stored, "<f2", offset=len(header))
    return table


def write(table: Table, path: Path) -> None:
    write_whole(path, _header(type(table)) + weights(table).astype("<f2").tobytes())
