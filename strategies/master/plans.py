"""The rest of a go, as far as it is sure: crabs and boats fetch cards that may make more of them.

A network is poor at seeing such chains, so one is played out for it, greedily.
"""

from typing import Annotated

from simulator.cards import KIND_OF, MERMAID_CARD, NO_CARD, UNIT
from simulator.holding import Holding
from simulator.kinds import KIND_SHIFT, Kind, count
from simulator.moves import Play
from simulator.native import POINTER, Row, Struct, bit_length, choose, copy, members, struct
from simulator.state import NOBODY, Table
from simulator.view import View, knowledge_of
from strategies.master.outlook import worth

# In half points. An *effect* is a duo's, or a mermaid's growth; a second pair of crabs is free.
_A_DRAW, _AN_EFFECT, _MORE_CRABS = 2, 3, 8


@struct
class Plan(Struct):
    table: Annotated[Table, POINTER]
    holding: Holding
    unlaid: int  # a kinds word
    piles: Annotated[Row[int], 2]  # a bit for each remembered card that is still there
    discarded: int  # it lies one above its pile's last listed card

    def begin(self, view: View) -> None:
        known = knowledge_of(view)
        copy(self.holding, known.holding)
        self.table, self.unlaid, self.discarded = known.table, known.holding.hand_kinds, NO_CARD
        self.piles[0], self.piles[1] = known.remembered(0), known.remembered(1)

    @property
    def duo(self) -> int:
        """The unlaid one that would lead to most."""
        hand, exposed = self.unlaid, self.table.caller == NOBODY
        steals = count(hand, Kind.SWIMMER) * count(hand, Kind.SHARK) * exposed
        duo = choose(count(hand, Kind.FISH) > 1, Play.FISH, Play.NOTHING)
        duo = choose(steals, Play.SWIMMER_SHARK, duo)
        duo = choose(count(hand, Kind.BOAT) > 1, Play.BOATS, duo)
        return choose(count(hand, Kind.CRAB) > 1, Play.CRABS, duo)

    def top(self, side: int) -> int:
        return self._card_at(side, self._top_at(side))

    def get(self, card: int) -> None:
        self.holding.add(card)
        self.unlaid += UNIT[card]

    def take(self, side: int) -> None:
        self._take_from(side, self._top_at(side))

    def find(self, card: int) -> None:
        """Get a card out of the piles."""
        for side in range(2):
            for at in members(self.piles[side]):
                if self._card_at(side, at) == card:
                    self._take_from(side, at)
                    return
        self.get(card)  # the pile had more than was remembered

    def discard(self, side: int, card: int) -> None:
        self.discarded = card
        self.piles[side] |= 2 << self.table.piles[side].listed

    def reject(self, card: int) -> None:
        """Discard on an empty pile, or else on the top that appeals less."""
        left, right = self.top(0), self.top(1)
        on_the_right = right == NO_CARD or self._appeal(right, 0) < self._appeal(left, 0)
        self.discard(int(left != NO_CARD and on_the_right), card)

    def fetch(self, duo: int) -> int:
        """Lay `duo`, and get the card that appeals most; or do neither, and return NO_CARD."""
        if duo != Play.CRABS and duo != Play.BOATS:
            return NO_CARD
        on_top = max(worth(self.holding, self.top(0)), worth(self.holding, self.top(1)))
        most, best_side, best_at = choose(duo == Play.BOATS, _A_DRAW, 0), 0, 0
        for side in range(2):
            pile = self.piles[side]
            for at in members(pile if duo == Play.CRABS else pile & 1 << self._top_at(side)):
                appeal = self._appeal(self._card_at(side, at), on_top)
                if appeal >= most:
                    most, best_side, best_at = appeal, side, at
        card = self._card_at(best_side, best_at)
        if card != NO_CARD:
            self.unlaid -= 2 << KIND_SHIFT[choose(duo == Play.CRABS, Kind.CRAB, Kind.BOAT)]
            self._take_from(best_side, best_at)
        return card

    def _appeal(self, card: int, on_top: int) -> int:
        """Roughly, in half points. `on_top` is the most that boats could go on to gain."""
        gain, kind = worth(self.holding, card), KIND_OF[card]
        effect = _AN_EFFECT * ((gain > 0 and kind <= Kind.SHARK) or card == MERMAID_CARD)
        chain = choose(kind == Kind.CRAB, _MORE_CRABS, (kind == Kind.BOAT) * (2 * on_top + 1))
        return 2 * gain + max(effect, chain * (count(self.unlaid, kind) & 1))

    def _top_at(self, side: int) -> int:
        return bit_length(self.piles[side] >> 1)

    def _card_at(self, side: int, at: int) -> int:
        pile = self.table.piles[side]
        return choose(at > pile.listed, self.discarded, pile.cards[at])

    def _take_from(self, side: int, at: int) -> None:
        self.get(self._card_at(side, at))
        self.piles[side] &= ~(1 << at)
