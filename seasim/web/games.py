"""What the page shows and hands out of a saved game."""

import json
from collections.abc import Iterable
from typing import Any

from seasim.records.completion import one_seat
from seasim.records.header import names_of as players_of
from seasim.records.header import read_header, strategies_of
from seasim.web.library import Saved
from seasim.web.reviewed import is_current
from seasim.web.table import names_of


def names_in(record: dict[str, Any]) -> list[str]:
    players = read_header(record).players
    numbered = [f"player {seat + 1}" for seat in range(players)]
    return players_of(record, players) or names_of(strategies_of(record, players) or numbered)


def is_over(saved: Saved) -> bool:
    return "winners" in saved.record or "conceded" in saved.record


def summary(saved: Saved) -> dict[str, Any]:
    """A line of the list."""
    record, names = saved.record, names_in(saved.record)
    scored = [entry["totals"] for entry in record["rounds"] if "totals" in entry]
    winners = record.get("winners")
    if winners is None and "conceded" in record:
        winners = [seat for seat in range(len(names)) if seat != record["conceded"]]
    return {
        "id": saved.id,
        "kind": saved.kind,
        "played": saved.played,
        "names": names,
        "seat": saved.seat,
        "totals": scored[-1] if scored else [0] * len(names),
        "winners": winners,
        "expansions": record["expansions"],
        "reviewable": any(len(entry["moves"]) >= 2 * len(names) for entry in record["rounds"]),
        "errors": saved.reviewed["errors"] if is_current(saved) else None,
    }


def exported(games: Iterable[Saved]) -> str:
    """A file of records. Of a practice match in progress, it has only what the player saw."""
    return "".join(
        f"{json.dumps(_record_for_owner(saved))}\n" for saved in games if saved.record["rounds"]
    )


def _record_for_owner(saved: Saved) -> dict[str, Any]:
    if saved.kind == "practice" and not is_over(saved):
        return one_seat(saved.record, saved.seat or 0)
    unsaid = saved.kind == "imported" and saved.seat is not None and "viewer" not in saved.record
    return saved.record | ({"me": saved.seat} if unsaid else {})
