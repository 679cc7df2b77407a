"""What a holding stands to gain next: from an unseen card, or at once by a duo."""

from simulator.cards import CARDS, KIND_OF, MERMAID_CARD, NO_CARD
from simulator.holding import Holding
from simulator.kinds import SALT_KINDS, Kind, count
from simulator.moves import Phase, Play
from simulator.native import Byte, Lookup, Switched, bit_length, choose, kernel, members
from simulator.scoring import GAIN_SHIFT
from simulator.view import View, knowledge_of

WINNING = 20
_CARD_OF = Switched(
    lambda: (next((c for c in CARDS if KIND_OF[c] == k), NO_CARD) for k in Kind), Byte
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
def prospects(holding: Holding, unseen: int, need: int) -> tuple[int, int]:
    """An unseen card's mean gain in eighths, and the sixteenths of them that gain `need`."""
    gains, enough, cards = 0, 0, 1
    for at in range(_BASE_COUNT):
        kind = _BASE_KINDS[at]
        left, gain = count(unseen, kind), kind_gain(holding, kind)
        gains, enough, cards = gains + gain * left, enough + (gain >= need) * left, cards + left
    return 8 * gains // cards, (16 * enough + cards - 1) // cards


@kernel
def points_needed(view: View, holding: Holding) -> int:
    """To beat the caller, or else to call."""
    table = knowledge_of(view).table
    if view.last_chance:
        return table.shown[table.caller].revealed_points + 1 - holding.points
    return view.points_to_call - holding.points


@kernel
def _appeal(holding: Holding, card: int) -> int:
    """Roughly: a duo brings its effect too, and a mermaid grows."""
    gain = worth(holding, card)
    return 2 * gain + 3 * ((gain > 0 and KIND_OF[card] <= Kind.SHARK) or card == MERMAID_CARD)


@kernel
def best_in_reach(view: View, holding: Holding, duo: int, taken: int, dropped: int) -> int:
    """The card that crabs or boats would get, once one has left the piles or joined them."""
    known, best, most = knowledge_of(view), dropped, _appeal(holding, dropped)
    for side in range(2):
        pile, left = known.table.piles[side], known.remembered(side)
        if pile.top == taken:
            left &= ~(1 << pile.listed)
        for at in members(left if duo == Play.CRABS else left & 1 << max(0, bit_length(left) - 1)):
            appeal = _appeal(holding, pile.cards[at]) * (pile.cards[at] != taken)
            best, most = choose(appeal > most, pile.cards[at], best), max(appeal, most)
    return best


@kernel
def duo_in(view: View, holding: Holding) -> int:
    """The duo in a hand that would lead to most."""
    hand = holding.hand_kinds
    steals = count(hand, Kind.SWIMMER) * count(hand, Kind.SHARK) * (not view.last_chance)
    duo = choose(count(hand, Kind.FISH) > 1, Play.FISH, Play.NOTHING)
    duo = choose(count(hand, Kind.BOAT) > 1, Play.BOATS, choose(steals, Play.SWIMMER_SHARK, duo))
    return choose(count(hand, Kind.CRAB) > 1, Play.CRABS, duo)


@kernel
def follow_up(view: View, holding: Holding, duo: int, card: int) -> int:
    """The card that `duo` is sure to get, in a hand that has just got `card`; or NO_CARD."""
    if duo != Play.CRABS and duo != Play.BOATS:
        return NO_CARD
    if knowledge_of(view).phase == Phase.KEEP:
        return best_in_reach(view, holding, duo, NO_CARD, view.drawn(0) + view.drawn(1) - card)
    return best_in_reach(view, holding, duo, card, NO_CARD)
