"""A STOP that wins the match, which is not left to a network."""

from simulator.cards import CARD_AT, KIND_OF, NO_CARD, count
from simulator.holding import Holding
from simulator.moves import Place
from simulator.native import entry, local, popcount
from simulator.view import View, knowledge_of

_PER_UNKNOWN_CARD = 2


@entry
def stop_wins(view: View) -> int:
    """Whether STOP wins the match: surely if no rival hides more than one card, else all but."""
    known, finish, holding = knowledge_of(view), view.total(view.seat) + view.points, local(Holding)
    if finish < view.target:
        return False
    # A card that a pile lists may have gone to a crab, so it may be in a hand too.
    remembered = popcount(known.remembered(Place.LEFT)) + popcount(known.remembered(Place.RIGHT))
    doubted = remembered > view.height(Place.LEFT) + view.height(Place.RIGHT)
    for seat in view.opponents:
        known.fill_known(holding, seat)
        unknown, best = view.unknown_cards(seat), 0
        for bit in range(NO_CARD * (unknown > 0)):
            if doubted or count(known.unseen_kinds, KIND_OF[bit]):
                best = max(best, holding.gain(CARD_AT[bit]))
        most = holding.points + best + _PER_UNKNOWN_CARD * unknown * (unknown > 1)
        lead = finish - view.total(seat) - most
        wins_tie = known.match.setup.last_player_wins_ties or view.points > most
        if lead < (not wins_tie):
            return False
    return True
