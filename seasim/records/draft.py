"""Building a record from a text or a log, which seldom says where a go ends."""

from collections.abc import Sequence
from typing import Any

from seasim.records.header import ONE_SEAT_FORMAT, Header
from seasim.records.notation import NAME_OF, Move, Sourced, SourcedRound, write_move
from simulator.cards import BASE_DECK, FULL_DECK
from simulator.observations import Verb
from simulator.rules import Rules


class Draft:
    """Rounds in the making. Nothing is checked: that is for the replay."""

    def __init__(self, rules: Rules, names: Sequence[str]) -> None:
        self.rules, self.names = rules, list(names)
        self.rounds: list[SourcedRound] = []
        self.moves: list[Move] = []  # of the latest round
        self.first: int | None = None
        self.conceded: int | None = None
        self.deck_size = 0

    @property
    def round(self) -> SourcedRound:
        return self.rounds[-1]

    @property
    def mover(self) -> int | None:
        """Whose go is under way."""
        return self.moves[-1].seat if self.moves and self.moves[-1].verb < Verb.END else None

    def deal(self, piles: Sequence[int], **events: object) -> None:
        names = [NAME_OF[card] for card in piles]
        self.rounds.append(SourcedRound({**events, "piles": names, "moves": []}))
        self.moves = []
        self.deck_size = len(FULL_DECK if self.rules.salt else BASE_DECK) - len(piles)

    def add(self, move: Move, source: str) -> None:
        """`source` is how an error should quote it. Another seat's move ends the go before it."""
        if self.moves and self.moves[-1].seat != move.seat:
            self._end_goes(move.seat, source)
        self._append(move, source)

    def retract(self) -> Move:
        """Take back the last move, to add it again with more."""
        self.round["moves"].pop()
        move = self.moves.pop()
        self.deck_size += _drawn(move)
        return move

    def end_go(self, source: str) -> None:
        if self.mover is not None:
            self._append(Move(self.mover, Verb.END, 0, ()), source)

    def end_round(self, source: str) -> None:
        bets = [move.seat for move in self.moves if move.verb == Verb.LAST_CHANCE]
        if bets and self.rules.edition == "bga":
            self._end_goes(bets[0], source)
        self.end_go(source)

    def state(self, key: str, seat: int, value: object) -> None:
        """Give one seat's part of a result of the round."""
        self.round.setdefault(key, [None] * len(self.names))[seat] = value

    def record(self, viewer: int | None, rules: Rules | None = None) -> dict[str, Any]:
        rules, first = rules or self.rules, self.first or 0
        header = Header(rules, len(self.names), first, ONE_SEAT_FORMAT, viewer, self.conceded)
        return {**header.to_dict(), "names": self.names, "rounds": self.rounds}

    def _end_goes(self, following: int, source: str) -> None:
        """With the deck empty, a go can pass without a move."""
        self.end_go(source)
        players = len(self.names)
        while not self.deck_size and (seat := (self.moves[-1].seat + 1) % players) != following:
            self._append(Move(seat, Verb.END, 0, ()), source)

    def _append(self, move: Move, source: str) -> None:
        self.first = move.seat if self.first is None else self.first
        self.moves.append(move)
        self.round["moves"].append(Sourced.of(write_move(move), source))
        self.deck_size -= _drawn(move)


def _drawn(move: Move) -> int:
    return len(move.cards) if move.verb in (Verb.DRAW, Verb.TOP) else int(move.verb == Verb.PEEK)
