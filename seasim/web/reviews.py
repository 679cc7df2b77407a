"""A review for the page: lines of JSON that tell the progress, and then the result."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from starlette.exceptions import HTTPException

from reports.advice import luck
from reports.advice.review import course_of, findings
from reports.results.review import MatchReview
from seasim.advice.reviewing.judge import SAMPLES, Judge
from seasim.advice.reviewing.match import NoDecisions, Review
from seasim.records.alternatives import alternatives
from seasim.web import hints, reviewed
from seasim.web.games import names_in
from seasim.web.library import Library, Saved
from seasim.web.table import position_seen
from simulator.errors import SeasimError, whole_number

SEED = 1
MAX_DECISIONS = 500

Message = dict[str, Any]


def review_saved(library: Library, name: str, seat: int | None) -> Iterator[str]:
    """Refuses a bad record now. The work is done as the lines are read, and stops if they stop.

    The first seat to be named is the user's. The review of any other is only to look at.
    """
    if library[name].seat is None and seat is not None:
        take_seat(library, name, seat)
    saved = library[name]
    seat = _seat_to_review(saved, seat)
    if answer := reviewed.load(library, saved, seat):
        if seat == saved.seat and not reviewed.is_current(saved):
            reviewed.keep(library, saved, seat, answer)
        messages = iter([answer])
    else:
        messages = _messages(library, saved, _prepared(saved, seat))
    return (f"{json.dumps(message)}\n" for message in messages)


def take_seat(library: Library, name: str, seat: int) -> None:
    """Say which player of an imported game the user is. Each seat's puzzles keep their tries."""
    with library.changing(name) as saved:
        if saved.kind != "imported":
            raise SeasimError("only in an imported game can you be another player")
        saved.seat = _seat_to_review(saved, seat)


def closer_look(saved: Saved, seat: int | None, number: int) -> Message:
    """A hint on a review's decision, for what the review leaves out."""
    review = _prepared(saved, _seat_to_review(saved, seat))
    at = whole_number("the decision", number, 1, len(review.decisions)) - 1
    return hints.hint(review.decisions[at], review.names, with_flip=True)


def seats_to_review(saved: Saved) -> list[int]:
    """Another seat's decisions would show cards that the user has not seen."""
    hidden = "viewer" in saved.record or (saved.kind == "practice" and not saved.is_over)
    return [saved.seat or 0] if hidden else list(range(saved.record["players"]))


def _seat_to_review(saved: Saved, seat: int | None) -> int:
    seat = saved.seat if seat is None else seat
    if seat is None:
        raise SeasimError("say which of the players you are")
    if whole_number("the seat", seat, 0, saved.record["players"] - 1) not in seats_to_review(saved):
        raise SeasimError("that player's cards are hidden, so only your own can be reviewed")
    return seat


def _prepared(saved: Saved, seat: int) -> Review:
    if not saved.record["rounds"]:
        raise SeasimError("there is nothing to review yet")
    try:
        review = Review(saved.record, seat=seat, judge=Judge.of(samples=SAMPLES, seed=SEED))
    except NoDecisions:
        raise SeasimError("there is nothing to review yet: that player made no choice") from None
    if len(review.decisions) > MAX_DECISIONS:
        raise SeasimError(
            f"the page reviews up to {MAX_DECISIONS} decisions, and this seat makes "
            f"{len(review.decisions):,}; use 'seasim review' in a terminal"
        )
    review.names = names_in(saved.record)
    return review


def _messages(library: Library, saved: Saved, review: Review) -> Iterator[Message]:
    for done in review.steps():
        yield {"done": done, "of": len(review.decisions)}
    data = review.result("FILE", 1).to_dict()
    found = MatchReview.from_json(data)
    answer = {
        "review": data,
        "names": review.names,
        "headline": course_of(found),
        "findings": findings(found),
        "luck": luck.verdict(found),
        "positions": [position_seen(alternatives(each), review.names) for each in review.decisions],
    }
    with suppress(HTTPException):  # the game has been deleted meanwhile
        reviewed.keep(library, saved, review.seat, answer)
    yield answer
