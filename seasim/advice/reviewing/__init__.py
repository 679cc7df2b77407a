"""`seasim review`: what a player's decisions cost, in one match or in all of a file's."""

import os
from collections.abc import Mapping
from typing import Any

from seasim.advice.judging.assumptions import (
    DEFAULT_OPPONENT,
    DEFAULT_SEED,
    DEFAULT_STRATEGY,
    Specs,
)
from seasim.advice.reviewing.all_games import Progress, review_all
from seasim.advice.reviewing.judge import SAMPLES, Judge
from seasim.advice.reviewing.match import Review
from seasim.reading.inputs import parse_count
from seasim.records.files import read_record
from seasim.running.result import Result
from simulator.errors import SeasimError
from simulator.rules import Rules
from strategies.catalog import Spec


def review(
    record: Mapping[str, Any] | str | os.PathLike[str],
    *,
    game: int | str | None = None,
    all_games: bool = False,
    round: int | None = None,
    seat: int | None = None,
    player: str | None = None,
    me: Spec = DEFAULT_STRATEGY,
    opponent: Specs = DEFAULT_OPPONENT,
    samples: int | str = SAMPLES,
    play_out: bool = False,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Result:
    """Measure the win chance that each of a player's decisions lost, from what that player knew.

    Args:
        record: a match as a dict, or a file of records. It may be unfinished.
        game: which match of a file, from 1; by default the first.
        all_games: instead, sum up all of the player's matches in a file. Each one's review is kept
            in the cache and used again.
        round: only this round of the match, from 1.
        seat, player: whose decisions, by number from 0, or by name or strategy. By default the
            record's own player, or else seat 0.
        me, opponent: the strategies that play on after each option.
        samples: the guesses at the hidden cards to measure an apparent loss. Fewer do where it is
            plain, and up to four times as many where the round may decide the match.
        play_out: play every match to its end, even where a quicker way to judge it fits.
        seed: 1 by default, so a match always gets the same review.
        progress: told the steps done, and their number.

    For one match, the result's `decisions` are a table, the costliest first.
    """
    file = os.fspath(record) if isinstance(record, str | os.PathLike) else None
    if seat is not None and player is not None:
        raise SeasimError("name either a seat or a player, not both")
    if file is None and (game is not None or all_games):
        what = "all_games reviews a file" if all_games else "game picks a match from a file"
        raise SeasimError(f"{what}; leave it out with a single record")
    if all_games and (game is not None or round is not None):
        raise SeasimError("a review of all games takes neither a game nor a round")
    seed = DEFAULT_SEED if seed is None else seed
    judge = Judge.of(me, opponent, samples, play_out, seed, threads)
    number = None if file is None else parse_count(1 if game is None else game, "the match number")
    with Rules().in_force():
        if file is not None and all_games:
            return review_all(file, seat, player, judge, progress)
        match: Any = record if file is None else read_record(file, number or 1)
        work = Review(match, number=number, seat=seat, player=player, round=round, judge=judge)
        for done in work.steps():
            if progress:
                progress(done, len(work.decisions))
        return work.result(file or "FILE", number or 1)
