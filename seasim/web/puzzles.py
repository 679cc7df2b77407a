"""Train: the costly decisions of reviewed games, asked until they are right, and again later.

A puzzle is a decision in its game's current review, so none is ever graded by an earlier judge.
"""

import time
from collections.abc import Collection
from typing import Any, NamedTuple

from reports.results.review import GRADES
from seasim.web import games, reviewed
from seasim.web.library import Library, OutOfDate
from seasim.web.saved import Loss, Saved, Tries
from simulator.errors import unknown

MOST_PER_GAME = 5
GROWTH, _LONGEST_STREAK = 3, 6  # a solved puzzle comes back after 1, 3, 9 ... 243 days


class _Puzzle(NamedTuple):
    saved: Saved
    loss: Loss
    tries: Tries

    @property
    def id(self) -> str:
        return f"{self.saved.id}/{self.loss.key}"


def next_puzzle(
    library: Library, game: str | None, habit: str | None, passed: Collection[str], early: bool
) -> dict[str, Any]:
    """Of all games, of one, or of one habit, and without its answer.

    Those that are not `passed` come unsolved first, and then by when they are due, or if `early`
    even before. `outdated` lists the games whose puzzles wait for a new review.
    """
    every, now = games.listing(library).games, time.time()
    chosen = [saved for saved in every if game in (None, saved.id)]
    current = {saved.id: saved for saved in chosen if reviewed.is_current(saved)}
    outdated = [s.id for s in chosen if s.reviewed.stamp and s.id not in current]
    puzzles = [p for saved in current.values() for p in _puzzles(saved, bool(game), habit)]
    solved = sum(p.tries.solved for p in puzzles) if habit else sum(map(_solved_in, chosen))
    later = [p.tries.due or now for p in puzzles if p.tries.solved and (p.tries.due or 0) > now]
    due = [p for p in puzzles if early or not p.tries.solved or (p.tries.due or 0) <= now]
    state = {
        "solved": solved,
        "of": solved + sum(not p.tries.solved for p in puzzles),
        "askable": len(puzzles),
        "due": len(due),
        "next_due": min(later, default=None),
        "outdated": outdated,
        "puzzle": None,
    }
    for puzzle in sorted(due, key=lambda p: (p.tries.solved, p.tries.due or 0, -p.loss.loss)):
        saved, key = puzzle.saved, puzzle.loss.key
        if puzzle.id in passed or saved.id in outdated:
            continue
        if answer := reviewed.load(library, saved, saved.seat or 0):
            position = answer["positions"][reviewed.rows_by_key(answer)[key]["number"] - 1]
            source = games.summary(saved, games.numbers(every)[saved.id])
            about = {"id": puzzle.id, "game": source, "key": key, "habit": puzzle.loss.habit}
            return state | {"puzzle": position | about | puzzle.tries.model_dump()}
        outdated.append(saved.id)
    return state


def answer_puzzle(library: Library, name: str, key: str, option: str) -> dict[str, Any]:
    with library.changing(name) as saved:
        answer = reviewed.load(library, saved, saved.seat or 0)
        row = reviewed.rows_by_key(answer).get(key) if answer else None
        if not row or not row["loss"]:
            raise OutOfDate("a newer review has dropped that puzzle")
        if option not in row["options"]:
            raise unknown("option", option, row["options"])
        tries, now = saved.puzzles.setdefault(key, Tries()), time.time()
        if not _is_right(row, option):
            tries.solved, tries.streak, tries.due = False, 0, now
        elif not tries.solved or (tries.due or 0) <= now:
            tries.solved, tries.streak = True, min(tries.streak + 1, _LONGEST_STREAK)
            tries.due = now + reviewed.DAY * GROWTH ** (tries.streak - 1)
        tries.tries += 1
    return {"right": tries.solved, "due": tries.due, "decision": row}


def _puzzles(saved: Saved, all_errors: bool, habit: str | None) -> list[_Puzzle]:
    """By default the costliest errors, and whatever the user has begun."""
    losses = saved.reviewed.losses
    errors = [loss for loss in losses if loss.error][: None if all_errors else MOST_PER_GAME]
    return [
        _Puzzle(saved, loss, saved.puzzles.get(loss.key, Tries()))
        for loss in losses
        if (loss.habit == habit if habit else loss in errors or loss.key in saved.puzzles)
    ]


def _solved_in(saved: Saved) -> int:
    """They stay solved whatever a new review finds, as long as the game has their moves."""
    stops = {
        f"{saved.seat}-{number}-{move}"
        for number, entry in enumerate(saved.record["rounds"] if saved.puzzles else (), 1)
        for move in range(len(entry.get("moves", ())) + 1)
    }
    return sum(t.solved and key.rpartition("-")[0] in stops for key, t in saved.puzzles.items())


def _is_right(row: dict[str, Any], option: str) -> bool:
    """It is the best, or else loses less than a mistake does, and than half of what was lost."""
    best, chosen = (row["options"][key]["win_probability"] for key in (row["best"], option))
    allowed: float = min(GRADES["mistake"], row["loss"] / 2)
    return option != row["played"] and float(best - chosen) < allowed
