"""The plain terms in which the guide sorts decisions: all can be read off the table by eye."""

from simulator.cards import UNIT
from simulator.kinds import Kind
from simulator.native import Code, kernel
from simulator.scoring import duos
from simulator.view import View, knowledge_of

MIDDLE_CARDS, LATE_CARDS = 3, 4
DRAWN_PER_GO = 2
LIKELY_BONUS = 2
SETS = (Kind.SHELL, Kind.OCTOPUS, Kind.PENGUIN, Kind.SAILOR)


class Stage(Code):
    """How far a round has come, by the cards that the player has."""

    EARLY = 0
    MIDDLE = 1
    LATE = 2


class Zone(Code):
    """What is at stake in a call. The first that fits applies."""

    FINISH = 0  # your card points would take you to the target
    BRINK = 1  # an opponent's colour bonus would take them there, and a won bet leaves you short
    DANGER = 2  # a point for each card would take an opponent to it
    SHORT_DECK = 3  # the opponents' last goes could empty the deck
    USUAL = 4


STAGES, ZONES = len(Stage), len(Zone)


@kernel
def stage_of(view: View) -> int:
    cards = view.card_count(view.seat)
    return Stage.LATE if view.last_chance else (cards >= MIDDLE_CARDS) + (cards >= LATE_CARDS)


@kernel
def completes_duo(view: View, card: int) -> bool:
    hand = knowledge_of(view).holding.hand_kinds
    return duos(hand + UNIT[card]) > duos(hand)


@kernel
def short_deck(players: int) -> int:
    return DRAWN_PER_GO * (players - 1)


@kernel
def _rival_threat(view: View) -> int:
    """The highest total that an opponent would have, at a point for each card."""
    best = 0
    for seat in view.opponents:
        best = max(best, view.total(seat) + view.card_count(seat))
    return best


@kernel
def zone_of(view: View) -> int:
    if view.total(view.seat) + view.points >= view.target:
        return Zone.FINISH
    short = view.total(view.seat) + view.points + view.colour_bonus < view.target
    for seat in view.opponents:
        if short and view.total(seat) + min(LIKELY_BONUS, view.card_count(seat)) >= view.target:
            return Zone.BRINK
    if _rival_threat(view) >= view.target:
        return Zone.DANGER
    return Zone.SHORT_DECK if view.deck_size <= short_deck(view.players) else Zone.USUAL


@kernel
def lead_of(view: View) -> int:
    """Your points less the most cards that an opponent has. At the finish, totals count too."""
    if zone_of(view) == Zone.FINISH:
        return view.total(view.seat) + view.points - _rival_threat(view)
    return view.points - knowledge_of(view).table.most_rival_cards(view.seat)
