"""What names the judge, so that a stored review by another one is made again."""

import hashlib
from functools import cache

from strategies.master.shipped import NETWORKS

METHOD = 6
"""Raise it with any change to how decisions are judged, or to what a review holds."""


def judge_identity() -> str:
    return f"{METHOD}-{_weights()}"


@cache
def _weights() -> str:
    digest = hashlib.sha256()
    for path in sorted(NETWORKS.glob("*.bin")):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
