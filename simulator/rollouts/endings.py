"""The ways that a round can go after an option, which explain its win chance.

An option that gets or leaves a card is explained by what becomes of that card. Any other is
explained by how the round ends.
"""

from simulator import scoring
from simulator.cards import FAMILY_FIELD, FAMILY_SHIFT, KIND_OF, NO_CARD, Kind, count
from simulator.moves import Ending, Phase, Place
from simulator.native import Code, kernel
from simulator.state import Game


class Close(Code):
    """How the round ended, as the seat that chose sees it."""

    BET_HOLDS = 0
    BET_FAILS = 1
    STOP_AHEAD = 2  # on this round's points
    STOP_NOT_AHEAD = 3
    RIVAL_STOPS = 4
    RIVAL_BET_HOLDS = 5
    RIVAL_BET_FAILS = 6
    EMPTY_DECK = 7
    MERMAIDS = 8


CASES = len(Close)
JOINED, DISCARD_TAKEN = 1, 2
"""The bits of a card's case: another card came to score with it; the next player took the other."""

PAIRED_KINDS = sum(
    1 << Kind[name] for name in ("CRAB", "BOAT", "FISH", "SWIMMER", "SHARK", "JELLYFISH", "LOBSTER")
)

_NAMES_A_CARD = sum(1 << phase for phase in (Phase.KEEP, Phase.SEARCH, Phase.PEEK))
_FROM_A_PILE = 1 << Phase.TAKE | 1 << Phase.ANGELFISH
ABOUT_CARDS = _NAMES_A_CARD | _FROM_A_PILE | 1 << Phase.DISCARD


@kernel
def is_about_cards(game: Game) -> bool:
    """In a last go, nothing comes of a card but its points."""
    return ABOUT_CARDS >> game.match.phase & 1 == 1 and game.table.caller < 0


@kernel
def card_gained(game: Game, option: int) -> int:
    phase = game.match.phase
    if _FROM_A_PILE >> phase & 1 and option != Place.DECK:
        return game.table.piles[option].top
    return option if _NAMES_A_CARD >> phase & 1 else NO_CARD


@kernel
def family_points(kinds: int, card: int) -> int:
    """What the cards that score with `card` make of one another; of a duo card, only duos."""
    kind = KIND_OF[card]
    family = kinds & FAMILY_FIELD[kind] << FAMILY_SHIFT[kind]
    if PAIRED_KINDS >> kind & 1:
        return scoring.duos(family)
    alone = count(family, Kind.MERMAID) + count(family, Kind.STARFISH)
    return scoring.duos(family) + scoring.set_and_multiplier_points(family, 0) + alone


@kernel
def close_of(game: Game, seat: int, margin: int) -> int:
    table, mine = game.table, game.table.caller == seat
    if table.ending == Ending.STOP:
        return Close.STOP_AHEAD + (margin <= 0) if mine else int(Close.RIVAL_STOPS)
    if table.ending == Ending.LAST_CHANCE:
        return (Close.BET_HOLDS if mine else Close.RIVAL_BET_HOLDS) + (not table.bet_won)
    return Close.EMPTY_DECK + (table.ending == Ending.MERMAIDS)
