"""What is known of each style from watching it: its hands and its conduct."""

import io
from dataclasses import dataclass
from functools import cache, cached_property
from math import prod
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from simulator.errors import SeasimError
from simulator.inference.belief import FACTORS, Belief
from simulator.inference.opponents import STYLES
from simulator.rules import Rules
from simulator.writing import write_whole
from strategies.unknown.conduct import CELLS, TRUST, Conduct
from strategies.unknown.population import PRIOR, styles

FOLDER = Path(__file__).parent / "fitted"
Array = NDArray[np.float64]
_LIKE_THE_REST = 0.03  # how often anyone acts out of character, so that no move rules a style out
_PRIOR_ANSWERS = 10


@dataclass(frozen=True)
class Tables:
    beliefs: Array  # by style, the factors of a `Belief`
    counts: Array  # by style, the cells of a `Conduct`

    @cached_property
    def _evidence(self) -> Array:
        """By style and cell, the log-likelihood of that answer, times its question's trust."""
        parts = []
        for question, trust in TRUST.items():
            first, (answers, *rest) = question >> 32, question.to_bytes(8)[4:]
            counts = self.counts[:, first : first + answers * prod(rest)]
            counts = counts.reshape(STYLES, answers, -1)
            anyone = _shares(counts.sum(axis=0, keepdims=True) + 1)
            own = _shares(counts + _PRIOR_ANSWERS * anyone)
            chances = own + _LIKE_THE_REST * (anyone - own)
            parts.append(trust * np.log(chances).reshape(STYLES, -1))
        return np.hstack(parts)

    @cached_property
    def average_belief(self) -> Belief:
        return Belief(
            tuple(np.exp(np.average(np.log(self.beliefs), axis=0, weights=PRIOR)).round(9))
        )

    def chances(self, conduct: Conduct) -> Array:
        """How likely each style is, by Bayes' rule."""
        logs = (self._evidence * np.ctypeslib.as_array(conduct.counts)).sum(axis=1)
        weights: Array = np.exp(logs - logs.max()) * PRIOR
        # Rounded, so that the last bits of a machine's logarithms cannot change a seeded answer.
        return np.asarray(weights / weights.sum()).round(9)


def _shares(counts: Array) -> Array:
    shares: Array = counts / counts.sum(axis=1, keepdims=True)
    return shares


def path_for(rules: Rules, players: int) -> Path:
    return FOLDER / f"{players}-{'-'.join(rules.expansions) or 'base'}.bin"


def _header() -> str:
    return f"seasim styles 1 {FACTORS} {CELLS} " + " ".join(style.spec for style in styles())


@cache
def read(path: Path) -> Tables:
    with np.load(path) as stored:
        if str(stored["header"]) != _header():
            raise SeasimError(f"{path} does not fit these styles; run scripts/fit_styles.py")
        return Tables(stored["beliefs"].astype(float), stored["counts"].astype(float))


def write(tables: Tables, path: Path) -> None:
    file, half = io.BytesIO(), np.finfo(np.float16)
    beliefs = tables.beliefs.clip(float(half.smallest_normal), float(half.max)).astype("<f2")
    counts = tables.counts.astype("<u4")
    np.savez_compressed(file, header=_header(), beliefs=beliefs, counts=counts)
    write_whole(path, file.getvalue())
