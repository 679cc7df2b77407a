"""The state of a match: one fixed-size record, copied by assignment.

`Match` and `Table` are public, each seat has a `Private`, and `Secrets` belong to nobody.
A strategy is handed the first two and its own `Private`, and has no way to the rest.
"""

from typing import Annotated

from simulator.cards import BASE_DECK, FULL_DECK, UNIT, copies_in
from simulator.chance import Stream
from simulator.events import ALL_EVENTS
from simulator.holding import Holding
from simulator.native import Byte, Row, Struct, choose, struct
from simulator.rules import MAX_PLAYERS, Rules
from simulator.variant import MAX_CARDS, MAX_MELDS

NOBODY = -1
SEVERAL = -2
MAX_PILE = 40  # a starting card, a discard for every two others, and NO_CARD underneath
PEEK_SIZE = 5


@struct
class Deck(Struct):
    cards: Annotated[Row[Byte], MAX_CARDS]


@struct
class Setup(Struct):
    """`Rules`, as compiled code reads them."""

    players: int
    target: int
    call_points: int
    max_rounds: int
    salt: bool
    pepper: bool
    white_counts: bool
    bet_survives_empty_deck: bool
    last_player_wins_ties: bool
    deck_size: int
    deck_kinds: int
    deck: Deck

    def next_seat(self, seat: int) -> int:
        return choose(seat + 1 == self.players, 0, seat + 1)


def make_setup(rules: Rules, players: int) -> Setup:
    with rules.in_force():
        cards = list(FULL_DECK if rules.salt else BASE_DECK)
        kinds = sum(UNIT[card] for card in cards)
    return Setup(
        players=players,
        target=rules.target_for(players),
        call_points=rules.call_points,
        max_rounds=rules.max_rounds(players),
        salt=rules.salt,
        pepper=rules.pepper,
        white_counts=rules.white_is_colour,
        bet_survives_empty_deck=rules.edition == "bga",
        last_player_wins_ties=rules.tie_break == "last-player",
        deck_size=len(cards),
        deck_kinds=kinds,
        deck=Deck(tuple(cards)),
    )


@struct
class Match(Struct):
    """Public facts that outlast a round."""

    phase: int
    turn: int  # the seat that acts
    legal: int  # a bit for each option of that seat; nobody else is asked, so nobody else sees it
    round: int  # from 0
    starter: int  # of this round; once it is over, of the next
    winners: int  # a bit for each seat; none if the match was given up
    event: int
    event_deck: int  # a bit for each event not yet turned up
    event_discards: int
    totals: Annotated[Row[int], MAX_PLAYERS]
    held: Annotated[Row[int], MAX_PLAYERS]  # a bit for each event that a seat holds
    setup: Setup

    def events_of(self, seat: int) -> int:
        """A bit for each event that applies to a seat."""
        return (self.held[seat] | 1 << self.event) & ALL_EVENTS


@struct
class Cards(Struct):
    """A collection of cards, in both packings."""

    bag: int
    kinds: int

    def has(self, card: int) -> bool:
        return copies_in(self.bag, card) > 0

    def change(self, card: int, by: int) -> None:
        self.bag += by << card
        self.kinds += by * UNIT[card]


@struct
class Pile(Struct):
    """A discard pile as the table remembers it, which includes cards that crabs took in secret."""

    top: int  # NO_CARD if empty
    height: int
    listed: int  # `cards[1]` to `cards[listed]`, from the bottom; the last is always really there
    gone: int  # a bit for each listed card that everyone knows has left
    searcher: int  # who surely still holds the secret picks, or SEVERAL
    cards: Annotated[Row[Byte], MAX_PILE]

    def without(self, gone: int) -> int:
        """A bit for each listed card that is not among the `gone`."""
        return (2 << self.listed) - 2 & ~gone


@struct
class Shown(Struct):
    """What everyone knows of a player."""

    hand_size: int
    known: Cards  # surely in the hand
    laid_kinds: int
    laid_size: int
    declined: int  # a bit for each card that they discarded or left on a pile to draw instead
    revealed_points: int  # set once LAST CHANCE has revealed the hand


@struct
class Meld(Struct):
    """A laid duo, or with a starfish a trio."""

    owner: Byte
    play: Byte
    first: Byte
    second: Byte
    starfish: Byte


@struct
class Table(Struct):
    """Public facts of the round."""

    deck_size: int
    goes: int
    placed: int  # a kinds word of all listed, laid and publicly known cards
    ever_listed: int  # a bit for each card that has been in a pile
    caller: int
    cards_faced: int  # the most cards that an opponent had when LAST CHANCE was called
    revealed: int  # a bit for each seat
    shielded: int  # a bit for each seat
    stinger: int  # who laid the jellyfish that is in force
    stung: bool  # this go
    effect: int  # the Play being resolved; NOTHING in a take step
    side: int  # the pile being searched
    victim: int
    owed: int  # how many deck cards chance gives, in DRAW, TOP or LOBSTER
    ending: int
    bet_won: bool
    meld_count: int
    piles: Annotated[Row[Pile], 2]
    shown: Annotated[Row[Shown], MAX_PLAYERS]
    scored: Annotated[Row[int], MAX_PLAYERS]  # what the finished round gave each seat
    melds: Annotated[Row[Meld], MAX_MELDS]

    @property
    def protected(self) -> int:
        return self.revealed | self.shielded

    def most_rival_cards(self, seat: int) -> int:
        """The most cards, held or laid, that any other player has."""
        most = 0
        for other in range(MAX_PLAYERS):
            shown = self.shown[other]
            most = max(most, (other != seat) * (shown.hand_size + shown.laid_size))
        return most


@struct
class Private(Struct):
    """What only one seat knows."""

    holding: Holding
    coin: Stream  # for its strategy's own random choices
    shield: int  # the shell laid face down, or NO_CARD
    wanted: int  # the card chosen in a swap
    offered_count: int
    # Deck cards in view: a peek, two drawn, or the one to discard followed by the one kept.
    offered: Annotated[Row[Byte], 8]
    aside_kinds: int  # the offered cards and the shield
    gone: Annotated[Row[int], 2]  # for each pile, the listed cards that it knows have left
    gone_kinds: int  # those of them that not everyone knows of
    known: Annotated[Row[Cards], MAX_PLAYERS]  # in each hand, beyond what everyone knows


@struct
class Secrets(Struct):
    key: int  # of the deal: it decides every round's deck, steals and event
    coin_key: int
    shuffle: Stream
    steals: Stream
    gone: Annotated[Row[int], 2]  # for each pile, the listed cards that have really left
    deck: Deck  # the first `deck_size`, in no order; then the drawn cards, latest first


@struct
class Game(Struct):
    match: Match
    table: Table
    secrets: Secrets
    seats: Annotated[Row[Private], MAX_PLAYERS]
