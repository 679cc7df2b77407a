"""Chance in a round: drawn from the deal's key, or dictated by a record."""

from simulator.cards import NO_CARD, copies_in, distinct
from simulator.native import entry, kernel, members
from simulator.state import Game


@kernel
def draw(game: Game) -> int:
    """Take the top card. The deck is shuffled as it is drawn, so unseen cards cost nothing."""
    secrets, cards = game.secrets, game.secrets.deck.cards
    last = game.table.deck_size - 1
    at = secrets.shuffle.below(last + 1)
    if secrets.stacked:
        secrets.stacked -= 1
        at = last
    card = cards[at]
    cards[at] = cards[last]
    cards[last] = card
    game.table.deck_size = last
    return card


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
    secrets, hand = game.secrets, game.seats[seat].holding.hand
    skip = secrets.steals.below(game.table.shown[seat].hand_size)
    card = secrets.next_stolen
    if card != NO_CARD:
        secrets.next_stolen = NO_CARD
        return card
    for card in members(distinct(hand)):
        skip -= copies_in(hand, card)
        if skip < 0:
            break
    return card


@entry
def stack(game: Game, card: int) -> int:
    """Dictate a draw, after any that are already dictated. False if the deck lacks the card."""
    cards = game.secrets.deck.cards
    last = game.table.deck_size - game.secrets.stacked - 1
    for at in range(last + 1):
        if cards[at] == card:
            cards[at] = cards[last]
            cards[last] = card
            game.secrets.stacked += 1
            return True
    return False
