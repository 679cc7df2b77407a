"""Whether two records are of one game, for the command and the page alike.

A Board Game Arena game is known by its table. Any other is known by its content: two records are of
one game only if one says all that the other does.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

from seasim.records.completion import Record

Key = TypeVar("Key")
_RULES = ("players", "rules", "expansions", "house_rules", "first")
_OUTCOME = ("conceded", "abandoned", "stand_ins", "winners")
_OF_THE_PLAY = (*_RULES, *_OUTCOME, "format", "viewer", "rounds")
_SEEN_AT_THE_END = ("card_points", "colour_bonuses", "hands")
_OF_A_ROUND = (
    "first",
    "event",
    "held",
    "piles",
    "moves",
    "ending",
    "scores",
    "totals",
    *_SEEN_AT_THE_END,
)
_ALIKE = 0.6  # of the shorter record's moves


def combined(old: Record, new: Record) -> Record | None:
    """The record that says what both do, or None if they are of different games."""
    tables = [record["bga_table"] for record in (old, new) if "bga_table" in record]
    if tables[1:]:
        if tables[0] != tables[1] or _piles(old) != _piles(new):
            return None
        fuller = _extent(new) > _extent(old)
    elif not (_has_the_play_of(old, new) or _has_the_play_of(new, old)):
        return None
    elif tables:  # a player can be renamed there, and only some pages state the options
        fuller = _has_the_play_of(new, old) and _extent(new) > _extent(old)
    elif any(old.get(key) != new.get(key) for key in _RULES) or _contradict(old, new):
        return None
    else:
        fuller = not _has_the_play_of(old, new)
    if tables and not fuller:
        record = old
    else:
        record = with_own_keys(new, old) if fuller else with_own_keys(old, new)
    seats = (each.get(key) for each in (new, old) for key in ("me", "viewer"))
    seat = next((seat for seat in seats if seat is not None), None)
    if "viewer" in record or seat is None or ("viewer" in new and "me" in old):
        return record
    return record | {"me": seat}


def with_own_keys(record: Record, other: Mapping[str, Any]) -> Record:
    """With all that only `other` has besides the play: a date, say, or a user's comments."""
    rounds = list(record["rounds"])
    for at, (entry, its) in enumerate(zip(rounds, other["rounds"], strict=False)):
        rounds[at] = entry | _without(its, (*_OF_A_ROUND, *entry))
    return record | _without(other, (*_OF_THE_PLAY, *record)) | {"rounds": rounds}


def play_of(record: Record) -> Record:
    """All of it that bears on a review."""
    rounds = [{key: entry.get(key) for key in _OF_A_ROUND} for entry in record["rounds"]]
    return {key: record.get(key) for key in (*_OF_THE_PLAY, "names")} | {"rounds": rounds}


class Likeness(NamedTuple):
    """What `most_like` compares."""

    moves: frozenset[tuple[int, str]]
    origin: tuple[object, object]  # two tables are two games, and so are two matches of a run

    @classmethod
    def of(cls, record: Record) -> "Likeness":
        rounds = enumerate(record["rounds"])
        moves = frozenset((number, move) for number, entry in rounds for move in _moves(entry))
        return cls(moves, (record.get("bga_table"), record.get("match")))


def most_like(record: Record, earlier: Mapping[Key, Likeness]) -> Key | None:
    """The game of which this one could be a correction."""
    own, shared = Likeness.of(record), {}
    for key, (moves, origin) in earlier.items():
        if all(None in pair or pair[0] == pair[1] for pair in zip(own.origin, origin, strict=True)):
            count = len(own.moves & moves)
            if count >= max(1, _ALIKE * min(len(own.moves), len(moves))):
                shared[key] = count
    return max(shared, key=shared.__getitem__, default=None)


def _without(holder: Mapping[str, Any], keys: tuple[str, ...]) -> Record:
    return {key: value for key, value in holder.items() if key not in keys}


def _contradict(one: Record, other: Record) -> bool:
    """In anything besides the play, such as the names."""
    pairs = [(_without(one, (*_OF_THE_PLAY, "me")), other)]
    rounds = zip(one["rounds"], other["rounds"], strict=False)
    pairs += [(_without(entry, _OF_A_ROUND), its) for entry, its in rounds]
    return any(its.get(key, value) != value for own, its in pairs for key, value in own.items())


def _piles(record: Record) -> object:
    return [entry.get("piles") for entry in record["rounds"][:1]]


def _moves(entry: Mapping[str, Any]) -> list[str]:
    """Sources differ in whether they show the end of a go."""
    return [move for move in map(str, entry.get("moves") or ()) if not move.endswith(" end")]


def _extent(record: Record) -> tuple[int, ...]:
    moves = sum(len(_moves(entry)) for entry in record["rounds"])
    known = ("winners", "conceded", "house_rules", "stand_ins")
    return moves, "viewer" not in record, *(k in record for k in known), len(record["expansions"])


def _has_the_play_of(full: Record, part: Record) -> bool:
    if len(part["rounds"]) > len(full["rounds"]) or not part["rounds"]:
        return False
    if part.get("conceded") not in (None, full.get("conceded")):
        return False
    if full.get("viewer") not in (None, part.get("viewer")):
        return False
    every_card = full.get("format") == 1  # from which all that anyone saw follows
    facts = [k for k in _OF_A_ROUND if k != "moves" and not (every_card and k in _SEEN_AT_THE_END)]
    for entry, its in zip(full["rounds"], part["rounds"], strict=False):
        if not all(_says(entry.get(key), its.get(key)) for key in facts):
            return False
        moves, told = _moves(entry), _moves(its)
        if every_card:
            told = [move.partition(" showing")[0] for move in told]
        if not _says([move.split() for move in moves], [move.split() for move in told]):
            return False
    return True


def _says(full: object, part: object) -> bool:
    """Whether `part` is `full` with less known: cut short, or without a card or its colour."""
    if isinstance(full, list) and isinstance(part, list):
        return len(part) <= len(full) and all(map(_says, full, part))
    return part in (None, "?", full) or (isinstance(full, str) and part == full.partition(":")[0])
