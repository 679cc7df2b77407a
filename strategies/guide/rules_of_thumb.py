"""Ten rules that a player can keep in mind, and the strategy that follows them."""

from typing import NamedTuple

from simulator.cards import NO_CARD
from simulator.kinds import Kind
from simulator.measurements.situations import Zone, completes_duo, lead_of, zone_of
from simulator.moves import Call, Place, Play
from simulator.native import Lookup, choose, lowest_bit
from simulator.view import View, colour_of, kind_of, knowledge_of
from strategies.parameters import parameter
from strategies.valuing import WORTHLESS, Valuer


class Rule(NamedTuple):
    words: str
    instead: str  # what is done without it


RULES = {
    "piles": Rule(
        "Take from a pile only a card that completes a duo or adds 2 points or more. Otherwise "
        "draw two.",
        "taking any that adds a point",
    ),
    "thieves": Rule(
        "Before any other card, take a swimmer or shark that completes the pair for you or for "
        "the next player, except in a last go.",
        "treating it like any duo card",
    ),
    "duos": Rule(
        "Of two cards, prefer one that completes a duo, unless the other adds 4 points or more.",
        "going by points alone",
    ),
    "openers": Rule(
        "Keep a lone swimmer or shark over a card that adds 1 point. If neither card scores, keep "
        "one of those, or else an octopus, sailor, crab, boat or mermaid.",
        "going by points and colour",
    ),
    "colours": Rule(
        "Of two cards that are otherwise equal, keep the colour that you have more of.",
        "keeping either",
    ),
    "crabs": Rule(
        "Hold two crabs until a pile has a card that completes a duo or adds 2 points or more. "
        "In a last go, just lay them.",
        "laying them at once",
    ),
    "cover": Rule(
        "Discard onto a card that the next player would score with, or else onto a swimmer or "
        "shark, or else onto an octopus, sailor, crab, boat or mermaid.",
        "discarding on the left",
    ),
    "bet": Rule(
        "Once you may call, call LAST CHANCE if no opponent has more cards, held and laid, than "
        "you have points.",
        "calling STOP",
    ),
    "stop": Rule(
        "Call STOP if an opponent has at least 2 more cards than you have points. With just 1 "
        "more, play on.",
        "calling LAST CHANCE",
    ),
    "finish": Rule(
        "If your points take you to the target, always call: STOP if no opponent would pass you "
        "at a point a card, and otherwise LAST CHANCE.",
        "calling as at any score",
    ),
}
OTHERWISE = (
    "Where no rule applies, choose the card that adds most points, lay each duo at once, and "
    "steal from the largest hand."
)

# The rules rank cards among those that add 0, 1, 2 and more points.
_OPENER, _LONE_THIEF, _GOOD, _DUO, _THEIR_STEAL, _MY_STEAL = 0.5, 1.5, 2.0, 3.5, 98.0, 99.0
_OPENERS = (Kind.OCTOPUS, Kind.SAILOR, Kind.CRAB, Kind.BOAT, Kind.MERMAID)
_ALONE = Lookup(2 if kind in (Kind.SWIMMER, Kind.SHARK) else int(kind in _OPENERS) for kind in Kind)
_THIEF = 2
_TIE_BREAK = 0.01
_TRIOS = -1 << Play.TRIO


def _rule(name: str) -> bool:
    return parameter(True, RULES[name].words)


class RulesOfThumb(Valuer):
    """Follows the ten rules on the first page of the cheat sheet."""

    piles = _rule("piles")
    thieves = _rule("thieves")
    duos = _rule("duos")
    openers = _rule("openers")
    colours = _rule("colours")
    crabs = _rule("crabs")
    cover = _rule("cover")
    bet = _rule("bet")
    stop = _rule("stop")
    finish = _rule("finish")

    def worth(self, view: View, card: int) -> float:
        """Only the order of worths matters."""
        if card == NO_CARD:
            return WORTHLESS
        worth, alone = float(view.gain(card)), _ALONE[kind_of(card)]
        if self.openers and alone:
            worth = max(worth, _LONE_THIEF if alone == _THIEF else _OPENER)
        if self.duos and completes_duo(view, card):
            worth = max(worth, _DUO)
        if self.thieves and alone == _THIEF and not view.last_chance:
            if completes_duo(view, card):
                worth = _MY_STEAL
            elif view.known_gain(view.next_seat, card) > 0:
                worth = _THEIR_STEAL
        return worth + self.colours * _TIE_BREAK * view.colour_count(colour_of(card))

    def is_good(self, view: View, card: int) -> bool:
        return card != NO_CARD and (self.worth(view, card) >= _GOOD or completes_duo(view, card))

    def is_taken(self, view: View, card: int) -> bool:
        return self.is_good(view, card) or (not self.piles and view.gain(card) > 0)

    def take(self, view: View) -> int:
        left, right = view.top(Place.LEFT), view.top(Place.RIGHT)
        if self.is_taken(view, left) != self.is_taken(view, right):
            return self.is_taken(view, right)
        from_pile = self.is_taken(view, left) or view.deck_size == 0
        return choose(from_pile, self.angelfish(view), Place.DECK)

    def keep(self, view: View) -> int:
        return self.best_card(view)

    def lure(self, view: View, pile: int) -> int:
        card = view.top(pile)
        scores = view.known_gain(view.next_seat, card) > 0
        return (_THIEF + 1) * scores + _ALONE[kind_of(card)]

    def discard(self, view: View) -> int:
        return self.cover and self.lure(view, Place.RIGHT) > self.lure(view, Place.LEFT)

    def lay(self, view: View) -> int:
        plays = knowledge_of(view).legal & ~(1 << Play.NOTHING | 1 << Play.SHIELD)
        if self.crabs and view.can(Play.CRABS) and not view.last_chance:
            plays ^= 1 << Play.CRABS
            for pile in range(2):
                for card in view.pile(pile):
                    plays |= self.is_good(view, card) << Play.CRABS
        return lowest_bit(plays & _TRIOS or plays or 1 << Play.NOTHING)

    def call(self, view: View) -> int:
        lead = view.points - knowledge_of(view).table.most_rival_cards(view.seat)
        if self.finish and zone_of(view) == Zone.FINISH:
            stops = lead_of(view) >= 0
        elif lead == -1:
            return Call.CONTINUE
        else:
            stops = not self.bet if lead >= 0 else self.stop
        return Call.STOP if stops and view.can(Call.STOP) else Call.LAST_CHANCE

    def swap(self, view: View) -> int:
        return NO_CARD

    def angelfish(self, view: View) -> int:
        return self.worth(view, view.top(Place.RIGHT)) > self.worth(view, view.top(Place.LEFT))
