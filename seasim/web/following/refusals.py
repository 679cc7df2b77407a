"""Why an answer cannot be right, in a player's words, and what to correct if it is."""

from collections.abc import Iterator
from typing import Any

from reports.wording import counted
from seasim.records.notation import MISSED, SIDES, read_move
from seasim.records.options import card_words
from seasim.web.following.asking import Prompt
from seasim.web.following.entries import BookEntry, points_in, possessive, sentence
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


def card_refused(moment: Moment, asked: Prompt, card: int) -> Refusal:
    places = list(_places(moment, card)) if not moment.between_rounds else []
    places += ["among those just tapped"] * asked.picked.count(card)
    words = card_words(card)
    if len(places) < COPIES[card]:
        return Refusal(f"The {words} is not one of the cards that can be here.")
    subject = f"The {words} is" if COPIES[card] == 1 else f"Every {words} is elsewhere:"
    return Refusal(f"{subject} {listed(dict.fromkeys(places))}.", _first_seen_at(moment, card))


def entry_refused(moment: Moment, entry: BookEntry) -> Refusal:
    if entry.table:
        return Refusal("The deck does not have all those cards. Undo, and count again.")
    seat, game = entry.seat, moment.game
    move = read_move(entry.move) if entry.move else None
    name, whose = moment.names[seat], possessive(seat, moment.names)
    needed = points_to_call(game.match.setup, game.match.events_of(seat))
    calls = move.verb > Verb.END if move else "hands" in entry.result and seat == game.table.caller
    if calls:
        tapped = "the cards tapped" if not move or move.shown else _cards(moment, seat)
        text = f"A call needs {needed} points, and {name} cannot have so many with {tapped}."
    elif "card_points" in entry.result:
        text = f"There is no way to {points_in(entry)} with {_cards(moment, seat)}."
    else:
        text = f"{sentence(entry, moment.names)} That cannot be, if {whose} cards so far are "
        text += f"{_cards(moment, seat)}, and the earlier duos and calls are right."
    return Refusal(text, seat=seat)


def what_changed(moment: Moment, entry: BookEntry) -> str:
    """Why an entry behind a correction no longer fits, if that is because its card has moved."""
    move = read_move(entry.move) if entry.move else None
    if move is None or move.verb not in (Verb.TAKE, Verb.SEARCH):
        return ""
    cards, pile = moment.sight.pile(move.place), f"the {SIDES[move.place]} pile"
    if not cards:
        return f"Now {pile} is empty."
    if move.verb == Verb.SEARCH:
        gone = move.cards[0] in NAMES and not {move.cards[0], MISSED} & set(cards)
        return f"That card is no longer in {pile}." * gone
    places = (f"on top of {pile}", "under it")
    for place, was, now in zip(places, (*move.cards, *move.shown), cards, strict=False):
        if was != now and MISSED not in (was, now):
            return f"The card {place} is now the {card_words(now)}."
    return ""


def _cards(moment: Moment, seat: int) -> str:
    sight = moment.sight
    known = [*sight.hands[seat].elements(), *(c for meld in sight.melds_of(seat) for c in meld)]
    words = [f"{'the ' * (not at)}{card_words(card)}" for at, card in enumerate(known)]
    unseen = [counted(count, "unseen card")] if (count := sight.unknown_cards(seat)) else []
    return listed([*words, *unseen]) or "no cards"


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
