"""The phases of the game, and the actions that answer them. Every action is a small integer."""

from simulator.cards import NO_CARD
from simulator.kinds import NO_KIND, Kind
from simulator.native import Code, Lookup, kernel


class Phase(Code):
    """What the game is waiting for.

    Up to EVENT, each is a strategy's method of the same name. From DRAW to DEAL, chance moves.
    """

    TAKE = 0  # a Place
    KEEP = 1  # one of the two drawn cards
    DISCARD = 2  # a pile for the other
    LAY = 3  # a Play
    CALL = 4  # a Call, which ends the go
    PILE = 5  # the pile for crabs to search
    SEARCH = 6  # a card from it
    VICTIM = 7  # the seat to steal from, or whose hand two swimmers see
    PEEK = 8  # one of the lobster's cards
    SWAP = 9  # a card from the victim's hand, or NO_CARD
    GIVE = 10  # the card to give for it
    ROB = 11  # the number of a laid duo
    ANGELFISH = 12  # a pile
    EVENT = 13  # the one of two events to keep
    DRAW = 14  # the two cards to choose from, or the last of the deck
    TOP = 15  # deck cards taken unseen
    LOBSTER = 16  # the deck cards that the lobster shows
    STEAL = 17  # the stolen card
    ROUND_OVER = 18  # the round is scored; the next event, if events are played
    DEAL = 19  # the first card of each pile
    MATCH_OVER = 20
    FAULT = 21  # a strategy gave an illegal answer


DECISIONS = int(Phase.DRAW)
PROCEED = 0
"""Lets chance move by the deal's key. `dictated` says how it moves instead."""


class Place(Code):
    LEFT = 0
    RIGHT = 1
    DECK = 2


class Play(Code):
    """What can be laid. `Play.TRIO + Play.CRABS` lays the duo with a starfish."""

    NOTHING = 0
    FISH = 1
    CRABS = 2
    SWIMMER_SHARK = 3
    BOATS = 4
    SWIMMER_JELLYFISH = 5
    CRAB_LOBSTER = 6
    SWIMMERS = 7
    SHARKS = 8
    SHIELD = 9
    TRIO = 16


class Call(Code):
    CONTINUE = 0
    STOP = 1
    LAST_CHANCE = 2


EVERY_CALL = sum(1 << call for call in Call)


class Ending(Code):
    STOP = 0
    LAST_CHANCE = 1
    EMPTY_DECK = 2
    MERMAIDS = 3


ENDINGS = len(Ending)

PLAY_KINDS = {
    Play.NOTHING: (NO_KIND, NO_KIND),
    Play.FISH: (Kind.FISH, Kind.FISH),
    Play.CRABS: (Kind.CRAB, Kind.CRAB),
    Play.SWIMMER_SHARK: (Kind.SWIMMER, Kind.SHARK),
    Play.BOATS: (Kind.BOAT, Kind.BOAT),
    Play.SWIMMER_JELLYFISH: (Kind.SWIMMER, Kind.JELLYFISH),
    Play.CRAB_LOBSTER: (Kind.CRAB, Kind.LOBSTER),
    Play.SWIMMERS: (Kind.SWIMMER, Kind.SWIMMER),
    Play.SHARKS: (Kind.SHARK, Kind.SHARK),
    Play.SHIELD: (Kind.SHELL, NO_KIND),
}
FIRST_KIND = Lookup(first for first, _ in PLAY_KINDS.values())
SECOND_KIND = Lookup(second for _, second in PLAY_KINDS.values())

_OPTION_BITS = 6


@kernel
def with_cards(play: int, first: int, second: int = NO_CARD, starfish: int = NO_CARD) -> int:
    """A play that names its cards, in the order of `PLAY_KINDS`. Unnamed, any that fit are laid."""
    return play | naming(first, 0) | naming(second, 1) | naming(starfish, 2)


@kernel
def naming(card: int, position: int) -> int:
    """The bits of an action that name one of its cards."""
    return (card ^ NO_CARD) << _OPTION_BITS + 6 * position


def dictated(*outcome: int) -> int:
    """The action of a chance phase that gives these cards, or in ROUND_OVER this event."""
    return sum(naming(card, at) for at, card in enumerate(outcome))


@kernel
def names_at_most(action: int, cards: int) -> bool:
    return not action >> _OPTION_BITS + 6 * cards


@kernel
def option_of(action: int) -> int:
    return action & (1 << _OPTION_BITS) - 1


@kernel
def named_card(action: int, position: int) -> int:
    """The card that `with_cards` or `dictated` put at `position`, or NO_CARD."""
    return (action >> _OPTION_BITS + 6 * position & NO_CARD) ^ NO_CARD
