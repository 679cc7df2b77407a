"""Observations as ordinary Python objects."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from simulator.cards import NAMES, NO_CARD
from simulator.events import Event
from simulator.moves import Ending, Place
from simulator.native import with_own_cards
from simulator.observations import Observation, Verb, cards_of, observe
from simulator.variant import CardSet, cards_in_force

_AT_A_PILE = (Verb.TAKE, Verb.SEARCH, Verb.LOOK, Verb.UNCOVER)
_AT_A_SEAT = (Verb.STEAL, Verb.SWAP, Verb.ROB, Verb.SEE)


@dataclass(frozen=True, slots=True, repr=False)
class Observed:
    """A move as one seat saw it. It prints as in a record, with `?` for a card not seen.

    Attributes:
        seat: who moved.
        verb: what happened, which says what the other attributes mean.
        place: a pile or a seat.
        cards: the move's cards, with `NO_CARD` for each that was not seen.
        value: an event, an ending or points.
    """

    seat: int
    verb: Verb
    place: int = 0
    cards: tuple[int, ...] = ()
    value: int = 0
    _cards: CardSet = field(default_factory=cards_in_force, compare=False, kw_only=True)

    @classmethod
    def of(cls, move: Observation) -> "Observed":
        return cls(move.seat, Verb(move.verb), move.place, cards_of(move), move.value)

    @property
    def count(self) -> int:
        return len(self.cards)

    def card(self, number: int) -> int:
        """One of the move's cards, from 0. `NO_CARD` if it was not seen, or there is none."""
        return self.cards[number] if 0 <= number < len(self.cards) else NO_CARD

    @with_own_cards
    def __str__(self) -> str:
        verb, words = self.verb, [NAMES.get(card, "?") for card in self.cards]
        if verb in _AT_A_PILE:
            words.insert(0, Place(self.place).label)
        elif verb in _AT_A_SEAT:
            words.insert(0, str(self.place))
        elif verb == Verb.DRAW and self.count == 2:
            words.append(Place(self.place).label)
        elif verb in (Verb.EVENT, Verb.HOLD, Verb.FINISH):
            words.append((Ending if verb == Verb.FINISH else Event)(self.value).label)
        elif verb in (Verb.SHOW, Verb.SCORE):
            words.insert(0, str(self.value))
        return " ".join([str(self.seat), verb.label, *words])

    def __repr__(self) -> str:
        return f"<{self}>"


def observed(moves: Iterable[Observation], seat: int | None) -> list[Observed]:
    """Moves as `seat` saw them, or with None with every card."""
    seen = Observation()
    return [Observed.of(move if seat is None else observe(move, seat, seen)) for move in moves]
