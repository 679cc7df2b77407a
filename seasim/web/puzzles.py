"""Train: the costliest decisions of reviewed games, asked again until they are got right."""

from typing import Any

from seasim.advice.reviewing import GRADES
from seasim.web.library import Library, OutOfDate
from simulator.errors import unknown

MOST_PER_GAME = 5

Puzzle = dict[str, Any]


def puzzles_in(answer: dict[str, Any], earlier: dict[str, Puzzle]) -> dict[str, Puzzle]:
    """Those of a review. They keep their tries from an `earlier` review of the same game."""
    review, found = answer["review"], {}
    errors = [row for row in review["decisions"] if row["verdict"] in GRADES]
    for row in errors[:MOST_PER_GAME]:
        key = f"{review['seat']}-{row['round']}-{row['move']}-{row['decision']}"
        position = answer["positions"][row["number"] - 1]
        found[key] = {"tries": 0, "solved": False} | earlier.get(key, {})
        found[key] |= {"row": row, "position": position}
    return found


def next_puzzle(library: Library) -> dict[str, Any]:
    """The costliest of the least tried, without its answer."""
    games = library.all()[0]
    every = [(saved, key, puzzle) for saved in games for key, puzzle in saved.puzzles.items()]
    unsolved = [each for each in every if not each[2]["solved"]]
    progress = {"solved": len(every) - len(unsolved), "of": len(every)}
    if not unsolved:
        return progress | {"puzzle": None}
    saved, key, puzzle = min(unsolved, key=lambda e: (e[2]["tries"], -e[2]["row"]["loss"]))
    asked = {"game": saved.id, "key": key, "tries": puzzle["tries"], **puzzle["position"]}
    return progress | {"puzzle": asked}


def answer_puzzle(library: Library, name: str, key: str, option: str) -> dict[str, Any]:
    with library.changing(name) as saved:
        if key not in saved.puzzles:
            raise OutOfDate("a newer review has dropped that puzzle")
        puzzle = saved.puzzles[key]
        row = puzzle["row"]
        if option not in row["options"]:
            raise unknown("option", option, row["options"])
        puzzle["solved"], puzzle["tries"] = _is_right(row, option), puzzle["tries"] + 1
    return {"right": puzzle["solved"], "decision": row}


def _is_right(row: dict[str, Any], option: str) -> bool:
    """It is the best, or else loses less than a mistake does, and than half of what was lost."""
    best, chosen = (row["options"][key]["win_probability"] for key in (row["best"], option))
    allowed: float = min(GRADES["mistake"], row["loss"] / 2)
    return option != row["played"] and float(best - chosen) < allowed
