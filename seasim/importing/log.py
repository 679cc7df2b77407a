"""What every kind of log yields, and the record that follows from it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

from seasim.records.completion import Record, checked
from seasim.records.draft import Draft
from seasim.records.header import RecordError
from simulator.errors import SeasimError
from simulator.events import Event
from simulator.rules import Rules

SAVE_THE_REPLAY = "open the finished game's replay, save that page complete and import it"
_KEPT = "The game is kept up to there."
_MILDEST_EVENT = Event.ANGELFISH


class NoGame(SeasimError):
    """There is no sign of a game in it."""


@dataclass
class GameLog:
    """The moves of a game as a log tells them, not yet checked."""

    draft: Draft
    viewer: int | None = None  # if it names only the cards that this seat saw
    stated: dict[str, bool] = field(default_factory=dict)  # of "salt", "pepper" and "doubled"
    last: str = "the deal"  # the last thing that it says
    unreadable: str | None = None  # where it could be read no further
    left: dict[int, tuple[int, int]] = field(default_factory=dict)  # by seat: round and move
    away: list[int] = field(default_factory=list)  # those of them who did not come back

    def leave(self, seat: int) -> None:
        """A player quits or runs out of time. The site may then play in their place."""
        self.left.setdefault(seat, (len(self.draft.rounds), len(self.draft.moves) + 1))
        self.away.append(seat)

    def come_back(self, seat: int) -> None:
        self.away = [other for other in self.away if other != seat]

    def record(self) -> tuple[Record, list[str], bool]:
        """The record as far as it follows the rules, the notices, and whether all of it does."""
        record, fault = self._furthest()
        trouble, notices = fault or self.unreadable, []
        end = len(record["rounds"]), len(record["rounds"][-1]["moves"])
        gone = [seat for seat in self.away if self.left[seat] <= (end[0], end[1] + 1)]
        over = "winners" in record or "conceded" in record
        if gone and not over:
            record = checked(record | {"conceded": gone[0]})
            notices.append(f"{self.draft.names[gone[0]]} left, which counts as conceding.")
        if trouble:
            notices.append(f"{trouble}. {_KEPT}")
        elif not (over or gone):
            notices.append(f"the log breaks off in round {end[0]}, after {self.last}. {_KEPT}")
        for seat, (round, move) in self.left.items():
            if (round, move) <= end:
                stand_in = {"seat": seat, "round": round, "move": move}
                record.setdefault("stand_ins", []).append(stand_in)
                notices.append(
                    f"{self.draft.names[seat]} quit or ran out of time in round {round}. The site "
                    "played in their place, so that seat's later decisions are not judged."
                )
        if self._event_is_unnamed:
            event = record["rounds"][0].get("event", "none")
            notices.append(
                f"a log of one round does not name Extra Pepper's event; {event} is assumed."
            )
        return record, notices, not trouble

    @property
    def _event_is_unnamed(self) -> bool:
        """The first event is named only as it leaves the table."""
        rounds, possible = self.draft.rounds, self.stated.get("pepper", self.viewer is None)
        return possible and len(rounds) == 1 and rounds[0].get("event") is None

    def _furthest(self) -> tuple[Record, RecordError | None]:
        """Under the rules that fit it best, and cut short at its first fault if it has one."""
        draft, faults = self.draft, []
        for entry in draft.rounds:
            if None in entry.get("totals", ()):  # the log stops between two scores
                del entry["totals"]
        doubled = 2 * draft.rules.target_for(len(draft.names))
        choices = [self.stated["doubled"]] if "doubled" in self.stated else [False, True]
        readings = [replace(draft.rules, target=doubled if each else None) for each in choices]
        for rules in readings:
            record = draft.record(self.viewer, rules)
            try:
                return checked(record), None
            except RecordError as error:
                faults.append((error, record))
        fitting = list(self._with_each_event(readings[0])) if self._event_is_unnamed else []
        if len(fitting) == 1 or (fitting and self.stated.get("pepper")):
            return fitting[0], None
        fault, record = max(faults, key=lambda each: (each[0].round or 0, each[0].move or 0))
        return _up_to(fault, record), fault

    def _with_each_event(self, rules: Rules) -> Iterator[Record]:
        draft = self.draft
        record = draft.record(None, replace(rules, expansions=(*{*rules.expansions, "pepper"},)))
        for event in sorted(Event, key=lambda event: event != _MILDEST_EVENT):
            first = draft.rounds[0] | {"event": event.label, "held": [None] * len(draft.names)}
            with suppress(RecordError):
                yield checked(record | {"rounds": [first]})


def _up_to(fault: RecordError, record: Record) -> Record:
    *whole, last = record["rounds"][: fault.round] or [{}]
    moves = last.get("moves", [])[: fault.move - 1 if fault.move else None]
    partial = {key: last[key] for key in ("event", "held", "piles") if key in last}
    record = {key: value for key, value in record.items() if key != "conceded"}
    for rounds in ([*whole, partial | {"moves": moves}], whole):
        with suppress(RecordError):
            return checked(record | {"rounds": rounds})
    raise fault
