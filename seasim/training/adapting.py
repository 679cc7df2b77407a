"""Teaching the master a variant: a short course from a shipped network, kept in the cache."""

import contextlib
import hashlib
import sys
import threading
import warnings
import zlib
from functools import lru_cache

from seasim.running.errors import Notice
from seasim.running.pools import thread_count
from seasim.training.master import Course, Training
from simulator.native.cache import folder, source_hash
from simulator.rules import Rules
from strategies import weights
from strategies.master.network import Evaluator
from strategies.master.shipped import path_for

_SEED, _RATE = 7, 2e-4
_one_at_a_time = threading.Lock()


def adapted(rules: Rules, players: int, steps: int) -> Evaluator:
    """One network serves every house rule, as a shipped one does."""
    with rules.in_force(), _one_at_a_time:
        return _adapted(Rules(rules.expansions, variant=rules.variant), players, steps)


@lru_cache(maxsize=8)
def _adapted(rules: Rules, players: int, steps: int) -> Evaluator:
    start = path_for(players)
    key = source_hash(__name__), rules.cards, rules.expansions, players, steps
    digest = hashlib.sha256(repr(key).encode() + start.read_bytes()).hexdigest()
    path = folder() / f"master-{digest[:32]}.bin"
    with contextlib.suppress(OSError, zlib.error):
        return weights.read(Evaluator, path)
    evaluator = weights.read(Evaluator, start)
    course = Course(((players, rules),), steps, _SEED, _RATE)
    warnings.warn(
        Notice(f"the master first learns this variant in {course.matches:,} matches, only once"),
        stacklevel=1,
    )
    for done in Training(evaluator, course).steps(thread_count(None)):
        _show(done, steps)
    with contextlib.suppress(OSError):  # without a cache it only has to learn again
        path.parent.mkdir(parents=True, exist_ok=True)
        weights.write(evaluator, path)
    return evaluator


def _show(done: int, steps: int) -> None:
    """On one line of a terminal, and otherwise by quarters."""
    live = sys.stderr.isatty() and done < steps
    if live or 4 * done // steps > 4 * (done - 1) // steps:
        print(f"Learning: {done / steps:.0%}", end="\r" if live else "\n", file=sys.stderr)
