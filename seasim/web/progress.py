"""The user's play over all their reviewed games: the trend, the kinds of decision, the habits."""

from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from reports.advice import luck
from reports.advice.player_review import KINDS, as_shown, findings
from reports.results.review import MatchReview
from seasim.advice.reviewing.summary import Summary
from seasim.web import reviewed
from seasim.web.library import Library


def progress(library: Library) -> dict[str, Any]:
    """`games` are the ids that the examples' numbers stand for, from 1."""
    summary, ids = Summary(), []
    for saved in sorted(library.all()[0], key=lambda saved: saved.started):
        if saved.seat is not None and (answer := reviewed.load(library, saved, saved.seat)):
            review = MatchReview.from_json(answer["review"])
            begun = datetime.fromtimestamp(saved.started, UTC).isoformat()
            ids.append(saved.id)
            summary.add(len(ids), replace(review, started=review.started or begun))
    if not ids:
        return {"games": [], "review": None}
    found = as_shown(summary.findings("you"))
    sentences = [text for text in findings(found) if not text.startswith("Habit ")]
    return {
        "games": ids,
        "review": found.to_json(),
        "findings": sentences,
        "luck": luck.verdict(found),
        "kinds": KINDS,
    }
