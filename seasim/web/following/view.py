"""A followed game in the library, and what the browser is told of it."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate
from typing import Any

from reports.rounds import outcome, round_result
from seasim.records.alternatives import matched
from seasim.records.header import ONE_SEAT_FORMAT, Header, read_header, seats_named
from seasim.records.replay import seen_in
from seasim.web import hints
from seasim.web.following.asking import Prompt, shown_as
from seasim.web.following.book import Book, Edit
from seasim.web.following.entries import ME, sentence
from seasim.web.following.moment import Moment
from seasim.web.following.refusals import Refusal, what_changed
from seasim.web.following.sight import SIDES
from seasim.web.library import Library, OutOfDate, Saved
from seasim.web.table import card_to_discard, table_seen, warning
from simulator.cards import CARD_NAMED, NAMES
from simulator.engine import step as play
from simulator.errors import SeasimError, printable, quoted
from simulator.moves import Phase, Play
from simulator.native import members
from simulator.rules import Rules

VIEWS = 12
"""Over how many ways to fill in the missed cards advice is averaged."""

Data = dict[str, Any]


def start(library: Library, opponents: Sequence[str], rules: Rules) -> Data:
    unnamed = [f"Player {at + 2}" if opponents[1:] else "Opponent" for at in range(len(opponents))]
    typed = (printable(" ".join(name.split())) for name in opponents)
    names = ["you", *(name or usual for name, usual in zip(typed, unnamed, strict=True))]
    for seat, name in enumerate(names):
        if seats_named(name.upper(), [other.upper() for other in names]) != [seat]:
            raise SeasimError(f"two players are called {quoted(name)}; give each their own name")
    header = Header(rules, len(names), ME, ONE_SEAT_FORMAT, ME).to_dict() | {"names": names}
    book = Book(header=header)
    saved = Saved(kind="followed", seat=ME, record=book.moment().record(), play=_stored(book))
    return seen(library, library.add(saved).id)


def answer(library: Library, name: str, step: int, key: str) -> Data:
    """One that cannot be right changes nothing, and comes back as a `refusal`."""
    try:
        with _changing(library, name) as book:
            book.answer(step, key)
    except Refusal as refusal:
        card = {"card": key if key in CARD_NAMED else None}
        return seen(library, name) | {"refusal": refusal.seen | card}
    return seen(library, name)


def edit(library: Library, name: str, step: int, sort: Edit, at: int) -> Data:
    with _changing(library, name) as book:
        book.edit(step, sort, at)
    return seen(library, name)


@contextmanager
def _changing(library: Library, name: str) -> Iterator[Book]:
    """During a correction, the record stays as it was."""
    with library.changing(name) as saved:
        book = _book(saved)
        before = book.entries.copy(), book.place.correction
        yield book
        saved.play, saved.played = _stored(book), time.time()
        if not book.place.correction and before != (book.entries, None):
            saved.record = book.moment().record()


def hint(library: Library, name: str, with_flip: bool, kept: str | None) -> Data:
    """On the open question, or with `kept` on where the other drawn card should then go."""
    book = _book(saved := library[name])
    step = book.step
    if kept:
        book.answer(step, kept)
    asked = book.question(moment := book.moment())
    if asked.sort != "choice":
        raise OutOfDate("there is no decision to make just now")
    certain = moment.sight.whole or moment.between_rounds
    others = (book.question(book.moment(seed=n)) for n in range(1, 1 if certain else VIEWS))
    games = [asked.game, *(other.game for other in others if other.id == asked.id)]
    if len({game.match.phase for game in games}) > 1:  # only some of them have a duo to lay
        for game in (game for game in games if game.match.phase == Phase.LAY):
            play(game, Play.NOTHING)
    conduct = seen_in(moment.record() if book.place.correction else saved.record)
    views = [view._replace(seen=conduct) for view in matched(games, [None] * len(games))]
    return hints.hint_on(views, moment.names, with_flip) | {"step": step}


def seen(library: Library, name: str) -> Data:
    book = _book(library[name])
    moment, names = book.moment(), book.header["names"]
    asked, rounds = book.question(moment), accumulate(bool(e.deal) for e in moment.entries)
    log = [
        {"at": at, "round": int(number), "seat": entry.seat, "text": sentence(entry, names)}
        | {"asked": bool(entry.answers)}
        for at, (entry, number) in enumerate(zip(moment.entries, rounds, strict=True))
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
        "options": _with_sides(asked),
        "others": asked.others,
        "cards": [NAMES[card] for card in asked.cards],
        "picked": [shown_as(card) for card in asked.picked],
        "also": {"name": names[book.entries[-1].seat], "options": also} if also else None,
        "missed_tops": {
            side.label: at
            for side in SIDES
            if asked.id == f"{ME} take"
            and (at := book.entry_of_missed_top(moment, side)) is not None
        },
        "log": log,
        "can_undo": bool(book.history),
        "can_cancel": book.place.can_cancel,
        "ways_on": book.ways_on(moment),
        "between_rounds": moment.between_rounds,
        "correction": _correction(book, moment),
        **_table(moment, asked),
        **(_ending(moment) if not (asked.text or book.place.correction) else {}),
    }


def _with_sides(asked: Prompt) -> Sequence[Data]:
    both = [
        one
        | {"key": f"{one['key']}+{side}", "effect": f"discard {side}"}
        | {"description": f"{one['description']}, and discard on the {side} pile"}
        for one in asked.options
        for side in asked.sides
    ]
    return both or asked.options


def _correction(book: Book, moment: Moment) -> Data | None:
    """`entry` is the one being replaced, or else the first of those `waiting`."""
    place, waiting = book.place, [entry for entry in book.waiting if not entry.passes]
    entry = place.replaced or next(iter(waiting), None)
    return place.correction and {
        "sort": place.correction,
        "entry": entry and sentence(entry, book.header["names"]),
        "changed": place.correction == "misfit" and entry and what_changed(moment, entry),
        "waiting": len(waiting),
        "rounds": sum(bool(entry.deal) for entry in waiting),
    }


def _table(moment: Moment, asked: Prompt) -> Data:
    """As the engine shows it, less the cards that it has invented."""
    game, names, sight = asked.game, moment.names, moment.sight
    shown: Data = dict.fromkeys(("table", "result", "over"))
    if game.match.phase == Phase.EVENT:
        return shown | {"table": table_seen(game, ME, names)}
    if moment.between_rounds and asked.text:
        return shown
    hidden = [seat for seat in range(len(names)) if not sight.knows_cards(seat)]
    table = shown["table"] = table_seen(game, ME, names, hidden)
    for seat, player in enumerate(table["seats"]):
        player["total"] -= game.table.scored[seat] * bool(moment.unscored)
        if seat in hidden and not sight.whole:
            discards = seat == ME and game.match.phase == Phase.DISCARD
            hand = [*sight.hands[seat].elements(), *[game.seats[ME].offered[1]] * discards]
            player["hand"] = [NAMES[card] for card in sorted(hand)]
            player["laid"] = [list(map(shown_as, meld)) for meld in sight.melds_of(seat)]
    for side in SIDES if not sight.whole else ():
        top, *under = [*map(shown_as, sight.pile(side))] or [""]
        table["piles"][side] |= {"top": top if top in CARD_NAMED else None, "under": under}
    if game.match.phase < Phase.ROUND_OVER and game.match.turn == ME:
        shown |= {"warning": warning(game, names), "discarding": card_to_discard(game)}
    return shown


def _ending(moment: Moment) -> Data:
    game, names = moment.game, moment.names
    result = round_result(game, names)
    stated = moment.rounds[-1].entry.get("colour_bonuses") if moment.rounds else None
    for seat, row in enumerate(result["rows"]):
        if not moment.sight.knows_cards(seat):
            row |= {"breakdown": None, "colour_bonus": stated and stated[seat]}
    if moment.skipped:
        result["headline"] = "the rest of the round was skipped."
    if moment.abandoned:
        totals = [row["total"] - row["scored"] * bool(moment.unscored) for row in result["rows"]]
        rows = [{"name": name, "total": total} for name, total in zip(names, totals, strict=True)]
        result = {"headline": "it counts as neither won nor lost.", "rows": rows}
        return {"result": result, "over": "the game was ended early"}
    over = outcome(members(game.match.winners), names) if moment.is_over else None
    return {"result": result, "over": over}


def _book(saved: Saved) -> Book:
    if saved.kind != "followed":
        raise SeasimError("that game was not followed at a table")
    return Book.model_validate(saved.play)


def _stored(book: Book) -> Data:
    return book.model_dump(exclude_defaults=True)
