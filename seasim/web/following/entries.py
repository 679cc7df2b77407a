"""An entry, and the record and the sentences that entries make."""

from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel

from seasim.records.narration import tell
from seasim.records.notation import read_card, read_cards, read_move
from seasim.records.options import card_words
from simulator.observations import Verb
from simulator.observed import Observed

ME = 0
"""The user's seat. The others follow in turn order."""

Record = dict[str, Any]


class Entry(BaseModel):
    """A deal, a move, one seat's result of a round, or its win by mermaids."""

    seat: int  # of a deal, who starts
    deal: dict[str, Any] = {}  # the round's keys
    move: str = ""
    result: dict[str, Any] = {}  # the seat's part of the round's keys
    mermaids: bool = False
    answers: dict[str, str] = {}  # by question, to give again after an earlier entry is corrected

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


def record_of(header: Record, entries: Sequence[Entry]) -> Record:
    rounds: list[Record] = []
    record = header | {"first": entries[0].seat if entries else ME, "rounds": rounds}
    for entry in entries:
        if entry.deal:
            rounds.append(entry.deal | {"moves": []})
        elif entry.move:
            rounds[-1]["moves"].append(entry.move)
        elif entry.mermaids:
            rounds[-1]["ending"], record["winners"] = "mermaids", [entry.seat]
        for key, value in entry.result.items():
            rounds[-1].setdefault(key, [None] * header["players"])[entry.seat] = value
    return record


def sentences(entries: Sequence[Entry], names: Sequence[str]) -> list[str]:
    """One for each entry, whether or not they fit together."""
    moves = [read_move(entry.move) for entry in entries if entry.move]
    told = zip(moves, tell([Observed(*move[:4]) for move in moves], names), strict=True)
    found = []
    for entry in entries:
        if entry.move:
            move, line = next(told)
            text = line.text[:-1].replace("drew two, kept one and", "drew and")
            if move.shown and move.verb >= Verb.END:
                text += f", and showed the {card_words(*move.shown)}"
        else:
            text = _other(entry, names[entry.seat])
        found.append(f"{text[0].upper()}{text[1:]}.")
    return found


def _other(entry: Entry, name: str) -> str:
    if entry.deal:
        left, right = (card_words(read_card(card)) for card in entry.deal["piles"])
        event = f", under the {entry.deal['event']} event" if "event" in entry.deal else ""
        return f"{name} started, with the {left} (left) and the {right} (right){event}"
    if entry.mermaids:
        return f"{name} won with the mermaids"
    if "hands" in entry.result:
        return f"{name} showed the {card_words(*read_cards(entry.result['hands']))}"
    bonus = entry.result.get("colour_bonuses")
    also = "" if bonus is None else f" and a colour bonus of {bonus}"
    return f"{name} had {entry.result['card_points']} card points{also}"
