"""The reference strategy. Its base game is fixed for good: benchmarks compare it with C."""

from simulator.cards import NO_CARD
from simulator.moves import Call, Place, Play
from simulator.native import choose, kernel, lowest_bit, members
from simulator.view import View, knowledge_of
from strategies.contract import Strategy
from strategies.parameters import choice

_TRIOS = -1 << Play.TRIO
_SHIELD = 1 << Play.SHIELD


@kernel
def _top_gain(view: View, pile: int) -> int:
    return view.gain(view.top(pile)) - (view.top(pile) == NO_CARD)


@kernel
def _highest_gain(view: View) -> int:
    best, most = NO_CARD, -1
    for card in view.options:
        gain = view.gain(card)
        best, most = choose(gain > most, card, best), max(gain, most)
    return best


@kernel
def fullest_hand(view: View) -> int:
    """The legal victim with the most hand cards; of equals, the next to play."""
    best, most, seat = 0, -1, view.seat
    for _ in range(view.players - 1):
        seat = knowledge_of(view).match.setup.next_seat(seat)
        cards = view.hand_size(seat) if view.can(seat) else -1
        best, most = choose(cards > most, seat, best), max(cards, most)
    return best


@kernel
def richest_duo(view: View) -> int:
    """The laid duo whose cards gain the most."""
    best, most = 0, -1
    for duo in view.options:
        gain = view.gain(view.duo_card(duo, 0)) + view.gain(view.duo_card(duo, 1))
        best, most = choose(gain > most, duo, best), max(gain, most)
    return best


class Greedy(Strategy):
    """Takes whatever scores most right now, lays every duo, and calls at the first chance."""

    call_ = choice(
        "stop", "the call that it makes", {"stop": Call.STOP, "last-chance": Call.LAST_CHANCE}
    )

    def take(self, view: View) -> int:
        left, right = _top_gain(view, Place.LEFT), _top_gain(view, Place.RIGHT)
        worth_it = (max(left, right) > 0) | (view.deck_size == 0)
        return choose(worth_it, right > left, Place.DECK)

    def keep(self, view: View) -> int:
        first, second = view.drawn(0), view.drawn(1)
        return choose(view.gain(second) > view.gain(first), second, first)

    def discard(self, view: View) -> int:
        return view.height(Place.RIGHT) < view.height(Place.LEFT)

    def lay(self, view: View) -> int:
        """The first possible in `Play` order: as a trio if it can be, and never the shield."""
        plays = knowledge_of(view).legal & ~(1 << Play.NOTHING | _SHIELD)
        plays = choose(plays & _TRIOS, plays & _TRIOS, plays)
        return choose(plays, lowest_bit(plays), Play.NOTHING)

    def call(self, view: View) -> int:
        return self.call_ if view.can(self.call_) else Call.LAST_CHANCE

    def pile(self, view: View) -> int:
        return view.height(Place.RIGHT) > view.height(Place.LEFT)

    def search(self, view: View) -> int:
        """The highest gain; of equals, the nearest the top."""
        known = knowledge_of(view)
        side, best, most = known.table.side, NO_CARD, -1
        for at in members(known.remembered(side)):
            card = known.table.piles[side].cards[at]
            gain = view.gain(card)
            best, most = choose(gain >= most, card, best), max(gain, most)
        return best

    def victim(self, view: View) -> int:
        return fullest_hand(view)

    def peek(self, view: View) -> int:
        return _highest_gain(view)

    def swap(self, view: View) -> int:
        return NO_CARD

    def give(self, view: View) -> int:
        return lowest_bit(knowledge_of(view).legal)

    def rob(self, view: View) -> int:
        return richest_duo(view)

    def angelfish(self, view: View) -> int:
        return _top_gain(view, Place.RIGHT) > _top_gain(view, Place.LEFT)

    def event(self, view: View) -> int:
        return lowest_bit(knowledge_of(view).legal)
