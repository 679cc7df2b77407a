"""A followed game in the library, and what the browser is told of it."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate
from typing import Any

from seasim.records.completion import checked
from seasim.records.header import ONE_SEAT_FORMAT, Header, read_header, seats_named
from seasim.records.replay import Decision, seen_in
from seasim.web.following.asking import Question
from seasim.web.following.book import Book
from seasim.web.following.entries import ME, record_of, sentences
from seasim.web.following.moment import Moment
from seasim.web.library import Library, OutOfDate, Saved
from seasim.web.scores import outcome, round_result
from seasim.web.table import card_to_discard, table_seen, warning
from simulator.cards import NAMES
from simulator.errors import SeasimError, printable, quoted
from simulator.moves import Phase
from simulator.native import members
from simulator.rules import Rules


def start(library: Library, opponents: Sequence[str], rules: Rules) -> str:
    unnamed = [f"Player {at + 2}" if opponents[1:] else "Opponent" for at in range(len(opponents))]
    typed = (printable(" ".join(name.split())) for name in opponents)
    names = ["you", *(name or usual for name, usual in zip(typed, unnamed, strict=True))]
    for seat, name in enumerate(names):
        if seats_named(name.upper(), [other.upper() for other in names]) != [seat]:
            raise SeasimError(f"two players are called {quoted(name)}; give each their own name")
    header = Header(rules, len(names), ME, ONE_SEAT_FORMAT, ME).to_dict() | {"names": names}
    record, play = record_of(header, []), _stored(Book(header=header))
    return library.add(Saved(kind="followed", seat=ME, record=record, play=play)).id


@contextmanager
def changing(library: Library, name: str) -> Iterator[Book]:
    """During a correction, the record stays as it was."""
    with library.changing(name) as saved:
        yield (book := _book(saved))
        saved.play, saved.played = _stored(book), time.time()
        if not book.place.correction:
            record = book.moment().record
            saved.record = checked(record) if record["rounds"] else record


def decision(library: Library, name: str) -> tuple[Decision, list[str], int]:
    """The user's open choice, with the players' names and the step."""
    book = _book(library[name])
    asked = book.question(moment := book.moment())
    if asked.sort != "choice":
        raise OutOfDate("there is no decision to make just now")
    return (
        Decision(asked.game, None, asked.game.match.round + 1, 0, seen=seen_in(moment.record)),
        book.header["names"],
        book.step,
    )


def seen(library: Library, name: str) -> dict[str, Any]:
    book = _book(library[name])
    moment, place, names = book.moment(), book.place, book.header["names"]
    asked, told = book.question(moment), sentences(book.entries, names)
    rounds = accumulate(bool(entry.deal) for entry in book.entries)
    log = [
        {"at": at, "round": int(number), "text": told[at], "asked": bool(entry.answers)}
        for at, (entry, number) in enumerate(zip(book.entries[: place.done], rounds, strict=False))
        if not entry.passes
    ]
    rules, also = read_header(book.header).rules, book.afterthoughts()
    return {
        "id": name,
        "step": book.step,
        "rules_text": rules.describe(len(names)),
        "expansions": rules.expansions,
        "question": asked.text,
        "sort": asked.sort,
        "options": asked.options,
        "cards": [NAMES[card] for card in asked.cards],
        "picked": [NAMES[card] for card in asked.picked],
        "also": {"name": names[book.entries[-1].seat], "options": also} if also else None,
        "log": log,
        "can_undo": bool(book.history),
        "correction": _correction(book, told),
        **_table(moment, asked),
    }


def _correction(book: Book, told: list[str]) -> dict[str, Any] | None:
    """`entry` is the one being replaced, or else the first that waits."""
    place, waiting = book.place, told[book.place.done :]
    subject = sentences([place.replaced], book.header["names"]) if place.replaced else waiting
    return place.correction and {"sort": place.correction, "entry": next(iter(subject), None)}


def _table(moment: Moment, asked: Question) -> dict[str, Any]:
    game, names, hidden = asked.game, moment.names, moment.hidden
    match, shown = game.match, dict[str, Any].fromkeys(("table", "result", "over"))
    if asked.text and match.phase in (Phase.ROUND_OVER, Phase.DEAL) and not moment.unscored:
        return shown
    if match.phase < Phase.ROUND_OVER:
        shown |= {"warning": warning(game, names) if match.turn == ME else None}
        shown |= {"discarding": card_to_discard(game)}
        hidden = []  # the engine shows what the user has seen, and they have entered all that
    shown["table"] = table = table_seen(game, ME, names, hidden)
    if moment.unscored:
        for seat, player in enumerate(table["seats"]):
            player["total"] -= game.table.scored[seat]
    elif match.phase >= Phase.ROUND_OVER:
        shown["result"] = result = round_result(game, names)
        for seat in hidden:
            row, stated = result["rows"][seat], moment.stated("colour_bonuses", seat)
            row |= {"breakdown": None, "colour_bonus": row["colour_bonus"] if stated else None}
        if match.phase == Phase.MATCH_OVER:
            shown["over"] = outcome(members(match.winners), names)
    return shown


def _book(saved: Saved) -> Book:
    if saved.kind != "followed":
        raise SeasimError("that game was not followed at a table")
    return Book.model_validate(saved.play)


def _stored(book: Book) -> dict[str, Any]:
    return book.model_dump(exclude_defaults=True)
