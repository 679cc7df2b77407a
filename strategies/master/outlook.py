"""What a holding stands to gain from its next card."""

from simulator.cards import BASE_DECK, CARDS, COLOUR_OF, KIND_OF, MERMAID_CARD, NO_CARD
from simulator.holding import Holding
from simulator.kinds import COLOURS, SALT_KINDS, Kind, count
from simulator.native import Byte, Lookup, Switched, choose, kernel
from simulator.scoring import GAIN_SHIFT
from simulator.view import View, knowledge_of

WINNING = 20
_CARD_OF = Switched(
    lambda: (next((c for c in CARDS if KIND_OF[c] == k), NO_CARD) for k in Kind), Byte
)
_OF_COLOUR = Switched(
    lambda: (sum(COLOUR_OF[card] == colour for card in BASE_DECK) for colour in range(COLOURS)),
    Byte,
)
_BASE_KINDS = Lookup(kind for kind in Kind if kind not in SALT_KINDS)
_BASE_COUNT = len(_BASE_KINDS)


@kernel
def worth(holding: Holding, card: int) -> int:
    """A card's gain, or more than any gain if it would win the match."""
    winning = card == MERMAID_CARD and holding.one_mermaid_short
    return choose(winning, WINNING, min(8, holding.gain(card)))


@kernel
def kind_gain(holding: Holding, kind: int) -> int:
    """What a card of a kind would add, as a rule without the points for its colour."""
    card = _CARD_OF[kind]
    if holding.special >> card & 1:
        return holding.gain(card)
    return holding.gains >> GAIN_SHIFT[card] & 15


@kernel
def _mermaid_share(holding: Holding) -> int:
    """Roughly, the sixteenths of all cards whose colour would score for a mermaid."""
    cards = 0
    for colour in range(COLOURS * (holding.mermaids > 0)):
        left = max(0, _OF_COLOUR[colour] - holding.colour_count(colour))
        cards += left * holding.scores_for_a_mermaid(colour)
    return min(16, cards // 3)


@kernel
def prospects(holding: Holding, unseen: int, need: int) -> tuple[int, int]:
    """An unseen card's mean gain in eighths, and the sixteenths of them that gain `need`."""
    gains, enough, nearly, cards, share = 0, 0, 0, 1, _mermaid_share(holding)
    for at in range(_BASE_COUNT):
        kind = _BASE_KINDS[at]
        left, gain = count(unseen, kind), kind_gain(holding, kind)
        gains, cards = gains + gain * left, cards + left
        enough, nearly = enough + (gain >= need) * left, nearly + (gain == need - 1) * left
    return 8 * gains // cards + share // 2, (16 * enough + share * nearly + cards - 1) // cards


@kernel
def points_needed(view: View, holding: Holding) -> int:
    """To beat the caller, or else to call."""
    table = knowledge_of(view).table
    if view.last_chance:
        return table.shown[table.caller].revealed_points + 1 - holding.points
    return view.points_to_call - holding.points
