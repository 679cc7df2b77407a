"""The user's play over all their reviewed games: the trend, the kinds of decision, the habits."""

from dataclasses import replace
from typing import Any

from reports.advice import luck
from reports.advice.player_review import KINDS, as_shown, findings
from reports.results.review import MatchReview
from seasim.advice.reviewing.summary import Summary
from seasim.records.gaps import is_partial
from seasim.web import games, reviewed
from seasim.web.library import Library


def progress(library: Library) -> dict[str, Any]:
    """Games have their numbers in the list. One that was partly followed is no whole match."""
    summary, listed = Summary(), games.listing(library).games
    for number, saved in enumerate(listed, 1):
        if saved.seat is None or is_partial(saved.record):
            continue
        if answer := reviewed.load(library, saved, saved.seat):
            summary.add(number, replace(MatchReview.from_json(answer["review"]), started=None))
    if not summary.matches:
        return {"review": None}
    found = as_shown(summary.findings("you"))
    return {
        "games": [saved.id for saved in listed],
        "review": found.to_json(),
        "findings": findings(found, with_habits=False),
        "luck": luck.verdict(found),
        "kinds": KINDS,
    }
