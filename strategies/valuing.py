"""The choices that follow once a strategy can say what a card is worth."""

from simulator.cards import NO_CARD
from simulator.native import choose
from simulator.view import View
from strategies.contract import Strategy
from strategies.greedy import fullest_hand, richest_duo

WORTHLESS = -1e9


class Valuer(Strategy):
    """Picks the card with the highest `worth`, and robs as greedy does."""

    def worth(self, view: View, card: int) -> float:
        """What having a card is worth, in points."""
        return float(view.gain(card))

    def best_card(self, view: View) -> int:
        best, most = NO_CARD, WORTHLESS
        for card in view.options:
            worth = self.worth(view, card)
            best, most = choose(worth > most, card, best), max(worth, most)
        return best

    def pile(self, view: View) -> int:
        best, most = 0, WORTHLESS
        for pile in range(2):
            for card in view.pile(pile):
                worth = self.worth(view, card)
                best, most = choose(worth > most, pile, best), max(worth, most)
        return best

    def search(self, view: View) -> int:
        return self.best_card(view)

    def peek(self, view: View) -> int:
        return self.best_card(view)

    def victim(self, view: View) -> int:
        return fullest_hand(view)

    def rob(self, view: View) -> int:
        return richest_duo(view)
