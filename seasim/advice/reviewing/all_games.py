"""Reviewing every match of one player in a file, a match at a time."""

import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from reports.advice.player_review import findings
from reports.results.review import MatchReview, Skipped
from seasim.advice.reviewing import stored
from seasim.advice.reviewing.judge import Judge
from seasim.advice.reviewing.match import Review, flags_of
from seasim.advice.reviewing.seats import own_seat, seat_to_review
from seasim.advice.reviewing.summary import Summary
from seasim.reading.inputs import flags
from seasim.records.files import read_records
from seasim.records.header import names_of, read_header, seats_named
from seasim.running.result import Result, heading
from simulator.errors import SeasimError, command_line, printable

MAX_MATCHES = 10_000
STEPS = 100  # of progress, in a match
Progress = Callable[[int, int], object]


def review_all(
    file: str, seat: int | None, player: str | None, judge: Judge, progress: Progress | None
) -> Result:
    started, count = time.perf_counter(), _count(file)
    tell = progress or (lambda done, steps: None)
    summary, skipped, reused, called = Summary(), list[Skipped](), 0, set[str]()
    for each in read_records(file):
        before = STEPS * (each.number - 1)
        try:
            path, work = _prepare(each.parse(), seat, player, judge)
        except SeasimError as error:
            skipped.append(Skipped(game=each.number, reason=printable(str(error))))
            continue
        if isinstance(work, Review):
            for done in work.steps():
                tell(before + STEPS * done // len(work.decisions), STEPS * count)
            stored.write(path, review := work.findings())
        else:
            review, reused = work, reused + 1
            tell(before + STEPS, STEPS * count)
        summary.add(each.number, review)
        called.add(review.names[review.seat])
    if not summary.matches:
        first = f"match 1: {skipped[0].reason}" if count > 1 else skipped[0].reason
        raise SeasimError(f"no match of {file} can be reviewed; {first}")
    name = printable(player or "you")
    if len(called) == 1 and (not player or seats_named(name, list(called))):
        name = called.pop()
    found = summary.findings(name, reused, skipped)
    found.timing = {"simulation_seconds": time.perf_counter() - started}
    words = flags(player=player or None, seat=seat, all_games=True) + flags_of(
        found, judge.play_out
    )
    command = command_line(["seasim", "review", file, *words])
    top = heading("player-review") | {"command": command, "verdict": findings(found)[0]}
    return Result(top | found.to_json())


def _count(file: str) -> int:
    count = 0
    for count, *_ in read_records(file):
        if count > MAX_MATCHES:
            raise SeasimError(f"{file} has more than {MAX_MATCHES:,} matches; review a part of it")
    return count


def _prepare(
    record: Mapping[str, Any], seat: int | None, player: str | None, judge: Judge
) -> tuple[Path, MatchReview | Review]:
    """Where a match's review is kept, and that review or else the work of making it."""
    header = read_header(record)
    unasked = seat is None and player is None and own_seat(record, header) is None
    if unasked and names_of(record, header.players):
        raise SeasimError("the record does not say which player you are; name one with --player")
    seat = seat_to_review(record, header, seat, player)
    path = stored.path_for(record, header, seat, judge)
    return path, stored.read(path) or Review(record, seat=seat, judge=judge)
