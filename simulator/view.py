"""What a strategy sees: the game from one seat, in game words."""

from collections.abc import Iterator
from typing import Annotated

from simulator import scoring
from simulator.cards import (
    CARD_NUMBERS,
    COLOUR_OF,
    KIND_OF,
    MERMAID_CARD,
    NO_CARD,
    bag_size,
    copies_in,
    distinct,
)
from simulator.events import EVENTS
from simulator.go import points_to_call
from simulator.holding import Holding
from simulator.kinds import COLOURS, KINDS, Kind, count
from simulator.knowledge import Knowledge
from simulator.moves import Place
from simulator.native import (
    POINTER,
    Struct,
    call,
    copy,
    kernel,
    local,
    members,
    struct,
)
from simulator.state import NOBODY


@struct
class Decider(Struct):
    """A strategy's machine code for one decision: `code(parameters, view)` returns an action."""

    code: int
    parameters: int  # the address of the strategy's `self`
    parent: Annotated["Decider", POINTER]  # what it overrides


@kernel
def _checked(index: int, limit: int) -> int:
    if index < 0 or index >= limit:
        raise IndexError("no such seat, pile, card, kind, colour or event")
    return index


@kernel
def kind_of(card: int) -> int:
    """The `Kind` of a card."""
    return KIND_OF[_checked(card, CARD_NUMBERS)]


@kernel
def colour_of(card: int) -> int:
    """The `Colour` of a card."""
    return COLOUR_OF[_checked(card, CARD_NUMBERS)]


@struct
class View(Struct):
    """One seat's knowledge, with every argument checked."""

    _knowledge: Knowledge
    _decider: Annotated[Decider, POINTER]

    # The decision

    @property
    def options(self) -> Iterator[int]:
        """The legal answers, to loop over. There are none while another seat acts."""
        return members(self._knowledge.legal)

    def can(self, option: int) -> bool:
        """Whether `option` is a legal answer."""
        return 0 <= option < CARD_NUMBERS and self._knowledge.legal >> option & 1 == 1

    def inherited(self) -> int:
        """The answer of the strategy that this one is built on."""
        parent, view = self._decider.parent, local(View)
        copy(view._knowledge, self._knowledge)
        view._decider = parent
        return call(parent.code, parent.parameters, view)

    def random(self) -> float:
        """A number from 0 to 1, reproducible from the run's seed."""
        return self._knowledge.me.coin.fraction()

    def drawn(self, number: int) -> int:
        """In `keep`, the first (0) or second (1) card drawn. In `discard`, 0 is the one left."""
        return self._knowledge.me.offered[_checked(number, self._knowledge.me.offered_count)]

    @property
    def effect(self) -> int:
        """The `Play` whose effect is being resolved."""
        return self._knowledge.table.effect

    @property
    def victim(self) -> int:
        """In `swap` and `give`, the other player."""
        return self._knowledge.table.victim

    @property
    def wanted(self) -> int:
        """In `give`, the card that you get."""
        return self._knowledge.me.wanted

    # Your cards

    @property
    def points(self) -> int:
        """Your card points."""
        return self._knowledge.holding.points

    @property
    def colour_bonus(self) -> int:
        """The size of your largest colour group."""
        return self._knowledge.holding.colour_bonus

    @property
    def hand(self) -> Iterator[int]:
        """The different cards in your hand, to loop over."""
        mermaids = self.count(Kind.MERMAID) > 0  # four of them are too many for the bag
        return members(distinct(self._knowledge.holding.hand) | mermaids << MERMAID_CARD)

    def count(self, kind: int) -> int:
        """How many of a kind you have, held or laid."""
        return count(self._knowledge.holding.kinds, _checked(kind, KINDS + 1))

    def in_hand(self, kind: int) -> int:
        """How many of a kind you hold unlaid."""
        return count(self._knowledge.holding.hand_kinds, _checked(kind, KINDS + 1))

    def colour_count(self, colour: int) -> int:
        """How many cards of a colour you have."""
        return self._knowledge.holding.colour_count(_checked(colour, COLOURS + 1))

    def gain(self, card: int) -> int:
        """The card points that a card would add."""
        return self._knowledge.holding.gain(_checked(card, CARD_NUMBERS))

    def loss(self, card: int) -> int:
        """The card points that you would lose with a card from your hand."""
        if not copies_in(self._knowledge.holding.hand, _checked(card, CARD_NUMBERS)):
            return 0
        without = local(Holding)
        copy(without, self._knowledge.holding)
        without.remove(card)
        return self.points - without.points

    # The table

    @property
    def deck_size(self) -> int:
        """The cards left in the deck."""
        return self._knowledge.table.deck_size

    def top(self, pile: int) -> int:
        """The top card of `Place.LEFT` or `Place.RIGHT`; `NO_CARD` if it is empty."""
        return self._knowledge.table.piles[_checked(pile, Place.DECK)].top

    def height(self, pile: int) -> int:
        """How many cards a pile has."""
        return self._knowledge.table.piles[_checked(pile, Place.DECK)].height

    def pile(self, pile: int) -> Iterator[int]:
        """The different cards that you remember in a pile. Another's crab may have taken some."""
        cards = 0
        for at in members(self._knowledge.remembered(_checked(pile, Place.DECK))):
            cards |= 1 << self._knowledge.table.piles[pile].cards[at]
        return members(cards)

    def buried(self, pile: int, depth: int) -> int:
        """The card that you remember `depth` below the top (0) of a pile, or `NO_CARD`."""
        remembered = self._knowledge.remembered(_checked(pile, Place.DECK))
        for at in range(self._knowledge.table.piles[pile].listed, 0, -1):
            if remembered >> at & 1:
                if depth == 0:
                    return self._knowledge.table.piles[pile].cards[at]
                depth -= 1
        return NO_CARD

    def unseen(self, kind: int) -> int:
        """How many of a kind you cannot place: they are in the deck, or hidden in a hand."""
        return count(self._knowledge.unseen_kinds, _checked(kind, KINDS + 1))

    # The players

    @property
    def seat(self) -> int:
        """Your seat, from 0."""
        return self._knowledge.seat

    @property
    def players(self) -> int:
        """How many are playing."""
        return self._knowledge.match.setup.players

    @property
    def next_seat(self) -> int:
        """The opponent who plays after you."""
        return self._knowledge.match.setup.next_seat(self._knowledge.seat)

    @property
    def opponents(self) -> Iterator[int]:
        """The other seats, to loop over."""
        return members((1 << self.players) - 1 ^ 1 << self.seat)

    def hand_size(self, seat: int) -> int:
        """How many cards a player holds."""
        return self._knowledge.table.shown[_checked(seat, self.players)].hand_size

    def card_count(self, seat: int) -> int:
        """How many cards a player has, held or laid."""
        return self.hand_size(seat) + self._knowledge.table.shown[seat].laid_size

    def unknown_cards(self, seat: int) -> int:
        """How many of a player's hand cards you do not know."""
        known = self._knowledge.rival_hand(_checked(seat, self.players))
        return (seat != self.seat) * (self.hand_size(seat) - bag_size(known))

    def laid(self, seat: int, kind: int) -> int:
        """How many of a kind a player has laid."""
        shown = self._knowledge.table.shown[_checked(seat, self.players)]
        return count(shown.laid_kinds, _checked(kind, KINDS + 1))

    def known(self, seat: int, kind: int) -> int:
        """How many of a kind you know a player to have, held or laid."""
        return count(
            self._knowledge.known_kinds(_checked(seat, self.players)), _checked(kind, KINDS + 1)
        )

    def known_gain(self, seat: int, card: int) -> int:
        """What a card adds to the sets, duos and multipliers that a player is known to have."""
        kinds = self._knowledge.known_kinds(_checked(seat, self.players))
        return scoring.card_gain(kinds, _checked(card, CARD_NUMBERS))

    def known_points(self, seat: int) -> int:
        """The card points of what you know a player to have: exact once the hand is revealed."""
        holding = local(Holding)
        self._knowledge.fill_known(holding, _checked(seat, self.players))
        return holding.points

    def protected(self, seat: int) -> bool:
        """Whether a player is safe from thieves."""
        return self._knowledge.table.protected >> _checked(seat, self.players) & 1 == 1

    def duo_owner(self, duo: int) -> int:
        """In `rob`, whose a laid duo is."""
        return self._knowledge.table.melds[_checked(duo, self._knowledge.table.meld_count)].owner

    def duo_card(self, duo: int, number: int) -> int:
        """In `rob`, the first (0) or second (1) card of a laid duo."""
        meld = self._knowledge.table.melds[_checked(duo, self._knowledge.table.meld_count)]
        return meld.second if _checked(number, 2) else meld.first

    # The match

    def total(self, seat: int) -> int:
        """A player's score from earlier rounds."""
        return self._knowledge.match.totals[_checked(seat, self.players)]

    @property
    def target(self) -> int:
        """The total that ends the match."""
        return self._knowledge.match.setup.target

    @property
    def points_to_call(self) -> int:
        """The card points that you need to call."""
        return points_to_call(self._knowledge.match.setup, self._knowledge.holding.events)

    @property
    def last_chance(self) -> bool:
        """Whether someone has called LAST CHANCE, so that this is your last go."""
        return self._knowledge.table.caller != NOBODY

    @property
    def caller(self) -> int:
        """Who called LAST CHANCE, if `last_chance`."""
        return self._knowledge.table.caller

    def under(self, event: int) -> bool:
        """Whether an `Event` applies to you."""
        return self._knowledge.holding.events >> _checked(event, EVENTS) & 1 == 1


@kernel
def knowledge_of(view: View) -> Knowledge:
    """What lies behind a view, unchecked and in packed form. It is no part of the public API."""
    return view._knowledge
