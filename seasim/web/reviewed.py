"""Finished reviews on disk. One holds until its game, or seasim's way of judging, changes."""

import hashlib
import json
from contextlib import suppress
from typing import Any

from seasim.advice.judging.assumptions import DEFAULT_STRATEGY
from seasim.version import __version__
from seasim.web.library import Library, Saved
from seasim.web.puzzles import puzzles_in
from simulator.writing import write_whole

FORMAT = 2


def stamp(saved: Saved, seat: int | None) -> str:
    judged = json.dumps([FORMAT, __version__, DEFAULT_STRATEGY, seat, saved.record], sort_keys=True)
    return hashlib.sha256(judged.encode()).hexdigest()


def is_current(saved: Saved) -> bool:
    """Whether the user's own seat has been reviewed."""
    return saved.reviewed.get("stamp") == stamp(saved, saved.seat)


def load(library: Library, saved: Saved, seat: int) -> dict[str, Any] | None:
    with suppress(FileNotFoundError, ValueError, LookupError, TypeError):
        stored = json.loads(library.review_path(saved, seat).read_bytes())
        if stored["stamp"] == stamp(saved, seat):
            return dict(stored["answer"])
    return None


def keep(library: Library, judged: Saved, seat: int, answer: dict[str, Any]) -> None:
    """`judged` is the game as it was reviewed, which may since have gone on."""
    with library.changing(judged.id) as saved:
        stored = {"format": FORMAT, "stamp": stamp(judged, seat), "answer": answer}
        write_whole(library.review_path(saved, seat), json.dumps(stored).encode())
        if seat == saved.seat:
            saved.reviewed = {"stamp": stored["stamp"], "errors": answer["review"]["errors"]}
            saved.puzzles = puzzles_in(answer, saved.puzzles)
