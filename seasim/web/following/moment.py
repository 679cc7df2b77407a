"""The game after some entries, and what the user knows of its cards."""

import re
from collections import Counter
from collections.abc import Sequence

from seasim.records.header import RecordError
from seasim.records.notation import Move, write_move
from seasim.records.replay import Replay, decisions
from seasim.web.following.entries import ME, Entry, Record, record_of
from seasim.web.table import is_scored, known_hand, remembered
from simulator.cards import BASE_DECK, FULL_DECK
from simulator.errors import SeasimError
from simulator.moves import Phase, Place
from simulator.rounds import start_match
from simulator.state import Game

_SIDES = (Place.LEFT, Place.RIGHT)
_PLAINER = {
    r"^'[^']*'(: | is impossible: )": "",
    r"\b([a-z]+):([a-z-]+)": r"the \2 \1",
    r"\byou's\b": "your",
    r"\byou does\b": "you do",
    r"\byou has\b": "you have",
    r"\byou is\b": "you are",
}


class Misfit(SeasimError):
    """No deal fits the entries."""

    def __init__(self, reason: str) -> None:
        for pattern, plainer in _PLAINER.items():
            reason = re.sub(pattern, plainer, reason)
        super().__init__(f"that cannot be: {reason}. If it is right, correct an earlier entry")


class Moment:
    def __init__(self, header: Record, entries: Sequence[Entry]) -> None:
        self.header, self.entries, self.names = header, list(entries), header["names"]
        self.record = record_of(header, entries)
        run = Replay(self.record)
        self.game = run.game
        if not entries:
            start_match(self.game, 0, 0)
            return
        try:
            run.run()
        except RecordError as error:
            raise Misfit(error.reason) from None

    def then(self, *entries: Entry) -> "Moment":
        return Moment(self.header, [*self.entries, *entries])

    def during(self, move: Move, phase: Phase) -> Game:
        """The game at a phase within the user's next move, so with the cards that it shows them."""
        entry = Entry(seat=ME, move=write_move(move))
        try:
            found = decisions(record_of(self.header, [*self.entries, entry]), forced=True)
        except RecordError as error:
            raise Misfit(error.reason) from None
        return next(d.game for d in found[::-1] if d.game.match.phase == phase)

    def stated(self, key: str, seat: int) -> bool:
        """Whether the latest round has this result of a seat."""
        values = self.record["rounds"][-1].get(key) if self.entries else None
        return values is not None and values[seat] is not None

    @property
    def hidden(self) -> list[int]:
        """The seats with cards that the user has not seen."""
        seats = range(len(self.names))
        return [s for s in seats if unknown_cards(self.game, s) and not self.stated("hands", s)]

    @property
    def unscored(self) -> list[int]:
        """The seats whose points are still to be entered."""
        seats = self.hidden if is_scored(self.game) else []
        return [seat for seat in seats if not self.stated("card_points", seat)]


def unknown_cards(game: Game, seat: int) -> int:
    return game.table.shown[seat].hand_size - len(known_hand(game, seat, ME))


def every_card(game: Game) -> Counter[int]:
    return Counter(FULL_DECK if game.match.setup.salt else BASE_DECK)


def maybe_in_deck(game: Game) -> Counter[int]:
    """The cards that the user has not seen this round."""
    held = Counter[int]()
    for seat in range(game.match.setup.players):
        held.update(known_hand(game, seat, ME))
    for meld in (game.table.melds[at] for at in range(game.table.meld_count)):
        held.update([meld.first, meld.second, meld.starfish])
    piles = Counter(card for side in _SIDES for card in remembered(game, side, ME))
    return every_card(game) - held - (piles - (_maybe_taken(game) & held))


def maybe_in_hand(game: Game, seat: int) -> Counter[int]:
    known = Counter(known_hand(game, seat, ME))
    return known + maybe_in_deck(game) + _maybe_taken(game) if unknown_cards(game, seat) else known


def _maybe_taken(game: Game) -> Counter[int]:
    """The cards that crabs may have taken from the piles in secret."""
    piles = ((remembered(game, side, ME), game.table.piles[side].height) for side in _SIDES)
    return Counter(card for pile, height in piles if len(pile) > height for card in pile[1:])
