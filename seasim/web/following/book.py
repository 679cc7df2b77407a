"""A followed game: answering its open question, correcting an entry, and undoing either."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import takewhile
from typing import Any, Literal

from pydantic import BaseModel

from seasim.web.following.asking import Option, Question, Unanswered
from seasim.web.following.entries import ME, Entry, Record
from seasim.web.following.moment import Misfit, Moment
from seasim.web.following.moves import MoveInterview, passing
from seasim.web.following.rounds import DealInterview, ResultInterview
from seasim.web.library import OutOfDate
from simulator.cards import CARD_NAMED
from simulator.errors import SeasimError, unknown
from simulator.moves import Call, Phase
from simulator.state import NOBODY

MOST_UNDOS = 100
ALSO = "also-"

Edit = Literal["undo", "replace", "insert", "remove", "drop", "drop-all", "cancel"]


class Place(BaseModel):
    """How far the entering has got."""

    done: int = 0  # entries; any others wait behind a correction
    answers: dict[str, str] = {}  # towards the next
    correction: Literal["replace", "insert", "misfit"] | None = None
    replaced: Entry | None = None


class Change(BaseModel):
    """What undoes a tap: `entries[start:stop]` were these."""

    start: int
    stop: int
    entries: list[Entry]
    place: Place


class Book(BaseModel):
    """It always rests at a question, and the entries that are done always fit together."""

    header: Record
    entries: list[Entry] = []
    place: Place = Place()
    history: list[Change] = []
    step: int = 0

    def moment(self, back: int = 0) -> Moment:
        return Moment(self.header, self.entries[: self.place.done - back])

    def question(self, moment: Moment) -> Question:
        asked = _interview(moment, self.place.answers)
        if isinstance(asked, Entry):
            raise SeasimError("the entries of this game do not fit together")
        return asked.question

    def afterthoughts(self) -> list[Option]:
        """An opponent's go is taken to be over once it can be, but they may have done more."""
        if not self.entries or self.place.answers or self.place.correction:
            return []
        if self.entries[-1].seat == ME or not self.entries[-1].passes:
            return []
        before = self.moment(back=1)
        if not _ends_quietly(before):
            return []
        asked = _interview(before, {})
        options = asked.question.options if isinstance(asked, Unanswered) else []
        return [o | {"key": ALSO + o["key"]} for o in options if o["key"] != Call.CONTINUE.label]

    def answer(self, step: int, key: str) -> None:
        before = self._begin(step)
        if key in [option["key"] for option in self.afterthoughts()]:
            self.entries.pop()
            self.place.done -= 1
            key = key.removeprefix(ALSO)
        moment = self.moment()
        asked = self.question(moment)
        if key not in asked.keys:
            if key in CARD_NAMED and asked.cards:
                raise Misfit("that card is known to be somewhere else")
            raise unknown("answer", key, asked.keys)
        self.place.answers[asked.id] = key
        entry = _interview(moment, self.place.answers)
        if isinstance(entry, Entry):
            ends = entry.slot.endswith(" end")
            moment = self._add(moment, entry, replaces=ends or self.place.correction == "misfit")
            self._go_on(moment)
        self._remember(*before)

    def edit(self, step: int, edit: Edit, at: int) -> None:
        """`at` is the entry to replace, to remove, or to insert after."""
        before, done = self._begin(step), self.place.done
        if edit in ("undo", "cancel"):
            self._undo()
            while edit == "cancel" and self.place.correction and self.history:
                self._undo()
            return
        if edit in ("drop", "drop-all"):
            del self.entries[done : done + 1 if edit == "drop" else None]
        elif not 0 <= at < done:
            raise OutOfDate("that entry cannot be changed just now")
        elif edit == "insert":
            self.place = Place(done=at + 1, correction=edit)
        else:
            self.place = Place(done=at, correction="replace", replaced=self.entries.pop(at))
        moment = self.moment()
        if edit not in ("insert", "replace") or isinstance(_interview(moment, {}), Entry):
            self._go_on(moment)
        self._remember(*before)

    def _add(self, moment: Moment, entry: Entry, replaces: bool) -> Moment:
        """If it `replaces`, it takes the place of a waiting entry that is a version of it."""
        moment, done = moment.then(entry), self.place.done
        same = [waiting.slot == entry.slot for waiting in self.entries[done : done + 1]]
        self.entries[done : done + (replaces and any(same))] = [entry]
        self.place.done += 1
        return moment

    def _go_on(self, moment: Moment) -> None:
        """Make the entries that need no question, and again those that were waiting."""
        while True:
            done = self.place.done
            waiting = self.entries[done:]
            if waiting and not waiting[0].answers:
                del self.entries[done]  # it comes again by itself if it still applies
                continue
            if waiting and waiting[0].deal and (whole := _with_whole_rounds(moment, waiting)):
                moment, self.place.done = whole, len(self.entries)
                continue
            assumed = passing(moment.game.match.turn) if _ends_quietly(moment) else {}
            answers: dict[str, str] = {}
            with suppress(Misfit):
                entry = _interview(moment, waiting[0].answers if waiting else assumed)
                if isinstance(entry, Entry):
                    moment = self._add(moment, entry, replaces=bool(entry.answers))
                    continue
                answers = entry.answers
            self.place = Place(done=done, answers=answers, correction="misfit" if waiting else None)
            return

    def _begin(self, step: int) -> tuple[list[Entry], Place]:
        if step != self.step:
            raise OutOfDate("the game has moved on; reload the page")
        self.step += 1
        return self.entries.copy(), self.place.model_copy(deep=True)

    def _remember(self, old: list[Entry], place: Place) -> None:
        start = _alike(old, self.entries)
        tail = _alike(old[start:][::-1], self.entries[start:][::-1])
        was, stop = old[start : len(old) - tail], len(self.entries) - tail
        change = Change(start=start, stop=stop, entries=was, place=place)
        self.history = [*self.history, change][-MOST_UNDOS:]

    def _undo(self) -> None:
        if not self.history:
            raise SeasimError("there is nothing to undo")
        change = self.history.pop()
        self.entries[change.start : change.stop], self.place = change.entries, change.place


def _interview(moment: Moment, answers: Mapping[str, str]) -> Entry | Unanswered:
    """The next entry, if these answers make one."""
    between = moment.game.match.phase >= Phase.ROUND_OVER
    sort = ResultInterview if moment.unscored else DealInterview if between else MoveInterview
    try:
        return sort(moment, answers).entry()
    except Unanswered as unanswered:
        return unanswered


def _ends_quietly(moment: Moment) -> bool:
    """Whether an opponent could now end their go, with the next player's first move to follow."""
    match, table = moment.game.match, moment.game.table
    could_end = match.turn != ME and match.phase in (Phase.LAY, Phase.CALL)
    return could_end and table.deck_size > 0 and table.caller == table.stinger == NOBODY


def _with_whole_rounds(moment: Moment, waiting: list[Entry]) -> Moment | None:
    """Rounds share no cards, so if later ones still replay, their questions would be the same."""
    with suppress(Misfit):
        if not moment.unscored and moment.game.match.starter == waiting[0].seat:
            return moment.then(*waiting)
    return None


def _alike(one: list[Any], other: list[Any]) -> int:
    """For how many items two lists start alike."""
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))))
