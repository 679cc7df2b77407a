"""Copies of a record: checked and with its results, or as one seat saw it."""

from collections.abc import Mapping
from typing import Any

from seasim.records.gaps import is_skipped
from seasim.records.header import FORMAT, ONE_SEAT_FORMAT
from seasim.records.notation import NAME_OF, Move, read_move, seen_by, write_move
from seasim.records.replay import Replay
from seasim.records.results import held_events, round_results, winners_of
from simulator.cards import NAMES, unpack
from simulator.errors import SeasimError, whole_number
from simulator.events import NO_EVENT, Event
from simulator.moves import Ending, Place
from simulator.native import members
from simulator.observations import Verb

Record = dict[str, Any]
_DETAILS = ("names", "strategies", "me", "started", "bga_table", "stand_ins", "abandoned")


def checked(record: Mapping[str, Any], match: int | None = None) -> Record:
    """The record with the results that follow from it; in format 1 if it has every card."""
    copier = _Copier(record, match)
    copier.run()
    if copier.left_open:
        return copier.copy(ONE_SEAT_FORMAT, copier.header.viewer)
    viewer = copier.header.viewer
    return copier.copy(FORMAT, None) | ({} if viewer is None else {"me": viewer})


def one_seat(record: Mapping[str, Any], seat: int) -> Record:
    """All that a seat saw of a record that has every card, in format 2."""
    witness = _Witness(record)
    witness.seat = whole_number("the seat", seat, 0, witness.header.players - 1)
    witness.run()
    if witness.left_open:
        raise SeasimError("the record leaves cards open, so it cannot say what a seat saw")
    return witness.copy(ONE_SEAT_FORMAT, witness.seat)


def masked(record: Mapping[str, Any], seat: int) -> Record:
    """The least that a seat would note: `?` for what it did not see, and no hands or piles."""

    def seen(entry: Record) -> Record:
        moves = [write_move(seen_by(read_move(text), seat)) for text in entry["moves"]]
        return entry | {"moves": moves}

    rounds = list(map(seen, record["rounds"]))
    return {**record, "format": ONE_SEAT_FORMAT, "viewer": seat, "rounds": rounds}


class _Copier(Replay):
    """Writes down what is played. Cards that were invented for it stay open."""

    def __init__(self, record: Any, match: int | None = None) -> None:
        super().__init__(record, match)
        self.left_open = False
        self.rounds: list[Record] = []

    def on_deal(self) -> None:
        entry: Record = {}
        if self.skipped or any(map(is_skipped, self.rounds[-1:])):
            entry = {"first": self.game.match.starter}
        if self.game.match.event != NO_EVENT:
            entry |= {"event": Event(self.game.match.event).label, "held": held_events(self.game)}
        piles = [NAMES[self.game.table.piles[side].top] for side in (Place.LEFT, Place.RIGHT)]
        self.rounds.append(entry | {"piles": piles, "moves": []})
        if self.open:
            self.left_open = True
            stated = self.record["rounds"][self.round - 1]
            self.rounds[-1]["piles"] = [NAME_OF[code] for code in self.open.written.moves[0].cards]
            for key in ("card_points", "colour_bonuses"):
                if numbers := getattr(self.open.written, key):
                    self.rounds[-1][key] = list(numbers)
            if stated.get("hands"):
                self.rounds[-1]["hands"] = stated["hands"]

    def play(self, move: Move) -> None:
        super().play(move)
        copied = self.open.written.moves[self.move] if self.open else move
        self.rounds[-1]["moves"].append(write_move(copied))

    def on_round_end(self) -> None:
        results = round_results(self.game)
        if self.open:
            results.pop("card_points", None)
            if self.awaits_totals:
                del results["totals"]
        self.rounds[-1] |= results

    def on_skip(self) -> None:
        self.left_open = True
        scores = list(self.game.table.scored)[: self.header.players]
        self.rounds[-1] |= {"scores": scores, "totals": self._totals()}

    def copy(self, version: int, viewer: int | None) -> Record:
        header = self.header._replace(format=version, viewer=viewer)
        details = {key: self.record[key] for key in _DETAILS if key in self.record}
        winners = None if self.awaits_totals else winners_of(self.game)
        ended = {} if winners is None else {"winners": winners}
        return {**header.to_dict(), **details, "rounds": self.rounds, **ended}


class _Witness(_Copier):
    """Writes down what `seat` sees."""

    seat = 0

    def play(self, move: Move) -> None:
        table, moves = self.game.table, self.rounds[-1]["moves"]
        revealed, mine = table.revealed, move.seat == self.seat
        shown = self._hand(move.place) if mine and move.verb == Verb.SWAP else ()
        super().play(move)
        if table.revealed != revealed and not mine:
            shown = self._hand(move.seat)
        elif move.verb in (Verb.TAKE, Verb.SEARCH):
            searched = any(" search " in text for text in moves)  # or else the piles are known
            shown = self._pile(move.place)[: None if mine and move.verb == Verb.SEARCH else 1]
            shown = shown if searched else ()
        moves[-1] = write_move(seen_by(move, self.seat)._replace(shown=shown))

    def on_round_end(self) -> None:
        super().on_round_end()
        entry, seats = self.rounds[-1], range(self.header.players)
        if self.game.table.ending in (Ending.STOP, Ending.LAST_CHANCE):
            entry["hands"] = [[NAME_OF[card] for card in self._hand(seat)] for seat in seats]
        else:
            entry.pop("card_points", None)

    def _hand(self, seat: int) -> tuple[int, ...]:
        return tuple(unpack(self.game.seats[seat].holding.hand))

    def _pile(self, side: int) -> tuple[int, ...]:
        """From the top down."""
        pile, gone = self.game.table.piles[side], self.game.secrets.gone[side]
        return tuple(pile.cards[at] for at in members(pile.without(gone)))[::-1]
