"""Chance in a round: drawn from the deal's key, unless the step's action names the cards."""

from simulator.cards import NO_CARD, copies_in, distinct
from simulator.moves import named_card, names_at_most
from simulator.native import kernel, members, rare
from simulator.state import Game


@kernel
def draw(game: Game, named: int = NO_CARD) -> int:
    """Take the top card. The deck is shuffled as it is drawn, so unseen cards cost nothing."""
    cards, last = game.secrets.deck.cards, game.table.deck_size - 1
    at = game.secrets.shuffle.below(last + 1) if named == NO_CARD else _position(game, named)
    card = cards[at]
    cards[at] = cards[last]
    cards[last] = card
    game.table.deck_size = last
    return card


@rare
@kernel
def _position(game: Game, card: int) -> int:
    at = 0
    while game.secrets.deck.cards[at] != card:
        at += 1
    return at


@kernel
def copies_left(game: Game, card: int) -> int:
    copies = 0
    for at in range(game.table.deck_size):
        copies += game.secrets.deck.cards[at] == card
    return copies


@kernel
def holds_named_cards(game: Game, action: int, cards: int) -> bool:
    """Whether an action names just so many cards, all of them in the deck."""
    for position in range(cards):
        card, copies = named_card(action, position), 1
        for earlier in range(position):
            copies += named_card(action, earlier) == card
        if copies > copies_left(game, card):
            return False
    return names_at_most(action, cards)


@kernel
def shuffle_back(game: Game, kept: int, drawn: int) -> None:
    """Return the last `drawn` cards to the deck, all but `kept`."""
    cards, at = game.secrets.deck.cards, game.table.deck_size
    last = at + drawn - 1
    while cards[at] != kept:
        at += 1
    cards[at] = cards[last]
    cards[last] = kept
    game.table.deck_size = last


@kernel
def random_hand_card(game: Game, seat: int) -> int:
    hand = game.seats[seat].holding.hand
    skip = game.secrets.steals.below(game.table.shown[seat].hand_size)
    for card in members(distinct(hand)):
        skip -= copies_in(hand, card)
        if skip < 0:
            break
    return card
