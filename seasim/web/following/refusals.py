"""Why an answer cannot be right, in a player's words, and what to correct if it is."""

from collections.abc import Iterator
from typing import Any

from reports.wording import counted
from seasim.records.notation import SIDES, read_move
from seasim.records.options import card_words
from seasim.web.following.asking import Question
from seasim.web.following.entries import Entry, points_in, possessive, sentence
from seasim.web.following.moment import Moment
from simulator.cards import COPIES, NAMES
from simulator.errors import SeasimError, listed
from simulator.go import points_to_call
from simulator.observations import Verb


class Refusal(SeasimError):
    """It points at the `entry` to correct, or else at the `seat` whose entries to look through."""

    def __init__(self, text: str, entry: int | None = None, seat: int | None = None) -> None:
        super().__init__(text)
        self.seen: dict[str, Any] = {"text": text, "entry": entry, "seat": seat}


def card_refused(moment: Moment, asked: Question, card: int) -> Refusal:
    places = list(_places(moment, card)) if not moment.between_rounds else []
    places += ["among those just tapped"] * asked.picked.count(card)
    words = card_words(card)
    if len(places) < COPIES[card]:
        return Refusal(f"The {words} is not one of the cards that can be here.")
    subject = f"The {words} is" if COPIES[card] == 1 else f"Every {words} is elsewhere:"
    return Refusal(f"{subject} {listed(dict.fromkeys(places))}.", _first_seen_at(moment, card))


def entry_refused(moment: Moment, entry: Entry) -> Refusal:
    name, match = moment.names[entry.seat], moment.game.match
    move = read_move(entry.move) if entry.move else None
    if entry.table:
        return Refusal("The deck does not have all those cards. Undo, and count again.")
    if move and move.verb > Verb.END:
        needed = points_to_call(match.setup, match.events_of(entry.seat))
        text = f"A call needs {needed} points, and {name} cannot have so many"
        text += " with the cards tapped." if move.shown else f" with {_cards(moment, entry.seat)}."
    elif "card_points" in entry.result:
        text = f"There is no way to {points_in(entry)} with {_cards(moment, entry.seat)}."
    else:
        text = f"This does not fit the earlier entries: {sentence(entry, moment.names)}"
    return Refusal(text, seat=entry.seat)


def _cards(moment: Moment, seat: int) -> str:
    sight = moment.sight
    known = [*sight.hands[seat].elements(), *(c for meld in sight.melds_of(seat) for c in meld)]
    unseen = [counted(count, "unseen card")] if (count := sight.unknown_cards(seat)) else []
    return listed([*(f"the {card_words(card)}" for card in known), *unseen]) or "no cards"


def _places(moment: Moment, card: int) -> Iterator[str]:
    sight = moment.sight
    for seat, hand in enumerate(sight.hands):
        whose = possessive(seat, moment.names)
        yield from [f"in {whose} hand"] * hand[card]
        yield from (f"in {whose} duos" for meld in sight.melds_of(seat) for c in meld if c == card)
    for side, name in enumerate(SIDES):
        yield from [f"in the {name} pile"] * sight.pile(side).count(card)


def _first_seen_at(moment: Moment, card: int) -> int | None:
    """The entry of this round that brought a card into sight; with several copies, the last."""
    entries = moment.entries if not moment.between_rounds else []
    start = max((at for at, entry in enumerate(entries) if entry.deal or entry.table), default=0)
    naming = [
        at for at in range(start, len(entries)) if NAMES[card] in entries[at].model_dump_json()
    ]
    return next(iter(naming[: COPIES[card]][::-1]), None)
