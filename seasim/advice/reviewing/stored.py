"""Finished reviews in the user's cache, so that adding matches to a file reviews only those."""

import contextlib
import json
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from reports.results.review import MatchReview
from seasim.advice.reviewing.identity import judge_identity
from seasim.advice.reviewing.judge import Judge
from seasim.records.header import Header
from seasim.running.contents import digest
from seasim.running.recording import regenerate
from simulator.native import cache
from simulator.rules import Rules
from simulator.writing import write_whole
from strategies.catalog import Contender

_REVIEWER = "seasim.advice.reviewing.match"


def folder() -> Path:
    return cache.folder() / "reviews"


def path_for(record: Mapping[str, Any], header: Header, seat: int, judge: Judge) -> Path:
    """It is named by all that decides the review, so none is ever out of date."""
    code = _code(judge.contenders(header.players), header.rules)
    name = digest([record, seat, judge.samples, judge.play_out, judge.seed, judge_identity(), code])
    return folder() / f"{name}.json"


@lru_cache(maxsize=32)
def _code(contenders: tuple[Contender, ...], rules: Rules) -> str:
    """One of the strategies' matches stands for their weights."""
    match = regenerate(contenders, seed=0, game=1, rules=rules)
    return digest([cache.source_hash(_REVIEWER), [c.to_dict() for c in contenders], match])


def read(path: Path) -> MatchReview | None:
    try:
        stored = json.loads(path.read_bytes())
        whole = stored["checksum"] == digest(stored["review"])
    except (OSError, ValueError, LookupError, TypeError):
        return None
    return MatchReview.from_json(stored["review"]) if whole else None


def write(path: Path, review: MatchReview) -> None:
    """Without a cache to write in, a second review is only slower."""
    data = review.to_json()
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, json.dumps({"checksum": digest(data), "review": data}).encode())
