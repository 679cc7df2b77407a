"""All that one seat knows. Built-in strategies read it directly, and users' through a `View`."""

from typing import Annotated

from simulator.cards import BAG_OF_KIND, CARDS, COPIES, KIND_COPIES, KIND_OF, copies_in, distinct
from simulator.holding import Holding
from simulator.kinds import KIND_FIELD, KIND_SHIFT, count
from simulator.native import POINTER, Struct, Switched, choose, clear, kernel, members, rare, struct
from simulator.state import Game, Match, Private, Table


def _twins() -> set[int]:
    return {KIND_OF[card] for card in CARDS if COPIES[card] > 1}


# Adding the headroom carries out of a kind's field if more of it are placed than exist.
_HAVE_TWINS = Switched(lambda: [sum(1 << kind for kind in _twins())])
_HEADROOM = Switched(
    lambda: [sum(KIND_FIELD[k] - KIND_COPIES[k] << KIND_SHIFT[k] for k in _twins())]
)
_CARRIES = Switched(lambda: [sum(KIND_FIELD[kind] + 1 << KIND_SHIFT[kind] for kind in _twins())])


@rare
@kernel
def _at_most_all(placed: int) -> int:
    for kind in members(_HAVE_TWINS[0]):
        placed -= max(0, count(placed, kind) - KIND_COPIES[kind]) << KIND_SHIFT[kind]
    return placed


@struct
class Knowledge(Struct):
    """It points at the public records and one seat's own, so nothing is copied."""

    match: Annotated[Match, POINTER]
    table: Annotated[Table, POINTER]
    me: Annotated[Private, POINTER]
    seat: int
    legal: int  # a bit for each option; none unless this seat is to act

    def follow(self, game: Game, seat: int) -> None:
        """Become what `seat` knows of `game` as it now stands."""
        self.match, self.table, self.me = game.match, game.table, game.seats[seat]
        self.seat, self.legal = seat, choose(seat == game.match.turn, game.match.legal, 0)

    @property
    def phase(self) -> int:
        """Only for the seat that acts: to others, LAY would betray a duo."""
        return self.match.phase

    @property
    def holding(self) -> Holding:
        return self.me.holding

    @property
    def placed_kinds(self) -> int:
        """A kinds word of the cards whose place this seat knows."""
        table, me = self.table, self.me
        kinds = table.placed + me.holding.hand_kinds - table.shown[self.seat].known.kinds
        kinds += me.known[0].kinds + me.known[1].kinds + me.known[2].kinds + me.known[3].kinds
        return kinds + me.aside_kinds - me.gone_kinds

    @property
    def unseen_kinds(self) -> int:
        """A kinds word of the cards that this seat cannot place."""
        placed = self.placed_kinds
        if (placed + _HEADROOM[0] ^ placed ^ _HEADROOM[0]) & _CARRIES[0]:
            placed = _at_most_all(placed)
        return self.match.setup.deck_kinds - placed

    def remembered(self, side: int) -> int:
        """A bit for each of a pile's listed cards that may still be there."""
        pile = self.table.piles[side]
        return pile.without(pile.gone | self.me.gone[side])

    def declined(self, seat: int, kind: int) -> bool:
        """Whether a player has discarded a kind this round, or left it on a pile to draw."""
        return self.table.shown[seat].declined & BAG_OF_KIND[kind] != 0

    def rival_hand(self, seat: int) -> int:
        """A bag of what another player is known to hold."""
        return self.table.shown[seat].known.bag + self.me.known[seat].bag

    def rival_kinds(self, seat: int) -> int:
        """A kinds word of what another player is known to have, held or laid."""
        shown = self.table.shown[seat]
        return shown.laid_kinds + shown.known.kinds + self.me.known[seat].kinds

    def known_kinds(self, seat: int) -> int:
        return choose(seat == self.seat, self.me.holding.kinds, self.rival_kinds(seat))

    def fill_known(self, holding: Holding, seat: int) -> None:
        """Make `holding` all that is known of a player's cards."""
        match, table = self.match, self.table
        clear(holding)
        holding.begin(match.events_of(seat), match.setup.white_counts)
        for number in range(table.meld_count):
            meld = table.melds[number]
            if meld.owner == seat:
                holding.add_meld(meld.first, meld.second, meld.starfish)
        bag = self.me.holding.hand if seat == self.seat else self.rival_hand(seat)
        for card in members(distinct(bag)):
            for _ in range(copies_in(bag, card)):
                holding.count_card(card, 1)
                holding.count_in_hand(card, 1)
        holding.rescore()
