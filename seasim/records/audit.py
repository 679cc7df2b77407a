"""Checking a whole file of records, in flat memory."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from seasim.records.files import read_records
from seasim.records.header import RecordError
from seasim.records.replay import Replay
from simulator.moves import Ending
from strategies.text_files import FileName

MAX_FAULTS = 1000
_MAX_RULE_SETS = 100


@dataclass
class Audit:
    """What a file holds. All but `games` and `faults` count the sound records alone."""

    games: int = 0
    finished: int = 0
    unfinished: int = 0
    given_up: int = 0
    conceded: int = 0  # of the finished
    one_seat: int = 0
    rounds: int = 0
    moves: int = 0
    endings: Counter[str] = field(default_factory=Counter)
    rule_sets: Counter[str] = field(default_factory=Counter)
    faults: list[RecordError] = field(default_factory=list)
    complete: bool = True  # whether the file was read to its end

    @property
    def valid(self) -> int:
        return self.finished + self.unfinished + self.given_up

    def count(self, record: Any, number: int) -> None:
        run = Replay(record, number)
        result = run.run()
        self.conceded += result.conceded is not None
        self.one_seat += result.viewer is not None
        self.finished += result.finished
        self.unfinished += result.winners is None
        self.given_up += result.winners == []
        self.rounds += result.rounds
        self.moves += result.moves
        self.endings.update(run.endings)
        rules = result.rules.describe(result.players)
        listed = rules in self.rule_sets or len(self.rule_sets) < _MAX_RULE_SETS
        self.rule_sets[rules if listed else "other rules"] += 1

    def to_dict(self) -> dict[str, Any]:
        return {
            **vars(self),
            "valid": self.valid,
            "endings": {ending.label: self.endings[ending.label] for ending in Ending},
            "faults": [vars(fault) for fault in self.faults],
        }


def audit(path: FileName) -> Audit:
    """Replay every record, going on past faults until there are `MAX_FAULTS` of them."""
    found = Audit()
    try:
        for stored in read_records(path):
            if len(found.faults) == MAX_FAULTS:
                found.complete = False
                break
            found.games += 1
            try:
                found.count(stored.parse(), stored.number)
            except RecordError as fault:
                # A fresh error, since the raised one keeps the whole record alive.
                found.faults.append(RecordError(*fault.args))
    except RecordError as damage:
        if not found.games:
            raise
        found.faults.append(damage)
        found.complete = False
    return found
