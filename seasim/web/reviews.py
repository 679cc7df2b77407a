"""A review for the page: lines of JSON that tell the progress, and then the result."""

import gzip
import io
import json
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from reports.advice.review import course_of, findings
from reports.results.review import MatchReview
from seasim.advice.review import SAMPLES, Review
from seasim.records.files import read_record
from seasim.web.guard import MAX_UPLOAD
from seasim.web.table import card_to_discard, names_of, table_seen
from simulator.errors import SeasimError

SEED = 1
MAX_DECISIONS = 500
_GZIP = b"\x1f\x8b"


def start_review(file: bytes, game: int, seat: int | None) -> Iterator[str]:
    """Refuses a bad record now. The work is done as the lines are read, and stops if they stop."""
    review = Review(_record_in(file, game), number=game, seat=seat, samples=SAMPLES, seed=SEED)
    if len(review.decisions) > MAX_DECISIONS:
        raise SeasimError(
            f"the page reviews up to {MAX_DECISIONS} decisions, and this seat makes "
            f"{len(review.decisions):,}; use 'seasim review' in a terminal"
        )
    if review.seated:
        review.names = names_of(review.seated)
    return (f"{json.dumps(message)}\n" for message in _messages(review, game))


def _record_in(file: bytes, game: int) -> Any:
    """Read an upload as the command reads a file, once it is known not to unpack without end."""
    if file.startswith(_GZIP):
        try:
            file = gzip.GzipFile(fileobj=io.BytesIO(file)).read(MAX_UPLOAD + 1)
        except (EOFError, OSError, zlib.error):
            raise SeasimError("the file is cut short or damaged") from None
    if len(file) > MAX_UPLOAD or file.startswith(_GZIP):
        raise SeasimError("the file unpacks to more than the page takes; use 'seasim review'")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "upload")
        path.write_bytes(file)
        try:
            return read_record(path, game)
        except SeasimError as error:
            raise SeasimError(str(error).replace(str(path), "the file")) from None


def _messages(review: Review, game: int) -> Iterator[dict[str, Any]]:
    for done in review.steps():
        yield {"done": done, "of": len(review.decisions)}
    data = review.result("FILE", game).to_dict()
    yield {
        "review": data,
        "names": review.names,
        "headline": course_of(MatchReview.from_json(data)),
        "findings": findings(MatchReview.from_json(data)),
        "positions": [
            {
                "table": table_seen(decision.game, review.seat, review.names),
                "discarding": card_to_discard(decision.game),
            }
            for decision in review.decisions
        ],
    }
