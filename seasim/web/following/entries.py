"""An entry, and the rounds and the sentences that entries make."""

from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel

from reports.wording import capital, counted
from seasim.records.narration import deed
from seasim.records.notation import MISSED, read_card, read_cards, read_move
from seasim.records.options import card_words
from simulator.errors import listed
from simulator.observations import Verb
from simulator.observed import Observed

ME = 0
"""The user's seat. The others follow in turn order."""

Record = dict[str, Any]


class BookEntry(BaseModel):
    """One thing that happened. A deal may come with a `table` or with `scores`."""

    seat: int  # of a deal, who starts
    deal: dict[str, Any] = {}  # the round's keys
    move: str = ""
    result: dict[str, Any] = {}  # the seat's part of the round's keys
    mermaids: bool = False  # the seat has won with them
    table: dict[str, Any] = {}  # where the round is picked up: turn, hands, laid and piles
    scores: list[int] = []  # of a round that is skipped to its end
    abandons: bool = False
    answers: dict[str, str] = {}  # none if it was made without a question

    @property
    def slot(self) -> str:
        """Two entries with the same slot are two versions of one thing."""
        if not self.move:
            return "deal" if self.deal else f"{self.seat} result"
        verb = self.move.split()[1]
        same = {"draw": "take", "trio": "duo", "stop": "end", "last-chance": "end"}
        return f"{self.seat} {same.get(verb, verb)}"

    @property
    def passes(self) -> bool:
        return self.move == f"{self.seat} end"


def rounds_of(entries: Sequence[BookEntry], players: int) -> list[Record]:
    """As in a record. But one that is picked up has a `table`, and its `moves` start from there."""
    rounds: list[Record] = []
    for entry in entries:
        if entry.deal:
            rounds.append(entry.deal | {"first": entry.seat, "moves": []})
        latest = rounds[-1] if rounds else {}
        if entry.move:
            latest["moves"].append(entry.move)
        elif entry.mermaids:
            latest |= {"ending": "mermaids", "winners": [entry.seat]}
        elif entry.table:
            earlier = latest.get("earlier", latest["moves"])
            latest |= {"table": entry.table, "earlier": earlier, "moves": []}
        elif entry.scores:
            rounds[-1] = cut_short(latest) | {"scores": entry.scores}
        for key, value in entry.result.items():
            latest.setdefault(key, [None] * players)[entry.seat] = value
    return rounds


def cut_short(round_: Record) -> Record:
    """A round's moves from the deal, stopping short of any pick-up and of the round's end."""
    moves = round_["earlier" if "earlier" in round_ else "moves"]
    ends = bool(moves) and read_move(moves[-1]).verb >= Verb.END
    start = {key: round_[key] for key in ("first", "event", "held", "piles") if key in round_}
    return start | {"moves": moves[: len(moves) - ends]}


def sentence(entry: BookEntry, names: Sequence[str]) -> str:
    text = _move(entry.move, names) if entry.move else _other(entry, names)
    return f"{capital(text)}."


def possessive(seat: int, names: Sequence[str]) -> str:
    return "your" if seat == ME else f"{names[seat]}'s"


def _move(text: str, names: Sequence[str]) -> str:
    move = read_move(text)
    name, named = names[move.seat], [card for card in move.shown if card != MISSED]
    told = f"{name} {deed(Observed(*move[:4]), names, brief=True)}"
    shows = named and move.verb >= Verb.END
    return f"{told}, and showed the {card_words(*named)}" if shows else told


def _other(entry: BookEntry, names: Sequence[str]) -> str:
    name = names[entry.seat]
    if entry.scores:
        scores = (f"{score} for {who}" for score, who in zip(entry.scores, names, strict=True))
        return f"skipped to the scores: {listed(scores)}"
    if entry.table:
        turn, hand = entry.table["turn"], read_cards(entry.table["hands"][ME])
        holding = f", with the {card_words(*hand)} in your hand" if hand else ""
        return f"picked up from the table at {possessive(turn, names)} go{holding}"
    if entry.deal:
        left, right = (card_words(read_card(card)) for card in entry.deal["piles"])
        event = f", under the {entry.deal['event']} event" if "event" in entry.deal else ""
        return f"{name} started, with the {left} (left) and the {right} (right){event}"
    if entry.abandons:
        return "the game was ended early"
    if entry.mermaids:
        return f"{name} won with the mermaids"
    if "hands" in entry.result:
        return f"{name} showed the {card_words(*read_cards(entry.result['hands']))}"
    return f"{name} had {points_in(entry)}"


def points_in(entry: BookEntry) -> str:
    bonus = entry.result.get("colour_bonuses")
    also = "" if bonus is None else f" and a colour bonus of {bonus}"
    return counted(entry.result["card_points"], "card point") + also
