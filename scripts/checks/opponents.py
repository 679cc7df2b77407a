"""Opponents that share no code or idea of worth with the built-ins.

Nothing was fitted to them, and they have no part in the unknown opponent's population.
"""

from seasim.strategy import NO_CARD, Call, Kind, Place, Strategy, colour_of, kind_of

FAVOURITES = (Kind.MERMAID, Kind.BOAT, Kind.PENGUIN, Kind.FISH, Kind.OCTOPUS, Kind.CRAB)


class Chooser(Strategy):
    """Takes a card that it likes, lays every duo, and leaves the rest to chance."""

    def liking(self, view, card):
        return 0

    def take(self, view):
        for pile in (Place.LEFT, Place.RIGHT):
            if view.can(pile) and self.liking(view, view.top(pile)) > 2:
                return pile
        return view.options[0]

    def keep(self, view):
        return max(view.options, key=lambda card: self.liking(view, card))

    def search(self, view):
        return self.keep(view)

    def lay(self, view):
        return view.options[-1]


class Lister(Chooser):
    """Has a fixed list of favourite kinds, and calls at 8 points by who has more cards."""

    def liking(self, view, card):
        for place, kind in enumerate(FAVOURITES):
            if kind_of(card) == kind:
                return 6 - place + view.count(kind)
        return 2 * view.count(kind_of(card))

    def call(self, view):
        ahead = view.card_count(view.seat) > view.card_count(view.next_seat)
        wish = Call.CONTINUE if view.points < 8 else Call.LAST_CHANCE if ahead else Call.STOP
        return wish if view.can(wish) else view.options[0]


class Painter(Chooser):
    """Collects colours, and bets once the deck is half gone or it has 12 points."""

    def liking(self, view, card):
        return 0 if card == NO_CARD else view.colour_count(colour_of(card)) + view.gain(card)

    def call(self, view):
        ready = view.deck_size < 29 or view.points >= 12
        return Call.LAST_CHANCE if ready and view.can(Call.LAST_CHANCE) else view.options[0]


class Spoiler(Chooser):
    """Takes what the next player wants, and rolls a die for its calls."""

    def liking(self, view, card):
        return 2 * view.known_gain(view.next_seat, card) + 2 * view.gain(card) + view.random()

    def call(self, view):
        ready = 6 * view.random() < view.points - 5
        return view.options[1 + int(view.random() * (len(view.options) - 1))] if ready else 0
