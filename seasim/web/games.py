"""What the page shows and hands out of the saved games."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from typing import Any

from seasim.records.completion import one_seat
from seasim.records.gaps import is_partial
from seasim.records.header import names_of as players_of
from seasim.records.header import read_header, strategies_of
from seasim.web.library import Library, Listing, Saved
from seasim.web.reviewed import is_current
from seasim.web.table import names_of
from simulator.errors import SeasimError, printable


def names_in(record: dict[str, Any]) -> list[str]:
    players = read_header(record).players
    numbered = [f"player {seat + 1}" for seat in range(players)]
    return players_of(record, players) or names_of(strategies_of(record, players) or numbered)


def listing(library: Library) -> Listing:
    """A game that cannot be exported counts as damaged, so that none is left out unsaid."""
    games, damaged = library.all()
    for saved in games:
        try:
            record_for_owner(saved)
        except SeasimError:
            damaged.append(saved.id)
    return Listing([saved for saved in games if saved.id not in damaged], damaged)


def numbers(games: list[Saved]) -> dict[str, int]:
    return {saved.id: number for number, saved in enumerate(games, 1)}


def summary(saved: Saved, number: int | None) -> dict[str, Any]:
    """A line of the list."""
    record, names = saved.record, names_in(saved.record)
    scored = [entry["totals"] for entry in record["rounds"] if entry.get("totals")]
    totals, winners = scored[-1] if scored else [0] * len(names), record.get("winners")
    if winners is None and "conceded" in record:
        others = {seat: total for seat, total in enumerate(totals) if seat != record["conceded"]}
        winners = [seat for seat, total in others.items() if total == max(others.values())]
    elif winners is None and saved.is_over:
        winners = []
    current = is_current(saved)
    moves = [len(entry.get("moves", ())) for entry in record["rounds"]]
    return {
        "id": saved.id,
        "number": number,
        "kind": saved.kind,
        "date": saved.date,
        "started": saved.started,
        "played": saved.played,
        "names": names,
        "seat": saved.seat,
        "totals": totals,
        "winners": winners,
        "ending": _ending(record, names, totals),
        "partial": is_partial(record),
        "expansions": record["expansions"],
        "reviewable": max(moves, default=0) >= 2 * len(names),
        "errors": saved.reviewed.errors if current else None,
        "outdated": bool(saved.reviewed.stamp) and not current,
    }


def _ending(record: dict[str, Any], names: list[str], totals: list[int]) -> str | None:
    """What decided the match, if the totals do not say."""
    winners, header = record.get("winners"), read_header(record)
    if header.conceded is not None:
        return f"{names[header.conceded]} conceded"
    if not winners:
        return None
    if any(entry.get("ending") == "mermaids" for entry in record["rounds"]):
        return f"{names[winners[0]]} had four mermaids"
    if totals.count(max(totals)) > len(winners):
        by_points = header.rules.tie_break == "last-round"
        return f"the tie went to {'the better last round' if by_points else 'who played last'}"
    return "a stand-in played for someone who left" if record.get("stand_ins") else None


def about_damaged(library: Library, name: str) -> dict[str, Any]:
    """Whatever can still be read that says which game it is."""
    path, names, changed = library.path(name), [], None
    with suppress(OSError, ValueError):
        changed = path.stat().st_mtime
        found = re.search(rb'"(?:names|strategies)":\s*(\[[^\]]{0,500}\])', path.read_bytes())
        names = names_of([printable(str(n)) for n in json.loads(found[1])]) if found else []
    return {"id": name, "file": printable(path.name), "names": names, "changed": changed}


def file_name(saved: Saved) -> str:
    """It tells the export from any other."""
    others = [name for seat, name in enumerate(names_in(saved.record)) if seat != saved.seat]
    day = datetime.fromtimestamp(saved.date or saved.started)
    words = re.findall(r"\w+", " ".join(name[:20] for name in others))
    return "-".join(["seasim", f"{day:%Y-%m-%d}", *words, saved.id[:4]]) + ".jsonl"


def exported(games: Iterable[Saved]) -> str:
    """A file of records."""
    records = (record_for_owner(saved) for saved in games if saved.record["rounds"])
    return "".join(f"{json.dumps(record)}\n" for record in records)


def record_for_owner(saved: Saved) -> dict[str, Any]:
    """Of a practice match in progress, it has only what the player saw."""
    if saved.kind == "practice" and not saved.is_over:
        return one_seat(saved.record, saved.seat or 0)
    unsaid = saved.kind == "imported" and saved.seat is not None and "viewer" not in saved.record
    return saved.record | ({"me": saved.seat} if unsaid else {})
