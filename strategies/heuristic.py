"""One parametric player. Its defaults are `balanced`, and presets.py has its other characters.

scripts/tune_heuristic.py finds the defaults.
"""

from typing import Annotated, Any

from simulator.cards import NO_CARD
from simulator.events import Event
from simulator.kinds import KINDS, Kind, fields_of
from simulator.moves import SECOND_KIND, Call, Place, Play
from simulator.native import POINTER, Lookup, Row, choose, kernel
from simulator.rules import Rules
from simulator.scoring import (
    plain_points,
)
from simulator.view import View, colour_of, kind_of, knowledge_of
from strategies.heuristic_terms import PARTNER, Terms, terms_for
from strategies.parameters import parameter
from strategies.valuing import WORTHLESS, Valuer

_EFFECTS = {
    Kind.CRAB: "crab_duo",
    Kind.BOAT: "boat_duo",
    Kind.FISH: "fish_duo",
    Kind.SWIMMER: "steal_duo",
    Kind.SHARK: "steal_duo",
    Kind.JELLYFISH: "jellyfish_duo",
    Kind.LOBSTER: "lobster_duo",
}
_SCORED_IN_FULL = fields_of(Kind.MERMAID, Kind.STARFISH, Kind.SEAHORSE)
# How welcome each event is. A handicap is never weighed against a help.
_EVENT_RANK = Lookup(
    [
        Event.TREASURE_CHEST,
        Event.KRAKEN,
        Event.TORNADO,
        Event.DIODON,
        Event.CORAL_REEF,
        Event.MERMAID_DANCE,
        Event.WATER_RODEO,
        Event.HERMIT_CRAB,
        Event.SUNFISH,
        Event.ANGELFISH,
        Event.SHELL_DANCE,
        Event.DOLPHINS,
    ].index(event)
    for event in Event
)


def _points(default: float, meaning: str) -> float:
    return parameter(default, meaning, -20, 20, step=0.25)


def _appetite(default: float, card: str) -> float:
    return _points(default, f"what {card} is worth beyond its gain and prospects")


@kernel
def _my_cards(view: View) -> int:
    shown = knowledge_of(view).table.shown[view.seat]
    return shown.hand_size + shown.laid_size


@kernel
def _next_players_kinds(view: View) -> int:
    return knowledge_of(view).rival_kinds(view.next_seat)


@kernel
def _known_points(view: View, seat: int) -> int:
    """`view.known_points`, which needs no pass over the cards where their kinds decide it."""
    known = knowledge_of(view)
    if 0 <= seat < view.players and not known.match.events_of(seat):
        kinds = known.known_kinds(seat)
        if not kinds & _SCORED_IN_FULL:
            return plain_points(kinds)
    return view.known_points(seat)


class Heuristic(Valuer):
    """Values each card, in points, by what it scores now and may lead to, and times its call."""

    call_at = parameter(7, "the card points from which it calls", 1, 40)
    bet_lead = _points(1.31, "the lead over the best opponent's likely points that it bets on")
    stop_lead = _points(0.3, "the lead that it needs to STOP instead of playing on")
    hidden_card = parameter(0.91, "the points that it expects of each unknown card", 0, 5, 0.1)
    urgency = parameter(1.61, "the extra lead to bet for each 10 points it is ahead", -9, 9, 0.3)

    draw = _points(1.35, "what drawing two cards is worth; a pile's card must beat it")
    draw_growth = parameter(0.09, "what each card that it has adds to `draw`", -2, 2, 0.03)
    hope = parameter(0.03, "the chance of getting each unseen card that it wants", -1, 1, 0.02)
    haste = parameter(0.12, "how much each card that it has shortens the future", 0, 1, 0.02)
    colour = parameter(0.36, "what each card of the same colour adds", -5, 5, 0.04)
    denial = parameter(0.42, "what a point denied to the next player is worth", -5, 5, 0.1)

    crab = _appetite(0.35, "a crab")
    boat = _appetite(0.84, "a boat")
    fish = _appetite(0.07, "a fish")
    swimmer = _appetite(1.63, "a swimmer")
    shark = _appetite(1.41, "a shark")
    shell = _appetite(-1.54, "a shell")
    octopus = _appetite(0.58, "an octopus")
    penguin = _appetite(-0.83, "a penguin")
    sailor = _appetite(0.93, "a sailor")
    lighthouse = _appetite(-0.5, "the lighthouse")
    shoal = _appetite(-0.63, "the shoal")
    colony = _appetite(0.57, "the colony")
    captain = _appetite(-0.14, "the captain")
    mermaid = _appetite(2.23, "a mermaid")
    jellyfish = _appetite(0.01, "a jellyfish")
    lobster = _appetite(2.91, "the lobster")
    basket = _appetite(0.02, "the basket")
    starfish = _appetite(0.0, "a starfish")
    seahorse = _appetite(5.0, "the seahorse")

    crab_duo = _points(3.24, "what the effect of two crabs is worth")
    boat_duo = _points(2.67, "what the effect of two boats is worth")
    fish_duo = _points(1.89, "what the effect of two fish is worth")
    steal_duo = _points(2.74, "what the effect of a swimmer and a shark is worth")
    jellyfish_duo = _points(0.08, "what the effect of a swimmer and a jellyfish is worth")
    lobster_duo = _points(4.64, "what the effect of a crab and the lobster is worth")
    trio = _points(2.45, "it lays a trio unless the duo's effect is worth more than this")
    shield_at = parameter(6, "the hand size from which it hides a spare shell", 1, 40)

    appetites: Annotated[Row[float], KINDS + 1]
    effects: Annotated[Row[float], KINDS + 1]
    _terms: Annotated[Terms, POINTER]

    @classmethod
    def prepare(cls, settings: Any, rules: Rules, players: int) -> None:
        for kind in Kind:
            settings.appetites[kind] = getattr(settings, kind.label)
        for kind, name in _EFFECTS.items():
            settings.effects[kind] = getattr(settings, name)
        by_kind = tuple(settings.appetites), tuple(settings.effects)
        settings._terms = terms_for(*by_kind, settings.hope, settings.denial)

    def future(self, view: View) -> float:
        """How much of the round is left to profit from: 1 at its start, 0 in a last go."""
        left = max(0.0, 1.0 - self.haste * _my_cards(view))
        return choose(view.last_chance, 0.0, left)

    def worth(self, view: View, card: int) -> float:
        """What having a card is worth, in points."""
        known, terms = knowledge_of(view), self._terms
        effect = terms.effect(card, known.holding.hand_kinds)
        later = self.future(view) * terms.outlook(card, known.holding.kinds, known.placed_kinds)
        colour = self.colour * view.colour_count(colour_of(card))
        return view.gain(card) + effect + later + colour

    def lure(self, view: View, card: int) -> float:
        """What a card looks to be worth to the next player."""
        return self._terms.lure(card, _next_players_kinds(view))

    def appeal(self, view: View, card: int) -> float:
        """What a card is worth, counting that the next player then cannot have it."""
        return self.worth(view, card) + self._terms.denial(card, _next_players_kinds(view))

    def top_appeal(self, view: View, pile: int) -> float:
        return choose(view.top(pile) == NO_CARD, WORTHLESS, self.appeal(view, view.top(pile)))

    def likely_points(self, view: View, seat: int) -> float:
        return _known_points(view, seat) + self.hidden_card * view.unknown_cards(seat)

    def take(self, view: View) -> int:
        left, right = self.top_appeal(view, Place.LEFT), self.top_appeal(view, Place.RIGHT)
        drawing = self.draw + self.draw_growth * _my_cards(view)
        from_pile = (max(left, right) > drawing) | (view.deck_size == 0)
        return choose(from_pile, right > left, Place.DECK)

    def keep(self, view: View) -> int:
        first, second = view.drawn(0), view.drawn(1)
        return choose(self.appeal(view, second) > self.appeal(view, first), second, first)

    def discard(self, view: View) -> int:
        """Bury whichever card the next player would rather have."""
        return self.lure(view, view.top(Place.RIGHT)) > self.lure(view, view.top(Place.LEFT))

    def lay(self, view: View) -> int:
        for play in view.options:
            if play == Play.NOTHING or play >= Play.SHIELD:
                continue
            if view.can(Play.TRIO + play) and self.effects[SECOND_KIND[play]] <= self.trio:
                return Play.TRIO + play
            # Two swimmers or two sharks would be better off with a partner, if there is time.
            if play < Play.SWIMMERS or self.future(view) < 0.7:
                return play
        spare_shell = view.count(Kind.SHELL) == 1 and not view.under(Event.SHELL_DANCE)
        exposed = view.hand_size(view.seat) >= self.shield_at and not view.last_chance
        return Play.SHIELD if view.can(Play.SHIELD) and spare_shell and exposed else Play.NOTHING

    def call(self, view: View) -> int:
        total = view.total(view.seat)
        rival_points, rival_total, rival_after = 0.0, 0, 0.0
        for seat in view.opponents:
            points = self.likely_points(view, seat)
            rival_points, rival_total = (
                max(rival_points, points),
                max(rival_total, view.total(seat)),
            )
            rival_after = max(rival_after, view.total(seat) + points)
        lead, after = view.points - rival_points, total + view.points
        stop_ends_match = max(after, rival_after) >= view.target
        if stop_ends_match and after > rival_after and view.can(Call.STOP):
            return Call.STOP
        if view.points < self.call_at:
            return Call.CONTINUE
        if lead >= self.bet_lead + self.urgency * (total - rival_total) / 10:
            return Call.LAST_CHANCE
        if lead < self.stop_lead or (stop_ends_match and after <= rival_after):
            return Call.CONTINUE
        return Call.STOP if view.can(Call.STOP) else Call.LAST_CHANCE

    def swap(self, view: View) -> int:
        wanted = self.best_card(view)
        for card in view.hand:
            if view.loss(card) < view.gain(wanted):
                return wanted
        return NO_CARD

    def give(self, view: View) -> int:
        best, least = NO_CARD, -WORTHLESS
        for card in view.options:
            kind = kind_of(card)
            cost = view.loss(card) + view.known_gain(view.victim, card) + self.appetites[kind]
            cost += (kind == PARTNER[kind_of(view.wanted)]) * view.gain(view.wanted)
            best, least = choose(cost < least, card, best), min(cost, least)
        return best

    def angelfish(self, view: View) -> int:
        return self.top_appeal(view, Place.RIGHT) > self.top_appeal(view, Place.LEFT)

    def event(self, view: View) -> int:
        best, rank = 0, -1
        for event in view.options:
            if _EVENT_RANK[event] > rank:
                best, rank = event, _EVENT_RANK[event]
        return best
