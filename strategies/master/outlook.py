"""What a holding stands to gain next: from an unseen card, or at once by a duo."""

from simulator.cards import CARDS, KIND_OF, MERMAID_CARD, NO_CARD, SALT_KINDS, Kind, count
from simulator.holding import Holding
from simulator.moves import Phase, Play
from simulator.native import Lookup, choose, kernel, members
from simulator.scoring import GAIN_SHIFT
from simulator.view import View, knowledge_of

WINNING = 20
KIND_GAIN_SHIFT = Lookup(next(GAIN_SHIFT[c] for c in CARDS if KIND_OF[c] == kind) for kind in Kind)
_BASE_KINDS = Lookup(kind for kind in Kind if kind not in SALT_KINDS)
_BASE_COUNT = len(_BASE_KINDS)


@kernel
def worth(holding: Holding, card: int) -> int:
    """A card's gain, or more than any gain if it would win the match."""
    winning = card == MERMAID_CARD and holding.one_mermaid_short
    return choose(winning, WINNING, min(8, holding.gain(card)))


@kernel
def prospects(holding: Holding, unseen: int, need: int) -> tuple[int, int]:
    """An unseen card's mean gain in eighths, and the sixteenths of them that gain `need`."""
    gains, enough, cards = 0, 0, 1
    for at in range(_BASE_COUNT):
        kind = _BASE_KINDS[at]
        left, gain = count(unseen, kind), holding.gains >> KIND_GAIN_SHIFT[kind] & 15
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
def follow_up(view: View, holding: Holding, taken: int) -> tuple[int, int]:
    """The best duo in a hand that has just got `taken`, and the gain that it is sure of."""
    known, hand, best = knowledge_of(view), holding.hand_kinds, 0
    crabs, boats = count(hand, Kind.CRAB) > 1, count(hand, Kind.BOAT) > 1
    if crabs or boats:
        if known.phase == Phase.KEEP:
            best = worth(holding, view.drawn(0) + view.drawn(1) - taken)
            taken = NO_CARD
        for side in range(2):
            pile, reached = known.table.piles[side], known.remembered(side)
            for at in members(reached if crabs else reached & 1 << pile.listed):
                best = max(best, worth(holding, pile.cards[at]) * (pile.cards[at] != taken))
        return choose(crabs, Play.CRABS, Play.BOATS), best
    if count(hand, Kind.SWIMMER) and count(hand, Kind.SHARK) and not view.last_chance:
        return int(Play.SWIMMER_SHARK), 0
    return choose(count(hand, Kind.FISH) > 1, Play.FISH, Play.NOTHING), 0
