"""Setting up a position from card names, and playing moves on it in the record notation."""

from seasim.records.director import Director
from seasim.records.notation import read_move
from seasim.records.options import option_key, options
from simulator import deck, go, tracking
from simulator.cards import CARD_NAMED, NAMES, NO_CARD, unpack
from simulator.engine import new_game
from simulator.events import EVENT_NAMED, NO_EVENT
from simulator.rounds import start_match
from simulator.rules import Rules


class Position:
    """Seat 0 is about to take. Cards are `kind:colour`, or `kind` for any colour that is left.

    A pile is listed from the bottom. `deck` leaves only these cards in the deck.
    """

    def __init__(
        self,
        *hands,
        left="captain",
        right="lighthouse",
        deck=None,
        event=None,
        totals=(),
        **rules,
    ):
        hands = [*hands, "", ""][: max(2, len(hands))]
        self.rules = Rules(["salt", "pepper"] if event else ["salt"], **rules)
        self.game = game = new_game(self.rules, len(hands))
        self.seats, self.match, self.table = range(len(hands)), game.match, game.table
        start_match(game, 0, 0)
        game.match.event = EVENT_NAMED[event] if event else NO_EVENT
        for seat, total in enumerate(totals):
            game.match.totals[seat] = total
        for side, names in enumerate((left, right)):
            game.table.piles[side].top = game.table.piles[side].cards[0] = NO_CARD
            for card in self._pull(names):
                tracking.put_on_pile(game.table, side, card)
        for seat, names in enumerate(hands):
            game.seats[seat].holding.begin(game.match.events_of(seat), self.rules.white_is_colour)
            for card in self._pull(names):
                go.receive(game, seat, card)
        if deck is not None:
            rest = self._pull(deck)
            game.secrets.deck.cards[: len(rest)], game.table.deck_size = rest, len(rest)
        go.begin_go(game, 0)
        self.director = Director(game)

    def _pull(self, names):
        pulled = []
        for name in names.split():
            fitting = [
                card for full, card in CARD_NAMED.items() if name in (full, full.split(":")[0])
            ]
            left = [card for card in fitting if deck.copies_left(self.game, card)]
            pulled.append(deck.draw(self.game, left[0]))
        return pulled

    def play(self, *moves):
        for move in moves:
            self.director.play(read_move(move))
        return self

    @property
    def options(self):
        return {option_key(self.game, option) for option in options(self.game)}

    @property
    def totals(self):
        return [self.match.totals[seat] for seat in self.seats]

    def hand(self, seat):
        return sorted(NAMES[card] for card in unpack(self.game.seats[seat].holding.hand))

    def points(self, seat):
        return self.game.seats[seat].holding.points


def real_pile(game, side):
    """The cards that are really in a pile, from the bottom."""
    pile, gone = game.table.piles[side], game.secrets.gone[side]
    return [pile.cards[at] for at in range(1, pile.listed + 1) if not gone >> at & 1]
