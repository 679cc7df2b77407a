"""Options that are plainly right or wrong, which are not left to a network."""

from simulator.cards import CARD_AT, KIND_OF, MERMAID_CARD, NO_CARD
from simulator.holding import Holding
from simulator.kinds import Kind, count
from simulator.moves import Call, Phase, Place, Play
from simulator.native import entry, kernel, local, popcount
from simulator.view import View, knowledge_of
from strategies.master.seat import under_top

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


@entry
def _stop_loses(view: View) -> int:
    finish = view.total(view.seat) + view.points
    for seat in view.opponents:
        least = view.total(seat) + view.known_points(seat)
        if least >= view.target and least > finish:
            return True
    return False


@entry
def _offers_last_mermaid(view: View, option: int) -> int:
    """Whether an option leaves a mermaid face up for a next player who is known to need one."""
    known, holding = knowledge_of(view), local(Holding)
    known.fill_known(holding, view.next_seat)
    if not holding.one_mermaid_short or known.table.caller == view.next_seat:
        return False
    if known.phase == Phase.TAKE and option != Place.DECK:
        return view.top(option ^ 1) == MERMAID_CARD or under_top(known, option) == MERMAID_CARD
    if known.phase == Phase.KEEP:
        return view.drawn(0) + view.drawn(1) - option == MERMAID_CARD
    if known.phase == Phase.DISCARD:
        return view.top(option ^ 1) == MERMAID_CARD
    face_up = view.top(Place.LEFT) == MERMAID_CARD or view.top(Place.RIGHT) == MERMAID_CARD
    return known.phase == Phase.CALL and option != Call.STOP and face_up


@kernel
def _wastes_a_steal(view: View) -> bool:
    """The duo scores in the hand too, and players without cards cannot take it from there."""
    cards = 0
    for seat in view.opponents:
        cards += view.hand_size(seat)
    return cards == 0


@kernel
def is_plainly_wrong(view: View, option: int) -> bool:
    phase = knowledge_of(view).phase
    if phase == Phase.CALL and option == Call.STOP:
        return _stop_loses(view) != 0
    if phase == Phase.LAY:
        return option == Play.SWIMMER_SHARK and _wastes_a_steal(view)
    return view.known(view.next_seat, Kind.MERMAID) > 1 and _offers_last_mermaid(view, option) != 0
