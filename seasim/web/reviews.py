"""A review for the page: lines of JSON that tell the progress, and then the result."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from starlette.exceptions import HTTPException

from reports.advice import luck
from reports.advice.review import course_of, findings
from reports.results.review import MatchReview
from seasim.advice.reviewing import SAMPLES, Review
from seasim.records.alternatives import agreed, alternatives
from seasim.records.files import read_record
from seasim.records.replay import Decision
from seasim.web import hints, reviewed
from seasim.web.games import is_over, names_in
from seasim.web.library import Library, Saved
from seasim.web.table import position_seen
from seasim.web.uploads import as_file
from simulator.errors import SeasimError, whole_number

SEED = 1
MAX_DECISIONS = 500

Message = dict[str, Any]


def review_upload(upload: bytes, game: int, seat: int | None) -> Iterator[str]:
    """Refuses a bad record now. The work is done as the lines are read, and stops if they stop."""
    with as_file(upload) as path:
        record = read_record(path, game)
    return _lines(_messages(_prepared(record, game, seat), game))


def review_saved(library: Library, name: str, seat: int | None) -> Iterator[str]:
    """As `review_upload`, but only once. Naming a seat of an imported game makes it the user's."""
    with library.changing(name) as saved:
        seat = _seat_to_review(saved, seat)
        if saved.kind == "imported":
            saved.seat = seat
    if answer := reviewed.load(library, saved, seat):
        if seat == saved.seat and not reviewed.is_current(saved):
            reviewed.keep(library, saved, seat, answer)
        return _lines(iter([answer]))
    if not saved.record["rounds"]:
        raise SeasimError("there is nothing to review yet")
    return _lines(_kept(library, saved, seat, _messages(_prepared(saved.record, None, seat), 1)))


def closer_look(saved: Saved, seat: int | None, number: int) -> Message:
    """A hint on a review's decision, for what the review leaves out."""
    review = _prepared(saved.record, None, _seat_to_review(saved, seat))
    at = whole_number("the decision", number, 1, len(review.decisions)) - 1
    return hints.hint(review.decisions[at], review.names, with_flip=True)


def seats_to_review(saved: Saved) -> list[int]:
    """Another seat's decisions would show cards that the user has not seen."""
    hidden = "viewer" in saved.record or (saved.kind == "practice" and not is_over(saved))
    return [saved.seat or 0] if hidden else list(range(saved.record["players"]))


def _seat_to_review(saved: Saved, seat: int | None) -> int:
    seat = saved.seat if seat is None else seat
    if seat is None:
        raise SeasimError("say which of the players you are")
    if whole_number("the seat", seat, 0, saved.record["players"] - 1) not in seats_to_review(saved):
        raise SeasimError("that player's cards are hidden, so only your own can be reviewed")
    return seat


def _prepared(record: Any, game: int | None, seat: int | None) -> Review:
    try:
        review = Review(record, number=game, seat=seat, samples=SAMPLES, seed=SEED)
    except SeasimError as error:
        if "makes no choice" in str(error):
            raise SeasimError(
                "there is nothing to review yet: that player has made no choice"
            ) from None
        raise
    if len(review.decisions) > MAX_DECISIONS:
        raise SeasimError(
            f"the page reviews up to {MAX_DECISIONS} decisions, and this seat makes "
            f"{len(review.decisions):,}; use 'seasim review' in a terminal"
        )
    review.names = names_in(record)
    return review


def _lines(messages: Iterator[Message]) -> Iterator[str]:
    return (f"{json.dumps(message)}\n" for message in messages)


def _kept(
    library: Library, saved: Saved, seat: int, messages: Iterator[Message]
) -> Iterator[Message]:
    for message in messages:
        if "review" in message:
            with suppress(HTTPException):  # the game has been deleted meanwhile
                reviewed.keep(library, saved, seat, message)
        yield message


def _messages(review: Review, game: int) -> Iterator[Message]:
    for done in review.steps():
        yield {"done": done, "of": len(review.decisions)}
    data = review.result("FILE", game).to_dict()
    found = MatchReview.from_json(data)
    yield {
        "review": data,
        "names": review.names,
        "headline": course_of(found),
        "findings": findings(found),
        "luck": luck.verdict(found),
        "positions": [_position(decision, review.names) for decision in review.decisions],
    }


def _position(decision: Decision, names: list[str]) -> Any:
    return agreed(
        [position_seen(view.game, names, view.options) for view in alternatives(decision)]
    )
