"""A followed game: answering its open question, correcting an entry, and undoing either.

An entry is a fact that the user gave. A correction never rewrites a later one: it stays as it is if
it still fits, and is otherwise asked again.
"""

from bisect import bisect_left
from collections.abc import Mapping
from contextlib import suppress
from itertools import dropwhile, takewhile
from typing import Any, Literal

from pydantic import BaseModel

from seasim.web.following.asking import DID_NOT_SEE, Option, Prompt, Unanswered
from seasim.web.following.detours import DETOUR, SkipInterview, TableInterview
from seasim.web.following.entries import ME, BookEntry, Record
from seasim.web.following.moment import Moment
from seasim.web.following.moves import MoveInterview, passing
from seasim.web.following.playing import Misfit
from seasim.web.following.refusals import Refusal, card_refused, entry_refused
from seasim.web.following.rounds import DealInterview, ResultInterview
from seasim.web.library import OutOfDate
from simulator.cards import CARD_NAMED
from simulator.errors import SeasimError, unknown
from simulator.moves import Call, Phase, Place
from simulator.state import NOBODY

MOST_UNDOS = 100
ALSO = "also-"
_MISSED = DID_NOT_SEE["key"]

Edit = Literal[
    "undo", "cancel", "replace", "insert", "remove", "drop", "drop-all", "skip", "table", "join",
    "abandon", "name",
]  # fmt: skip


class Bookmark(BaseModel):
    """How far the entering has got."""

    done: int = 0  # entries; any others wait behind a correction
    answers: dict[str, str] = {}  # towards the next
    correction: Literal["replace", "insert", "misfit"] | None = None
    replaced: BookEntry | None = None

    @property
    def can_cancel(self) -> bool:
        return bool(self.correction) or DETOUR in self.answers


class Undo(BaseModel):
    """What undoes a tap: `entries[start:stop]` were these."""

    start: int
    stop: int
    entries: list[BookEntry]
    place: Bookmark


class Book(BaseModel):
    """It always rests at a question, and the entries that are done always fit together."""

    header: Record
    entries: list[BookEntry] = []
    place: Bookmark = Bookmark()
    history: list[Undo] = []
    step: int = 0

    @property
    def waiting(self) -> list[BookEntry]:
        return self.entries[self.place.done :]

    def moment(self, back: int = 0, seed: int = 0) -> Moment:
        return Moment(self.header, self.entries[: self.place.done - back], seed)

    def question(self, moment: Moment) -> Prompt:
        """The open one. Answers that were stored may already make an entry; they are then void."""
        for answers in (self.place.answers, {}):
            if isinstance(asked := _interview(moment, answers), Prompt):
                return asked
        raise SeasimError("the entries of this game do not fit together")

    def afterthoughts(self) -> list[Option]:
        """An opponent's go is taken to be over once it can be, but they may have done more."""
        if not self.entries or self.place.answers or self.place.correction:
            return []
        if not self.entries[-1].passes or not _ends_quietly(before := self.moment(back=1)):
            return []
        asked = _interview(before, {})
        options = asked.options if isinstance(asked, Prompt) else []
        return [o | {"key": ALSO + o["key"]} for o in options if o["key"] != Call.CONTINUE.label]

    def entry_of_missed_top(self, moment: Moment, side: Place) -> int | None:
        """Where the user missed the card that now lies on top of a pile, for them to see."""
        if self.place.can_cancel or not moment.sight.top_is_unseen(side):
            return None
        at = max(
            at for at, e in enumerate(self.entries) if e.deal or e.table or side.label in e.move
        )
        return at if _MISSED in self.entries[at].answers.values() else None

    def ways_on(self, moment: Moment) -> list[Edit]:
        """The edits for a user who has lost track."""
        if self.place.can_cancel or moment.is_over:
            return []
        if not self.entries:
            return ["table", "join"]
        return ["skip", "abandon"] if moment.unscored else ["table", "skip", "abandon"]

    def answer(self, step: int, keys: str) -> None:
        """One tap may answer several questions, with their keys joined by "+"."""
        before = self._begin(step)
        for key in keys.split("+"):
            self._answer(key)
        self._remember(*before)

    def _answer(self, key: str) -> None:
        if key in [option["key"] for option in self.afterthoughts()]:
            self.entries.pop()
            self.place.done -= 1
            key = key.removeprefix(ALSO)
        moment = self.moment()
        asked = self.question(moment)
        if key not in asked.keys:
            if key in CARD_NAMED and asked.cards:
                raise card_refused(moment, asked, CARD_NAMED[key])
            raise unknown("answer", key, asked.keys)
        self.place.answers[asked.id] = key
        try:
            entry = _interview(moment, self.place.answers)
        except Misfit:
            raise Refusal("That does not fit the earlier entries.", seat=ME) from None
        if isinstance(entry, BookEntry):
            self._enter(moment, entry)

    def edit(self, step: int, edit: Edit, at: int = 0) -> None:
        """`at` is the entry to replace, to remove, to insert after, or to name missed cards in."""
        before, done = self._begin(step), self.place.done
        if edit in ("undo", "cancel"):
            self._undo()
            while edit == "cancel" and self.place.can_cancel and self.history:
                self._undo()
            return
        if edit in ("drop", "drop-all"):
            del self.entries[done : done + 1 if edit == "drop" else None]
            self._go_on()
        elif edit in ("replace", "name", "insert", "remove"):
            self._reopen(edit, at)
        elif edit not in self.ways_on(moment := self.moment()):
            raise OutOfDate("that cannot be done just now")
        elif edit == "abandon":
            self._enter(moment, BookEntry(seat=ME, abandons=True))
        else:
            self.place.answers = {DETOUR: edit}
        self._remember(*before)

    def _reopen(self, edit: Edit, at: int) -> None:
        if not 0 <= at < self.place.done or self.place.correction == "replace":
            raise OutOfDate("that entry cannot be changed just now")
        if edit == "insert":
            self.place = Bookmark(done=at + 1, correction="insert")
        else:
            old = self.entries.pop(at)
            seen = {key: answer for key, answer in old.answers.items() if answer != _MISSED}
            kept = {key: seen[key] for key in seen if edit == "name" or key == DETOUR}
            self.place = Bookmark(done=at, answers=kept, correction="replace", replaced=old)
        if edit == "remove" or isinstance(_interview(self.moment(), self.place.answers), BookEntry):
            self._go_on()

    def _enter(self, moment: Moment, entry: BookEntry) -> None:
        """It takes the place of a waiting version of it, if that no longer fits or only passes."""
        try:
            moment.then(entry)
        except Misfit:
            raise entry_refused(moment, entry) from None
        done, correction = self.place.done, self.place.correction
        old = next(iter(self.waiting), None)
        replaces = old and old.slot == entry.slot and (old.passes or correction == "misfit")
        self.entries[done : done + bool(replaces)] = [entry]
        self.place.done += 1
        self._go_on()
        if entry.answers.get(DETOUR) == "join" and not correction:
            self.place.answers = {DETOUR: "table"}

    def _go_on(self) -> None:
        """Take back the waiting entries that fit, and make those that need no question."""
        while True:
            self.place = Bookmark(done=self.place.done + _fitting(self.moment(), self.waiting))
            moment, done, old = self.moment(), self.place.done, next(iter(self.waiting), None)
            turn = moment.game.match.turn
            if old and (old.passes or not old.answers):
                del self.entries[done]  # it comes again by itself if it still applies
                continue
            goes_on = old.seat != turn or not old.move if old else _ends_quietly(moment)
            with suppress(Misfit):
                entry = _interview(moment, passing(turn) if goes_on else {})
                if isinstance(entry, BookEntry):
                    moment.then(entry)
                    self.entries.insert(done, entry)
                    self.place.done += 1
                    continue
            self.place.correction = "misfit" if old else None
            return

    def _begin(self, step: int) -> tuple[list[BookEntry], Bookmark]:
        if step != self.step:
            raise OutOfDate("the game has moved on; reload the page")
        self.step += 1
        return self.entries.copy(), self.place.model_copy(deep=True)

    def _remember(self, old: list[BookEntry], place: Bookmark) -> None:
        start = _alike(old, self.entries)
        tail = _alike(old[start:][::-1], self.entries[start:][::-1])
        was, stop = old[start : len(old) - tail], len(self.entries) - tail
        self.history.append(Undo(start=start, stop=stop, entries=was, place=place))
        if not self.place.can_cancel:  # cancelling must be able to get back to where it began
            self.history = list(dropwhile(lambda c: c.place.can_cancel, self.history[-MOST_UNDOS:]))

    def _undo(self) -> None:
        if not self.history:
            raise SeasimError("there is nothing to undo")
        change = self.history.pop()
        self.entries[change.start : change.stop], self.place = change.entries, change.place


def _interview(moment: Moment, answers: Mapping[str, str]) -> BookEntry | Prompt:
    """The next entry, if these answers make one."""
    sort: type[DealInterview | ResultInterview | MoveInterview]
    if DETOUR in answers:
        sort = TableInterview if answers[DETOUR] == "table" else SkipInterview
    elif moment.between_rounds or moment.abandoned:
        sort = DealInterview
    else:
        sort = ResultInterview if moment.unscored else MoveInterview
    try:
        return sort(moment, answers).entry()
    except Unanswered as unanswered:
        return unanswered.question


def _ends_quietly(moment: Moment) -> bool:
    """Whether an opponent could now end their go, with the next player's first move to follow."""
    match, table = moment.game.match, moment.game.table
    could_end = match.turn != ME and match.phase in (Phase.LAY, Phase.CALL)
    return could_end and table.deck_size > 0 and table.caller == table.stinger == NOBODY


def _fitting(moment: Moment, entries: list[BookEntry]) -> int:
    """How many of the first of these can follow."""

    def fail(count: int) -> bool:
        try:
            moment.then(*entries[:count])
        except Misfit:
            return True
        return False

    if not entries or not fail(len(entries)):
        return len(entries)
    return bisect_left(range(1, len(entries)), True, key=fail)


def _alike(one: list[Any], other: list[Any]) -> int:
    """For how many items two lists start alike."""
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))))
