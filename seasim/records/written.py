"""A round as a record states it, read but not yet checked against the rules."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from seasim.reading.card_text import items_of
from seasim.records.header import MOST_POINTS, Header, required_list
from seasim.records.notation import Move, check_form, is_exact, read_card, read_cards, read_move
from simulator.errors import SeasimError, whole_number
from simulator.moves import Ending
from simulator.observations import MAX_MOVES, Verb


class WrittenRound(NamedTuple):
    moves: tuple[Move, ...]  # the deal, then the others up to any that cannot be read
    mermaids: tuple[int, ...] | None = None  # if they end the round: the seats that may have won
    hands: tuple[tuple[int, ...] | None, ...] = ()
    card_points: tuple[int | None, ...] = ()
    colour_bonuses: tuple[int | None, ...] = ()
    totals: tuple[int, ...] = ()

    @property
    def needs_search(self) -> bool:
        shown = any(each is not None for each in (*self.hands, *self.colour_bonuses))
        return shown or not all(map(is_exact, self.moves))


def read_deal(entry: Mapping[str, Any]) -> Move:
    cards = tuple(map(read_card, required_list(entry, "piles", 2)))
    return check_form(Move(0, Verb.DEAL, 0, cards))


def ending_of(entry: Mapping[str, Any]) -> object:
    """As `Ending` spells it, if it is text."""
    ending = entry.get("ending")
    if not isinstance(ending, str):
        return ending
    return "-".join(ending.lower().replace("_", " ").replace("-", " ").split())


def read_round(entry: Mapping[str, Any], header: Header, winners: object) -> WrittenRound:
    """`winners` are the record's, if this is its last round."""
    moves, texts = [read_deal(entry)], required_list(entry, "moves")
    with suppress(SeasimError):  # the replay says so when it gets there
        for text in texts[:MAX_MOVES]:
            moves.append(read_move(text))
    if len(moves) <= len(texts):
        return WrittenRound(tuple(moves))

    def each(key: str) -> list[Any]:
        return [] if entry.get(key) is None else required_list(entry, key, header.players)

    def points(key: str, value: object) -> int:
        return whole_number(f"each of '{key}'", value, 0, MOST_POINTS)

    def if_stated(key: str) -> tuple[int | None, ...]:
        return tuple(None if value in (None, "?") else points(key, value) for value in each(key))

    ending, seats = ending_of(entry), range(header.players)
    sudden = ending is None and winners is not None and moves[-1].verb < Verb.END
    named = [seat for seat in seats if seat in items_of(winners)]
    return WrittenRound(
        tuple(moves),
        tuple(named or seats) if sudden or ending == Ending.MERMAIDS.label else None,
        tuple(None if hand in (None, "?") else read_cards(hand) for hand in each("hands")),
        if_stated("card_points"),
        if_stated("colour_bonuses"),
        tuple(points("totals", total) for total in each("totals")),
    )
