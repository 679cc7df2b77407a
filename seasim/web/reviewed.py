"""Finished reviews on disk. One holds until its game or the judge changes."""

import hashlib
import json
import time
from contextlib import suppress
from typing import Any

from reports.results.review import GRADES, MatchReview
from seasim.advice.reviewing.identity import judge_identity
from seasim.importing.sameness import play_of
from seasim.web.library import Library
from seasim.web.saved import Gist, Loss, Saved
from simulator.writing import write_whole

FORMAT = 2
DAY = 86_400


def stamp(saved: Saved, seat: int | None) -> str:
    judged = json.dumps([judge_identity(), seat, play_of(saved.record)], sort_keys=True)
    return hashlib.sha256(judged.encode()).hexdigest()


def is_current(saved: Saved) -> bool:
    """Whether the user's own seat has been reviewed."""
    return bool(saved.reviewed.stamp) and saved.reviewed.stamp == stamp(saved, saved.seat)


def load(library: Library, saved: Saved, seat: int) -> dict[str, Any] | None:
    """Nothing if it is missing, damaged or out of date."""
    with suppress(AttributeError, FileNotFoundError, LookupError, TypeError, ValueError):
        stored = json.loads(library.review_path(saved, seat).read_bytes())
        if stored["stamp"] == stamp(saved, seat):
            answer = dict(stored["answer"])
            if len(MatchReview.from_json(answer["review"]).decisions) == len(answer["positions"]):
                return answer
    return None


def keep(library: Library, judged: Saved, seat: int, answer: dict[str, Any]) -> None:
    """`judged` is the game as it was reviewed, which may since have gone on."""
    with library.changing(judged.id) as saved:
        stored = {"format": FORMAT, "stamp": stamp(judged, seat), "answer": answer}
        write_whole(library.review_path(saved, seat), json.dumps(stored).encode())
        if seat != saved.seat:
            return
        losses = [
            Loss(key=key, loss=row["loss"], error=row["verdict"] in GRADES, habit=row.get("habit"))
            for key, row in rows_by_key(answer).items()
            if row["loss"] > 0
        ]
        errors = sum(loss.error for loss in losses)
        saved.reviewed = Gist(stamp=stamp(judged, seat), errors=errors, losses=losses)
        for tries in saved.puzzles.values():
            if tries.solved and tries.due is None:  # it was stored without a date
                tries.streak, tries.due = 1, time.time() + DAY


def rows_by_key(answer: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """A decision has the same key in any review of its game."""
    seat, rows = answer["review"]["seat"], answer["review"]["decisions"]
    return {f"{seat}-{row['round']}-{row['move']}-{row['decision']}": row for row in rows}
